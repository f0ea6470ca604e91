// The dialog that makes a figure for a paper: its title, axis labels, width and colours.
import { savePng, saveSvg, svgAddress } from "./downloads.js";
import { element, tool } from "./elements.js";
import { turnGrey } from "./greys.js";
import { FONTS, widthOf } from "./lettering.js";
import { svgNode } from "./shapes.js";
import { PAPER } from "./theme.js";

const WIDTHS = { "Page (17 cm)": 17, "One column (8.5 cm)": 8.5, "Slide (25 cm)": 25 };
const PIXELS_IN_A_CENTIMETRE = 46; // so that 13-pixel text prints at 8 points
const PNG_SCALE = 600 / 96; // dots an inch, over those of a screen
const LONGEST_NAME = 80;
const TITLE = { style: "selected", margin: 10, lineHeight: 21 };

export function openForAPaper({ title, fileName, picture, pin, hasAxes = () => false }) {
  const fields = {
    title: element("input", { value: title() }),
    across: element("input", { placeholder: "As it is drawn" }),
    up: element("input", { placeholder: "As it is drawn" }),
    width: element("select", {}, ...Object.keys(WIDTHS).map((name) => element("option", {}, name))),
    isGrey: element("input", { type: "checkbox" }),
  };
  const preview = element("img", { alt: "The figure as it will be saved" });

  async function drawn() {
    const centimetres = WIDTHS[fields.width.value];
    const look = {
      width: Math.round(centimetres * PIXELS_IN_A_CENTIMETRE),
      across: fields.across.value,
      up: fields.up.value,
      isGrey: fields.isGrey.checked,
    };
    return finished(await picture(look), fields.title.value, centimetres, look.isGrey);
  }

  function nameToSaveUnder() {
    const typed = fields.title.value.trim();
    return typed && typed !== title() ? typed.slice(0, LONGEST_NAME) : fileName(); // the browser makes it safe
  }

  let drawing = Promise.resolve();
  function showPreview() {
    drawing = drawing
      .then(async () => preview.setAttribute("src", svgAddress(await drawn())))
      .catch(console.error);
  }

  async function pinAndClose() {
    const svg = await drawn();
    dialog.close();
    pin(svg);
  }

  const axes = [labelled("Label across", fields.across), labelled("Label up", fields.up)];
  const form = element(
    "div",
    { className: "wx-fields", oninput: showPreview },
    labelled("Title", fields.title),
    ...(hasAxes() ? axes : []),
    labelled("Width", fields.width),
    element("label", { className: "wx-check" }, fields.isGrey, "Greyscale"),
  );
  const buttons = element(
    "div",
    { className: "wx-tools" },
    tool("Save as SVG", "Its text stays text", async () => saveSvg(await drawn(), nameToSaveUnder())),
    tool("Save as PNG", "600 dots an inch", async () => savePng(await drawn(), nameToSaveUnder(), PNG_SCALE)),
    ...(pin ? [tool("Pin", "Pin it to the report like this", pinAndClose)] : []),
    tool("Close", "", () => dialog.close()),
  );
  const heading = element("h2", {}, "A figure for a paper");
  const dialog = element(
    "dialog",
    { className: "wx-paper", ariaLabel: heading.textContent },
    heading,
    form,
    preview,
    buttons,
  );
  dialog.onclose = () => dialog.remove();
  dialog.onkeydown = (event) => event.stopPropagation(); // the page has keys of its own
  document.body.append(dialog);
  dialog.showModal();
  showPreview();
}

function labelled(name, field) {
  field.ariaLabel = name;
  return element("label", {}, name, field);
}

// With the title above it, and at its true size.
function finished(source, title, centimetres, isGrey) {
  const picture = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const width = Number(picture.getAttribute("width"));
  const lines = linesOf(title, width - 2 * TITLE.margin);
  const top = lines.length * TITLE.lineHeight + (lines.length ? TITLE.margin : 0);
  const height = Number(picture.getAttribute("height")) + top;
  const svg = svgNode("svg", {
    width: `${centimetres}cm`,
    height: `${((centimetres * height) / width).toFixed(2)}cm`,
    viewBox: `0 0 ${width} ${height}`,
  });
  picture.setAttribute("y", top);
  svg.append(svgNode("rect", { width, height, fill: PAPER.background }), picture, ...lines.map(titleLine));
  if (isGrey) turnGrey(svg);
  return new XMLSerializer().serializeToString(svg);
}

function titleLine(text, number) {
  const { size, weight } = FONTS[TITLE.style];
  const place = { x: TITLE.margin, y: (number + 1) * TITLE.lineHeight };
  const node = svgNode("text", {
    ...place,
    "font-family": PAPER.font,
    "font-size": size,
    "font-weight": weight,
    fill: PAPER.text,
  });
  node.textContent = text;
  return node;
}

function linesOf(title, room) {
  const lines = [];
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(
    title.trim(),
  )) {
    const longer = (lines.at(-1) ?? "") + segment;
    const fits = !isWordLike || widthOf(longer, TITLE.style, PAPER) <= room;
    if (lines.length > 0 && fits) lines[lines.length - 1] = longer;
    else lines.push(segment);
  }
  return lines;
}
