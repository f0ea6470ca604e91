// The plotly side of the word map: the points and the camera.

import { projectFlat, projectSolid } from "./map_projection.js";
import { boundsOf, centredOn, dragged, lengthOf, middleOf, scaled, shifted } from "./map_ranges.js";
import { CONFIG } from "./plotting.js";
import { between, tween } from "./tween.js";

const AXES = ["x", "y", "z"];
const HOME = { eye: { x: 0.95, y: 0.95, z: 0.6 }, center: { x: 0, y: 0, z: 0 }, up: { x: 0, y: 0, z: 1 } };
const BARE = {
  margin: { l: 0, r: 0, t: 0, b: 0 },
  paper_bgcolor: "rgba(0,0,0,0)",
  plot_bgcolor: "rgba(0,0,0,0)",
  hovermode: false,
};
const SOLID_DOT_SHARE = 0.65; // of their size in 2-D
const LABEL_ROOM = [70, 24]; // pixels across and down, kept free at the edges
const MOST_STRETCH = 1.7;
const LEAST_ROOM = 50; // pixels
const LEAST_GROWTH = 0.003; // a smaller change of the frame's size is ignored
const WORDS_AFTER_FLIGHT = 350; // about how many stay in sight
const FLIGHT_TIME = 450; // milliseconds
const EYE_AFTER_FLIGHT = { nearest: 0.4, furthest: 1.4 }; // from the word, in sides of the cube
// Some managed computers switch WebGL off. SVG is slower, but draws the same map.
const FLAT_TRACE = document.createElement("canvas").getContext("webgl") ? "scattergl" : "scatter";

export class View {
  constructor(Plotly, plot) {
    this.Plotly = Plotly;
    this.plot = plot;
    this.columns = undefined; // the coordinates drawn, by axis
    this.bounds = undefined; // the ranges that hold them
    this.fills = false;
  }

  // plotly's 3-D scene. A 2-D map has none.
  get scene() {
    return this.plot._fullLayout?.scene?._scene; // private to plotly, hence its version is capped
  }

  // What a 2-D map shows.
  get ranges() {
    const { xaxis, yaxis } = this.plot._fullLayout;
    return [[...xaxis.range], [...yaxis.range]];
  }

  // The side of the cube that holds a 3-D map.
  get side() {
    return Math.max(...this.bounds.map(lengthOf));
  }

  get dotSize() {
    const size = flatDotSize(this.columns[0].length);
    return this.columns.length === 3 ? size * SOLID_DOT_SHARE : size;
  }

  get isWhole() {
    const whole = this.fittedRanges();
    const tolerance = lengthOf(whole[0]) / 100;
    const wholeEnds = whole.flat();
    return this.ranges.flat().every((end, i) => Math.abs(end - wholeEnds[i]) < tolerance);
  }

  // Start afresh, with room for every frame.
  drawWhole(columns, marker, frames, fills = this.fills) {
    this.fills = fills;
    this.bounds = boundsOf(frames);
    if (columns.length === 3) return this.draw(columns, marker, this.solidLayout(structuredClone(HOME)));
    return this.draw(columns, marker, flatLayout(this.fittedRanges()));
  }

  // The points move and the view stays.
  drawInPlace(columns, marker) {
    if (this.scene) return this.draw(columns, marker, this.solidLayout(this.scene.getCamera()));
    return this.draw(columns, marker, flatLayout(this.ranges));
  }

  // Another layout of the same words. A view of the whole map stays whole; any other keeps its zoom,
  // and moves with the point at index `followed`, if there is one, so that it stays where it is on the screen.
  drawRearranged(columns, marker, followed) {
    const shift = columns.map((column, axis) => {
      if (followed === undefined) return 0;
      return column[followed] - this.columns[axis][followed];
    });
    if (this.scene) return this.draw(columns, marker, this.solidLayout(this.shiftedCamera(shift)));
    if (followed === undefined && this.isWhole) return this.drawWhole(columns, marker, [columns]);
    this.bounds = boundsOf([columns]);
    const ranges = this.ranges.map((range, axis) => shifted(range, shift[axis]));
    return this.draw(columns, marker, flatLayout(ranges));
  }

  async draw(columns, marker, layout) {
    this.columns = columns;
    const [x, y, z] = columns;
    const trace = {
      type: z ? "scatter3d" : FLAT_TRACE,
      mode: "markers",
      x,
      y,
      z,
      hoverinfo: "skip",
      marker: { ...marker, size: this.dotSize, opacity: 0.6 },
    };
    const config = { ...CONFIG, scrollZoom: true, doubleClick: false, responsive: false };
    await this.Plotly.react(this.plot, [trace], { ...structuredClone(BARE), ...layout }, config);
  }

  // For whatever must follow each frame of a 3-D map. Only the first listener of a scene is kept.
  afterEachRender(listener) {
    const gl = this.scene?.glplot;
    if (!gl || gl.isListenedTo) return;
    gl.isListenedTo = true;
    const render = gl.onrender;
    gl.onrender = () => {
      render?.();
      listener();
    };
  }

