// The words of a map, with their places and colours, as Python sends them.

import { floats } from "./base64.js";

export class Points {
  constructor(json) {
    const sent = JSON.parse(json);
    this.json = json;
    this.view = sent.view; // the same for later layouts and other colours of one map
    this.isUnfinished = Boolean(sent.unfinished);

    this.words = sent.words;
    this.indexOf = new Map(sent.words.map((word, i) => [word, i]));
    this.first = sent.first ?? []; // the words to label before the rest
    this.order = sent.order ?? [...sent.words.keys()]; // in which the rest are labelled
    this.fills = Boolean(sent.fills);
    this.clusters = sent.clusters ?? [];
    this.links = sent.links ?? [];

    // A frame has a column of coordinates for each axis. Only a time-lapse has several frames, and `steps` to name them.
    this.frames = sent.frames.map((frame) => columnsOf(floats(frame), sent.words.length));
    this.steps = sent.steps;
    this.encodedLayout = sent.frames.at(-1);

    this.colours = sent.colours;
    this.values = sent.colours.values ? floats(sent.colours.values) : undefined;
  }

  get layout() {
    return this.frames.at(-1);
  }

  hasLayoutOf(other) {
    return this.encodedLayout === other.encodedLayout;
  }

  // Of those words that are on the map.
  indicesOf(words = []) {
    const indices = words.map((word) => this.indexOf.get(word));
    return indices.filter((index) => index !== undefined);
  }

  // The colours of plotly's scale, without their places in it.
  get palette() {
    return this.colours.scale.map(([, colour]) => colour);
  }

  get marker() {
    if (!this.values) return { color: this.palette[0] };
    const [cmin, cmax] = this.colours.range;
    return { color: this.values, colorscale: this.colours.scale, cmin, cmax };
  }

  colourOfEach() {
    const { palette } = this;
    if (!this.values) return this.words.map(() => palette[0]);
    const [low, high] = this.colours.range;
    return Array.from(this.values, (value) => {
      const share = (value - low) / (high - low);
      const within = Math.min(1, Math.max(0, share));
      return palette[Math.round(within * (palette.length - 1))];
    });
  }
}

function columnsOf(numbers, length) {
  const columns = [];
  for (let start = 0; start < numbers.length; start += length) {
    columns.push(numbers.subarray(start, start + length));
  }
  return columns;
}
