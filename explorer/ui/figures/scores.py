"""Figures for the Evaluate and Compare pages."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.scoring import Score
from explorer.ui.figures import palette
from explorer.ui.figures.parts import Figure, Part, axis, bars, figure, pole_axis, ranges, scatter, word_axis
from explorer.ui.safe import chart_text

_MOST_WIDE_BARS = 5
_SLOPE_INSET = 0.012  # of each line from the one before, so that intervals do not hide each other
_LABEL_SPACING = 0.085  # as a share of the largest score


def score_bars(scores: Mapping[str, Score], colours: list[str] | str = palette.TEAL) -> Figure:
    value = np.array([score.value for score in scores.values()])
    low = np.array([score.low for score in scores.values()])
    high = np.array([score.high for score in scores.values()])
    trace = bars(
        value,
        marker={"color": colours},
        width=0.6,
        error_x=ranges(value, low, high, color=palette.TEXT, thickness=1.2),
        hovertemplate="%{x:.1%}<extra></extra>",
    )
    row_height = 42 if len(scores) <= _MOST_WIDE_BARS else 23
    height = 75 + len(scores) * row_height
    xaxis = axis("Answered correctly", tickformat=".0%", range=[0, 1.02])
    return figure([trace], height, xaxis=xaxis, yaxis=word_axis(list(scores)))


def ratings_scatter(rated: pd.DataFrame) -> Figure:
    known = rated.dropna()
    pairs = known["a"] + " – " + known["b"]
    dots = scatter(
        "markers",
        known["rating"],
        known["similarity"],
        hoverinfo="text",
        hovertext=pairs.map(chart_text),
        customdata=known["a"],
        marker={"color": palette.TEAL, "opacity": 0.6, "size": 6},
    )
    xaxis = axis("Rating in the test set")
    yaxis = axis("Similarity in the model")
    return figure([dots], height=400, xaxis=xaxis, yaxis=yaxis)


def _two_columns(names: tuple[str, str], traces: list[Part], yaxis: Part, height: int) -> Figure:
    labels = [f"<b>{chart_text(name)}</b>" for name in names]
    xaxis = word_axis(names, ticktext=labels, side="top", tickangle=0, range=[-0.6, 1.6])
    return figure(traces, height, xaxis=xaxis, yaxis=yaxis)


def _labels(x: float, y: Any, words: list[str], side: str) -> Part:
    return scatter(
        "text",
        [x] * len(words),
        y,
        text=[chart_text(word) for word in words],
        textposition=f"middle {side}",
        customdata=words,
        hoverinfo="none",
        cliponaxis=False,
    )


def joined_lists(first: list[str], second: list[str], names: tuple[str, str]) -> Figure:
    lines = [_joining_line(row, second.index(word)) for row, word in enumerate(first) if word in second]
    left = _labels(-0.04, np.arange(len(first)), first, "left")
    right = _labels(1.04, np.arange(len(second)), second, "right")
    rows = max(len(first), len(second))
    yaxis = axis(visible=False, range=[rows - 0.5, -0.5])
    return _two_columns(names, [*lines, left, right], yaxis, height=400)


def _joining_line(left_row: int, right_row: int) -> Part:
    rows = [left_row, right_row]
    return scatter("lines+markers", [0, 1], rows, line={"color": palette.TEAL}, hoverinfo="skip")


def slope_chart(table: pd.DataFrame, names: tuple[str, str], poles: tuple[str, str]) -> Figure:
    table = table.sort_values("score_b", ignore_index=True)
    numbers = table.filter(regex="^(score|low|high)_")
    reach = float(numbers.abs().max().max()) or 1
    slopes = [_slope(row, inset=_SLOPE_INSET * i) for i, row in enumerate(table.itertuples())]
    left = _spread_labels(-0.03, table, "score_a", "left", reach)
    right = _spread_labels(1.03, table, "score_b", "right", reach)
    yaxis = pole_axis(poles, rangemode="tozero")
    return _two_columns(names, [*slopes, left, right], yaxis, height=450)


def _slope(row: Any, inset: float) -> Part:
    """A line is coloured where its two intervals do not overlap."""
    has_moved = row.low_a > row.high_b or row.low_b > row.high_a
    colour = palette.ORANGE if has_moved else palette.GREY
    scores = [row.score_a, row.score_b]
    lows = [row.low_a, row.low_b]
    highs = [row.high_a, row.high_b]
    return scatter(
        "lines+markers",
        [inset, 1 - inset],
        scores,
        line={"color": colour},
        error_y=ranges(scores, lows, highs, color=colour, thickness=1),
        customdata=[row.word, row.word],
        hovertext=chart_text(row.word),
        hoverinfo="text",
    )


def _spread_labels(x: float, table: pd.DataFrame, column: str, side: str, reach: float) -> Part:
    """The labels are pushed apart, then centred again."""
    ordered = table.sort_values(column)
    scores = ordered[column]
    room_below = np.arange(len(ordered)) * reach * _LABEL_SPACING
    pushed = np.maximum.accumulate(scores.to_numpy() - room_below) + room_below
    centred = pushed - np.mean(pushed - scores)
    return _labels(x, centred, ordered["word"].tolist(), side)


def sweep_figure(runs: pd.DataFrame, measure: str) -> Figure:
    dots = scatter(
        "markers+text",
        runs["seconds"],
        runs["score"],
        text=runs["value"].map(chart_text),
        textposition="middle right",
        marker={"color": palette.TEAL, "size": 11},
        error_y=ranges(runs["score"], runs["low"], runs["high"], color=palette.TEAL, thickness=1.2),
        cliponaxis=False,
        hoverinfo="x+y",
    )
    xaxis = axis("Seconds of training", range=[0, 1.3 * runs["seconds"].max()])
    return figure([dots], height=330, xaxis=xaxis, yaxis=axis(measure))
