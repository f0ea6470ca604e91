"""The words of a whole vocabulary that lean most along an axis, allowing for the number that are tested."""

import pandas as pd

from explorer.analysis.axes import Pairs, axis_scores, leaning, measured, usable_pairs, without_poles
from explorer.analysis.intervals import MAYBE_CHANCE, discoveries
from explorer.analysis.shift import WEAKENED
from explorer.vectors.model import Model

SCANNED = 50_000  # of the most frequent words


def scan(
    model: Model, pairs: Pairs, k: int = 12, *, method: str = "mean", among: int = SCANNED
) -> pd.DataFrame:
    """The k words that lean most to each pole, by the end of their interval that is nearer zero."""
    everyone = candidates(model, pairs, method=method, among=among)
    return extremes(model, pairs, everyone, k, method=method)


def extremes(
    model: Model, pairs: Pairs, table: pd.DataFrame, k: int = 12, *, method: str = "mean"
) -> pd.DataFrame:
    """As `scan`, from a table of `candidates`."""
    if "end" in table:  # or the largest shifts would be of words that have only lost what they inherited
        table = table[(table["verdict"] != WEAKENED) & (table["score"] * table["end"] > 0)]
    low = table["low"].fillna(table["score"])
    high = table["high"].fillna(table["score"])
    towards_first = low.nlargest(k).index
    towards_second = high.nsmallest(k).index
    chosen = table.loc[[*towards_first, *reversed(towards_second)]].drop_duplicates("word")
    with_bands = axis_scores(model, pairs, chosen["word"].tolist(), method=method)
    return with_bands.assign(verdict=chosen["verdict"].to_numpy())


def candidates(model: Model, pairs: Pairs, *, method: str = "mean", among: int = SCANNED) -> pd.DataFrame:
    """The scores that a scan ranks: of the frequent words that can be measured, without the poles.

    So many are tested that a lean is MAYBE_CHANCE unless it survives control of the false discovery rate.
    """
    usable_pairs(model, pairs)  # a removed axis has nothing to rank
    frequent = axis_scores(model, pairs, method=method).head(among)
    table = without_poles(model, pairs, measured(frequent))
    is_doubtful = leaning(table["verdict"]) & ~discoveries(table["p_value"])
    return table.assign(verdict=table["verdict"].mask(is_doubtful, MAYBE_CHANCE))
