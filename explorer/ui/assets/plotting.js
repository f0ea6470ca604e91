// Loads plotly.js, once, for the figures and the word map.

import { element } from "./elements.js";

export const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true, showTips: false };

let loading;

// As a component, it only loads plotly.js, while the server is still working out what to draw.
export default function () {
  loadPlotly();
}

// A site gives the `address` of its own copy.
export function loadPlotly(address) {
  loading ??= new Promise((resolve, reject) => {
    const script = element("script", { src: address ?? new URL("plotly.min.js", import.meta.url) });
    script.onerror = reject;
    script.onload = () => resolve(window.Plotly); // kept here, since Streamlit may overwrite the global
    document.head.append(script);
  });
  return loading;
}
