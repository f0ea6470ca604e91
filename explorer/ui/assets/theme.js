// The colours and font that pictures are drawn in.

// As in figures/palette.py.
export const TEAL = "#14999b";
export const ORANGE = "#d9730d";
export const GREY = "#8a949c";

export const PAPER = { text: "#1d272c", background: "#ffffff", font: "sans-serif" };

export function themeOf(node) {
  const style = getComputedStyle(node);
  const read = (name) => style.getPropertyValue(`--st-${name}`).trim();
  return {
    text: read("text-color"),
    background: read("background-color"),
    font: read("font") || "sans-serif",
  };
}
