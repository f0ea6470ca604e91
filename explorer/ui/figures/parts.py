"""What figures are made of. They are plotly's JSON as plain dicts: its Python objects take longer than a click may."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.ui.safe import chart_text

Figure = dict[str, Any]
Part = dict[str, Any]  # a trace or an axis

_MOST_WORD_LETTERS = 36
_MOST_POLE_LETTERS = 30
_LEFT_TO_RIGHT_MARK = "\u200e"
_BETWEEN_POLES = " " * 40


def figure(traces: Sequence[Part], height: int, *, showlegend: bool = False, **layout: Any) -> Figure:
    return {"data": list(traces), "layout": {"height": height, "showlegend": showlegend, **layout}}


def scatter(mode: str, x: Any, y: Any, **more: Any) -> Part:
    return {"type": "scatter", "mode": mode, "x": x, "y": y, **more}


def line(x: Any, y: Any, **style: Any) -> Part:
    return scatter("lines", x, y, line=style, hoverinfo="skip")


def joining_lines(starts: Any, ends: Any, **style: Any) -> Part:
    """One for each row of a `word_axis`."""
    rows = np.arange(len(starts))
    gaps = np.full(len(rows), np.nan)
    x = np.column_stack([starts, ends, gaps]).ravel()
    y = np.column_stack([rows, rows, gaps]).ravel()
    return line(x, y, **style) | {"showlegend": False}


def bars(lengths: Any, **more: Any) -> Part:
    """One across the page for each row of a `word_axis`."""
    return {"type": "bar", "orientation": "h", "x": lengths, "y": np.arange(len(lengths)), **more}


def ranges(value: Any, low: Any, high: Any, **look: Any) -> Part:
    """Error bars from `low` to `high`."""
    above = np.subtract(high, value)
    below = np.subtract(value, low)
    return {"array": above, "arrayminus": below, "symmetric": False, "width": 0, **look}


def axis(title: str = "", **more: Any) -> Part:
    return {"title": {"text": title, "standoff": 6}, **more}


def word_axis(words: Sequence[str], **more: Any) -> Part:
    """Words by position, first at the top. As categories, plotly would read 1999 as a number."""
    return {
        "tickmode": "array",
        "tickvals": list(range(len(words))),
        "ticktext": [chart_text(word[:_MOST_WORD_LETTERS]) for word in words],
        "range": [len(words) - 0.5, -0.5],
        "ticks": "",
        "zeroline": False,
        "showgrid": False,
        "ticklabelstandoff": 6,
        **more,
    }


def pole_axis(poles: tuple[str, str], reach: float | None = None, **more: Any) -> Part:
    """From the second pole to the first."""
    first, second = poles
    title = f"← {_pole_name(second)}{_BETWEEN_POLES}{_pole_name(first)} →"
    part = axis(title, zerolinewidth=1.5, **more)
    if reach:
        limit = 1.08 * reach
        part["range"] = [-limit, limit]
    return part


def _pole_name(pole: str) -> str:
    """The marks keep right-to-left poles from changing places."""
    name = chart_text(pole[:_MOST_POLE_LETTERS])
    return f"{_LEFT_TO_RIGHT_MARK}<b>{name}</b>{_LEFT_TO_RIGHT_MARK}"


def to_json(value: Any) -> str:
    def plain(numbers: Any) -> Any:
        array = np.asarray(numbers)
        if array.dtype.kind != "f":
            return array.tolist()
        rounded = array.astype(float).round(5)
        return np.where(np.isfinite(array), rounded, np.array(None)).tolist()

    return json.dumps(value, default=plain, allow_nan=False)
