"""Figures about words: their frequencies, heatmaps and the analogy parallelogram."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.ui.figures import palette
from explorer.ui.figures.parts import Figure, Part, axis, figure, line, scatter, word_axis
from explorer.ui.safe import chart_text
from explorer.vectors.model import Model

_CURVE_POINTS = 200
_MOST_NUMBERED_COLUMNS = 13  # with more, a cell is too narrow for its number
_MOST_TALL_ROWS = 14


def frequency_figure(frequencies: np.ndarray, min_count: int) -> Figure:
    spaced = np.geomspace(1, len(frequencies), _CURVE_POINTS)
    ranks = np.unique(spaced.round().astype(int))
    tip = "rank %{x}: %{y} times<extra></extra>"
    curve = scatter("lines", ranks, frequencies[ranks - 1], line={"color": palette.TEAL}, hovertemplate=tip)

    kept = np.sum(frequencies >= min_count)
    caption = f"Minimum count {min_count}: {kept:,} words get a vector"
    cut = line([1, len(frequencies)], [min_count, min_count], color=palette.ORANGE, dash="dash")
    cut.update(mode="lines+text", text=[caption, ""], textposition="top right")

    xaxis = axis("Rank of word", type="log", dtick=1)
    yaxis = axis("Times seen", type="log", dtick=1)
    return figure([curve, cut], height=300, xaxis=xaxis, yaxis=yaxis)


def heatmap(table: pd.DataFrame, *, reach: float | None = None, numbers: bool = True) -> Figure:
    """Rows are words. Zero is see-through, so the colours work on either background."""
    rows = [str(word) for word in table.index]
    columns = [str(name) for name in table.columns]
    values = table.to_numpy(float)
    if not reach:
        largest = float(np.nanmax(np.abs(values)))
        reach = largest or 1

    trace = {
        "type": "heatmap",
        "z": values,
        "zmin": -reach,
        "zmax": reach,
        "colorscale": palette.scale(palette.HEAT),
        "xgap": 2 if numbers else 0,
        "ygap": 2,
        "hovertemplate": "%{z:.2f}<extra></extra>",
        "showscale": not numbers,
        "colorbar": {"thickness": 10, "outlinewidth": 0},
    }
    if numbers and len(columns) <= _MOST_NUMBERED_COLUMNS:
        trace["texttemplate"] = "%{z:.2f}"
        trace["textfont"] = {"size": 12, "color": palette.TEXT}

    if numbers:
        xaxis = word_axis(columns, side="top", range=[-0.5, len(columns) - 0.5])
    else:
        xaxis = axis("Dimension", showgrid=False, zeroline=False)
    row_height = 30 if len(rows) <= _MOST_TALL_ROWS else 18
    height = 75 + len(rows) * row_height
    return figure([trace], height, xaxis=xaxis, yaxis=word_axis(rows), meta={"words": rows})


def parallelogram(model: Model, a: str, b: str, c: str, answer: str) -> Figure:
    """In the plane through the three words, where the computed point lies exactly. The answer is projected onto it."""
    words = [a, b, c, answer]
    places = _in_plane(model, words)
    at_a, at_b, at_c, at_answer = places
    computed = at_b + at_c  # since a is at the origin

    guides = [_guide(at_a, at_c), _guide(at_b, computed), _guide(computed, at_answer)]
    arrows = [_arrow(at_a, at_b), _arrow(at_c, computed)]
    return figure(
        [*guides, *arrows, _named_dots(words, places, computed)],
        height=215,
        margin={"l": 30, "r": 30, "t": 20, "b": 20},
        xaxis=axis(visible=False),
        yaxis=axis(visible=False, scaleanchor="x"),
    )


def _in_plane(model: Model, words: list[str]) -> np.ndarray:
    """Each word's (x, y), with the first at the origin, the second to its right, and the third above them."""
    offsets = model.units(words) - model.units(words[:1])
    sides = offsets[1:3].T
    padded = np.vstack([sides, np.zeros((1, 2))])  # so that vectors of one dimension still give two axes
    basis, triangle = np.linalg.qr(padded)
    signs = np.where(np.diag(triangle) < 0, -1, 1)
    axes = basis[:-1] * signs
    return np.asarray(offsets @ axes)


def _segment(start: np.ndarray, end: np.ndarray, **style: Any) -> Part:
    x, y = np.column_stack([start, end])
    return line(x, y, **style)


def _guide(start: np.ndarray, end: np.ndarray) -> Part:
    return _segment(start, end, color=palette.GREY, dash="dot", width=1)


def _arrow(start: np.ndarray, end: np.ndarray) -> Part:
    head = {"symbol": "arrow", "angleref": "previous", "size": [0, 13], "color": palette.TEAL, "standoff": 5}
    arrow = _segment(start, end, color=palette.TEAL, width=2)
    arrow.update(mode="lines+markers", marker=head)
    return arrow


def _named_dots(words: list[str], places: np.ndarray, computed: np.ndarray) -> Part:
    a, b, c, answer = [chart_text(word) for word in words]
    x, y = np.vstack([places, computed]).T
    return scatter(
        "markers+text",
        x,
        y,
        customdata=[*words, None],
        hoverinfo="none",
        text=[a, b, c, f"<b>{answer}</b>", "computed point"],
        textposition=["bottom center", "bottom center", "top center", "bottom center", "top center"],
        cliponaxis=False,
        marker={
            "size": [9, 9, 9, 12, 11],
            "color": [palette.GREY, palette.GREY, palette.GREY, palette.ORANGE, palette.TEAL],
            "symbol": ["circle", "circle", "circle", "circle", "x"],
        },
    )
