// Loads plotly.js, once, for the figures and the word map.

import { element } from "./elements.js";

export const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true, showTips: false };

let loading;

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
