// Fingers on a 2-D map: one pans it, and two pinch it. plotly can only pan, so it is not told of them.

import { placeWithin } from "./elements.js";

export class Fingers {
  constructor(view) {
    this.view = view;
    this.places = new Map(); // by pointer id, in pixels from the plot's top left
    this.hasPinched = false; // since the first finger came down

    const { plot } = view;
    plot.style.touchAction = "none";
    plot.addEventListener("touchstart", (event) => this.hideFromPlotly(event), {
      capture: true,
      passive: true,
    });
    plot.addEventListener("pointerdown", (event) => this.press(event), true);
    plot.addEventListener("pointermove", (event) => this.move(event), true);
    for (const name of ["pointerup", "pointercancel"]) {
      plot.addEventListener(name, (event) => this.places.delete(event.pointerId), true);
    }
  }

  hideFromPlotly(event) {
    if (!this.view.scene) event.stopPropagation();
  }

  press(event) {
    if (event.isPrimary) {
      this.places.clear();
      this.hasPinched = false;
    } else {
      this.hasPinched = true;
    }
    if (event.pointerType !== "touch" || this.view.scene || !this.view.columns) return;
    this.places.set(event.pointerId, placeWithin(this.view.plot, event));
    this.view.plot.setPointerCapture(event.pointerId); // plotly may replace the element under the finger
  }

  move(event) {
    if (!this.places.has(event.pointerId)) return;
    const before = this.grip();
    this.places.set(event.pointerId, placeWithin(this.view.plot, event));
    const after = this.grip();
    this.view.drag(before.middle, after.middle, before.spread / after.spread);
  }

  // One finger counts as two in one place.
  grip() {
    const [first, second = first] = this.places.values();
    const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
    const spread = Math.hypot(first.x - second.x, first.y - second.y);
    return { middle, spread: Math.max(1, spread) };
  }
}
