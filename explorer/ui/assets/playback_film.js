// A run of training that Python has worked out already. Step 0 is before any training.

import { floats } from "./base64.js";

const SMOOTHING = 50; // steps over which the loss is averaged
const REACH_SAMPLING = 20; // steps between looks at how far the vectors reach

export class Film {
  constructor(json) {
    const sent = JSON.parse(json);
    this.words = sent.words; // the rows of W
    this.outputs = sent.outputs; // the rows of W′, which are numbered on from those of W
    this.dimensions = sent.dimensions;
    this.axes = sent.axes; // of the plane in which the vectors are shown
    this.examples = sent.examples;
    this.weights = floats(sent.weights);
    this.rows = sent.words.length + sent.outputs.length;
    this.steps = sent.losses.length;
    this.losses = smoothed(sent.losses);
    this.reach = this.furthestCoordinate();
  }

  vector(step, row) {
    const start = (step * this.rows + row) * this.dimensions;
    return this.weights.subarray(start, start + this.dimensions);
  }

  // [x, y] in the plane, for each row.
  places(step) {
    return Array.from({ length: this.rows }, (_, row) => {
      const vector = this.vector(step, row);
      return this.axes.map((axis) => dotProduct(vector, axis));
    });
  }

  furthestCoordinate() {
    let furthest = 0;
    for (let step = 0; step < this.steps; step += REACH_SAMPLING) {
      const distances = this.places(step).flat().map(Math.abs);
      furthest = Math.max(furthest, ...distances);
    }
    return furthest;
  }

  caption(step) {
    const progress = `After ${step} of ${this.steps} steps`;
    if (step === 0) return progress;
    const [inputs, target] = this.examples[step - 1];
    const given = inputs.map((index) => this.words[index]).join(", ");
    const loss = this.losses[step - 1].toFixed(2);
    return `${progress} · ${given} → ${this.words[target]} · loss ${loss}`;
  }
}

function smoothed(losses) {
  return losses.map((_, step) => {
    const end = step + 1;
    const recent = losses.slice(Math.max(0, end - SMOOTHING), end);
    const total = recent.reduce((sum, loss) => sum + loss, 0);
    return total / recent.length;
  });
}

function dotProduct(first, second) {
  return first.reduce((sum, value, i) => sum + value * second[i], 0);
}
