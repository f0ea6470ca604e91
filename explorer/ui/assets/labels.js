// Where labels go. They are placed greedily, most wanted first, and never overlap.

import { FONTS, widthOf } from "./lettering.js";

const CELL = 4; // pixels; a label claims every cell that it touches
const MOST = 500;
// In pixels: `gap` is between a label and its point, `air` is kept clear around it, and the pads are within it.
const SPACING = {
  selected: { gap: 9, air: 2, padAcross: 0, padDown: 2 },
  lit: { gap: 6, air: 1, padAcross: 0, padDown: 2 },
  cluster: { gap: 4, air: 5, padAcross: 12, padDown: 7 },
  plain: { gap: 3, air: 1, padAcross: 0, padDown: 2 },
};
const CROWDED_AIR = 7;
const FURTHER_OFF = [16, 34, 54]; // pixels beyond the gap, for words that must be read

export class Labels {
  constructor(width, height, theme, isCrowded = false) {
    this.width = width;
    this.height = height;
    this.theme = theme;
    this.isCrowded = isCrowded;
    this.placed = [];
    this.columns = Math.ceil(width / CELL) + 1;
    const rows = Math.ceil(height / CELL) + 1;
    this.taken = new Uint8Array(this.columns * rows);
  }

  get isFull() {
    return this.placed.length >= MOST;
  }

  // Puts the text beside (x, y) if there is room. `extra` is kept with the label: a word's `index`, or a `colour`.
  place(text, x, y, style, extra) {
    const isInside = x >= 0 && x <= this.width && y >= 0 && y <= this.height;
    if (!isInside) return;
    const isSparing = style === "plain" && this.isCrowded;
    if (isSparing && this.isTakenAt(x, y)) return;

    const spacing = SPACING[style];
    const air = isSparing ? CROWDED_AIR : spacing.air;
    const w = widthOf(text, style, this.theme) + spacing.padAcross;
    const h = FONTS[style].size + spacing.padDown;
    for (const { dx, dy, isFar } of spotsFor(style, isSparing, w, h)) {
      const box = { x: x + dx, y: y + dy, w, h };
      if (!this.hasRoomFor(box)) continue;
      this.claim(box, air);
      const from = isFar ? [x, y] : null;
      this.placed.push({ text, style, ...box, from, ...extra });
      return;
    }
  }

  // The label of a word that lies under this pixel, if any.
  at(x, y) {
    return this.placed.find((label) => label.index !== undefined && holds(label, x, y));
  }

  isTakenAt(x, y) {
    return this.taken[cellOf(y) * this.columns + cellOf(x)] === 1;
  }

  hasRoomFor(box) {
    const { x, y, w, h } = box;
    if (x < 1 || y < 1 || x + w > this.width - 1 || y + h > this.height - 1) return false;
    const { left, right, top, bottom } = this.cellsUnder(box, 0);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (this.taken[row * this.columns + column]) return false;
      }
    }
    return true;
  }

  claim(box, air) {
    const { left, right, top, bottom } = this.cellsUnder(box, air);
    for (let row = top; row <= bottom; row++) {
      const start = row * this.columns;
      this.taken.fill(1, start + left, start + right + 1);
    }
  }

  cellsUnder({ x, y, w, h }, air) {
    return {
      left: cellOf(Math.max(0, x - air)),
      right: cellOf(Math.min(this.width, x + w + air)),
      top: cellOf(Math.max(0, y - air)),
      bottom: cellOf(Math.min(this.height, y + h + air)),
    };
  }
}

function cellOf(pixel) {
  return Math.floor(pixel / CELL);
}

function holds(box, x, y) {
  return x >= box.x && x <= box.x + box.w && y >= box.y && y <= box.y + box.h;
}

// Where a label's top left may go, from its point, best first.
function spotsFor(style, isSparing, w, h) {
  const { gap } = SPACING[style];
  const near = spotsAround(gap, w, h);
  if (isSparing) return near.slice(0, 1);
  if (style === "plain") return near;
  if (style === "cluster") {
    const centred = { dx: -w / 2, dy: -h / 2 };
    return [centred, ...near];
  }
  const far = FURTHER_OFF.flatMap((more) => spotsAround(gap + more, w, h));
  return [...near, ...far.map((spot) => ({ ...spot, isFar: true }))];
}

function spotsAround(gap, w, h) {
  const left = -gap - w;
  const right = gap;
  const above = -gap - h;
  const below = gap;
  return [
    { dx: right, dy: -h / 2 },
    { dx: left, dy: -h / 2 },
    { dx: -w / 2, dy: above },
    { dx: -w / 2, dy: below },
    { dx: right, dy: above },
    { dx: right, dy: below },
    { dx: left, dy: above },
    { dx: left, dy: below },
  ];
}

// Where `isFaded`, the labels of words that are not lit stand back.
export function labelShapes(labels, theme, isFaded = false) {
  return labels.flatMap((label) => shapesOf(label, theme, isFaded));
}

function shapesOf(label, theme, isFaded) {
  const { text, style, x, y, w, h } = label;
  const isUnlit = style === "plain" || style === "cluster";
  const opacity = isFaded && isUnlit ? 0.75 : 1;
  const shapes = [];
  if (label.from) shapes.push(leaderLine(label, theme));
  if (style === "cluster") {
    shapes.push({ box: [x, y, w, h], fill: theme.background, stroke: label.colour, opacity: 0.92 * opacity });
  }
  shapes.push({ text, x: x + w / 2, y: y + h / 2, style, fill: theme.text, halo: theme.background, opacity });
  return shapes;
}

// From a point to the nearest part of a label that stands far from it.
function leaderLine({ from, x, y, w, h }, theme) {
  const [fromX, fromY] = from;
  const toX = Math.max(x, Math.min(x + w, fromX));
  const toY = Math.max(y, Math.min(y + h, fromY));
  return { line: [fromX, fromY, toX, toY], stroke: theme.text, opacity: 0.5 };
}