  solidLayout(camera) {
    const [xaxis, yaxis, zaxis] = this.bounds.map((range) => {
      return { visible: false, range: centredOn(middleOf(range), this.side) };
    });
    return {
      scene: { xaxis, yaxis, zaxis, aspectmode: "cube", camera, dragmode: "orbit", hovermode: false },
    };
  }

  shiftedCamera(shift) {
    const camera = this.scene.getCamera();
    for (const [i, axis] of AXES.entries()) {
      camera.center[axis] += shift[i] / this.side;
      camera.eye[axis] += shift[i] / this.side;
    }
    return camera;
  }

  // Ranges that show the bounds, with room for labels at the edges. Both axes have one scale, unless the map `fills`.
  fittedRanges() {
    const pixels = [this.plot.clientWidth, this.plot.clientHeight];
    const scales = this.bounds.map((range, axis) => {
      const room = Math.max(LEAST_ROOM, pixels[axis] - LABEL_ROOM[axis]);
      return lengthOf(range) / room;
    });
    const scale = Math.max(...scales);
    const leastScale = this.fills ? scale / MOST_STRETCH : scale;
    return this.bounds.map((range, axis) =>
      centredOn(middleOf(range), Math.max(scales[axis], leastScale) * pixels[axis]),
    );
  }

  setRanges([across, up]) {
    return this.Plotly.relayout(this.plot, { "xaxis.range": across, "yaxis.range": up });
  }

  setCamera(camera) {
    return this.Plotly.relayout(this.plot, { "scene.camera": camera });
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

  // A 2-D map keeps its scale, so a larger frame shows more.
  async resize() {
    const isHidden = this.plot.clientWidth === 0;
    if (isHidden) return;
    const { width, height } = this.plot._fullLayout;
    const growth = [this.plot.clientWidth / width, this.plot.clientHeight / height];
    if (growth.every((factor) => Math.abs(factor - 1) < LEAST_GROWTH)) return;
    await this.Plotly.Plots.resize(this.plot);
    if (this.scene) return;
    await this.setRanges(this.ranges.map((range, axis) => scaled(range, growth[axis])));
  }

  zoom(factor) {
    if (!this.scene) return this.setRanges(this.ranges.map((range) => scaled(range, factor)));
    const camera = this.scene.getCamera();
    const { center, eye } = camera;
    for (const axis of AXES) {
      eye[axis] = center[axis] + factor * (eye[axis] - center[axis]);
    }
    return this.setCamera(camera);
  }

  flyTo(index) {
    const place = this.columns.map((column) => column[index]);
    const shareInSight = Math.min(1, Math.sqrt(WORDS_AFTER_FLIGHT / this.columns[0].length));
    if (this.scene) return this.flySolid(place, shareInSight);
    return this.flyFlat(place, shareInSight);
  }

  flyFlat(place, shareInSight) {
    const from = this.ranges;
    const to = this.fittedRanges().map((range, axis) =>
      centredOn(place[axis], shareInSight * lengthOf(range)),
    );
    return tween(FLIGHT_TIME, (share) => this.setRanges(between(from, to, share)));
  }

  // The camera keeps its direction.
  flySolid(place, shareInSight) {
    const camera = this.scene.getCamera();
    const towardsEye = AXES.map((axis) => camera.eye[axis] - camera.center[axis]);
    const distance = Math.hypot(...towardsEye);
    const newDistance = Math.max(EYE_AFTER_FLIGHT.nearest, EYE_AFTER_FLIGHT.furthest * shareInSight);
    for (const [i, axis] of AXES.entries()) {
      const { range } = this.plot._fullLayout.scene[`${axis}axis`];
      camera.center[axis] = (place[i] - middleOf(range)) / lengthOf(range);
      camera.eye[axis] = camera.center[axis] + (towardsEye[i] / distance) * newDistance;
    }
    return this.setCamera(camera);
  }

  // [across, down] in pixels from the top left, for any columns of coordinates.
  project(columns = this.columns) {
    const { clientWidth: width, clientHeight: height } = this.plot;
    if (this.scene) return projectSolid(columns, this.scene, width, height);
    return projectFlat(columns, this.ranges, width, height);
  }

  isOnScreen(index) {
    const onlyThisPoint = this.columns.map((column) => [column[index]]);
    const [across, down] = this.project(onlyThisPoint);
    const x = across[0];
    const y = down[0];
    return x >= 0 && x <= this.plot.clientWidth && y >= 0 && y <= this.plot.clientHeight;
  }

  close() {
    this.Plotly.purge(this.plot);
  }
}

function flatLayout([across, up]) {
  return { dragmode: "pan", xaxis: { visible: false, range: across }, yaxis: { visible: false, range: up } };
}

function flatDotSize(words) {
  if (words > 20000) return 2.5;
  if (words > 4000) return 4;
  if (words > 300) return 5.5;
  return 8;
}
