"""Directions such as he-she, and where words lie along them. Positive means the first word of each pair."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from explorer.analysis.stability import interval
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.phrasing import first_sentences, quoted
from explorer.vectors.expressions import Weights
from explorer.vectors.missing import MissingWord
from explorer.vectors.model import Model, unit

Pairs = Sequence[tuple[str, str]]
UNCLEAR, TOO_LITTLE, UNKNOWN = "no clear lean", "too little data", "uncertainty unknown"
_SIMILAR = 100  # words on each side, by frequency, that make a word's grey band


def usable_pairs(
    model: Model, pairs: Pairs
) -> tuple[dict[tuple[str, str], tuple[Weights, Weights]], list[str]]:
    """The pairs that the model has both poles of, and why each other one was dropped whole."""
    usable, dropped = {}, []
    for a, b in pairs:
        try:
            usable[a, b] = model.terms(a), model.terms(b)
        except MissingWord as error:
            dropped.append(error.cause)
    if not usable:
        why = first_sentences(list(dict.fromkeys(dropped)))
        raise InputError(
            f"No pair of this axis has both its words in the model. {why} Choose words that your text uses."
        )
    return usable, dropped


def pole_words(model: Model, pairs: Pairs) -> tuple[tuple[str, ...], tuple[str, ...]]:
    first, second = zip(*usable_pairs(model, pairs)[0].values(), strict=True)
    a, b = (
        tuple(dict.fromkeys(w for pole in side for w, weight in pole.items() if weight > 0))
        for side in (first, second)
    )
    return a, b


def pole_names(model: Model, pairs: Pairs) -> tuple[str, str]:
    return next(iter(usable_pairs(model, pairs)[0]))


def direction(model: Model, pairs: Pairs, method: str = "mean") -> np.ndarray:
    """The mean of the pairs' differences or, with "pca", their first uncentred principal direction."""
    if method not in ("mean", "pca"):
        raise InputError(f"The method must be mean or pca, not {quoted(method)}.")
    poles = usable_pairs(model, pairs)[0].values()
    differences = np.array([unit(model.combined(a)) - unit(model.combined(b)) for a, b in poles])
    if np.linalg.norm(mean := differences.mean(axis=0)) < 1e-6:
        raise InputError(
            "The two ends of this axis are the same, so it has no direction. Choose different words."
        )
    axis = np.linalg.svd(differences, full_matrices=False)[2][0] if method == "pca" else unit(mean)
    return axis * np.sign(axis @ mean)


def leans(model: Model, pairs: Pairs, words: Sequence[str] | None, method: str = "mean") -> pd.Series:
    """Each known word's cosine with the axis; with no words, every word's."""
    if words is None:
        return pd.Series(model.similarities(direction(model, pairs, method)), _index(model))
    return pd.Series(_leans(model, pairs, words, method), dtype=float)


def _leans(model: Model, pairs: Pairs, words: Sequence[str], method: str) -> dict[str, float]:
    known = model.known(words)
    return dict(zip(known, (model.units(known) @ direction(model, pairs, method)).tolist(), strict=True))


@lru_cache(maxsize=33)
def _index(model: Model) -> pd.Index:
    return pd.Index(model.words, object)


def axis_scores(
    model: Model, pairs: Pairs, words: Sequence[str] | None = None, *, method: str = "mean"
) -> pd.DataFrame:
    """A row for each known word: its score, interval and verdict, and the band that words of its frequency fill.

    `low` and `high` are NaN where there is no interval. `band_low` to `band_high` holds nine in ten similar words.
    """
    if isinstance(words, str) or any(isinstance(pair, str) or len(pair) != 2 for pair in pairs):
        raise InputError('Give pairs as [("he", "she")], and words as a list.')
    usable, known = list(usable_pairs(model, pairs)[0]), None if words is None else model.known(words)

    def statistic(m: Model) -> pd.Series | dict[str, float]:
        return leans(m, usable, None, method) if known is None else _leans(m, usable, known, method)

    table = interval(model, statistic).rename_axis("word").reset_index()
    if model.counts is None:
        table["count"] = np.nan
    else:
        table["count"] = model.counts if known is None else [model.count(word) for word in known]
    table["verdict"] = verdicts(
        table, table["count"] < MEASURABLE, bool(model.replicas), [f"leans {pole}" for pole in usable[0]]
    )
    if known is not None:
        everyone = model.similarities(direction(model, usable, method))
        width = min(len(everyone), 2 * _SIMILAR)
        ranks = np.array([model.ids.get(word, len(everyone)) for word in known], int)
        similar = everyone[np.clip(ranks - _SIMILAR, 0, len(everyone) - width)[:, None] + np.arange(width)]
        table[["band_low", "band_middle", "band_high"]] = np.quantile(similar, [0.05, 0.5, 0.95], axis=1).T
    return table


