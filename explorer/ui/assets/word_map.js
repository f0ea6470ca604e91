// The word map. plotly.js draws the points; labels and highlights go on a canvas above, so a click redraws only that.
// The points and the selection arrive as two components, because an unchanged message is not sent again.

import { showCardOf } from "./card.js";
import { Labels, keyShapes, labelShapes, paint, toSvg } from "./map_labels.js";
import { Fingers } from "./map_touch.js";
import { View, tween } from "./map_view.js";
import { element, floats, loadPlotly, saveTools, svgAddress, themeOf, tool } from "./plotting.js";

const maps = new Map();
const selections = new Map();
const ACCENT = "#d9730d";
const MOST_ANIMATED = 10000; // words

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
    this.fingers = new Fingers(this.view);
    this.legend = element("div", { className: "wx-legend" });
    this.lasso = tool("Lasso", "Draw around some words to list or isolate them", () => this.setLasso(!this.lassoing));
    this.savers = saveTools(
      () => this.fileName,
      (theme) => svgAddress(this.svg(theme)),
      (svg) => this.report("pinned", svg),
    );
    this.saverTitles = this.savers.map((button) => button.title);
    this.allowSaving(false);

    const tools = element("div", { className: "wx-tools" });
    tools.append(tool("+", "Zoom in", () => this.view.zoom(0.6)));
    tools.append(tool("−", "Zoom out", () => this.view.zoom(1 / 0.6)));
    tools.append(tool("Fit", "Zoom out until every word is in the frame", () => this.then(() => this.drawWhole(this.view.columns))));
    if (lasso) tools.append(this.lasso);
    tools.append(...this.savers);
    root.append(this.frame, element("div", { className: "wx-under" }, this.legend, tools));
    this.listen();
  }

  allowSaving(isAllowed) {
    for (const [i, button] of this.savers.entries()) {
      button.disabled = !isAllowed;
      button.title = isAllowed ? this.saverTitles[i] : "The map is not finished yet";
      button.style.cssText = isAllowed ? "" : "opacity: 0.4; cursor: not-allowed";
    }
  }

  // Drawing is asynchronous, so changes wait their turn.
  then(work) {
    return (this.queue = this.queue.then(() => !this.closed && work()).catch(console.error));
  }

  show(json) {
    this.latest = json;
    this.then(async () => {
      if (json !== this.latest || json === this.shown) return this.overlay();
      const before = this.points;
      this.take(json);
      const { view, unfinished } = this.points;
      if (unfinished) this.allowSaving(false);
      if (before?.view === view) {
        await this.rearrange(before);
      } else {
        this.flown = undefined;
        await this.drawWhole(this.frames.at(-1));
      }
      this.allowSaving(!unfinished);
      if (!before) this.watch();
      this.select();
    });
  }

  take(json) {
    this.shown = json;
    this.points = JSON.parse(json);
    const { words, frames, colours } = this.points;
    this.frames = frames.map((frame) => columnsOf(floats(frame), words.length));
    this.at = frames.length - 1;
    this.playing = false;
    this.indexOf = new Map(words.map((word, i) => [word, i]));
    this.values = colours.values && floats(colours.values);
    this.frame.ariaLabel = `A map of ${words.length} words`;
    this.describe();
  }

  get marker() {
    const { scale, range } = this.points.colours;
    if (!this.values) return { color: scale[0][1] };
    return { color: this.values, colorscale: scale, cmin: range[0], cmax: range[1] };
  }

  async drawWhole(columns) {
    this.followed = undefined;
    await this.view.drawWhole(columns, this.marker, this.frames);
    const gl = this.view.scene?.glplot;
    if (gl && !gl.labelled) {
      const render = gl.onrender;
      gl.labelled = true;
      gl.onrender = () => {
        render?.();
        this.overlay();
      };
    }
    this.overlay();
  }

  // The same view has new colours, or a later layout. A word that was found stays in sight, unless the user has left it.
  async rearrange(before) {
    const target = this.frames.at(-1);
    const hasMoved = before.frames.at(-1) !== this.points.frames.at(-1);
    if (!hasMoved) return this.move(target, 0);
    const milliseconds = this.points.words.length > MOST_ANIMATED ? 0 : 350;
    await this.move(target, milliseconds, (columns) => {
      const isFollowing = this.followed !== undefined && this.view.isOnScreen(this.followed);
      if (!isFollowing) this.followed = undefined;
      return this.view.drawRearranged(columns, this.marker, this.followed);
    });
  }

  async move(to, milliseconds, draw = (columns) => this.view.drawInPlace(columns, this.marker)) {
    const from = this.view.columns;
    const step = async (t) => {
      await draw(t === 1 ? to : between(from, to, t));
      this.overlay();
    };
    if (milliseconds) await tween(milliseconds, step);
    else await step(1);
  }

  select() {
    this.then(async () => {
      if (!this.points) return;
      this.selection = selections.get(this.name) ?? {};
      this.overlay();
      const { fly, view } = this.selection;
      if (view !== this.points.view || fly === this.flown) return;
      this.flown = fly;
      this.followed = this.indexOf.get(fly);
      if (this.followed !== undefined) await this.view.flyTo(this.followed);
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
    const { clientWidth: width, clientHeight: height } = this.plot;
    const [x, y] = this.screen;
    const radius = Math.max(1.5, this.view.size / 2);
    const inside = [...x.keys()].filter((i) => x[i] >= 0 && x[i] <= width && y[i] >= 0 && y[i] <= height);
    const dots = inside.map((i) => ({ dot: [x[i], y[i], radius], fill: this.colourOf(i), opacity: 0.6 }));
    const key = keyShapes(this.keyEntries(), width, height, theme);
    return toSvg([...dots, ...shapes, ...key.shapes], width, height + key.height, theme);
  }

  colourOf(index) {
    const { scale, range } = this.points.colours;
    if (!this.values) return scale[0][1];
    const share = (this.values[index] - range[0]) / (range[1] - range[0]);
    const stop = Math.round(Math.min(1, Math.max(0, share)) * (scale.length - 1));
    return scale[stop][1];
  }

  // What a saved picture needs, to be read away from the page: each a text, and perhaps a colour.
  keyEntries() {
    const { colours, steps } = this.points;
    const entries = [...(colours.legend ?? [])];
    if (colours.ends) {
      entries.push([colours.ends[0], colours.scale[0][1]]);
      entries.push([colours.ends[1], colours.scale.at(-1)[1]]);
    }
    if (this.selection?.lit?.length) entries.push([`Large dots: the words nearest to ${this.selection.word}`]);
    if (steps) entries.unshift([steps[this.at]]);
    return entries;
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
    const pressed = (down) => addEventListener("pointerup", (up) => this.released(down, up), { once: true, capture: true });
    this.frame.addEventListener("pointerdown", pressed, true);
    this.frame.onpointermove = this.frame.onpointerleave = (event) => {
      const hovered = event.buttons || event.type === "pointerleave" ? -1 : this.wordAt(event);
      if (hovered === this.hovered) return;
      this.hovered = hovered;
      this.frame.classList.toggle("wx-pointing", hovered >= 0);
      this.overlay(true);
    };
  }

  released(down, up) {
    const hasMoved = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) >= 5;
    if (hasMoved || down.button !== 0 || this.fingers.hasPinched) return;
    const index = this.wordAt(down);
    if (index < 0) return;
    const { words, view } = this.points;
    this.report("clicked", words[index]);
    // Where the click has replaced the map, the new map is the answer.
    showCardOf(words[index], () => !this.closed && this.points.view === view);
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
    if (colours.ends) {
      const [low, high] = colours.ends;
      const stops = colours.scale.map(([, colour]) => colour);
      const ramp = swatch(`linear-gradient(to right, ${stops})`, "wx-ramp");
      parts.push(element("span", {}, named(low), "\u2002", ramp, "\u2002", named(high)));
    }
    if (steps) parts.unshift(...this.player(steps));
    this.legend.replaceChildren(...parts);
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

function columnsOf(numbers, length) {
  return Array.from({ length: numbers.length / length }, (_, axis) => numbers.subarray(axis * length, (axis + 1) * length));
}

function between(from, to, t) {
  return to.map((column, axis) => column.map((end, i) => from[axis][i] + t * (end - from[axis][i])));
}
