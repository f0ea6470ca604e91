// Drawing around some of the map's words. While the lasso is on, the canvas takes the pointer from plotly.

import { tool } from "./elements.js";
import { ORANGE } from "./theme.js";

export class Lasso {
  // `repaint()` wipes the lasso from the canvas. `finish(path)` is given what was drawn.
  constructor(canvas, { repaint, finish }) {
    this.canvas = canvas;
    this.repaint = repaint;
    this.finish = finish;
    this.isOn = false;
    this.path = undefined;
    this.button = tool("Lasso", "Draw around some words to list or isolate them", () =>
      this.turn(!this.isOn),
    );
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = () => this.release();
  }

  turn(isOn) {
    this.isOn = isOn;
    this.path = undefined;
    this.button.ariaPressed = isOn;
    this.canvas.style.cssText = isOn ? "pointer-events: auto; cursor: crosshair; touch-action: none" : "";
  }

  press(event) {
    this.path = new Path2D();
    this.canvas.setPointerCapture(event.pointerId);
  }

  move(event) {
    if (!this.path) return;
    this.path.lineTo(event.offsetX, event.offsetY);
    this.repaint();
    const pen = this.canvas.getContext("2d");
    pen.strokeStyle = ORANGE;
    pen.lineWidth = 2;
    pen.globalAlpha = 1;
    pen.stroke(this.path);
  }

  release() {
    const { path } = this;
    this.turn(false);
    if (path) this.finish(path);
  }
}
