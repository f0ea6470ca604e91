// A plotly figure in the app's theme. A click on a point whose customdata is a word, or on its label, is reported.

import { showCardSoon } from "./card.js";
import { CONFIG, element, loadPlotly, saveTools, themeOf } from "./plotting.js";

const parseFigure = (json, theme) => JSON.parse(json, (key, value) => (key === "color" && value === "theme-text" ? theme.text : value));

function themed(layout, theme) {
  const axis = { gridcolor: "rgba(128,140,150,0.2)", zerolinecolor: "rgba(128,140,150,0.7)", automargin: true, title: { font: { size: 13 } }, fixedrange: true };
  const defaults = {
    font: { color: theme.text, family: theme.font, size: 13 },
    paper_bgcolor: theme.background,
    plot_bgcolor: theme.background,
    margin: { l: 10, r: 10, t: 10, b: 10 },
    hovermode: "closest",
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    xaxis: axis,
    yaxis: axis,
  };
  return { ...layout, template: { layout: defaults } };
}

// The figure is one stop for Tab. The arrows then move among its rows, and Enter opens one.
function takeKeys(plot, words, report) {
  plot.mark = () => plot.querySelectorAll(".ytick").forEach((tick) => tick.classList.toggle("wx-at", tick.__data__.x === plot.row));
  if (!words) return;
  plot.row = Math.min(plot.row ?? 0, words.length - 1);
  const announce = () => (plot.ariaLabel = `${words[plot.row]}. The arrow keys choose a word, and Enter opens it.`);
  Object.assign(plot, { tabIndex: 0, role: "application" });
  announce();
  plot.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Home: -words.length, End: words.length }[event.key];
    if (event.key === "Enter") report(words[plot.row]);
    if (!step) return;
    event.preventDefault();
    plot.row = Math.max(0, Math.min(words.length - 1, plot.row + step));
    announce();
    plot.mark();
  };
}

export default async function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".wx-root");
  const theme = themeOf(root);
  const figure = parseFigure(data.figure, theme);
  root.style.minHeight = `${figure.layout.height}px`;
  const Plotly = await loadPlotly();
  const first = !root.plot;
  if (first) {
    const plot = (root.plot = element("div", { className: "wx-figure" }));
    const picture = (look = { ...themeOf(root), font: "sans-serif" }) => {
      const { data: traces, layout } = parseFigure(root.json, look);
      return Plotly.toImage({ data: traces, layout: themed(layout, look) }, { format: "svg", width: plot.clientWidth, height: plot.clientHeight });
    };
    const tools = saveTools(() => root.fileName, picture, (svg) => root.trigger("pinned", svg));
    root.append(plot, element("div", { className: "wx-tools" }, ...tools));
    root.resizing = new ResizeObserver(() => plot.clientWidth && plot.layout && Plotly.Plots.resize(plot));
    root.resizing.observe(root);
  }
  const { plot } = root;
  const rowWords = figure.layout.meta?.words; // the word on each row, where the y axis lists words
  Object.assign(root, { fileName: data.name, json: data.figure, trigger: setTriggerValue });
  root.report = (word) => typeof word === "string" && (setTriggerValue("clicked", word), showCardSoon());
  plot.style.height = `${figure.layout.height}px`;
  plot.toggleAttribute("data-words", Boolean(rowWords));
  plot.onclick = (event) => root.report(rowWords?.[event.target.closest(".ytick")?.__data__.x]);
  takeKeys(plot, rowWords, root.report);
  await Plotly.react(plot, figure.data, themed(figure.layout, theme), CONFIG);
  plot.mark();
  if (first) plot.on("plotly_click", (event) => root.report(event.points[0].customdata));
  return () => {
    root.resizing.disconnect();
    Plotly.purge(plot);
  };
}
