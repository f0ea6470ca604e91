// The plotly side of the word map: the points, the camera, and where each point lands on the screen.

import { CONFIG } from "./plotting.js";

const HOME = { eye: { x: 0.95, y: 0.95, z: 0.6 }, center: { x: 0, y: 0, z: 0 }, up: { x: 0, y: 0, z: 1 } };
const BARE = { margin: { l: 0, r: 0, t: 0, b: 0 }, paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)", hovermode: false };

export class View {
  constructor(Plotly, plot) {
    Object.assign(this, { Plotly, plot });
  }

  get scene() {
    return this.plot._fullLayout?.scene?._scene; // private to plotly, hence its version is capped
  }

  get size() {
    const n = this.columns[0].length;
    return (n > 20000 ? 2.5 : n > 4000 ? 4 : n > 300 ? 5.5 : 8) * (this.columns.length === 3 ? 0.65 : 1);
  }

  // Start afresh, with room for every frame.
  drawWhole(columns, marker, frames) {
    this.bounds = boundsOf(frames);
    const layout = columns.length === 3 ? this.solidLayout(structuredClone(HOME)) : flatLayout(this.fitted(this.bounds));
    return this.plotted(columns, marker, layout);
  }

  // The points move and the view stays.
  drawInPlace(columns, marker) {
    const layout = this.scene ? this.solidLayout(this.scene.getCamera()) : flatLayout(this.ranges);
    return this.plotted(columns, marker, layout);
  }

  // Another layout of the same words. A view of the whole map stays whole; any other keeps its zoom,
  // and moves with the point at index `followed`, if there is one, so that it stays where it is on the screen.
  drawRearranged(columns, marker, followed) {
    const shift = columns.map((column, axis) => {
      if (followed === undefined) return 0;
      return column[followed] - this.columns[axis][followed];
    });
    if (this.scene) return this.plotted(columns, marker, this.solidLayout(this.shiftedCamera(shift)));
    if (followed === undefined && this.isWhole) return this.drawWhole(columns, marker, [columns]);
    this.bounds = boundsOf([columns]);
    const ranges = this.ranges.map((range, axis) => range.map((end) => end + shift[axis]));
    return this.plotted(columns, marker, flatLayout(ranges));
  }

  async plotted(columns, marker, layout) {
    this.columns = columns;
    const [x, y, z] = columns;
    const trace = { type: z ? "scatter3d" : "scattergl", mode: "markers", x, y, z, hoverinfo: "skip" };
    trace.marker = { ...marker, size: this.size, opacity: 0.6 };
    const config = { ...CONFIG, scrollZoom: true, doubleClick: false, responsive: false };
    await this.Plotly.react(this.plot, [trace], { ...structuredClone(BARE), ...layout }, config);
  }

  // The side of the cube that holds a 3-D map.
  get side() {
    return Math.max(...this.bounds.map(([low, high]) => high - low));
  }

  solidLayout(camera) {
    const [xaxis, yaxis, zaxis] = this.bounds.map(([low, high]) => {
      const middle = (low + high) / 2;
      return { visible: false, range: [middle - this.side / 2, middle + this.side / 2] };
    });
    return { scene: { xaxis, yaxis, zaxis, aspectmode: "cube", camera, dragmode: "orbit", hovermode: false } };
  }

  shiftedCamera(shift) {
    const camera = this.scene.getCamera();
    for (const [i, axis] of ["x", "y", "z"].entries()) {
      camera.center[axis] += shift[i] / this.side;
      camera.eye[axis] += shift[i] / this.side;
    }
    return camera;
  }

  get isWhole() {
    const whole = this.fitted(this.bounds).flat();
    const tolerance = (whole[1] - whole[0]) / 100;
    return this.ranges.flat().every((end, i) => Math.abs(end - whole[i]) < tolerance);
  }

  isOnScreen(index) {
    const [[x], [y]] = this.project(this.columns.map((column) => [column[index]]));
    return x >= 0 && x <= this.plot.clientWidth && y >= 0 && y <= this.plot.clientHeight;
  }

  // What was under the pixel `from` comes under `to`, and the ranges grow by `factor`.
  drag(from, to, factor) {
    const [across, up] = this.ranges;
    const { clientWidth: width, clientHeight: height } = this.plot;
    return this.setRanges([
      dragged(across, from.x / width, to.x / width, factor),
      dragged(up, 1 - from.y / height, 1 - to.y / height, factor),
    ]);
  }

  get ranges() {
    return [this.plot._fullLayout.xaxis, this.plot._fullLayout.yaxis].map((axis) => [...axis.range]);
  }

  // Ranges that show the bounds at one scale on both axes, with room for labels at the edges.
  fitted(bounds) {
    const sides = [this.plot.clientWidth, this.plot.clientHeight];
    const scale = Math.max(...bounds.map(([low, high], axis) => (high - low) / Math.max(50, sides[axis] - (axis ? 40 : 110))));
    return bounds.map(([low, high], axis) => [-1, 1].map((side) => (low + high + side * scale * sides[axis]) / 2));
  }

