// The word map. plotly.js draws the points; labels and highlights go on a canvas above, so a click redraws only that.
// The points and the selection arrive as two components, because an unchanged message is not sent again.

import { showCardOf } from "./card.js";
import { element, placeWithin, tool, toolbar } from "./elements.js";
import { greyLooks } from "./greys.js";
import { keyEntries, keyShapes, legendParts } from "./map_key.js";
import { Lapse } from "./map_lapse.js";
import { Lasso } from "./map_lasso.js";
import { Points } from "./map_points.js";
import { Scene } from "./map_scene.js";
import { Fingers } from "./map_touch.js";
import { View } from "./map_view.js";
import { loadPlotly } from "./plotting.js";
import { saveTools } from "./saving.js";
import { freshPen, paint, toSvg } from "./shapes.js";
import { PAPER, themeOf } from "./theme.js";
import { between, tween } from "./tween.js";

const MOST_ANIMATED = 10000; // words
const REARRANGING_TIME = 350; // milliseconds
const ZOOM_STEP = 0.6;
const LEAST_DRAG = 5; // pixels; a shorter movement is a click
const LEAST_SAVED_RADIUS = 1.5; // pixels

// Both by the map's name.
const maps = new Map();
const selections = new Map();

export default async function ({ data, parentElement, setTriggerValue }) {
  if (data.selection) {
    selections.set(data.map, data.selection);
    maps.get(data.map)?.select();
    return;
  }
  const root = parentElement.querySelector(".wx-root");
  root.style.minHeight = `${data.height}px`;
  const Plotly = await loadPlotly();

  root.map ??= new WordMap(Plotly, root, data);
  const { map } = root;
  maps.set(data.map, map);
  map.report = setTriggerValue;
  map.fileName = data.name;
  map.title = data.title;
  map.show(data.points);
  return () => map.close();
}

class WordMap {
  constructor(Plotly, root, { map: name, height, lasso: hasLasso, pins = true }) {
    this.root = root;
    this.name = name;
    this.queue = Promise.resolve();
    this.closed = false;
    this.points = undefined;
    this.selection = {};
    this.scene = undefined; // what is on the canvas
    this.hovered = undefined; // the index of the word under the pointer
    this.flown = undefined; // the word that was last flown to
    this.followed = undefined; // its index, while it is kept in sight

    this.plot = element("div", { className: "wx-plot" });
    this.canvas = element("canvas");
    this.frame = element("div", { className: "wx-map", role: "img" }, this.plot, this.canvas);
    this.frame.style.height = `${height}px`;
    this.frame.wordMap = this;
    this.view = new View(Plotly, this.plot);
    this.fingers = new Fingers(this.view);

    this.legend = element("div", { className: "wx-legend" });
    const tools = this.makeTools(hasLasso, pins);
    root.append(this.frame, element("div", { className: "wx-under" }, this.legend, tools));
    this.listenToPointer();
  }

  get labels() {
    return this.scene?.labels;
  }

  get indexOf() {
    return this.points.indexOf;
  }

  makeTools(hasLasso, pins) {
    const fit = () => this.enqueue(() => this.drawWhole(this.view.columns));
    const tools = [
      tool("+", "Zoom in", () => this.view.zoom(ZOOM_STEP)),
      tool("−", "Zoom out", () => this.view.zoom(1 / ZOOM_STEP)),
      tool("Fit", "Zoom out until every word is in the frame", fit),
    ];
    if (hasLasso) {
      const lasso = new Lasso(this.canvas, {
        repaint: () => this.repaint(),
        finish: (path) => this.lassoed(path),
      });
      tools.push(lasso.button);
    }
    this.savers = saveTools({
      fileName: () => this.fileName,
      title: () => this.title,
      picture: (look) => this.svg(look),
      pin: pins ? (svg) => this.report("pinned", svg) : undefined,
    });
    this.saverTitles = this.savers.map((button) => button.title);
    this.allowSaving(false);
    return toolbar([...tools, ...this.savers]);
  }

  allowSaving(isAllowed) {
    for (const [i, button] of this.savers.entries()) {
      button.disabled = !isAllowed;
      button.title = isAllowed ? this.saverTitles[i] : "The map is not finished yet";
      button.style.cssText = isAllowed ? "" : "opacity: 0.4; cursor: not-allowed";
    }
  }

  // Drawing is asynchronous, so changes wait their turn.
  enqueue(work) {
    const workIfOpen = async () => {
      if (!this.closed) await work();
    };
    this.queue = this.queue.then(workIfOpen).catch(console.error);
    return this.queue;
  }

  show(json) {
    this.latest = json;
    this.enqueue(async () => {
      const isOvertaken = json !== this.latest;
      const isShown = json === this.points?.json;
      if (isOvertaken || isShown) {
        this.overlay();
      } else {
        await this.replacePoints(new Points(json));
      }
    });
  }

  async replacePoints(points) {
    const before = this.points;
    this.points = points;
    this.describe();
    if (points.isUnfinished) this.allowSaving(false);
    if (before?.view === points.view) {
      await this.rearrange(before);
    } else {
      this.flown = undefined;
      await this.drawWhole(points.layout);
    }
    this.allowSaving(!points.isUnfinished);
    if (!before) this.watchView();
    this.select();
  }

