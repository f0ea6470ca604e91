"""Figures about a handful of words: heatmaps, colour strips and the analogy parallelogram."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from explorer.ui import palette
from explorer.ui.components import Figure
from explorer.ui.safe import chart_text
from explorer.vectors.model import Model


def word_axis(words: Sequence[str], **more: Any) -> dict[str, Any]:
    """Words by position, first at the top. As categories, plotly would read 1999 as a number."""
    ticks = {
        "tickmode": "array",
        "tickvals": list(range(len(words))),
        "ticktext": [chart_text(w[:36]) for w in words],
    }
    return (
        ticks
        | {
            "range": [len(words) - 0.5, -0.5],
            "ticks": "",
            "zeroline": False,
            "showgrid": False,
            "ticklabelstandoff": 6,
        }
        | more
    )


def heatmap(
    table: pd.DataFrame, *, reach: float | None = None, numbers: bool = True, clickable: bool = True
) -> Figure:
    """Rows are words. Zero is see-through, so the colours work on either background."""
    rows, values = [str(word) for word in table.index], table.to_numpy(float)
    reach = reach or float(np.nanmax(np.abs(values))) or 1
    trace = {
        "type": "heatmap",
        "z": values,
        "zmin": -reach,
        "zmax": reach,
        "colorscale": palette.scale(palette.HEAT),
        "ygap": 2,
    }
    trace |= {
        "hovertemplate": "%{z:.2f}<extra></extra>",
        "showscale": not numbers,
        "colorbar": {"thickness": 10, "outlinewidth": 0},
    }
    xaxis: dict[str, Any] = {"title": {"text": "Dimension"}, "showgrid": False, "zeroline": False}
    if numbers:
        trace |= {"xgap": 2} | (
            {"texttemplate": "%{z:.2f}", "textfont": {"size": 12, "color": palette.TEXT}}
            if table.shape[1] <= 13
            else {}
        )
        xaxis = word_axis(
            [str(name) for name in table.columns], side="top", range=[-0.5, table.shape[1] - 0.5]
        )
    layout = {
        "height": 75 + len(rows) * (30 if len(rows) <= 14 else 18),
        "xaxis": xaxis,
        "yaxis": word_axis(rows),
    }
    return {"data": [trace], "layout": layout | ({"meta": {"words": rows}} if clickable else {})}


def parallelogram(model: Model, a: str, b: str, c: str, answer: str) -> Figure:
    """In the plane through the three words, where the computed point lies exactly. The answer is projected onto it."""
    words = [a, b, c, answer]
    offsets = model.units(words) - model.units([a])
    basis, triangle = np.linalg.qr(np.vstack([offsets[1:3].T, np.zeros((1, 2))]))
    A, B, C, D = offsets @ (basis[:-1] * np.where(np.diag(triangle) < 0, -1, 1))
    point = B + C

    def line(*corners: np.ndarray, **style: Any) -> dict[str, Any]:
        x, y = np.array(corners).T
        return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": style, "hoverinfo": "skip"}

    arrow = {"symbol": "arrow", "angleref": "previous", "size": [0, 13], "color": palette.TEAL, "standoff": 5}
    arrows = [
        line(*ends, color=palette.TEAL, width=2) | {"mode": "lines+markers", "marker": arrow}
        for ends in ((A, B), (C, point))
    ]
    guides = [
        line(*ends, color=palette.GREY, dash="dot", width=1) for ends in ((A, C), (B, point), (point, D))
    ]
    x, y = np.array([A, B, C, D, point]).T
    dots = {
        "type": "scatter",
        "mode": "markers+text",
        "x": x,
        "y": y,
        "customdata": [*words, None],
        "hoverinfo": "none",
    }
    dots |= {
        "text": [*map(chart_text, words[:3]), f"<b>{chart_text(answer)}</b>", "computed point"],
        "cliponaxis": False,
    }
    dots |= {"textposition": ["bottom center", "bottom center", "top center", "bottom center", "top center"]}
    dots["marker"] = {
        "size": [9, 9, 9, 12, 11],
        "color": [palette.GREY] * 3 + [palette.ORANGE, palette.TEAL],
        "symbol": [*["circle"] * 4, "x"],
    }
    axes = {"xaxis": {"visible": False}, "yaxis": {"visible": False, "scaleanchor": "x"}}
    return {
        "data": [*guides, *arrows, dots],
        "layout": {
            "height": 215,
            "showlegend": False,
            "margin": {"l": 30, "r": 30, "t": 20, "b": 20},
            **axes,
        },
    }
