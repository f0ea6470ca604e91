"""How far an axis's pairs agree: each one's own scores, and the words that hang on one of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.analysis.axes import (
    Pairs,
    cosines_with,
    direction_between,
    every_pole_word,
    known_pairs,
    pair_name,
    usable_pairs,
)
from explorer.analysis.intervals import estimate
from explorer.analysis.removed import Poles
from explorer.analysis.shift import of_the_text
from explorer.vectors.model import Model


def by_pair(model: Model, pairs: Pairs, words: Sequence[str]) -> pd.DataFrame:
    """Each word's score on each pair's own axis: a row for each word, a column for each pair."""
    poles, _ = usable_pairs(model, pairs)
    columns = {}
    for pair in poles:
        columns[pair_name(pair)] = _scores(model, [pair], words, "mean")
    return pd.DataFrame(columns)


def _scores(model: Model, pairs: Pairs, words: Sequence[str], method: str) -> pd.Series:
    """As `axis_scores` gives them, but even on an axis that has been removed."""

    def cosines(each: Model) -> dict[str, float]:
        poles, _ = known_pairs(each, pairs)
        return cosines_with(each, direction_between(each, poles, method), known)

    known = model.known(words)
    return estimate(of_the_text(model), cosines)


def _own_axes(model: Model, poles: Poles) -> dict[tuple[str, str], np.ndarray]:
    return {pair: direction_between(model, {pair: ends}, "mean") for pair, ends in poles.items()}


def pair_agreement(model: Model, pairs: Pairs, method: str = "mean") -> dict[tuple[str, str], float]:
    """The cosine of each pair's own axis with the whole."""
    model = of_the_text(model)
    poles, _ = usable_pairs(model, pairs)
    whole = direction_between(model, poles, method)
    return {pair: float(axis @ whole) for pair, axis in _own_axes(model, poles).items()}


def hanging_on_one_pair(
    model: Model, pairs: Pairs, words: Sequence[str], method: str = "mean"
) -> dict[str, list[tuple[str, str]]]:
    """Words that change sides when a single pair is left out, with those pairs.

    The poles' own words are passed over, since of course they depend on their pair.
    """
    poles, _ = usable_pairs(model, pairs)
    if len(poles) == 1:
        return {}
    own_words = every_pole_word(model, pairs)
    tested = [word for word in model.known(words) if word not in own_words]
    scores = _scores(model, list(poles), tested, method)
    found: dict[str, list[tuple[str, str]]] = {}
    for pair in poles:
        others = [other for other in poles if other != pair]
        scores_without = _scores(model, others, tested, method)
        for word, score in scores.items():
            if np.sign(scores_without[word]) != np.sign(score):
                found.setdefault(word, []).append(pair)
    return found
