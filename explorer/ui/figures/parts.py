"""What figures are made of. They are plotly's JSON as plain dicts: its Python objects take longer than a click may."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.ui.safe import chart_text

Figure = dict[str, Any]
Part = dict[str, Any]  # a trace or an axis


def figure(traces: Sequence[Part], height: int, *, showlegend: bool = False, **layout: Any) -> Figure:
    return {"data": list(traces), "layout": {"height": height, "showlegend": showlegend, **layout}}


def scatter(mode: str, x: Any, y: Any, **more: Any) -> Part:
    return {"type": "scatter", "mode": mode, "x": x, "y": y, **more}


def line(x: Any, y: Any, **style: Any) -> Part:
    return scatter("lines", x, y, line=style, hoverinfo="skip")


def bars(lengths: Any, **more: Any) -> Part:
    """One across the page for each row of a `word_axis`."""
    return {"type": "bar", "orientation": "h", "x": lengths, "y": np.arange(len(lengths)), **more}


def ranges(value: Any, low: Any, high: Any, **look: Any) -> Part:
    above, below = np.subtract(high, value), np.subtract(value, low)
    return {"array": above, "arrayminus": below, "symmetric": False, "width": 0, **look}


def axis(title: str = "", **more: Any) -> Part:
    return {"title": {"text": title, "standoff": 6}, **more}


def word_axis(words: Sequence[str], **more: Any) -> Part:
    """Words by position, first at the top. As categories, plotly would read 1999 as a number."""
    return {
        "tickmode": "array",
        "tickvals": list(range(len(words))),
        "ticktext": [chart_text(word[:36]) for word in words],
        "range": [len(words) - 0.5, -0.5],
        "ticks": "",
        "zeroline": False,
        "showgrid": False,
        "ticklabelstandoff": 6,
        **more,
    }


def pole_axis(poles: tuple[str, str], reach: float | None = None, **more: Any) -> Part:
    """From the second pole to the first. The marks keep right-to-left poles from changing places."""
    a, b = (f"\u200e<b>{chart_text(pole[:30])}</b>\u200e" for pole in poles)
    limits = {"range": [-1.08 * reach, 1.08 * reach]} if reach else {}
    return axis(f"← {b}{' ' * 40}{a} →", zerolinewidth=1.5, **limits, **more)
