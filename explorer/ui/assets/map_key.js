// What the map's colours mean: a legend on the page, and a key below a saved picture.

import { element } from "./elements.js";
import { widthOf } from "./lettering.js";
import { PAPER } from "./theme.js";

const EN_SPACE = "\u2002";
// Of the key, in pixels.
const MARGIN = 12;
const PADDING = 14; // from the top or the bottom to the middle of a line
const LINE_HEIGHT = 20;
const DOT_RADIUS = 5;
const DOT_ROOM = 15;
const GAP = 17;

export function legendParts({ colours, palette }) {
  const parts = [];
  for (const [name, colour] of colours.legend ?? []) {
    parts.push(element("span", {}, swatch(colour), isolated(name)));
  }
  if (colours.ends) {
    const [low, high] = colours.ends;
    const ramp = swatch(`linear-gradient(to right, ${palette.join(",")})`, "wx-ramp");
    parts.push(element("span", {}, isolated(low), EN_SPACE, ramp, EN_SPACE, isolated(high)));
  }
  return parts;
}

function swatch(background, className = "") {
  const made = element("i", { className });
  made.style.background = background;
  return made;
}

// Keeps a right-to-left name from reordering what is around it.
function isolated(name) {
  return element("bdi", {}, name);
}

// What a saved picture needs, to be read away from the page: each a text, and perhaps a colour.
export function keyEntries({ colours, palette }, selection, moment) {
  const entries = [];
  if (moment) entries.push({ text: moment });
  for (const [text, colour] of colours.legend ?? []) {
    entries.push({ text, colour });
  }
  if (colours.ends) {
    const [low, high] = colours.ends;
    entries.push({ text: low, colour: palette[0] });
    entries.push({ text: high, colour: palette.at(-1) });
  }
  if (selection.lit?.length) entries.push({ text: `Large dots: the words nearest to ${selection.word}` });
  return entries;
}

// A strip that begins at `top`, with as many lines as the entries need.
export function keyShapes(entries, width, top, lookOf) {
  const shapes = [];
  let x = MARGIN;
  let y = top + PADDING;
  for (const { text, colour } of entries) {
    const textWidth = widthOf(text, "plain", PAPER);
    const fits = x + DOT_ROOM + textWidth <= width - 1;
    if (!fits && x > MARGIN) {
      x = MARGIN;
      y += LINE_HEIGHT;
    }
    if (colour) {
      shapes.push({ dot: [x + DOT_RADIUS, y, DOT_RADIUS], ...lookOf(colour) });
      x += DOT_ROOM;
    }
    shapes.push({ text, x: x + textWidth / 2, y, style: "plain", fill: PAPER.text });
    x += textWidth + GAP;
  }
  const height = entries.length > 0 ? y + PADDING - top : 0;
  const strip = { box: [0, top, width, height], round: 0, fill: PAPER.background };
  return { shapes: [strip, ...shapes], height };
}
