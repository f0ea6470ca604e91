"""Words on two axes at once, and whether their scores on the two go together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis import axes
from explorer.analysis.intervals import COSINE, RANGE, interval
from explorer.analysis.shift import of_the_text
from explorer.vectors.model import Model

FEWEST_TO_CORRELATE = 5


@dataclass(frozen=True)
class TwoAxes:
    """Scores on different axes are not subtracted here: the difference would change with the order of the poles."""

    table: pd.DataFrame  # word, count, and each axis's score, low, high and verdict, as first_… and second_…
    correlation: float  # Pearson's, over the words; NaN for too few
    low: float
    high: float


def two_axes(
    model: Model, first: axes.Pairs, second: axes.Pairs, words: Sequence[str], *, method: str = "mean"
) -> TwoAxes:
    """For the words that can be measured on the first axis and are poles of neither, highest first."""
    first = axes.pairs_in_use(model, first)
    second = axes.pairs_in_use(model, second)
    poles = axes.every_pole_word(model, first) | axes.every_pole_word(model, second)
    across = axes.measured(axes.axis_scores(model, first, words, method=method))
    across = across[~across["word"].isin(poles)].sort_values("score", ascending=False)
    kept = across["word"].tolist()
    up = axes.axis_scores(model, second, kept, method=method)

    table = across[["word", "count"]].reset_index(drop=True)
    for name, scores in (("first", across), ("second", up)):
        for column in ("score", "low", "high", "verdict"):
            table[f"{name}_{column}"] = scores[column].to_numpy()

    def correlation(each: Model) -> dict[str, float]:
        x = axes.leans(each, first, kept, method)
        y = axes.leans(each, second, kept, method)
        if len(x) < FEWEST_TO_CORRELATE or x.std() == 0 or y.std() == 0:
            return {"correlation": np.nan}
        return {"correlation": x.corr(y)}

    score, low, high = interval(of_the_text(model), correlation, limits=COSINE)[RANGE].iloc[0]
    return TwoAxes(table, score, low, high)


def angle_between(
    model: Model, first: axes.Pairs, second: axes.Pairs, method: str = "mean"
) -> tuple[float, float, float]:
    """In degrees, with its low and its high. At 90, the axes are unrelated."""

    def degrees(each: Model) -> dict[str, float]:
        cosine = axes.direction(each, first, method) @ axes.direction(each, second, method)
        return {"angle": float(np.degrees(np.arccos(np.clip(cosine, -1, 1))))}

    angle, low, high = interval(of_the_text(model), degrees, limits=(0, 180))[RANGE].iloc[0]
    return angle, low, high


def gaps(
    model: Model, first: axes.Pairs, second: axes.Pairs, words: Sequence[str], method: str = "mean"
) -> pd.DataFrame:
    """Each word's score on the first axis less that on the second, with its range."""

    def differences(each: Model) -> pd.Series:
        return axes.leans(each, first, words, method) - axes.leans(each, second, words, method)

    return interval(of_the_text(model), differences, limits=(-2, 2))[RANGE]
