// Plays back a run that Python has worked out already: both matrices, the loss, and the vectors in a plane.

import { element, tool, toolbar } from "./elements.js";
import { Film } from "./playback_film.js";
import { heightOf, Scene } from "./playback_scene.js";
import { saveTools } from "./saving.js";
import { freshPen, paint, toSvg } from "./shapes.js";
import { PAPER, themeOf } from "./theme.js";

const STEPS_A_SECOND = 100;
const JUMPS = [1, 20, 500]; // steps

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".wx-root");
  if (root.shown !== data.film) {
    root.player?.close();
    root.player = new Player(root, new Film(data.film), data.name);
    root.shown = data.film;
  }
  root.player.report = setTriggerValue;
  root.player.draw();
  return () => root.player.close();
}

class Player {
  constructor(root, film, fileName) {
    this.root = root;
    this.film = film;
    this.height = heightOf(film);
    this.at = 0;
    this.isPlaying = false;
    this.nextFrame = undefined;

    this.canvas = element("canvas", { role: "img", ariaLabel: "The two matrices, the loss and the vectors" });
    this.canvas.style.cssText = `width: 100%; height: ${this.height}px`;
    this.playButton = tool("Play", "Play or pause", () => this.playOrPause());
    this.status = element("span", { className: "wx-step" });
    root.replaceChildren(this.makeControls(fileName), this.canvas);

    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(root);
  }

  makeControls(fileName) {
    const jumps = JUMPS.map((steps) => {
      return tool(`Step ${steps}`, `Take ${steps} more`, () => this.jumpTo(this.at + steps));
    });
    const reset = tool("Reset", "Back to the start", () => this.jumpTo(0));
    const moving = element("div", { className: "wx-legend" }, this.playButton, ...jumps, reset, this.status);
    const saving = saveTools({
      fileName: () => fileName,
      title: () => "Many steps",
      picture: () => this.picture(),
      pin: (svg) => this.report("pinned", svg),
    });
    return element("div", { className: "wx-under wx-player" }, moving, toolbar(saving));
  }

  playOrPause() {
    if (this.isPlaying) {
      this.pause();
    } else {
      this.play();
    }
  }

  // By the clock, so that a slow machine skips steps and takes no longer.
  play() {
    this.isPlaying = true;
    this.playButton.textContent = "Pause";
    const from = this.isAtEnd ? 0 : this.at;
    const started = performance.now();
    const advance = () => {
      const seconds = (performance.now() - started) / 1000;
      this.go(from + Math.floor(seconds * STEPS_A_SECOND));
      if (this.isAtEnd) {
        this.pause();
      } else {
        this.nextFrame = requestAnimationFrame(advance);
      }
    };
    advance();
  }

  pause() {
    this.isPlaying = false;
    this.playButton.textContent = "Play";
    cancelAnimationFrame(this.nextFrame);
  }

  get isAtEnd() {
    return this.at === this.film.steps;
  }

  jumpTo(step) {
    this.pause();
    this.go(step);
  }

  go(step) {
    this.at = Math.min(step, this.film.steps);
    this.draw();
  }

  shapes(theme) {
    return new Scene(this.film, this.at, this.root.clientWidth, theme).shapes();
  }

  draw() {
    const theme = themeOf(this.root);
    const pen = freshPen(this.canvas, this.root.clientWidth, this.height);
    paint(pen, this.shapes(theme), theme);
    this.status.textContent = this.film.caption(this.at);
  }

  picture() {
    return toSvg(this.shapes(PAPER), this.root.clientWidth, this.height, PAPER);
  }

  close() {
    cancelAnimationFrame(this.nextFrame);
    this.resizing.disconnect();
  }
}
