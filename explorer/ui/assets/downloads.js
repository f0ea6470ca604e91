// Handing the browser a file.
import { element } from "./elements.js";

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

export function saveSvg(svg, name) {
  saveFile(new Blob([svg], { type: "image/svg+xml" }), `${name}.svg`);
}

// It is drawn from the SVG, so the two always agree.
export async function savePng(svg, name, scale = PNG_SCALE) {
  const image = element("img", { src: svgAddress(svg) });
  await image.decode();
  const canvas = element("canvas", { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  saveFile(await new Promise((resolve) => canvas.toBlob(resolve)), `${name}.png`);
}
