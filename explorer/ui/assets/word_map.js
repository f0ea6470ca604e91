// The word map. plotly.js draws the points; labels and highlights go on a canvas above, so a click redraws only that.
// The points and the selection arrive as two components, because an unchanged message is not sent again.

import { Labels, keyShapes, labelShapes, paint, toSvg } from "./map_labels.js";
import { View, tween } from "./map_view.js";
import { element, floats, loadPlotly, saveTools, svgAddress, themeOf, tool } from "./plotting.js";

const maps = new Map();
const selections = new Map();
const ACCENT = "#d9730d";

export default async function (component) {
  const { data, parentElement } = component;
  if (data.selection) {
    selections.set(data.map, data.selection);
    return void maps.get(data.map)?.select();
  }
  const root = parentElement.querySelector(".wx-root");
  root.style.minHeight = `${data.height}px`;
  const Plotly = await loadPlotly();
  const map = (root.map ??= new WordMap(Plotly, root, data));
  maps.set(data.map, map);
  Object.assign(map, { report: component.setTriggerValue, fileName: data.name });
  map.show(data.points);
  return () => map.close();
}

class WordMap {
  constructor(Plotly, root, { map, height, lasso }) {
    Object.assign(this, { root, name: map, queue: Promise.resolve(), hovered: -1 });
    this.plot = element("div", { className: "wx-plot" });
    this.canvas = element("canvas");
    this.frame = element("div", { className: "wx-map", role: "img" }, this.plot, this.canvas);
    this.frame.style.height = `${height}px`;
    this.frame.wordMap = this;
    this.view = new View(Plotly, this.plot);
    this.legend = element("div", { className: "wx-legend" });
    this.lasso = tool("Lasso", "Draw around some words to list or isolate them", () => this.setLasso(!this.lassoing));
    const tools = [
      tool("+", "Zoom in", () => this.view.zoom(0.6)),
      tool("−", "Zoom out", () => this.view.zoom(1 / 0.6)),
      tool("Fit", "Show the whole map", () => this.then(() => this.draw(this.view.columns, true))),
      ...(lasso ? [this.lasso] : []),
      ...saveTools(() => this.fileName, (theme) => svgAddress(this.svg(theme)), (svg) => this.report("pinned", svg)),
    ];
    root.append(this.frame, element("div", { className: "wx-under" }, this.legend, element("div", { className: "wx-tools" }, ...tools)));
    this.listen();
  }

  // Drawing is asynchronous, so changes wait their turn.
  then(work) {
    return (this.queue = this.queue.then(() => !this.closed && work()).catch(console.error));
  }

  show(json) {
    this.latest = json;
    this.then(async () => {
      if (json !== this.latest || json === this.shown) return this.overlay();
      const [before, points] = [this.points, JSON.parse((this.shown = json))];
      const n = points.words.length;
      const columnsOf = (all) => Array.from({ length: all.length / n }, (_, axis) => all.subarray(axis * n, (axis + 1) * n));
      Object.assign(this, { points, frames: points.frames.map((frame) => columnsOf(floats(frame))), playing: false });
      this.indexOf = new Map(points.words.map((word, i) => [word, i]));
      this.values = points.colours.values && floats(points.colours.values);
      this.frame.ariaLabel = `A map of ${n} words`;
      this.describe();
      const fresh = before?.view !== points.view;
      const target = this.frames[(this.at = this.frames.length - 1)];
      if (fresh) await this.draw(target, true);
      else await this.move(target, before.frames.at(-1) === points.frames.at(-1) || n > 10000 ? 0 : 350);
      if (!before) this.watch();
      this.select();
    });
  }

  async draw(columns, fresh) {
    const { scale, range } = this.points.colours;
    const marker = this.values ? { color: this.values, colorscale: scale, cmin: range[0], cmax: range[1] } : { color: scale[0][1] };
    await this.view.draw(columns, marker, fresh && this.frames);
    const gl = this.view.scene?.glplot;
    if (gl && !gl.labelled) {
      const render = gl.onrender;
      Object.assign(gl, { labelled: true, onrender: () => (render?.(), this.overlay()) });
    }
    this.overlay();
  }

  async move(to, milliseconds) {
    const from = this.view.columns;
    if (!milliseconds) return this.draw(to);
    await tween(milliseconds, (t) => this.draw(to.map((column, axis) => column.map((v, i) => from[axis][i] + t * (v - from[axis][i])))));
  }

