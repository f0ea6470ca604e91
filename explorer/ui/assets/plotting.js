// What the figures and the word map share: plotly.js, the theme, and buttons that save a picture.

let loading;

export function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    const script = element("script", { src: new URL("plotly.min.js", import.meta.url), onerror: reject });
    script.onload = () => resolve(window.Plotly); // kept here, since Streamlit may overwrite the global
    document.head.append(script);
  });
  return loading;
}

export const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true, showTips: false };

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const tool = (text, title, onclick) => element("button", { className: "wx-tool", title, onclick }, text);

export function themeOf(node) {
  const read = (name) => getComputedStyle(node).getPropertyValue(`--st-${name}`).trim();
  return { text: read("text-color"), background: read("background-color"), font: read("font") || "sans-serif" };
}

export function bytes(base64) {
  const letters = atob(base64);
  const decoded = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) decoded[i] = letters.charCodeAt(i);
  return decoded;
}

export const floats = (base64) => new Float32Array(bytes(base64).buffer);

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export const svgAddress = (svg) => `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;

const PAPER = { text: "#1d272c", background: "#ffffff", font: "sans-serif" };
const svgOf = (address) => decodeURIComponent(address.slice(address.indexOf(",") + 1));

// `picture(theme)` gives the view as an SVG data address; the PNG is drawn from it, so the two always agree.
export function saveTools(name, picture, pin) {
  const save = (blob, suffix) => saveFile(blob, `${name()}.${suffix}`);
  const png = async () => {
    const image = element("img", { src: await picture() });
    await image.decode();
    const canvas = element("canvas", { width: 3 * image.width, height: 3 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((blob) => save(blob, "png"));
  };
  const svg = async () => save(new Blob([svgOf(await picture())], { type: "image/svg+xml" }), "svg");
  const pinning = async () => pin(svgOf(await picture(PAPER)));
  return [tool("PNG", "Save this picture as PNG", png), tool("SVG", "Save this picture as SVG", svg), tool("Pin", "Pin this picture to the report", pinning)];
}
