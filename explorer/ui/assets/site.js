// A site in one file. Python has worked everything out; this looks a word up, and shows it.
import { bytes } from "./base64.js";
import { element } from "./elements.js";
import { loadPlotly } from "./plotting.js";
import showMap from "./word_map.js";

const MOST_OFFERED = 8;
const MAP_HEIGHT = Math.min(480, innerWidth);
const part = (id) => document.getElementById(id);

async function unpacked(id, type) {
  const stream = new Blob([bytes(part(id).textContent)])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(stream).arrayBuffer()], { type });
}

const site = JSON.parse(await (await unpacked("data")).text());
const searchable = site.words.slice(0, site.near.length);
const idOf = new Map(searchable.map((word, id) => [word, id]));
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
let plainWords;

function wordButton(word, className = "") {
  if (!idOf.has(word)) return element("bdi", {}, word);
  return element(
    "button",
    { className: `wx-word ${className}`, dir: "auto", onclick: () => choose(word) },
    word,
  );
}

function number(text) {
  return element("td", { className: "wx-number" }, text);
}

function neighbourRow(id, place) {
  const other = site.near[id][place];
  const similarity = site.similarity[id][place];
  const [foundIn, outOf] = [site.found_in[id][place], site.out_of[id]];
  const bar = element("span");
  bar.style.width = `${100 * Math.max(0, similarity)}%`;
  const row = element(
    "tr",
    { className: 2 * foundIn < outOf ? "wx-unstable" : "" },
    element("td", {}, wordButton(site.words[other])),
    element("td", { className: "wx-track" }, bar),
    number(similarity.toFixed(2)),
  );
  if (site.hasReplicas) row.append(number(outOf ? `in ${foundIn} of ${outOf}` : "too rare"));
  return row;
}

function quotation({ document, parts }) {
  const pieces = parts.map(([text, isMarked]) => (isMarked ? element("mark", {}, text) : text));
  const source = element("cite", { dir: "auto" }, document);
  return element("blockquote", { className: "wx-passage" }, element("p", { dir: "auto" }, ...pieces), source);
}

function choose(word, { fly = true } = {}) {
  const id = idOf.get(word);
  part("word").textContent = word;
  part("count").textContent = site.counts ? `Seen ${site.counts[id].toLocaleString("en")} times` : "";
  part("neighbours").replaceChildren(...site.near[id].map((_, place) => neighbourRow(id, place)));
  part("passages").replaceChildren(...(site.passages?.[id] ?? []).map(quotation));
  part("offered").replaceChildren();
  const lit = site.near[id].map((other) => site.words[other]);
  const onTheMap = [id, ...site.near[id]].find((each) => each < site.mapped);
  const selection = { word, lit, view: "site", fly: fly ? site.words[onTheMap] : undefined };
  showMap({ data: { map: "site", selection } });
}

// The word itself first, then those that begin with it.
function matches(text) {
  plainWords ??= searchable.map(plain);
  const wanted = plain(text);
  const alike = searchable.filter((_, id) => plainWords[id] === wanted);
  const longer = searchable.filter((_, id) => plainWords[id].startsWith(wanted));
  const exact = [text.trim(), text.trim().toLowerCase()].filter((word) => idOf.has(word));
  return wanted ? [...new Set([...exact, ...alike, ...longer])].slice(0, MOST_OFFERED) : [];
}

function offer() {
  const text = part("search").value;
  const found = matches(text).map((word) => wordButton(word, "wx-chip"));
  const isMissing = found.length === 0 && text.trim() !== "";
  part("offered").replaceChildren(...(isMissing ? ["No word here begins like that."] : found));
}

part("search").oninput = offer;
part("find").onsubmit = (event) => {
  event.preventDefault();
  const [best] = matches(part("search").value);
  if (best !== undefined) choose(best);
};
choose(site.first, { fly: false });

await loadPlotly(URL.createObjectURL(await unpacked("plotly", "text/javascript")));
await showMap({
  data: {
    map: "site",
    points: site.points,
    height: MAP_HEIGHT,
    name: "map",
    title: document.title,
    pins: false,
  },
  parentElement: part("map"),
  setTriggerValue: (_, word) => choose(word, { fly: false }),
});
