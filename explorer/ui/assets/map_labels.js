// Where the map's labels go, and drawing them. Labels are placed greedily, most wanted first, and never overlap.

const CELL = 4; // pixels; a label claims every cell that it touches
const MOST = 500;
export const STYLES = {
  selected: { size: 16, weight: 700, gap: 9, air: 2 },
  lit: { size: 13.5, weight: 700, gap: 6, air: 1 },
  cluster: { size: 13, weight: 700, gap: 0, air: 5 },
  plain: { size: 12.5, weight: 400, gap: 3, air: 7 },
};
const widths = new Map();
const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const fontOf = (style, theme) => `${STYLES[style].weight} ${STYLES[style].size}px ${theme.font}`;

function widthOf(text, font) {
  const key = font + text;
  if (!widths.has(key)) widths.set(key, Object.assign(ruler, { font }).measureText(text).width);
  return widths.get(key);
}

export class Labels {
  constructor(width, height, theme, crowded) {
    Object.assign(this, { width, height, theme, crowded, placed: [], columns: Math.ceil(width / CELL) + 1 });
    this.taken = new Uint8Array(this.columns * (Math.ceil(height / CELL) + 1));
  }

  get full() {
    return this.placed.length >= MOST;
  }

  // Puts the text beside (x, y) if there is room. Words that must be read may stand further off.
  place(text, x, y, style, extra) {
    if (!(x >= 0 && x <= this.width && y >= 0 && y <= this.height)) return;
    const sparing = style === "plain" && this.crowded;
    if (sparing && this.taken[Math.floor(y / CELL) * this.columns + Math.floor(x / CELL)]) return;
    const { size, gap } = STYLES[style];
    const air = style === "plain" && !this.crowded ? 1 : STYLES[style].air;
    const w = widthOf(text, fontOf(style, this.theme)) + (style === "cluster" ? 12 : 0);
    const h = size + (style === "cluster" ? 7 : 2);
    const around = (d) => [[d, -h / 2], [-d - w, -h / 2], [-w / 2, -d - h], [-w / 2, d], [d, -d - h], [d, d], [-d - w, -d - h], [-d - w, d]];
    const reach = style === "plain" ? [gap] : [gap, gap + 16, gap + 34, gap + 54];
    const spots = style === "cluster" ? [[-w / 2, -h / 2], ...around(4)] : sparing ? around(gap).slice(0, 1) : reach.flatMap(around);
    const at = spots.findIndex(([dx, dy]) => this.claim(x + dx, y + dy, w, h, air));
    if (at >= 0) this.placed.push({ text, style, x: x + spots[at][0], y: y + spots[at][1], w, h, from: at >= 8 && style !== "cluster" ? [x, y] : null, ...extra });
  }

  claim(x, y, w, h, air) {
    if (x < 1 || y < 1 || x + w > this.width - 1 || y + h > this.height - 1) return false;
    const cells = (pad, visit) => {
      const [left, right] = [Math.max(0, x - pad), Math.min(this.width, x + w + pad)].map((v) => Math.floor(v / CELL));
      const [top, bottom] = [Math.max(0, y - pad), Math.min(this.height, y + h + pad)].map((v) => Math.floor(v / CELL));
      for (let row = top; row <= bottom; row++)
        for (let column = left; column <= right; column++) if (visit(row * this.columns + column)) return true;
      return false;
    };
    if (cells(0, (cell) => this.taken[cell])) return false;
    cells(air, (cell) => void (this.taken[cell] = 1));
    return true;
  }

  at(x, y) {
    return this.placed.find((l) => l.index !== undefined && x >= l.x && x <= l.x + l.w && y >= l.y && y <= l.y + l.h);
  }
}

