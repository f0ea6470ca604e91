// A picture's colours as greys that can still be told apart. Teal and orange are equally light, so lightness will not do.
import { GREY, ORANGE, TEAL } from "./theme.js";

const LEVELS = new Map([
  [ORANGE, 20],
  [TEAL, 115],
  [GREY, 160],
]);
const GROUP_GREYS = ["#4d4d4d", "#b0b0b0"];
const GROUP_SIDES = [undefined, 3, 4];
const RAMP = { lightest: 225, darkest: 0 };
const DASHES = ["solid", "dash", "dot", "dashdot", "longdash"];
const HEAT = [
  [0, "#ffffff"],
  [1, "#808080"],
];
const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function grey(level) {
  return `rgb(${level},${level},${level})`;
}

function greyOf(colour) {
  pen.fillStyle = colour;
  if (LEVELS.has(pen.fillStyle)) return grey(LEVELS.get(pen.fillStyle));
  pen.clearRect(0, 0, 1, 1);
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  const level = Math.round(0.3 * red + 0.59 * green + 0.11 * blue);
  return `rgba(${level},${level},${level},${(alpha / 255).toFixed(2)})`;
}

export function turnGrey(svg) {
  const known = new Map([["none", "none"]]);
  for (const node of svg.querySelectorAll("*")) {
    for (const name of ["fill", "stroke"]) {
      const colour = node.style[name] || node.getAttribute(name);
      if (!colour || colour.startsWith("url")) continue;
      if (!known.has(colour)) known.set(colour, greyOf(colour));
      node.removeAttribute(name);
      node.style[name] = known.get(colour);
    }
  }
}

// For plotly's traces: named lines get dashes, and a heatmap runs from light to dark.
export function prepareForGrey(traces) {
  const lines = traces.filter((trace) => trace.name && trace.mode?.includes("lines"));
  for (const [number, trace] of lines.entries()) {
    trace.line = { ...trace.line, dash: DASHES[number % DASHES.length] };
  }
  for (const trace of traces.filter((each) => each.type === "heatmap")) {
    trace.colorscale = HEAT;
  }
}

// For a map: from a point's colour to its fill and shape.
export function greyLooks({ palette, colours }) {
  return (colour) => {
    const number = palette.indexOf(colour);
    if (colours.ends) {
      const share = number / (palette.length - 1);
      return { fill: grey(Math.round(RAMP.lightest + share * (RAMP.darkest - RAMP.lightest))) };
    }
    if (colour === colours.ungrouped) return { fill: grey(RAMP.lightest) };
    return {
      fill: GROUP_GREYS[number % GROUP_GREYS.length],
      sides: GROUP_SIDES[number % GROUP_SIDES.length],
    };
  };
}
