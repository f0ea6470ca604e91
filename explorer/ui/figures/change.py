"""Figures for Passages and Change. Lines differ in their markers as well as their colours."""

import numpy as np
import pandas as pd

from explorer.analysis.periods import Periods
from explorer.analysis.two_companies import CLEAR
from explorer.analysis.use_vectors import WINDOW
from explorer.ui.figures import palette
from explorer.ui.figures.parts import (
    Figure,
    Part,
    axis,
    figure,
    joining_lines,
    pole_axis,
    ranges,
    scatter,
    word_axis,
)
from explorer.ui.safe import chart_text

_LOOKS = [
    (palette.ORANGE, "square"),
    (palette.TEAL, "circle"),
    (palette.GROUPS[6], "diamond"),
    (palette.GROUPS[0], "triangle-up"),
    (palette.GROUPS[3], "cross"),
]
_APART = 0.09  # of a period, between lines, so that their bars do not hide each other
_MOST_TICKS = 15
_MOST_WHOLE_NAMES = 6
_NAMED_IN_A_STRIP = 5
_LONGEST_TICK = 24


def curves(
    table: pd.DataFrame, periods: Periods, measure: str, scale: str, poles: tuple[str, str] | None
) -> Figure:
    lines = list(table.groupby("word", sort=False)) if "word" in table else [("", table)]
    looks = _LOOKS if len(lines) > 1 else _LOOKS[1:]
    traces = []
    for number, (name, rows) in enumerate(lines):
        x = periods.places + _APART * (number - (len(lines) - 1) / 2)
        traces.append(_curve(str(name), x, rows, measure, *looks[number]))
    yaxis = pole_axis(poles) if poles else axis(scale)
    layout = {"xaxis": _period_axis(periods), "yaxis": yaxis | {"rangemode": "tozero", "hoverformat": ".2~r"}}
    return figure(traces, 330, showlegend="word" in table and poles is None, **layout)


def _curve(name: str, x: np.ndarray, rows: pd.DataFrame, measure: str, colour: str, symbol: str) -> Part:
    values = rows[measure]
    noun = "uses" if "uses" in rows else "documents"
    about = [
        f"{chart_text(period)}: {count:,} {noun}"
        for period, count in zip(rows["period"], rows[noun], strict=True)
    ]
    return scatter(
        "lines+markers",
        x,
        values,
        name=chart_text(name),
        line={"color": colour},
        marker={"symbol": symbol, "size": 8},
        error_y=ranges(values, rows["low"], rows["high"], color=colour, thickness=1),
        connectgaps=True,
        customdata=rows["period"],
        hovertext=about,
        hoverinfo="text+y",
    )


def _period_axis(periods: Periods) -> Part:
    step = -(-len(periods.each) // _MOST_TICKS)
    names = [chart_text(period.name) for period in periods.each[::step]]
    if len(names) > _MOST_WHOLE_NAMES:
        names = [_up_to_the_dash(name) for name in names]
    ticks = {"tickmode": "array", "tickvals": periods.places[::step], "ticktext": names}
    return axis(chart_text(periods.column.name), showgrid=False, zeroline=False, **ticks)


def _up_to_the_dash(period: str) -> str:
    start, dash, _ = period.partition("–")
    return start + dash


def companies_figure(table: pd.DataFrame, names: tuple[str, str]) -> Figure:
    """A row for each word, with a mark for how often it stands near each of two others."""
    words = table["word"].tolist()
    rows = np.arange(len(table))
    rates = table["in_100_of_first"], table["in_100_of_second"]
    traces = [joining_lines(*rates, color=palette.FAINT, width=2)]
    for name, rate, (colour, symbol) in zip(names, rates, _LOOKS[1::-1], strict=True):
        look = {
            "marker": {"color": colour, "symbol": symbol, "size": 10},
            "hovertemplate": "%{x:.1f}<extra></extra>",
        }
        traces.append(
            scatter("markers", rate, rows, name=f"near {chart_text(name)}", customdata=words, **look)
        )
    is_clear = table["verdict"] == CLEAR
    yaxis = word_axis([f"{word} *" if clear else word for word, clear in zip(words, is_clear, strict=True)])
    key = "* beyond chance" if is_clear.any() else "each difference may be chance"
    most = max(rate.max() for rate in rates)
    with_room_for_marks = [-0.03 * most, 1.05 * most]
    xaxis = axis(f"Times within {WINDOW} words, in 100 uses<br>({key})", range=with_room_for_marks)
    return figure(
        traces, 105 + 19 * len(words), xaxis=xaxis, yaxis=yaxis, showlegend=True, meta={"words": words}
    )


def strip(table: pd.DataFrame) -> Figure:
    """Where uses fall, from the start of the text to its end."""
    places = np.arange(len(table))
    stretches = zip(table["uses"].tolist(), table["document"].tolist(), strict=True)
    about = [f"{uses:,}, from {chart_text(document)}" for uses, document in stretches]
    trace = {"type": "bar", "x": places, "y": table["uses"], "hovertext": about, "hoverinfo": "text"}
    named = ((np.arange(_NAMED_IN_A_STRIP) + 0.5) * len(table) / _NAMED_IN_A_STRIP).astype(int)
    names = [chart_text(_shortened(name)) for name in table["document"].iloc[named]]
    if table["document"].nunique() == 1:
        names = [f"{share:.0%}" for share in table["share_of_text"].iloc[named]]
    xaxis = axis(
        tickmode="array", tickvals=named, ticktext=names, tickangle=0, ticks="outside", tickfont={"size": 11}
    )
    margin = {"l": 0, "r": 0, "t": 0, "b": 24}
    return figure(
        [trace | {"marker": {"color": palette.TEAL}}],
        90,
        xaxis=xaxis,
        yaxis=axis(visible=False),
        margin=margin,
    )


def _shortened(name: str) -> str:
    """The end is kept too, since it may be all that differs."""
    half = _LONGEST_TICK // 2
    return name if len(name) <= _LONGEST_TICK else f"{name[:half]}…{name[-half:]}"
