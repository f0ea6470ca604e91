// The controls of a time-lapse: a button that plays it, a slider, and the name of the moment shown.

import { element, tool } from "./elements.js";

const STEP_TIME = 550; // milliseconds

export class Lapse {
  // `moveTo(frame, milliseconds)` moves the points, and promises to say when they have arrived.
  constructor(steps, moveTo) {
    this.steps = steps;
    this.moveTo = moveTo;
    this.last = steps.length - 1;
    this.at = this.last;
    this.isPlaying = false;

    this.button = tool("Play", "Play the training from its start", () => this.playOrPause());
    this.slider = element("input", {
      type: "range",
      min: 0,
      max: this.last,
      value: this.last,
      ariaLabel: "Moment in training",
      oninput: () => this.slide(),
    });
    this.caption = element("span", { className: "wx-step" }, this.moment);
  }

  get controls() {
    return [this.button, this.slider, this.caption];
  }

  get moment() {
    return this.steps[this.at];
  }

  async playOrPause() {
    if (this.isPlaying) {
      this.pause();
      return;
    }
    this.isPlaying = true;
    this.button.textContent = "Pause";
    if (this.at === this.last) await this.go(0, 0);
    while (this.isPlaying && this.at < this.last) {
      await this.go(this.at + 1, STEP_TIME);
    }
    this.pause();
  }

  pause() {
    this.isPlaying = false;
    this.button.textContent = "Play";
  }

  slide() {
    this.pause();
    this.go(Number(this.slider.value), 0);
  }

  go(at, milliseconds) {
    this.at = at;
    this.slider.value = at;
    this.caption.textContent = this.moment;
    return this.moveTo(at, milliseconds);
  }
}
