// Hands the browser a file that the page has just made.

import { bytes, saveFile } from "./plotting.js";

const saved = new Set();

export default function ({ data }) {
  if (saved.has(data.id)) return;
  saved.add(data.id);
  saveFile(new Blob([bytes(data.content)], { type: data.type }), data.name);
}
