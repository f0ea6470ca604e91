// The styles of the text in drawn pictures, and how wide a text is.

export const FONTS = {
  selected: { size: 16, weight: 700 },
  lit: { size: 13.5, weight: 700 },
  cluster: { size: 13, weight: 700 },
  plain: { size: 12.5, weight: 400 },
};

const widths = new Map();
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

export function fontOf(style, theme) {
  const { size, weight } = FONTS[style];
  return `${weight} ${size}px ${theme.font}`;
}

export function widthOf(text, style, theme) {
  const font = fontOf(style, theme);
  const key = font + text;
  if (!widths.has(key)) {
    ruler.font = font;
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key);
}
