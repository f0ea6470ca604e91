"""A site in one file, with the app's own map and styles. `report/site.py` works out what is in it."""

import base64
import gzip
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from explorer.analysis.projection import fitted
from explorer.analysis.ranking import on_stability
from explorer.analysis.suggestions import example_word
from explorer.disk import replacing
from explorer.paths import ASSETS, plotly_script
from explorer.progress import Progress, silent
from explorer.report.methods import describe_unstored
from explorer.report.report import Outline, Pin, methods_of
from explorer.report.site import USUAL_WORDS, site_table, without_text
from explorer.ui import safe
from explorer.ui.figures.maps import clustered, label_order, points
from explorer.ui.paper import STYLE, Paper
from explorer.vectors.model import SIDES_IN_WORDS, Model

_IMPORT = re.compile(r'from "\./([\w.]+)"')


@dataclass(frozen=True)
class About:
    outline: Outline
    description: str  # of the model, for the methods
    pins: Sequence[Pin] = ()


@dataclass(frozen=True)
class _Explorer:
    n_words: int
    has_replicas: bool
    notes: list[str]


def write_site(
    model: Model,
    path: str | PathLike[str],
    *,
    passages: bool = False,
    words: int = USUAL_WORDS,
    title: str = "Word vectors",
    about: About | None = None,
    progress: Progress = silent,
) -> None:
    """One HTML file that opens offline, with the most frequent `words`. `passages` adds sentences of the text."""
    about = about or About(Outline(title=title), describe_unstored(model))
    with replacing(Path(path)) as stream:
        stream.write(
            as_html(model, site_table(model, words, with_passages=passages, progress=progress), about)
        )


def as_html(model: Model, table: pd.DataFrame, about: About) -> bytes:
    pins = list(about.pins) if "passages" in table else without_text(list(about.pins))
    own_method = f"The word search and the map use {SIDES_IN_WORDS[model.side]}." if model.record else ""
    own_methods = [about.description, " ".join([own_method, *table.attrs["method"]]).strip()]
    paper = Paper.of(about.outline, pins, list(dict.fromkeys([*own_methods, *methods_of(pins)])))
    notes = [" ".join(table.attrs["sentences"]), on_stability(model)]
    explorer = _Explorer(len(table), bool(model.replicas), notes)
    packed = {"data": _packed(msgspec.json.encode(_data(model, table))), "plotly": _plotly()}
    html = safe.render("site", paper, STYLE, explorer, _modules(), packed, file="report.html")
    return html.encode(errors="replace")


def _data(model: Model, table: pd.DataFrame) -> dict[str, Any]:
    """A neighbour may be rarer than any word that can be searched for, so such words follow those."""
    near = np.stack(table["near"].tolist())
    ids = np.union1d(np.arange(len(table)), near)
    mapped = table.dropna(subset="x")
    first = example_word(model)
    data = {
        "words": [model.words[id] for id in ids],
        "counts": None if model.counts is None else model.counts[: len(table)].tolist(),
        "near": np.searchsorted(ids, near).tolist(),
        "similarity": np.stack(table["similarity"].tolist()).astype(float).round(2).tolist(),
        "found_in": np.stack(table["found_in"].tolist()).tolist(),
        "out_of": table["out_of"].tolist(),
        "hasReplicas": bool(model.replicas),
        "first": first if model.ids[first] < len(table) else model.words[0],
        "mapped": len(mapped),
        "points": _points(model, mapped),
    }
    if "passages" in table:
        data["passages"] = [msgspec.Raw(cell) for cell in table["passages"]]
    return data


def _points(model: Model, mapped: pd.DataFrame) -> str:
    words = mapped["word"].tolist()
    places = fitted(mapped[["x", "y"]].to_numpy(np.float32))
    numbers, names = pd.factorize(mapped["cluster"])
    look = clustered(numbers, names.tolist(), places)
    return points(words, [places], view="site", order=label_order(model, words), fills=True, **look)


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, compresslevel=4, mtime=0)).decode()


@cache
def _plotly() -> str:
    return _packed(plotly_script().read_bytes())


@cache
def _modules() -> str:
    """An import map, with every module that site.js needs. A module with no address of its own imports by bare name."""
    addresses = {}
    wanted = ["site.js"]
    while wanted:
        name = wanted.pop()
        source = (ASSETS / name).read_text("utf-8")
        bare = _IMPORT.sub(r'from "\1"', source)
        addresses[name] = f"data:text/javascript;base64,{base64.b64encode(bare.encode()).decode()}"
        wanted += [each for each in _IMPORT.findall(source) if each not in (*addresses, *wanted)]
    return json.dumps({"imports": addresses})
