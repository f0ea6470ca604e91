// One step of a film as shapes: both matrices on the left, the vectors in a plane on the right, and the loss below.

import { Labels, labelShapes } from "./labels.js";
import { GREY, ORANGE, TEAL } from "./theme.js";

// Shares of the width.
const MATRIX_WIDTH = 0.19; // each, with its names
const LOSS_RIGHT = 0.36; // when it is under the matrices
const PLANE_LEFT = 0.42;
const PLANE_MIDDLE = 0.7;
const PLANE_HALF_WIDTH = 0.29;

// Pixels.
const LEAST_HEIGHT = 400;
const NAME_ROOM = 62;
const MATRIX_TOP = 28;
const MATRIX_MARGINS = 40; // above and below together
const CELL = { widest: 26, tallest: 21, shortest: 15 };
const LOSS_ROOM = 125;

const MOST_LETTERS = 9;
const STRONGEST_WEIGHT = 2.5; // about where a cell's colour is full
const LOSS_STRIDE = 5; // steps in each piece of the curve

export function heightOf(film) {
  return Math.max(LEAST_HEIGHT, MATRIX_MARGINS + CELL.shortest * film.words.length);
}

export class Scene {
  constructor(film, step, width, theme) {
    this.film = film;
    this.step = step;
    this.width = width;
    this.height = heightOf(film);
    this.theme = theme;
    this.cellWidth = Math.min(CELL.widest, (MATRIX_WIDTH * width - NAME_ROOM) / film.dimensions);
    this.cellHeight = Math.min(CELL.tallest, (this.height - MATRIX_MARGINS) / film.words.length);
    const matricesBottom = MATRIX_TOP + film.words.length * this.cellHeight;
    this.isLossUnderMatrices = matricesBottom < this.height - LOSS_ROOM;
  }

  shapes() {
    const { words, outputs } = this.film;
    const lossBox = this.lossBox();
    const planeHeight = this.isLossUnderMatrices ? this.height : lossBox.top - 10;
    return [
      ...this.matrix("W", words, 0, NAME_ROOM),
      ...this.matrix("W′", outputs, words.length, MATRIX_WIDTH * this.width + NAME_ROOM),
      ...this.lossChart(lossBox),
      ...this.plane(planeHeight),
    ];
  }

  text(text, x, y, style = "plain") {
    return { text, x, y, style, fill: this.theme.text, halo: this.theme.background };
  }

  matrix(title, names, firstRow, left) {
    const { film, cellWidth, cellHeight } = this;
    const middle = left + (cellWidth * film.dimensions) / 2;
    const shapes = [this.text(title, middle, MATRIX_TOP / 2, "lit")];
    for (const [row, name] of names.entries()) {
      const top = MATRIX_TOP + row * cellHeight;
      shapes.push(this.text(name.slice(0, MOST_LETTERS), left - 32, top + cellHeight / 2));
      const vector = film.vector(this.step, firstRow + row);
      for (const [column, weight] of vector.entries()) {
        shapes.push(this.cell(weight, left + column * cellWidth, top));
      }
    }
    return shapes;
  }

  cell(weight, left, top) {
    return {
      box: [left, top, this.cellWidth - 1, this.cellHeight - 1],
      round: 2,
      fill: weight > 0 ? TEAL : ORANGE,
      opacity: Math.min(1, 0.06 + Math.abs(weight) / STRONGEST_WEIGHT),
    };
  }

  // Under the matrices if it fits there, and otherwise under the plane.
  lossBox() {
    const { width, height } = this;
    const bottom = height - 22;
    if (this.isLossUnderMatrices) return { left: 40, right: LOSS_RIGHT * width, top: height - 108, bottom };
    return { left: PLANE_LEFT * width + 30, right: width - 10, top: height - 90, bottom };
  }

  lossChart({ left, right, top, bottom }) {
    const { losses, steps } = this.film;
    const highest = Math.max(...losses);

    function placeOf(step) {
      const x = left + (step * (right - left)) / steps;
      const y = bottom - ((bottom - top) * losses[step]) / highest;
      return [x, y];
    }

    const shapes = [
      { line: [left, bottom, right, bottom], stroke: GREY, width: 1 },
      { line: [left, bottom, left, top], stroke: GREY, width: 1 },
      this.text("0", left - 10, bottom),
      this.text(highest.toFixed(1), left - 15, top),
      this.text("Loss, step by step", (left + right) / 2, bottom + 12),
    ];
    for (let step = LOSS_STRIDE; step < this.step; step += LOSS_STRIDE) {
      shapes.push({ line: [...placeOf(step - LOSS_STRIDE), ...placeOf(step)], stroke: TEAL, width: 2 });
    }
    return shapes;
  }

  plane(height) {
    const { film, width, theme } = this;
    const middleX = PLANE_MIDDLE * width;
    const middleY = height / 2;
    const room = Math.min(PLANE_HALF_WIDTH * width - 30, middleY - 14);
    const scale = room / film.reach;

    const faint = { stroke: GREY, width: 1, opacity: 0.4 };
    const shapes = [
      { line: [PLANE_LEFT * width, middleY, width - 5, middleY], ...faint },
      { line: [middleX, 5, middleX, height - 5], ...faint },
    ];
    const labels = new Labels(width, height, theme);
    for (const [row, [across, up]] of film.places(this.step).entries()) {
      const x = middleX + scale * across;
      const y = middleY - scale * up;
      if (row < film.words.length) {
        shapes.push({ dot: [x, y, 5], fill: TEAL });
        labels.place(film.words[row], x, y, "lit");
      } else {
        const output = film.outputs[row - film.words.length];
        shapes.push({ dot: [x, y, 4], stroke: ORANGE });
        labels.place(`${output}′`, x, y, "plain");
      }
    }
    return [...shapes, ...labelShapes(labels.placed, theme, true)];
  }
}