  setRanges([across, up]) {
    return this.Plotly.relayout(this.plot, { "xaxis.range": across, "yaxis.range": up });
  }

  async resize() {
    const { width, height } = this.plot._fullLayout;
    const growth = [this.plot.clientWidth / width, this.plot.clientHeight / height];
    if (!growth[0] || growth.every((g) => Math.abs(g - 1) < 0.003)) return;
    await this.Plotly.Plots.resize(this.plot);
    if (!this.scene) await this.setRanges(this.ranges.map((range, axis) => scaled(range, growth[axis])));
  }

  zoom(factor) {
    if (!this.scene) return this.setRanges(this.ranges.map((range) => scaled(range, factor)));
    const { center, eye } = this.scene.getCamera();
    for (const axis of "xyz") eye[axis] = center[axis] + factor * (eye[axis] - center[axis]);
    return this.Plotly.relayout(this.plot, { "scene.camera": { ...this.scene.getCamera(), eye } });
  }

  async flyTo(index) {
    const place = this.columns.map((column) => column[index]);
    const closeness = Math.min(1, Math.sqrt(350 / this.columns[0].length));
    if (this.scene) {
      const [camera, center, eye] = [this.scene.getCamera(), {}, {}];
      const distance = Math.hypot(...[..."xyz"].map((axis) => camera.eye[axis] - camera.center[axis]));
      [..."xyz"].forEach((axis, i) => {
        const [low, high] = this.plot._fullLayout.scene[`${axis}axis`].range;
        center[axis] = (place[i] - (low + high) / 2) / (high - low);
        eye[axis] = center[axis] + ((camera.eye[axis] - camera.center[axis]) / distance) * Math.max(0.4, 1.4 * closeness);
      });
      return this.Plotly.relayout(this.plot, { "scene.camera": { ...camera, center, eye } });
    }
    const from = this.ranges;
    const to = this.fitted(this.bounds).map(([low, high], axis) => [-1, 1].map((side) => place[axis] + (side * closeness * (high - low)) / 2));
    await tween(450, (t) => this.setRanges(from.map((range, axis) => range.map((v, end) => v + t * (to[axis][end] - v)))));
  }

  // Pixels from the top left, for any columns of coordinates. Points behind the camera get NaN.
  project(columns = this.columns) {
    const n = columns[0].length;
    const [across, down] = [new Float32Array(n), new Float32Array(n)];
    const [width, height] = [this.plot.clientWidth, this.plot.clientHeight];
    if (this.scene) {
      const { model, view, projection } = this.scene.glplot.cameraParams;
      const through = (m, v) => [0, 1, 2, 3].map((row) => v.reduce((sum, value, i) => sum + m[4 * i + row] * value, 0));
      const [a, b, c, d] = [0, 1, 2, 3].map((i) => {
        const basis = [0, 1, 2, 3].map((j) => (i === j ? (this.scene.dataScale[i] ?? 1) : 0));
        return through(projection, through(view, through(model, basis)));
      });
      const [x, y, z] = columns;
      for (let i = 0; i < n; i++) {
        const depth = a[3] * x[i] + b[3] * y[i] + c[3] * z[i] + d[3];
        across[i] = depth > 0 ? (width / 2) * (1 + (a[0] * x[i] + b[0] * y[i] + c[0] * z[i] + d[0]) / depth) : NaN;
        down[i] = (height / 2) * (1 - (a[1] * x[i] + b[1] * y[i] + c[1] * z[i] + d[1]) / depth);
      }
    } else {
      const [[left, right], [bottom, top]] = this.ranges;
      for (let i = 0; i < n; i++) {
        across[i] = (width * (columns[0][i] - left)) / (right - left);
        down[i] = (height * (top - columns[1][i])) / (top - bottom);
      }
    }
    return [across, down];
  }
}

function flatLayout([across, up]) {
  return { dragmode: "pan", xaxis: { visible: false, range: across }, yaxis: { visible: false, range: up } };
}

// `from` and `to` are shares of the range's length.
function dragged([low, high], from, to, factor) {
  const held = low + from * (high - low);
  const length = factor * (high - low);
  const start = held - to * length;
  return [start, start + length];
}

function boundsOf(frames) {
  return frames[0].map((_, axis) => extent(frames.map((frame) => frame[axis])));
}

function extent(columns) {
  let [low, high] = [Infinity, -Infinity];
  for (const column of columns) for (const value of column) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return high - low > 1e-6 ? [low, high] : [low - 1e-3, high + 1e-3];
}

const scaled = ([low, high], factor) => [-1, 1].map((side) => (low + high + side * factor * (high - low)) / 2);

// By the clock, so that a slow machine shows fewer steps and not a slower movement.
export async function tween(milliseconds, step) {
  const start = performance.now();
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (let t = 0; t < 1; ) {
    await new Promise(requestAnimationFrame);
    t = still ? 1 : Math.min(1, (performance.now() - start) / milliseconds);
    await step(t);
  }
}
