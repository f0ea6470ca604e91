"""Figures for the Evaluate and Compare pages."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.scoring import Score
from explorer.ui.figures import palette
from explorer.ui.figures.parts import Figure, Part, axis, bars, figure, pole_axis, ranges, scatter, word_axis
from explorer.ui.safe import chart_text


def score_bars(scores: Mapping[str, Score], colours: list[str] | str = palette.TEAL) -> Figure:
    value, low, high = np.array([(s.value, s.low, s.high) for s in scores.values()]).T
    trace = bars(
        value,
        marker={"color": colours},
        width=0.6,
        error_x=ranges(value, low, high, color=palette.TEXT, thickness=1.2),
        hovertemplate="%{x:.1%}<extra></extra>",
    )
    height = 75 + len(value) * (23 if len(value) > 5 else 42)
    xaxis = axis("Answered correctly", tickformat=".0%", range=[0, 1.02])
    return figure([trace], height, xaxis=xaxis, yaxis=word_axis(list(scores)))


def ratings_scatter(rated: pd.DataFrame) -> Figure:
    known = rated.dropna()
    dots = scatter(
        "markers",
        known["rating"],
        known["similarity"],
        hoverinfo="text",
        hovertext=(known["a"] + " – " + known["b"]).map(chart_text),
        customdata=known["a"],
        marker={"color": palette.TEAL, "opacity": 0.6, "size": 6},
    )
    return figure([dots], 400, xaxis=axis("Rating in the test set"), yaxis=axis("Similarity in the model"))


def _two_columns(names: tuple[str, str], height: int, traces: list[Part], yaxis: Part) -> Figure:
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
    lines = [
        scatter(
            "lines+markers", [0, 1], [i, second.index(word)], line={"color": palette.TEAL}, hoverinfo="skip"
        )
        for i, word in enumerate(first)
        if word in second
    ]
    left = _labels(-0.04, np.arange(len(first)), first, "left")
    right = _labels(1.04, np.arange(len(second)), second, "right")
    yaxis = axis(visible=False, range=[max(len(first), len(second)) - 0.5, -0.5])
    return _two_columns(names, 400, [*lines, left, right], yaxis)


def slope_chart(table: pd.DataFrame, names: tuple[str, str], poles: tuple[str, str]) -> Figure:
    """A line is coloured where its two intervals do not overlap."""
    table = table.sort_values("score_b", ignore_index=True)
    reach = float(table.filter(regex="^(score|low|high)_").abs().max().max()) or 1
    traces = []
    for i, row in enumerate(table.itertuples()):
        colour = palette.ORANGE if row.low_a > row.high_b or row.low_b > row.high_a else palette.GREY
        inset, ends = 0.012 * i, [row.score_a, row.score_b]  # inset, so that intervals do not hide each other
        traces.append(
            scatter(
                "lines+markers",
                [inset, 1 - inset],
                ends,
                line={"color": colour},
                error_y=ranges(
                    ends, [row.low_a, row.low_b], [row.high_a, row.high_b], color=colour, thickness=1
                ),
                customdata=[row.word] * 2,
                hovertext=chart_text(row.word),
                hoverinfo="text",
            )
        )
    for x, column, side in ((-0.03, "score_a", "left"), (1.03, "score_b", "right")):
        ordered = table.sort_values(column)
        # The labels are pushed apart, then centred again.
        steps = np.arange(len(ordered)) * reach * 0.085
        heights = np.maximum.accumulate(ordered[column].to_numpy() - steps) + steps
        traces.append(
            _labels(x, heights - np.mean(heights - ordered[column]), ordered["word"].tolist(), side)
        )
    return _two_columns(names, 450, traces, pole_axis(poles, rangemode="tozero"))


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
    return figure([dots], 330, xaxis=xaxis, yaxis=axis(measure))
