// Hands the browser a file that the page has just made.

import { bytes } from "./base64.js";
import { saveFile } from "./downloads.js";

const saved = new Set();

export default function ({ data }) {
  if (saved.has(data.id)) return;
  saved.add(data.id);
  const blob = new Blob([bytes(data.content)], { type: data.type });
  saveFile(blob, data.name);
}