  describe() {
    const { words, steps } = this.points;
    this.frame.ariaLabel = `A map of ${words.length} words`;
    this.legend.replaceChildren(...legendParts(this.points));
    this.lapse?.pause();
    this.lapse = undefined;
    if (!steps) return;
    this.lapse = new Lapse(steps, (at, milliseconds) => {
      return this.enqueue(() => this.move(this.points.frames[at], milliseconds));
    });
    this.legend.prepend(...this.lapse.controls);
  }

  async drawWhole(columns) {
    this.followed = undefined;
    await this.view.drawWhole(columns, this.points.marker, this.points.frames, this.points.fills);
    this.view.afterEachRender(() => this.overlay());
    this.overlay();
  }

  // The same view has new colours, or a later layout.
  async rearrange(before) {
    const { layout, words } = this.points;
    if (this.points.hasLayoutOf(before)) {
      await this.move(layout, 0);
      return;
    }
    const milliseconds = words.length > MOST_ANIMATED ? 0 : REARRANGING_TIME;
    await this.move(layout, milliseconds, (columns) => this.drawFollowing(columns));
  }

  // A word that was found stays in sight, unless the user has left it.
  drawFollowing(columns) {
    const isFollowing = this.followed !== undefined && this.view.isOnScreen(this.followed);
    if (!isFollowing) this.followed = undefined;
    return this.view.drawRearranged(columns, this.points.marker, this.followed);
  }

  drawInPlace(columns) {
    return this.view.drawInPlace(columns, this.points.marker);
  }

  async move(to, milliseconds, draw = (columns) => this.drawInPlace(columns)) {
    const from = this.view.columns;
    const step = async (share) => {
      await draw(between(from, to, share));
      this.overlay();
    };
    if (milliseconds > 0) {
      await tween(milliseconds, step);
    } else {
      await step(1);
    }
  }

  select() {
    this.enqueue(async () => {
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

  // Places the labels afresh, and paints them.
  overlay() {
    if (!this.view.columns || this.closed) return;
    this.scene = new Scene(this.points, this.selection, this.view, themeOf(this.root));
    this.repaint();
  }

  // Paints the labels where they are, and marks the word at the index `hovered`, if one is given.
  repaint(hovered) {
    if (!this.scene || this.closed) return;
    const { shapes, theme } = this.scene;
    const pen = freshPen(this.canvas, this.plot.clientWidth, this.plot.clientHeight);
    paint(pen, shapes, theme);
    if (hovered !== undefined) paint(pen, this.scene.hoverShapes(hovered), theme);
  }

  // At any width, the words keep their size, and as many are named as fit.
  svg({ width = this.plot.clientWidth, isGrey } = {}) {
    const scale = width / this.plot.clientWidth;
    const height = scale * this.plot.clientHeight;
    const scaled = {
      plot: { clientWidth: width, clientHeight: height },
      project: () => this.view.project().map((pixels) => pixels.map((pixel) => scale * pixel)),
    };
    const scene = new Scene(this.points, this.selection, scaled, PAPER);
    const lookOf = isGrey ? greyLooks(this.points) : (fill) => ({ fill });
    const dots = scene.pointShapes(Math.max(LEAST_SAVED_RADIUS, (scale * this.view.dotSize) / 2), lookOf);
    const entries = keyEntries(this.points, this.selection, this.lapse?.moment);
    const key = keyShapes(entries, width, height, lookOf);
    return toSvg([...dots, ...scene.shapes, ...key.shapes], width, height + key.height, PAPER);
  }

  listenToPointer() {
    // plotly covers the page while the button is down, so the release is heard on the window.
    const awaitRelease = (down) => {
      addEventListener("pointerup", (up) => this.released(down, up), { once: true, capture: true });
    };
    this.frame.addEventListener("pointerdown", awaitRelease, true);
    this.frame.onpointerleave = () => this.hover(undefined);
    this.frame.onpointermove = (event) => {
      const isDragging = event.buttons !== 0;
      this.hover(isDragging ? undefined : this.indexAt(event));
    };
  }

  indexAt(event) {
    return this.scene?.indexAt(placeWithin(this.plot, event));
  }

  hover(index) {
    if (index === this.hovered) return;
    this.hovered = index;
    this.frame.classList.toggle("wx-pointing", index !== undefined);
    this.repaint(index);
  }

  released(down, up) {
    const distance = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
    const isClick = distance < LEAST_DRAG && down.button === 0 && !this.fingers.hasPinched;
    if (!isClick) return;
    const index = this.indexAt(down);
    if (index === undefined) return;
    const { words, view } = this.scene.points;
    this.report("clicked", words[index]);
    // Where the click has replaced the map, the new map is the answer.
    showCardOf(words[index], () => !this.closed && this.points.view === view);
  }

  lassoed(path) {
    const caught = this.scene?.wordsWithin(path) ?? [];
    if (caught.length > 0) this.report("lassoed", caught);
    this.overlay();
  }

  watchView() {
    this.plot.on("plotly_relayout", () => this.overlay());
    this.plot.on("plotly_relayouting", () => this.overlay());
    this.resizing = new ResizeObserver(() => this.enqueue(() => this.view.resize()));
    this.resizing.observe(this.frame);
  }

  close() {
    this.closed = true;
    this.resizing?.disconnect();
    if (maps.get(this.name) === this) maps.delete(this.name);
    this.view.close();
  }
}