  select() {
    this.then(async () => {
      if (!this.points) return;
      this.selection = selections.get(this.name) ?? {};
      const [flight, index] = [`${this.points.view} ${this.selection.fly}`, this.indexOf.get(this.selection.fly)];
      this.overlay();
      if (flight !== this.flown && index !== undefined) await this.view.flyTo(index);
      this.flown = flight;
    });
  }

  scene(theme = themeOf(this.root)) {
    const { words, clusters = [], links = [], first = [] } = this.points;
    const [x, y] = (this.screen = this.view.project());
    const indices = (list = []) => list.map((word) => this.indexOf.get(word)).filter((i) => i !== undefined);
    const [selected, lit, ringed] = [[this.selection?.word], this.selection?.lit, this.selection?.ringed].map(indices);
    const shapes = links.map(([a, b, width]) => ({ line: [x[a], y[a], x[b], y[b]], stroke: theme.text, opacity: 0.28, width }));
    for (const s of selected) for (const i of lit) shapes.push({ line: [x[s], y[s], x[i], y[i]], stroke: ACCENT, opacity: 0.55 });
    for (const i of ringed) shapes.push({ dot: [x[i], y[i], 4], stroke: theme.text, width: 1, opacity: 0.7 });
    for (const i of lit) shapes.push({ dot: [x[i], y[i], 4.5], fill: ACCENT, stroke: theme.background });
    for (const i of selected) shapes.push({ dot: [x[i], y[i], 7], fill: ACCENT, stroke: theme.text, width: 2 });

    const labels = new Labels(this.plot.clientWidth, this.plot.clientHeight, theme, words.length > 250);
    const named = new Set([...selected, ...lit]);
    for (const i of named) labels.place(words[i], x[i], y[i], i === selected[0] ? "selected" : "lit", { index: i });
    for (const { name, at, colour } of clusters) labels.place(name, x[at], y[at], "cluster", { colour });
    for (const i of first) if (!named.has(i) && named.add(i)) labels.place(words[i], x[i], y[i], "lit", { index: i });
    for (let i = 0; i < words.length && !labels.full; i++) if (!named.has(i)) labels.place(words[i], x[i], y[i], "plain", { index: i });
    this.labels = labels;
    return { theme, shapes: [...shapes, ...labelShapes(labels.placed, theme, lit.length > 0)] };
  }

  overlay(onlyHover) {
    if (!this.view.columns || this.closed) return;
    if (!onlyHover) this.drawn = this.scene();
    const { theme, shapes } = this.drawn;
    const [width, height, ratio] = [this.plot.clientWidth, this.plot.clientHeight, devicePixelRatio];
    Object.assign(this.canvas, { width: width * ratio, height: height * ratio });
    const pen = this.canvas.getContext("2d");
    pen.scale(ratio, ratio);
    paint(pen, shapes, theme);
    const i = onlyHover ? this.hovered : -1;
    if (i < 0) return;
    const [x, y] = [this.screen[0][i], this.screen[1][i]];
    const tip = new Labels(width, height, theme, false);
    if (!this.labels.placed.some((label) => label.index === i)) tip.place(this.points.words[i], x, y - 18, "cluster", { colour: theme.text });
    paint(pen, [{ dot: [x, y, 6], stroke: theme.text }, ...labelShapes(tip.placed, theme)], theme);
  }

  svg(look = { ...themeOf(this.root), font: "sans-serif" }) {
    const { theme, shapes } = this.scene(look);
    this.then(() => this.overlay()); // labels were placed again, for another font
    const [width, height] = [this.plot.clientWidth, this.plot.clientHeight];
    const [x, y] = this.screen;
    const { scale, range } = this.points.colours;
    const colourOf = (i) => (this.values ? scale[Math.round(Math.min(1, Math.max(0, (this.values[i] - range[0]) / (range[1] - range[0]))) * (scale.length - 1))] : scale[0])[1];
    const inside = [...x.keys()].filter((i) => x[i] >= 0 && x[i] <= width && y[i] >= 0 && y[i] <= height);
    const dots = inside.map((i) => ({ dot: [x[i], y[i], Math.max(1.5, this.view.size / 2)], fill: colourOf(i), opacity: 0.6 }));
    const key = keyShapes(this.points.colours, width, height, theme);
    return toSvg([...dots, ...shapes, ...key.shapes], width, height + key.height, theme);
  }

