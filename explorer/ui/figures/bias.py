"""Figures for the Bias page. A verdict is told by a marker's shape as well as its colour."""

import numpy as np
import pandas as pd

from explorer.analysis.axes import UNCLEAR, UNKNOWN
from explorer.analysis.intervals import MAYBE_CHANCE
from explorer.analysis.shift import WEAKENED
from explorer.ui.figures import labels, palette
from explorer.ui.figures.parts import (
    Figure,
    Part,
    bars,
    figure,
    joining_lines,
    line,
    pole_axis,
    ranges,
    scatter,
    word_axis,
)
from explorer.ui.safe import chart_text

_PLOT_CORNER = np.array([190, 185])  # pixels from the middle of the plot of two axes, on a small screen
_TWO_AXES_HEIGHT = 470
_ROOM_FOR_LABELS = 1.15
_LEAST_REACH = 0.01
_ABOVE_AND_BELOW = 100  # pixels for the axis and the legend


def _dots(rows: pd.DataFrame, name: str, colour: str, symbol: str, *, x: str = "score") -> Part:
    """`rows` has word, the score and perhaps an interval; its index is each one's place on the y axis."""
    trace = scatter(
        "markers",
        rows[x],
        rows.index,
        name=chart_text(name),
        customdata=rows["word"],
        marker={"color": colour, "symbol": symbol, "size": 10},
        hovertemplate="%{x:.2f}<extra></extra>",
    )
    if "low" in rows and rows["low"].notna().any():
        trace["error_x"] = ranges(rows[x], rows["low"], rows["high"], color=colour, thickness=1.5)
    return trace


def _by_word(table: pd.DataFrame, traces: list[Part], poles: tuple[str, str], reach: float) -> Figure:
    words = table["word"].tolist()
    yaxis = word_axis(words, tickfont={"size": 12.5})
    return figure(
        traces,
        _ABOVE_AND_BELOW + len(words) * _row_height(len(words)),
        xaxis=pole_axis(poles, reach or 1, side="top"),
        yaxis=yaxis,
        meta={"words": words},
        showlegend=True,
        legend={"font": {"size": 12}, "x": 1, "xanchor": "right", "y": 0, "yanchor": "top"},
    )


def with_word_in_bold(drawing: Figure, word: str) -> Figure:
    """A copy of a figure whose rows are words."""
    layout = drawing["layout"]
    names = zip(layout["meta"]["words"], layout["yaxis"]["ticktext"], strict=True)
    ticks = [f"<b>{tick}</b>" if name == word else tick for name, tick in names]
    return drawing | {"layout": layout | {"yaxis": layout["yaxis"] | {"ticktext": ticks}}}


def _row_height(rows: int) -> int:
    if rows <= 14:
        return 24
    if rows <= 24:
        return 17
    return 14


def reach_of(*tables: pd.DataFrame) -> float:
    ends = pd.concat(tables).filter(["score", "low", "high", "band_low", "band_high"])
    return float(ends.abs().max().max())


def axis_figure(table: pd.DataFrame, poles: tuple[str, str], *, reach: float | None = None) -> Figure:
    table = table.reset_index(drop=True)
    band = bars(
        table["band_high"] - table["band_low"],
        base=table["band_low"],
        width=1,
        marker={"color": palette.WASH, "line": {"width": 0}},
        name="usual range",
        hoverinfo="skip",
        legendrank=2000,
    )
    looks = {
        f"leans {poles[1]}": (palette.ORANGE, "triangle-left"),
        UNCLEAR: (palette.GREY, "circle-open"),
        WEAKENED: (palette.GREY, "x-thin-open"),
        MAYBE_CHANCE: (palette.GREY, "square"),
        f"leans {poles[0]}": (palette.TEAL, "triangle-right"),
        UNKNOWN: (palette.GROUPS[0], "diamond"),
    }
    traces = [band]
    for verdict, (colour, symbol) in looks.items():
        rows = table[table["verdict"] == verdict]
        if not rows.empty:
            traces.append(_dots(rows, verdict, colour, symbol))
    return _by_word(table, traces, poles, reach or reach_of(table))


def start_and_end_figure(table: pd.DataFrame, poles: tuple[str, str]) -> Figure:
    """`table` is from `axis_scores`, for a model that had a start."""
    table = table.reset_index(drop=True)
    places = table[["word", "start", "end"]]
    traces = [
        joining_lines(table["start"], table["end"], color=palette.GREY, width=1.5),
        _dots(places, "started", palette.GREY, "circle-open", x="start"),
        _dots(places, "ended", palette.GROUPS[0], "circle", x="end"),
    ]
    reach = float(places[["start", "end"]].abs().max().max())
    return _by_word(table, traces, poles, reach)


def two_axes_figure(
    table: pd.DataFrame, named: list[str], across: tuple[str, str], up: tuple[str, str]
) -> Figure:
    """Every word of the table is a dot, and those that are `named` have a label."""
    scores = table.set_index("word")[["first_score", "second_score"]]
    reach = _ROOM_FOR_LABELS * np.maximum(scores.abs().max().to_numpy(), _LEAST_REACH)
    scale = _PLOT_CORNER / reach
    dots = scores.loc[named].to_numpy() * scale
    centres = labels.place_labels(named, dots, _PLOT_CORNER)
    gap = np.full(2, np.nan)
    strokes = []
    for word, dot, centre in zip(named, dots, centres, strict=True):
        strokes += [dot, labels.edge_towards(dot, centre, word), gap]
    stroke_x, stroke_y = (np.array(strokes) / scale).T
    leaders = line(stroke_x, stroke_y, color=palette.GREY, width=1)
    label_x, label_y = (centres / scale).T
    names = scatter(
        "text",
        label_x,
        label_y,
        customdata=named,
        text=[chart_text(word) for word in named],
        textfont={"size": 12},
        cliponaxis=False,
        hoverinfo="none",
    )
    points = scatter(
        "markers",
        table["first_score"],
        table["second_score"],
        customdata=table["word"],
        marker={"color": palette.TEAL, "size": 8},
        hovertext=table["word"].map(chart_text),
        hoverinfo="text",
    )
    return figure(
        [leaders, names, points],
        _TWO_AXES_HEIGHT,
        xaxis=pole_axis(across, reach[0]),
        yaxis=pole_axis(up, reach[1]),
    )


def weat_figure(words: pd.DataFrame, groups: tuple[str, str], qualities: tuple[str, str]) -> Figure:
    table = words.sort_values("association", ascending=False, ignore_index=True)
    traces = [
        _dots(table[table["list"] == "x"], groups[0], palette.TEAL, "circle", x="association"),
        _dots(table[table["list"] == "y"], groups[1], palette.ORANGE, "square", x="association"),
    ]
    return _by_word(table, traces, qualities, table["association"].abs().max())


def before_after_figure(table: pd.DataFrame, poles: tuple[str, str]) -> Figure:
    table = table.sort_values("before", ascending=False, ignore_index=True)
    traces = [
        _dots(table, "before", palette.GREY, "circle-open", x="before"),
        _dots(table, "after", palette.TEAL, "circle", x="after"),
    ]
    return _by_word(table, traces, poles, table[["before", "after"]].abs().max().max())