// A scene is a list of plain shapes, so that the screen and the exported SVG are drawn from the same one.
export function labelShapes(labels, theme, faded) {
  return labels.flatMap(({ text, style, x, y, w, h, from, colour }) => {
    const opacity = faded && (style === "plain" || style === "cluster") ? 0.75 : 1;
    const shapes = [{ text, x: x + w / 2, y: y + h / 2, style, fill: theme.text, halo: theme.background, opacity }];
    if (style === "cluster") shapes.unshift({ box: [x, y, w, h], fill: theme.background, stroke: colour, opacity: 0.92 * opacity });
    if (from) shapes.unshift({ line: [...from, Math.max(x, Math.min(x + w, from[0])), Math.max(y, Math.min(y + h, from[1]))], stroke: theme.text, opacity: 0.5 });
    return shapes;
  });
}

// The key, in a strip below a saved picture. Each entry is a text, and perhaps a colour.
export function keyShapes(entries, width, top, theme) {
  const margin = 12;
  const shapes = [];
  let x = margin;
  let y = top + 14;
  for (const [text, colour] of entries) {
    const textWidth = widthOf(text, fontOf("plain", theme));
    if (x > margin && x + textWidth + 16 > width) {
      x = margin;
      y += 20;
    }
    if (colour) {
      shapes.push({ dot: [x + 5, y, 5], fill: colour });
      x += 15;
    }
    shapes.push({ text, x: x + textWidth / 2, y, style: "plain", fill: theme.text });
    x += textWidth + 17;
  }
  const height = entries.length ? y + 14 - top : 0;
  const strip = { box: [0, top, width, height], round: 0, fill: theme.background };
  return { shapes: [strip, ...shapes], height };
}

export function paint(pen, shapes, theme) {
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  for (const shape of shapes) {
    Object.assign(pen, { globalAlpha: shape.opacity ?? 1, fillStyle: shape.fill, strokeStyle: shape.stroke ?? shape.halo });
    pen.lineWidth = shape.halo ? 3 : (shape.width ?? 1.5);
    if (shape.text !== undefined) {
      pen.font = fontOf(shape.style, theme);
      pen.strokeText(shape.text, shape.x, shape.y);
      pen.fillText(shape.text, shape.x, shape.y);
      continue;
    }
    pen.beginPath();
    if (shape.box) pen.roundRect(...shape.box, shape.round ?? 9);
    if (shape.dot) pen.arc(...shape.dot, 0, 2 * Math.PI);
    if (shape.line) pen.moveTo(...shape.line.slice(0, 2)), pen.lineTo(...shape.line.slice(2));
    if (shape.fill) pen.fill();
    if (shape.stroke) pen.stroke();
  }
}

export function toSvg(shapes, width, height, theme) {
  const node = (tag, attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes))
      if (value !== undefined) made.setAttribute(name, typeof value === "number" ? +value.toFixed(2) : value);
    return made;
  };
  const svg = node("svg", { width, height, "font-family": theme.font, "text-anchor": "middle" });
  svg.append(node("rect", { width, height, fill: theme.background }));
  for (const { dot, line, box, round, text, x, y, style, fill, stroke, halo, opacity, width: pen } of shapes) {
    const look = { fill: fill ?? "none", stroke, opacity, "stroke-width": stroke && (pen ?? 1.5) };
    if (dot) svg.append(node("circle", { cx: dot[0], cy: dot[1], r: dot[2], ...look }));
    if (line) svg.append(node("line", { x1: line[0], y1: line[1], x2: line[2], y2: line[3], ...look }));
    if (box) svg.append(node("rect", { x: box[0], y: box[1], width: box[2], height: box[3], rx: round ?? 9, ...look }));
    if (text === undefined) continue;
    const { size, weight } = STYLES[style];
    const outline = { stroke: halo, "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke" };
    const label = node("text", { x, y: y + 0.32 * size, "font-size": size, "font-weight": weight, ...look, ...outline });
    label.textContent = text.replace(/[\0-\x1f]/g, " "); // XML has no way to hold these
    svg.append(label);
  }
  return new XMLSerializer().serializeToString(svg);
}
