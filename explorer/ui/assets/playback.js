// Plays back a run that Python has worked out already: both matrices, the loss, and the vectors in a plane.

import { Labels, labelShapes, paint, toSvg } from "./map_labels.js";
import { element, floats, saveTools, svgAddress, themeOf, tool } from "./plotting.js";

const [TEAL, ORANGE, GREY] = ["#14999b", "#d9730d", "#8a949c"];
const STEPS_A_SECOND = 100;

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".wx-root");
  if (root.film !== data.film) {
    root.player?.close();
    [root.film, root.player] = [data.film, new Player(root, JSON.parse(data.film), data.name)];
  }
  root.player.report = setTriggerValue;
  root.player.draw();
  return () => root.player.close();
}

class Player {
  constructor(root, film, name) {
    Object.assign(this, film, { root, weights: floats(film.weights), at: 0, rows: film.words.length + film.outputs.length });
    this.height = Math.max(400, 40 + 15 * this.words.length);
    this.smooth = this.losses.map((_, k) => mean(this.losses.slice(Math.max(0, k - 49), k + 1)));
    this.reach = Math.max(...this.losses.map((_, k) => (k % 20 ? 0 : Math.max(...this.places(k).flat().map(Math.abs)))));
    this.canvas = element("canvas", { role: "img", ariaLabel: "The two matrices, the loss and the vectors" });
    this.canvas.style.cssText = `width: 100%; height: ${this.height}px`;
    this.play = tool("Play", "Play or pause", () => this.toggle(!this.playing));
    this.status = element("span", { className: "wx-step" });
    const jump = (to) => () => (this.toggle(false), this.go(to()));
    const steps = [1, 20, 500].map((n) => tool(`Step ${n}`, `Take ${n} more`, jump(() => this.at + n)));
    const controls = element("div", { className: "wx-legend" }, this.play, ...steps, tool("Reset", "Back to the start", jump(() => 0)), this.status);
    const saving = saveTools(() => name, (theme) => this.picture(theme), (svg) => this.report("pinned", svg));
    root.replaceChildren(element("div", { className: "wx-under wx-player" }, controls, element("div", { className: "wx-tools" }, ...saving)), this.canvas);
    (this.resizing = new ResizeObserver(() => this.draw())).observe(root);
  }

  toggle(playing) {
    [this.playing, this.play.textContent] = [playing, playing ? "Pause" : "Play"];
    cancelAnimationFrame(this.frame);
    const [from, started] = [this.at < this.losses.length ? this.at : 0, performance.now()];
    const advance = () => {
      this.go(from + Math.floor(((performance.now() - started) * STEPS_A_SECOND) / 1000));
      if (this.at < this.losses.length) this.frame = requestAnimationFrame(advance);
      else this.toggle(false);
    };
    if (playing) advance();
  }

  go(step) {
    this.at = Math.min(step, this.losses.length);
    this.draw();
  }

  row(step, row) {
    const start = (step * this.rows + row) * this.dimensions;
    return [...this.weights.subarray(start, start + this.dimensions)];
  }

  places(step) {
    return Array.from({ length: this.rows }, (_, row) => this.axes.map((axis) => this.row(step, row).reduce((sum, v, i) => sum + v * axis[i], 0)));
  }

  scene(theme) {
    const [width, n] = [this.root.clientWidth, this.words.length];
    const text = (words, x, y, style = "plain") => ({ text: words, x, y, style, fill: theme.text, halo: theme.background });
    const shapes = [];
    const [cell, tall] = [Math.min(26, (0.19 * width - 62) / this.dimensions), Math.min(21, (this.height - 40) / n)];
    [["W", this.words, 0], ["W′", this.outputs, n]].forEach(([title, names, first], side) => {
      const left = side * 0.19 * width + 62;
      shapes.push(text(title, left + (cell * this.dimensions) / 2, 14, "lit"));
      names.forEach((name, i) => {
        shapes.push(text(name.slice(0, 9), left - 32, 28 + (i + 0.5) * tall));
        this.row(this.at, first + i).forEach((value, d) =>
          shapes.push({ box: [left + d * cell, 28 + i * tall, cell - 1, tall - 1], round: 2, fill: value > 0 ? TEAL : ORANGE, opacity: Math.min(1, 0.06 + Math.abs(value) / 2.5) }));
      });
    });

    const roomy = 28 + n * tall < this.height - 125; // the loss goes under the matrices if it fits there
    const [x0, x1, y0, y1] = roomy ? [40, 0.36 * width, this.height - 22, this.height - 108] : [0.42 * width + 30, width - 10, this.height - 22, this.height - 90];
    const top = Math.max(...this.smooth);
    const lossAt = (k) => [x0 + (k * (x1 - x0)) / this.losses.length, y0 + ((y1 - y0) * this.smooth[k]) / top];
    shapes.push({ line: [x0, y0, x1, y0], stroke: GREY, width: 1 }, { line: [x0, y0, x0, y1], stroke: GREY, width: 1 });
    shapes.push(text("0", x0 - 10, y0), text(top.toFixed(1), x0 - 15, y1), text("Loss, step by step", (x0 + x1) / 2, y0 + 12));
    for (let k = 5; k < this.at; k += 5) shapes.push({ line: [...lossAt(k - 5), ...lossAt(k)], stroke: TEAL, width: 2 });

    const bottom = roomy ? this.height : y1 - 10;
    const [cx, cy, sx, sy] = [0.7 * width, bottom / 2, (0.29 * width - 30) / this.reach, (bottom / 2 - 14) / this.reach];
    const scale = Math.min(sx, sy);
    shapes.push({ line: [0.42 * width, cy, width - 5, cy], stroke: GREY, width: 1, opacity: 0.4 }, { line: [cx, 5, cx, bottom - 5], stroke: GREY, width: 1, opacity: 0.4 });
    const labels = new Labels(width, bottom, theme, false);
    this.places(this.at).forEach(([x, y], row) => {
      const [px, py] = [cx + scale * x, cy - scale * y];
      shapes.push(row < n ? { dot: [px, py, 5], fill: TEAL } : { dot: [px, py, 4], stroke: ORANGE });
      labels.place(row < n ? this.words[row] : `${this.outputs[row - n]}′`, px, py, row < n ? "lit" : "plain");
    });
    return [...shapes, ...labelShapes(labels.placed, theme, true)];
  }

  draw() {
    const [theme, ratio] = [themeOf(this.root), devicePixelRatio];
    const pen = Object.assign(this.canvas, { width: this.root.clientWidth * ratio, height: this.height * ratio }).getContext("2d");
    pen.scale(ratio, ratio);
    paint(pen, this.scene(theme), theme);
    const [inputs, target] = this.examples[this.at - 1] ?? [];
    const last = inputs ? ` · ${inputs.map((i) => this.words[i]).join(", ")} → ${this.words[target]} · loss ${this.smooth[this.at - 1].toFixed(2)}` : "";
    this.status.textContent = `After ${this.at} of ${this.losses.length} steps${last}`;
  }

  picture(theme = themeOf(this.root)) {
    return svgAddress(toSvg(this.scene(theme), this.root.clientWidth, this.height, theme));
  }

  close() {
    cancelAnimationFrame(this.frame);
    this.resizing.disconnect();
  }
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
