// A picture is a list of plain shapes, so that the screen and a saved SVG are drawn from the same one.
//
//   { dot: [x, y, radius], sides }, which is round, or in an SVG a polygon if it has `sides`
//   { line: [x1, y1, x2, y2] }
//   { box: [x, y, width, height], round }
//   { text, x, y, style, halo }, centred on (x, y), in a style from lettering.js
//
// Each may also have a `fill`, a `stroke`, the stroke's `width` and an `opacity`.

import { FONTS, fontOf } from "./lettering.js";

const STROKE_WIDTH = 1.5;
const HALO_WIDTH = 3;
const CORNER_RADIUS = 9;
const BASELINE_DROP = 0.32; // from the middle of a text, as a share of its size

// Empties the canvas, and gives it the screen's resolution.
export function freshPen(canvas, width, height) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

export function paint(pen, shapes, theme) {
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  for (const shape of shapes) {
    pen.globalAlpha = shape.opacity ?? 1;
    if (shape.text === undefined) {
      paintPath(pen, shape);
    } else {
      paintText(pen, shape, theme);
    }
  }
}

function paintText(pen, { text, x, y, style, fill, halo }, theme) {
  pen.font = fontOf(style, theme);
  if (halo) {
    pen.strokeStyle = halo;
    pen.lineWidth = HALO_WIDTH;
    pen.strokeText(text, x, y);
  }
  pen.fillStyle = fill;
  pen.fillText(text, x, y);
}

function paintPath(pen, { dot, line, box, round, fill, stroke, width }) {
  pen.beginPath();
  if (box) pen.roundRect(...box, round ?? CORNER_RADIUS);
  if (dot) pen.arc(...dot, 0, 2 * Math.PI);
  if (line) {
    const [x1, y1, x2, y2] = line;
    pen.moveTo(x1, y1);
    pen.lineTo(x2, y2);
  }
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (stroke) {
    pen.strokeStyle = stroke;
    pen.lineWidth = width ?? STROKE_WIDTH;
    pen.stroke();
  }
}

export function toSvg(shapes, width, height, theme) {
  const svg = svgNode("svg", { width, height, "font-family": theme.font, "text-anchor": "middle" });
  svg.append(svgNode("rect", { width, height, fill: theme.background }));
  for (const shape of shapes) {
    svg.append(svgShape(shape));
  }
  return new XMLSerializer().serializeToString(svg);
}

function svgShape(shape) {
  const look = { fill: shape.fill ?? "none", stroke: shape.stroke, opacity: shape.opacity };
  if (shape.stroke) look["stroke-width"] = shape.width ?? STROKE_WIDTH;

  if (shape.sides) return svgNode("polygon", { points: cornersOf(shape.dot, shape.sides), ...look });
  if (shape.dot) {
    const [cx, cy, r] = shape.dot;
    return svgNode("circle", { cx, cy, r, ...look });
  }
  if (shape.line) {
    const [x1, y1, x2, y2] = shape.line;
    return svgNode("line", { x1, y1, x2, y2, ...look });
  }
  if (shape.box) {
    const [x, y, width, height] = shape.box;
    return svgNode("rect", { x, y, width, height, rx: shape.round ?? CORNER_RADIUS, ...look });
  }
  return svgText(shape, look);
}

function cornersOf([x, y, radius], sides) {
  const reach = radius * (1 + 1.5 / sides); // so that it looks as large as a circle
  const angles = Array.from({ length: sides }, (_, corner) => (2 * Math.PI * corner) / sides);
  return angles
    .map((angle) => [x + reach * Math.sin(angle), y - reach * Math.cos(angle)].map((n) => n.toFixed(1)))
    .join(" ");
}

function svgText({ text, x, y, style, halo }, look) {
  const { size, weight } = FONTS[style];
  const node = svgNode("text", {
    x,
    y: y + BASELINE_DROP * size,
    "font-size": size,
    "font-weight": weight,
    ...look,
    stroke: halo,
    "stroke-width": HALO_WIDTH,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  });
  // biome-ignore lint/suspicious/noControlCharactersInRegex: XML has no way to hold these
  node.textContent = text.replace(/[\0-\x1f]/g, " ");
  return node;
}

export function svgNode(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    const short = typeof value === "number" ? Number(value.toFixed(2)) : value;
    node.setAttribute(name, short);
  }
  return node;
}