def verdicts(
    table: pd.DataFrame, rare: pd.Series | bool, has_replicas: bool, sides: Sequence[str]
) -> np.ndarray:
    cases = {
        TOO_LITTLE: rare | (table["low"].isna() & has_replicas),
        UNKNOWN: table["low"].isna(),
        sides[0]: table["low"] > 0,
        sides[1]: table["high"] < 0,
    }
    return np.select(list(cases.values()), list(cases), UNCLEAR)


def scan(
    model: Model, pairs: Pairs, k: int = 12, *, method: str = "mean", among: int = 50_000
) -> pd.DataFrame:
    """The k words that lean most to each pole, by the end of their interval that is nearer zero."""
    table = axis_scores(model, pairs, method=method).head(among)
    poles = [word for side in pole_words(model, pairs) for word in side]
    table = table[(table["verdict"] != TOO_LITTLE) & ~table["word"].isin(poles)]
    low, high = (table[end].fillna(table["score"]) for end in ("low", "high"))
    chosen = [*low.nlargest(k).index, *high.nsmallest(k).index[::-1]]
    return axis_scores(model, pairs, table["word"][chosen].tolist(), method=method)


def two_axes(model: Model, across: Pairs, up: Pairs, words: Sequence[str]) -> pd.DataFrame:
    """Scores on both axes, and the gap between them with its interval, largest gap first."""
    known, across, up = (
        model.known(words),
        list(usable_pairs(model, across)[0]),
        list(usable_pairs(model, up)[0]),
    )
    table = interval(model, lambda m: leans(m, across, known) - leans(m, up, known)).rename(
        columns={"score": "gap"}
    )
    table = table.assign(
        x=leans(model, across, known), y=leans(model, up, known), count=[model.count(w) for w in known]
    )
    return (
        table.rename_axis("word")
        .reset_index()
        .sort_values("gap", key=abs, ascending=False, ignore_index=True)
    )


def by_pair(model: Model, pairs: Pairs, words: Sequence[str]) -> pd.DataFrame:
    """Each word's score on each pair's own axis: a row for each word, a column for each pair."""
    return pd.DataFrame(
        {f"{a} – {b}": leans(model, [(a, b)], words) for a, b in usable_pairs(model, pairs)[0]}
    )


def hanging_on_one_pair(model: Model, pairs: Pairs, words: Sequence[str]) -> dict[str, list[tuple[str, str]]]:
    """Words that change sides when a single pair is left out, with those pairs."""
    usable, found = list(usable_pairs(model, pairs)[0]), dict[str, list[tuple[str, str]]]()
    side = np.sign(leans(model, usable, words))
    for pair in usable if len(usable) > 1 else ():
        without = np.sign(leans(model, [other for other in usable if other != pair], words))
        for word in side.index[side != without]:
            found.setdefault(word, []).append(pair)
    return found


def measurable_words(model: Model, pairs: Pairs, most: int = 20) -> list[str]:
    """Frequent words with a meaning of their own, to offer when the user's are too rare."""
    poles = {word for side in pole_words(model, pairs) for word in side}
    frequent = [
        w
        for w in model.words[:400]
        if w.isalpha() and w not in poles and (model.count(w) or MEASURABLE) >= MEASURABLE
    ]
    return sorted(frequent, key=lambda word: -model.lengths[model.ids[word]])[:most]