  // A label wins over a point, since the label is what the eye aims at.
  wordAt(event) {
    const box = this.plot.getBoundingClientRect();
    const [px, py] = [event.clientX - box.left, event.clientY - box.top];
    let [found, least] = [this.labels?.at(px, py)?.index ?? -1, 64];
    if (found >= 0 || !this.screen) return found;
    this.screen[0].forEach((x, i) => {
      const distance = (x - px) ** 2 + (this.screen[1][i] - py) ** 2;
      if (distance < least) [found, least] = [i, distance];
    });
    return found;
  }

  listen() {
    // plotly covers the page while the button is down, so the release is heard on the window.
    this.frame.addEventListener("pointerdown", (down) => {
      const released = (up) => {
        const i = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < 5 ? this.wordAt(down) : -1;
        if (i >= 0 && down.button === 0) this.report("clicked", this.points.words[i]);
      };
      addEventListener("pointerup", released, { once: true, capture: true });
    }, true);
    this.frame.onpointermove = this.frame.onpointerleave = (event) => {
      const hovered = event.buttons || event.type === "pointerleave" ? -1 : this.wordAt(event);
      if (hovered === this.hovered) return;
      this.hovered = hovered;
      this.frame.classList.toggle("wx-pointing", hovered >= 0);
      this.overlay(true);
    };
  }

  watch() {
    for (const event of ["plotly_relayout", "plotly_relayouting"]) this.plot.on(event, () => this.overlay());
    this.resizing = new ResizeObserver(() => this.then(() => this.view.resize()));
    this.resizing.observe(this.frame);
  }

  // While the lasso is on, the canvas takes the pointer from plotly.
  setLasso(on) {
    [this.lassoing, this.lasso.ariaPressed] = [on, on];
    this.canvas.style.cssText = on ? "pointer-events: auto; cursor: crosshair; touch-action: none" : "";
    let path;
    this.canvas.onpointerdown = (event) => ((path = new Path2D()), this.canvas.setPointerCapture(event.pointerId));
    this.canvas.onpointermove = (event) => {
      if (!path) return;
      path.lineTo(event.offsetX, event.offsetY);
      this.overlay(true);
      Object.assign(this.canvas.getContext("2d"), { strokeStyle: ACCENT, lineWidth: 2, globalAlpha: 1 }).stroke(path);
    };
    this.canvas.onpointerup = () => {
      const [x, y] = this.screen;
      const ruler = new OffscreenCanvas(1, 1).getContext("2d");
      const caught = this.points.words.filter((_, i) => path && ruler.isPointInPath(path, x[i], y[i]));
      if (caught.length) this.report("lassoed", caught);
      this.setLasso(false);
      this.overlay();
    };
  }

  describe() {
    const { colours, steps } = this.points;
    const swatch = (background, className = "") => {
      const made = element("i", { className });
      made.style.background = background;
      return made;
    };
    const named = (name) => element("bdi", {}, name);
    const parts = (colours.legend ?? []).map(([name, colour]) => element("span", {}, swatch(colour), named(name)));
    if (colours.ends) parts.push(named(colours.ends[0]), swatch(`linear-gradient(to right, ${colours.scale.map((stop) => stop[1])})`, "wx-ramp"), named(colours.ends[1]));
    this.legend.replaceChildren(...(steps ? this.player(steps) : []), ...parts);
  }

  player(steps) {
    const last = steps.length - 1;
    const slider = element("input", { type: "range", min: 0, max: last, value: last, ariaLabel: "Moment in training" });
    const caption = element("span", { className: "wx-step" }, steps[last]);
    const go = (at, milliseconds) => {
      [this.at, slider.value, caption.textContent] = [at, at, steps[at]];
      return this.then(() => this.move(this.frames[at], milliseconds));
    };
    const play = tool("Play", "Play the training from its start", async () => {
      this.playing = !this.playing;
      play.textContent = "Pause";
      if (this.playing && this.at === last) await go(0, 0);
      while (this.playing && this.at < last) await go(this.at + 1, 550);
      [this.playing, play.textContent] = [false, "Play"];
    });
    slider.oninput = () => ((this.playing = false), go(+slider.value, 0));
    return [play, slider, caption];
  }

  close() {
    this.closed = true;
    this.resizing?.disconnect();
    if (maps.get(this.name) === this) maps.delete(this.name);
    this.view.Plotly.purge(this.plot);
  }
}
