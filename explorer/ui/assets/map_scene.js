// What is drawn over the map's points at one moment: links, highlights and labels.

import { Labels, labelShapes } from "./labels.js";
import { ORANGE } from "./theme.js";

const CROWD = 250; // words, above which labels are given more air
const REACH = 8; // pixels from a point, within which the pointer is on it
const TIP_RISE = 18; // pixels

export class Scene {
  constructor(points, selection, view, theme) {
    this.points = points;
    this.theme = theme;
    this.width = view.plot.clientWidth;
    this.height = view.plot.clientHeight;
    const [across, down] = view.project();
    this.across = across;
    this.down = down;

    this.selected = points.indexOf.get(selection.word);
    this.lit = points.indicesOf(selection.lit);
    this.ringed = points.indicesOf(selection.ringed);

    this.labels = this.placeLabels();
    const isFaded = this.lit.length > 0;
    this.shapes = [...this.lines(), ...this.highlights(), ...labelShapes(this.labels.placed, theme, isFaded)];
  }

  dot(index, radius) {
    return [this.across[index], this.down[index], radius];
  }

  line(from, to) {
    return [this.across[from], this.down[from], this.across[to], this.down[to]];
  }

  lines() {
    const shapes = [];
    for (const [from, to, width] of this.points.links) {
      shapes.push({ line: this.line(from, to), stroke: this.theme.text, opacity: 0.28, width });
    }
    if (this.selected === undefined) return shapes;
    for (const index of this.lit) {
      shapes.push({ line: this.line(this.selected, index), stroke: ORANGE, opacity: 0.55 });
    }
    return shapes;
  }

  highlights() {
    const { text, background } = this.theme;
    const shapes = [];
    for (const index of this.ringed) {
      shapes.push({ dot: this.dot(index, 4), stroke: text, width: 1, opacity: 0.7 });
    }
    for (const index of this.lit) {
      shapes.push({ dot: this.dot(index, 4.5), fill: ORANGE, stroke: background });
    }
    if (this.selected !== undefined) {
      shapes.push({ dot: this.dot(this.selected, 7), fill: ORANGE, stroke: text, width: 2 });
    }
    return shapes;
  }

  // Most wanted first.
  placeLabels() {
    const { words, clusters, first, order } = this.points;
    const { across, down } = this;
    const labels = new Labels(this.width, this.height, this.theme, words.length > CROWD);
    const named = new Set();

    function nameOnce(index, style) {
      if (named.has(index)) return;
      named.add(index);
      labels.place(words[index], across[index], down[index], style, { index });
    }

    if (this.selected !== undefined) nameOnce(this.selected, "selected");
    for (const index of this.lit) {
      nameOnce(index, "lit");
    }
    for (const { name, at, colour } of clusters) {
      labels.place(name, across[at], down[at], "cluster", { colour });
    }
    for (const index of first) {
      nameOnce(index, "lit");
    }
    for (const index of order) {
      if (labels.isFull) break;
      if (named.has(index)) continue;
      labels.place(words[index], across[index], down[index], "plain", { index });
    }
    return labels;
  }

  // A ring around the point under the pointer, and its word if that has no label.
  hoverShapes(index) {
    const { theme } = this;
    const ring = { dot: this.dot(index, 6), stroke: theme.text };
    const isLabelled = this.labels.placed.some((label) => label.index === index);
    if (isLabelled) return [ring];
    const tip = new Labels(this.width, this.height, theme);
    const word = this.points.words[index];
    tip.place(word, this.across[index], this.down[index] - TIP_RISE, "cluster", { colour: theme.text });
    return [ring, ...labelShapes(tip.placed, theme)];
  }

  // The points themselves, for a saved picture. On the screen, plotly draws them.
  pointShapes(radius, lookOf) {
    const shapes = [];
    for (const [index, fill] of this.points.colourOfEach().entries()) {
      const x = this.across[index];
      const y = this.down[index];
      const isInside = x >= 0 && x <= this.width && y >= 0 && y <= this.height;
      if (isInside) shapes.push({ dot: [x, y, radius], ...lookOf(fill), opacity: 0.6 });
    }
    return shapes;
  }

  // The word at a pixel, if any. A label wins over a point, since the label is what the eye aims at.
  indexAt({ x, y }) {
    const label = this.labels.at(x, y);
    if (label) return label.index;

    let nearest;
    let least = REACH ** 2;
    for (let index = 0; index < this.across.length; index++) {
      const squared = (this.across[index] - x) ** 2 + (this.down[index] - y) ** 2;
      if (squared < least) {
        nearest = index;
        least = squared;
      }
    }
    return nearest;
  }

  wordsWithin(path) {
    const ruler = new OffscreenCanvas(1, 1).getContext("2d");
    const isWithin = (index) => ruler.isPointInPath(path, this.across[index], this.down[index]);
    return this.points.words.filter((_, index) => isWithin(index));
  }
}
