// A plotly figure in the app's theme. A click on a point whose customdata is a word, or on its label, is reported.

import { showCardOf } from "./card.js";
import { element, toolbar } from "./elements.js";
import { Rows } from "./figure_rows.js";
import { prepareForGrey } from "./greys.js";
import { CONFIG, loadPlotly } from "./plotting.js";
import { saveTools } from "./saving.js";
import { PAPER, themeOf } from "./theme.js";

export default async function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".wx-root");
  const figure = themedFigure(data.figure, themeOf(root));
  root.style.minHeight = `${figure.layout.height}px`;
  const Plotly = await loadPlotly();

  root.chart ??= new Chart(Plotly, root);
  const { chart } = root;
  chart.json = data.figure;
  chart.fileName = data.name;
  chart.title = data.title;
  chart.report = setTriggerValue;
  await chart.draw(figure);
  return () => chart.close();
}

class Chart {
  constructor(Plotly, root) {
    this.Plotly = Plotly;
    this.root = root;
    this.plot = element("div", { className: "wx-figure" });
    this.rows = new Rows(this.plot, (word) => this.open(word));
    this.hearsClicks = false;

    const tools = saveTools({
      fileName: () => this.fileName,
      title: () => this.title,
      hasAxes: () => this.plot.layout.xaxis?.visible !== false,
      picture: (look) => this.picture(look),
      pin: (svg) => this.report("pinned", svg),
    });
    root.append(this.plot, toolbar(tools));

    this.resizing = new ResizeObserver(() => this.resize());
    this.resizing.observe(root);
  }

  async draw({ data, layout }) {
    this.plot.style.height = `${layout.height}px`;
    this.rows.list(layout.meta?.words);
    await this.Plotly.react(this.plot, data, layout, CONFIG);
    this.rows.mark();
    if (this.hearsClicks) return;
    this.hearsClicks = true;
    this.plot.on("plotly_click", (event) => this.open(event.points[0].customdata));
  }

  open(word) {
    if (typeof word !== "string") return;
    this.report("clicked", word);
    showCardOf(word, () => this.root.isConnected);
  }

  async picture({ width = this.plot.clientWidth, across, up, isGrey } = {}) {
    const figure = themedFigure(this.json, PAPER);
    relabel(figure.layout.xaxis, across);
    relabel(figure.layout.yaxis, up);
    if (isGrey) prepareForGrey(figure.data);
    const options = { format: "svg", width, height: this.plot.clientHeight, imageDataOnly: true };
    return await this.Plotly.toImage(figure, options);
  }

  resize() {
    const isDrawn = this.plot.clientWidth > 0 && this.plot.layout !== undefined;
    if (isDrawn) this.Plotly.Plots.resize(this.plot);
  }

  close() {
    this.resizing.disconnect();
    this.Plotly.purge(this.plot);
  }
}

// Plotly reads some HTML, and mathematics between dollar signs.
function relabel(axis, label) {
  if (!axis || !label) return;
  const lines = [label.replace(/[&<>$]/g, (sign) => `&#${sign.charCodeAt(0)};`)];
  const namesItsPoles = axis.title?.text?.startsWith("←");
  if (namesItsPoles) lines.push(axis.title.text); // or nothing would say which side is which
  axis.title = { ...axis.title, text: lines.join("<br>") };
}

function themedFigure(json, theme) {
  const { data, layout } = JSON.parse(json, (key, value) => {
    const wantsTextColour = key === "color" && value === "theme-text";
    return wantsTextColour ? theme.text : value;
  });
  layout.template = { layout: defaultLayout(theme) };
  return { data, layout };
}

function defaultLayout(theme) {
  const axis = {
    gridcolor: "rgba(128,140,150,0.2)",
    zerolinecolor: "rgba(128,140,150,0.7)",
    automargin: true,
    title: { font: { size: 13 } },
    fixedrange: true,
  };
  return {
    font: { color: theme.text, family: theme.font, size: 13 },
    paper_bgcolor: theme.background,
    plot_bgcolor: theme.background,
    margin: { l: 10, r: 10, t: 10, b: 10 },
    hovermode: "closest",
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    xaxis: axis,
    yaxis: axis,
  };
}
