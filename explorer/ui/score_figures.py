"""Figures for the Evaluate and Compare pages."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.benchmarks import Score
from explorer.ui import palette
from explorer.ui.components import Figure
from explorer.ui.safe import chart_text
from explorer.ui.word_figures import word_axis


def _ranges(value: Any, low: Any, high: Any, **look: Any) -> dict[str, Any]:
    return {
        "array": np.subtract(high, value),
        "arrayminus": np.subtract(value, low),
        "symmetric": False,
        "width": 0,
    } | look


def score_bars(scores: Mapping[str, Score], colours: list[str] | str = palette.TEAL) -> Figure:
    value, low, high = np.array([(s.value, s.low, s.high) for s in scores.values()]).T
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": value,
        "y": list(range(len(value))),
        "marker": {"color": colours},
        "width": 0.6,
    }
    bars |= {
        "error_x": _ranges(value, low, high, color=palette.TEXT, thickness=1.2),
        "hovertemplate": "%{x:.1%}<extra></extra>",
    }
    xaxis = {"tickformat": ".0%", "range": [0, 1.02], "title": {"text": "Answered correctly"}}
    return {
        "data": [bars],
        "layout": {
            "height": 75 + len(value) * (23 if len(value) > 5 else 42),
            "xaxis": xaxis,
            "yaxis": word_axis(list(scores)),
        },
    }


def ratings_scatter(rated: pd.DataFrame) -> Figure:
    known = rated.dropna()
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": known["rating"],
        "y": known["similarity"],
        "hoverinfo": "text",
    }
    dots |= {"hovertext": (known["a"] + " – " + known["b"]).map(chart_text), "customdata": known["a"]}
    axes = {
        "xaxis": {"title": {"text": "Rating in the test set"}},
        "yaxis": {"title": {"text": "Similarity in the model"}},
    }
    return {
        "data": [dots | {"marker": {"color": palette.TEAL, "opacity": 0.6, "size": 6}}],
        "layout": {"height": 400, **axes},
    }


def _two_columns(
    names: tuple[str, str], height: int, traces: list[dict[str, Any]], yaxis: dict[str, Any]
) -> Figure:
    xaxis = {
        "tickvals": [0, 1],
        "ticktext": [f"<b>{chart_text(name[:30])}</b>" for name in names],
        "side": "top",
        "tickangle": 0,
    }
    xaxis |= {"range": [-0.6, 1.6], "showgrid": False, "zeroline": False}
    return {"data": traces, "layout": {"height": height, "showlegend": False, "xaxis": xaxis, "yaxis": yaxis}}


def _labels(x: float, y: Any, words: list[str], side: str) -> dict[str, Any]:
    text = {
        "type": "scatter",
        "mode": "text",
        "text": [chart_text(word) for word in words],
        "textposition": f"middle {side}",
    }
    return text | {
        "x": [x] * len(words),
        "y": y,
        "customdata": words,
        "hoverinfo": "none",
        "cliponaxis": False,
    }


def joined_lists(first: list[str], second: list[str], names: tuple[str, str]) -> Figure:
    lines = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "x": [0, 1],
            "y": [i, second.index(word)],
            "line": {"color": palette.TEAL},
            "hoverinfo": "skip",
        }
        for i, word in enumerate(first)
        if word in second
    ]
    labels = [
        _labels(-0.04, list(range(len(first))), first, "left"),
        _labels(1.04, list(range(len(second))), second, "right"),
    ]
    return _two_columns(
        names, 400, [*lines, *labels], {"visible": False, "range": [max(len(first), len(second)) - 0.5, -0.5]}
    )


def slope_chart(table: pd.DataFrame, names: tuple[str, str], poles: tuple[str, str]) -> Figure:
    """A line is coloured where its two intervals do not overlap."""
    table = table.sort_values("score_b", ignore_index=True)
    reach = float(table.filter(regex="^(score|low|high)_").abs().max().max()) or 1
    traces: list[dict[str, Any]] = []
    for i, row in enumerate(table.itertuples()):
        colour = palette.ORANGE if row.low_a > row.high_b or row.low_b > row.high_a else palette.GREY
        inset, ends = (
            0.012 * i,
            [row.score_a, row.score_b],
        )  # side by side, so that the intervals can be told apart
        bars = _ranges(ends, [row.low_a, row.low_b], [row.high_a, row.high_b], color=colour, thickness=1)
        line = {
            "type": "scatter",
            "mode": "lines+markers",
            "x": [inset, 1 - inset],
            "y": ends,
            "line": {"color": colour},
            "error_y": bars,
        }
        traces.append(
            line | {"customdata": [row.word] * 2, "hovertext": chart_text(row.word), "hoverinfo": "text"}
        )
    for x, column, side in ((-0.03, "score_a", "left"), (1.03, "score_b", "right")):
        ordered = table.sort_values(column)
        steps = np.arange(len(ordered)) * reach * 0.085
        heights = (
            np.maximum.accumulate(ordered[column].to_numpy() - steps) + steps
        )  # pushed apart, then centred again
        traces.append(
            _labels(x, heights - np.mean(heights - ordered[column]), ordered["word"].tolist(), side)
        )
    title = f"\u200e← {chart_text(poles[1])}\u200e{' ' * 30}\u200e{chart_text(poles[0])}\u200e →"
    return _two_columns(names, 450, traces, {"title": {"text": title}, "rangemode": "tozero"})


def sweep_figure(runs: pd.DataFrame, measure: str) -> Figure:
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": runs["seconds"],
        "y": runs["score"],
        "text": runs["value"].map(chart_text),
    }
    dots |= {
        "textposition": "middle right",
        "marker": {"color": palette.TEAL, "size": 11},
        "cliponaxis": False,
        "hoverinfo": "x+y",
    }
    dots["error_y"] = _ranges(runs["score"], runs["low"], runs["high"], color=palette.TEAL, thickness=1.2)
    axes = {
        "xaxis": {"title": {"text": "Seconds of training"}, "range": [0, 1.3 * runs["seconds"].max()]},
        "yaxis": {"title": {"text": measure}},
    }
    return {"data": [dots], "layout": {"height": 330, **axes}}
