// Saving a file, and the buttons that save or pin a picture.

import { element, tool } from "./elements.js";
import { PAPER } from "./theme.js";

const DOWNLOAD_TIME = 60000; // milliseconds for which the browser may fetch a file
const PNG_SCALE = 3;

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

export function svgAddress(svg) {
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
}

// `picture(theme)` gives the view as an SVG data address; the PNG is drawn from it, so the two always agree.
export function saveTools({ fileName, picture, pin }) {
  async function savePng() {
    const blob = await pngOf(await picture());
    saveFile(blob, `${fileName()}.png`);
  }

  async function saveSvg() {
    const svg = svgOf(await picture());
    saveFile(new Blob([svg], { type: "image/svg+xml" }), `${fileName()}.svg`);
  }

  async function pinOnPaper() {
    const svg = svgOf(await picture(PAPER));
    pin(svg);
  }

  return [
    tool("PNG", "Save this picture as PNG", savePng),
    tool("SVG", "Save this picture as SVG", saveSvg),
    tool("Pin", "Pin this picture to the report", pinOnPaper),
  ];
}

function svgOf(address) {
  const encoded = address.slice(address.indexOf(",") + 1);
  return decodeURIComponent(encoded);
}

async function pngOf(address) {
  const image = element("img", { src: address });
  await image.decode();
  const canvas = element("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
