"""Figures about words: their frequencies, heatmaps and the analogy parallelogram."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.ui.figures import palette
from explorer.ui.figures.parts import Figure, Part, axis, figure, line, scatter, word_axis
from explorer.ui.safe import chart_text
from explorer.vectors.model import Model


def frequency_figure(frequencies: np.ndarray, min_count: int) -> Figure:
    ranks = np.unique(np.geomspace(1, len(frequencies), 200).round().astype(int))
    tip = "rank %{x}: %{y} times<extra></extra>"
    curve = scatter("lines", ranks, frequencies[ranks - 1], line={"color": palette.TEAL}, hovertemplate=tip)
    cut = line([1, len(frequencies)], [min_count] * 2, color=palette.ORANGE, dash="dash") | {
        "mode": "lines+text",
        "text": [f"Minimum count {min_count}: {np.sum(frequencies >= min_count):,} words get a vector", ""],
        "textposition": "top right",
    }
    xaxis, yaxis = (axis(title, type="log", dtick=1) for title in ("Rank of word", "Times seen"))
    return figure([curve, cut], 300, xaxis=xaxis, yaxis=yaxis)


def heatmap(table: pd.DataFrame, *, reach: float | None = None, numbers: bool = True) -> Figure:
    """Rows are words. Zero is see-through, so the colours work on either background."""
    rows, values = [str(word) for word in table.index], table.to_numpy(float)
    reach = reach or float(np.nanmax(np.abs(values))) or 1
    trace = {
        "type": "heatmap",
        "z": values,
        "zmin": -reach,
        "zmax": reach,
        "colorscale": palette.scale(palette.HEAT),
        "xgap": 2 * numbers,
        "ygap": 2,
        "hovertemplate": "%{z:.2f}<extra></extra>",
        "showscale": not numbers,
        "colorbar": {"thickness": 10, "outlinewidth": 0},
    }
    xaxis = axis("Dimension", showgrid=False, zeroline=False)
    if numbers:
        xaxis = word_axis(
            [str(name) for name in table.columns], side="top", range=[-0.5, table.shape[1] - 0.5]
        )
    if numbers and table.shape[1] <= 13:
        trace |= {"texttemplate": "%{z:.2f}", "textfont": {"size": 12, "color": palette.TEXT}}
    height = 75 + len(rows) * (30 if len(rows) <= 14 else 18)
    return figure([trace], height, xaxis=xaxis, yaxis=word_axis(rows), meta={"words": rows})


def parallelogram(model: Model, a: str, b: str, c: str, answer: str) -> Figure:
    """In the plane through the three words, where the computed point lies exactly. The answer is projected onto it."""
    words = [a, b, c, answer]
    offsets = model.units(words) - model.units([a])
    basis, triangle = np.linalg.qr(np.vstack([offsets[1:3].T, np.zeros((1, 2))]))
    A, B, C, D = offsets @ (basis[:-1] * np.where(np.diag(triangle) < 0, -1, 1))
    point = B + C

    def between(start: np.ndarray, end: np.ndarray, **style: Any) -> Part:
        return line(*np.column_stack([start, end]), **style)

    head = {"symbol": "arrow", "angleref": "previous", "size": [0, 13], "color": palette.TEAL, "standoff": 5}
    arrows = [
        between(*ends, color=palette.TEAL, width=2) | {"mode": "lines+markers", "marker": head}
        for ends in ((A, B), (C, point))
    ]
    guides = [
        between(*ends, color=palette.GREY, dash="dot", width=1) for ends in ((A, C), (B, point), (point, D))
    ]
    dots = scatter(
        "markers+text",
        *np.column_stack([A, B, C, D, point]),
        customdata=[*words, None],
        hoverinfo="none",
        text=[*map(chart_text, words[:3]), f"<b>{chart_text(answer)}</b>", "computed point"],
        textposition=["bottom center", "bottom center", "top center", "bottom center", "top center"],
        cliponaxis=False,
        marker={
            "size": [9, 9, 9, 12, 11],
            "color": [palette.GREY] * 3 + [palette.ORANGE, palette.TEAL],
            "symbol": [*["circle"] * 4, "x"],
        },
    )
    return figure(
        [*guides, *arrows, dots],
        215,
        margin={"l": 30, "r": 30, "t": 20, "b": 20},
        xaxis=axis(visible=False),
        yaxis=axis(visible=False, scaleanchor="x"),
    )
