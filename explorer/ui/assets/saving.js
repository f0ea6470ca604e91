// The buttons that save or pin a picture. What is saved is always on white.
import { savePng, saveSvg } from "./downloads.js";
import { tool } from "./elements.js";
import { openForAPaper } from "./paper.js";

// `source.picture(look)` gives the view as SVG; see paper.js for the look. With no `source.pin`, it cannot be pinned.
export function saveTools(source) {
  const { fileName, picture, pin } = source;
  const tools = [
    tool("PNG", "Save this picture as PNG", async () => savePng(await picture(), fileName())),
    tool("SVG", "Save this picture as SVG", async () => saveSvg(await picture(), fileName())),
    tool("For a paper", "Choose its title, labels and width", () => openForAPaper(source)),
  ];
  if (pin) tools.push(tool("Pin", "Pin this picture to the report", async () => pin(await picture())));
  return tools;
}
