"""Figures for the Bias page. A verdict is told by a marker's shape as well as its colour."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.axes import UNCLEAR, UNKNOWN
from explorer.ui import palette
from explorer.ui.components import Figure
from explorer.ui.safe import chart_text
from explorer.ui.word_figures import word_axis


def row_height(rows: int) -> int:
    return 100 + rows * (24 if rows <= 14 else 14 if rows > 24 else 17)


def scale_axis(poles: tuple[str, str], reach: float | None = None) -> dict[str, Any]:
    a, b = (f"<b>{chart_text(pole[:30])}</b>" for pole in poles)
    # The marks keep right-to-left poles from changing places.
    axis = {
        "title": {"text": f"\u200e← {b}\u200e{' ' * 40}\u200e{a}\u200e →", "standoff": 6},
        "zerolinewidth": 1.5,
    }
    return axis | ({"range": [-1.08 * reach, 1.08 * reach]} if reach else {})


def dots(rows: pd.DataFrame, name: str, colour: str, symbol: str, *, x: str = "score") -> dict[str, Any]:
    """`rows` has word, the score and perhaps an interval; its index is each one's place on the y axis."""
    trace = {
        "type": "scatter",
        "mode": "markers",
        "name": chart_text(name),
        "x": rows[x],
        "y": rows.index,
        "customdata": rows["word"],
    }
    trace |= {
        "marker": {"color": colour, "symbol": symbol, "size": 10},
        "hovertemplate": "%{x:.2f}<extra></extra>",
    }
    if "low" in rows and rows["low"].notna().any():
        trace["error_x"] = {"array": rows["high"] - rows[x], "color": colour, "thickness": 1.5, "width": 0}
    return trace


def by_word(
    words: list[str], traces: list[dict[str, Any]], xaxis: dict[str, Any], selected: str = ""
) -> Figure:
    yaxis = word_axis(words, tickfont={"size": 12.5})
    if selected in words:
        at = words.index(selected)
        yaxis["ticktext"][at] = f"<b>{yaxis['ticktext'][at]}</b>"
    layout = {
        "height": row_height(len(words)),
        "xaxis": xaxis | {"side": "top"},
        "yaxis": yaxis,
        "meta": {"words": words},
        "showlegend": True,
    }
    return {
        "data": traces,
        "layout": layout
        | {"legend": {"font": {"size": 12}, "x": 1, "xanchor": "right", "y": 0, "yanchor": "top"}},
    }


def reach_of(*tables: pd.DataFrame) -> float:
    return (
        float(
            max(
                table.filter(["score", "low", "high", "band_low", "band_high"]).abs().max().max()
                for table in tables
            )
        )
        or 1
    )


def axis_figure(
    table: pd.DataFrame, poles: tuple[str, str], *, selected: str = "", reach: float | None = None
) -> Figure:
    table = table.reset_index(drop=True)
    band = {
        "type": "bar",
        "orientation": "h",
        "y": table.index,
        "base": table["band_low"],
        "x": table["band_high"] - table["band_low"],
    }
    band |= {
        "width": 1,
        "marker": {"color": palette.WASH, "line": {"width": 0}},
        "name": "similar words",
        "hoverinfo": "skip",
        "legendrank": 2000,
    }
    looks = {
        f"leans {poles[1]}": (palette.ORANGE, "triangle-left"),
        UNCLEAR: (palette.GREY, "circle-open"),
        f"leans {poles[0]}": (palette.TEAL, "triangle-right"),
        UNKNOWN: (palette.GROUPS[0], "diamond"),
    }
    traces = [
        dots(rows, verdict, *look)
        for verdict, look in looks.items()
        if len(rows := table[table["verdict"] == verdict])
    ]
    return by_word(
        table["word"].tolist(), [band, *traces], scale_axis(poles, reach or reach_of(table)), selected
    )


def two_axes_figure(table: pd.DataFrame, across: tuple[str, str], up: tuple[str, str]) -> Figure:
    """The table has the largest gaps first, and those get their labels first."""
    reach = float(table[["x", "y"]].abs().max().max()) or 1
    labelled: list[np.ndarray] = []
    labels = []
    for word, *place in table[["word", "x", "y"]].itertuples(index=False):
        if free := all((np.abs(other - place) / reach > [0.3, 0.09]).any() for other in labelled):
            labelled.append(np.array(place))
        labels.append(chart_text(word) if free else "")
    points = {
        "type": "scatter",
        "mode": "markers+text",
        "x": table["x"],
        "y": table["y"],
        "customdata": table["word"],
        "text": labels,
    }
    points |= {
        "textposition": "top center",
        "marker": {"color": palette.TEAL, "size": 8},
        "cliponaxis": False,
    }
    points |= {"hovertext": table["word"].map(chart_text), "hoverinfo": "text"}
    diagonal: dict[str, Any] = {
        "type": "scatter",
        "mode": "lines",
        "x": [-reach, reach],
        "y": [-reach, reach],
        "hoverinfo": "skip",
    }
    diagonal["line"] = {"color": palette.GREY, "dash": "dot", "width": 1}
    axes = {"xaxis": scale_axis(across, 1.1 * reach), "yaxis": scale_axis(up, 1.1 * reach)}
    return {"data": [diagonal, points], "layout": {"height": 430, "showlegend": False, **axes}}


def weat_figure(words: pd.DataFrame, names: list[str]) -> Figure:
    table = words.sort_values("association", ascending=False, ignore_index=True)
    looks = {"x": (names[0], palette.TEAL, "circle"), "y": (names[1], palette.ORANGE, "square")}
    traces = [dots(table[table["list"] == key], *look, x="association") for key, look in looks.items()]
    return by_word(
        table["word"].tolist(), traces, scale_axis((names[2], names[3]), table["association"].abs().max())
    )


def before_after_figure(table: pd.DataFrame, poles: tuple[str, str]) -> Figure:
    table = table.sort_values("before", ascending=False, ignore_index=True)
    traces = [
        dots(table, "before", palette.GREY, "circle-open", x="before"),
        dots(table, "after", palette.TEAL, "circle", x="after"),
    ]
    return by_word(table["word"].tolist(), traces, scale_axis(poles, table["before"].abs().max()))
