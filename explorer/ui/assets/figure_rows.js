// A figure whose y axis lists words. A click on a word opens it.
// The figure is one stop for Tab. The arrows then move among its rows, and Enter opens one.

export class Rows {
  constructor(plot, open) {
    this.plot = plot;
    this.open = open;
    this.words = undefined; // the word on each row, if the rows are words
    this.at = 0;
    plot.onclick = (event) => this.click(event);
    plot.onkeydown = (event) => this.press(event);
  }

  list(words) {
    this.words = words;
    this.plot.toggleAttribute("data-words", Boolean(words));
    if (!words) return;
    this.plot.tabIndex = 0;
    this.plot.role = "application";
    this.goTo(this.at);
  }

  click(event) {
    const tick = event.target.closest(".ytick");
    if (tick && this.words) this.open(this.words[rowOf(tick)]);
  }

  press(event) {
    if (!this.words) return;
    if (event.key === "Enter") {
      this.open(this.words[this.at]);
      return;
    }
    const rowsByKey = { ArrowDown: this.at + 1, ArrowUp: this.at - 1, Home: 0, End: this.words.length - 1 };
    const row = rowsByKey[event.key];
    if (row === undefined) return;
    event.preventDefault();
    this.goTo(row);
    this.mark();
  }

  goTo(row) {
    const last = this.words.length - 1;
    this.at = Math.max(0, Math.min(last, row));
    this.plot.ariaLabel = `${this.words[this.at]}. The arrow keys choose a word, and Enter opens it.`;
  }

  mark() {
    if (!this.words) return;
    for (const tick of this.plot.querySelectorAll(".ytick")) {
      tick.classList.toggle("wx-at", rowOf(tick) === this.at);
    }
  }
}

function rowOf(tick) {
  return tick.__data__.x; // where d3 keeps the tick's value
}
