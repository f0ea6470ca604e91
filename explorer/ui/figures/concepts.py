"""Figures for scored documents. The plain count is always drawn beside the score."""

import numpy as np
import pandas as pd

from explorer.analysis.periods import Periods
from explorer.ui.figures import palette
from explorer.ui.figures.change import curves
from explorer.ui.figures.parts import Figure, axis, bars, figure, ranges, scatter, word_axis

_COUNT = "Count in 1,000 words"
_COUNT_LOOK = {"marker": {"color": palette.FAINT}, "hovertemplate": "%{value:.2f}<extra></extra>"}


def histogram(table: pd.DataFrame) -> Figure:
    low, high, counts = (table[column] for column in table.columns)
    trace = {
        "type": "bar",
        "x": (low + high) / 2,
        "y": counts,
        "marker": {"color": palette.TEAL},
        "hoverinfo": "y",
    }
    return figure([trace], 300, xaxis=axis("Score"), yaxis=axis(str(counts.name).capitalize()), bargap=0.05)


def means_over_time(table: pd.DataFrame, periods: Periods) -> Figure:
    drawn = curves(table.rename(columns={"group": "period"}), periods, "score", "Mean score", None)
    counts = {
        "type": "bar",
        "x": periods.places,
        "y": table["count_per_1000"],
        "yaxis": "y2",
        "customdata": table["group"],
    }
    drawn["data"].append(counts | _COUNT_LOOK)
    layout = drawn["layout"]
    layout["yaxis"]["domain"] = [0.34, 1]
    layout["yaxis2"] = axis("Count in<br>1,000 words", domain=[0, 0.26], nticks=3)
    layout["xaxis"]["anchor"] = "y2"
    return drawn


def means_by_group(table: pd.DataFrame) -> Figure:
    names = table["group"].tolist()
    dots = scatter(
        "markers",
        table["score"],
        np.arange(len(table)),
        marker={"color": palette.TEAL, "size": 10},
        error_x=ranges(table["score"], table["low"], table["high"], color=palette.TEAL, thickness=1.5),
        customdata=names,
        hovertemplate="%{x:.2f}<extra></extra>",
    )
    counts = bars(table["count_per_1000"], xaxis="x2", width=0.6, customdata=names, **_COUNT_LOOK)
    row_height = 34 if len(names) <= 8 else 20
    return figure(
        [dots, counts],
        80 + row_height * len(names),
        xaxis=axis("Mean score", domain=[0, 0.7]),
        xaxis2=axis(_COUNT, domain=[0.76, 1], nticks=3),
        yaxis=word_axis(names),
        meta={"words": names},
    )
