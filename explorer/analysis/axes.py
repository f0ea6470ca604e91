"""Directions such as he-she, and where words lie along them. Positive means the first word of each pair."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.analysis.intervals import COSINE, interval
from explorer.analysis.removed import Poles, RemovedAxis, refuse_removed
from explorer.analysis.shift import WEAKENED, has_start, of_the_text, only_weakens
from explorer.analysis.suggestions import subjects
from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.phrasing import first_sentences, quoted
from explorer.vectors.algebra import unit
from explorer.vectors.derivation import AXIS_METHODS
from explorer.vectors.expressions import Weights
from explorer.vectors.missing import MissingWord
from explorer.vectors.model import Model

Pairs = Sequence[tuple[str, str]]
UNCLEAR = "no clear lean"
TOO_LITTLE = "too little data"
UNKNOWN = "uncertainty unknown"
REMOVED = "direction removed"
_BAND = ["band_low", "band_middle", "band_high"]
_BAND_QUANTILES = [0.05, 0.5, 0.95]
_SHORTEST_AXIS = 1e-6
_ROUNDING = 1e-5  # of a cosine, after a direction has been removed
_SIMILAR = 100  # words on each side, by frequency, that make a word's grey band


def known_pairs(model: Model, pairs: Pairs) -> tuple[Poles, list[str]]:
    """The pairs that the model has both poles of, and why each other one was dropped whole."""
    known = {}
    dropped = []
    for a, b in pairs:
        try:
            known[a, b] = _pole(model, a), _pole(model, b)
        except MissingWord as error:
            dropped.append(error.cause)
    if not known:
        why = first_sentences(list(dict.fromkeys(dropped)))
        raise InputError(
            f"No pair of this axis has both its words in the model. {why} Choose words that your text uses."
        )
    return known, dropped


def _pole(model: Model, query: str) -> Weights:
    weights = model.terms(query)
    for word in weights:
        if word not in model:  # a guess from a few uses would only blur the axis
            raise MissingWord(word, model)
    return weights


def usable_pairs(model: Model, pairs: Pairs) -> tuple[Poles, list[str]]:
    """As `known_pairs`, but raises `RemovedAxis` if their direction has been removed from the model."""
    poles, dropped = known_pairs(model, pairs)
    refuse_removed(model, poles)
    return poles, dropped


def pairs_in_use(model: Model, pairs: Pairs) -> list[tuple[str, str]]:
    """Those of `usable_pairs`, as they were typed."""
    poles, _ = usable_pairs(model, pairs)
    return list(poles)


def pole_words(model: Model, pairs: Pairs) -> tuple[tuple[str, ...], tuple[str, ...]]:
    poles, _ = known_pairs(model, pairs)
    first, second = zip(*poles.values(), strict=True)
    return _added_words(first), _added_words(second)


def _added_words(poles: Sequence[Weights]) -> tuple[str, ...]:
    added = []
    for pole in poles:
        added += [word for word, weight in pole.items() if weight > 0]
    return tuple(dict.fromkeys(added))


def every_pole_word(model: Model, pairs: Pairs) -> set[str]:
    first, second = pole_words(model, pairs)
    return {*first, *second}


def pole_names(model: Model, pairs: Pairs) -> tuple[str, str]:
    poles, _ = known_pairs(model, pairs)
    return next(iter(poles))


def direction(model: Model, pairs: Pairs, method: str = "mean") -> np.ndarray:
    """The mean of the pairs' differences or, with "pca", their first uncentred principal direction."""
    poles, _ = usable_pairs(model, pairs)
    return direction_between(model, poles, method)


def direction_between(model: Model, poles: Poles, method: str) -> np.ndarray:
    differences = [unit(model.combined(a)) - unit(model.combined(b)) for a, b in poles.values()]
    return summarised(np.array(differences), method)


def summarised(differences: np.ndarray, method: str) -> np.ndarray:
    """One unit vector for the rows, pointing the way of their mean."""
    if method not in AXIS_METHODS:
        raise InputError(f"The method must be mean or pca, not {quoted(method)}.")
    mean = differences.mean(axis=0)
    if np.linalg.norm(mean) < _SHORTEST_AXIS:
        raise InputError(
            "The two ends of this axis are the same, so it has no direction. Choose different words."
        )
    if method == "mean":
        return unit(mean)
    component = np.linalg.svd(differences, full_matrices=False).Vh[0]
    if component @ mean < 0:
        return -component
    return component


def leans(model: Model, pairs: Pairs, words: Sequence[str] | None, method: str = "mean") -> pd.Series:
    """Each known word's cosine with the axis; with no words, every word's."""
    axis = direction(model, pairs, method)
    if words is None:
        return pd.Series(model.similarities(axis), _index(model))
    return pd.Series(cosines_with(model, axis, words), dtype=float)


def cosines_with(model: Model, axis: np.ndarray, words: Sequence[str]) -> dict[str, float]:
    known = model.known(words)
    cosines = model.units(known) @ axis
    return dict(zip(known, cosines.tolist(), strict=True))


@cached
def _index(model: Model) -> pd.Index:
    return pd.Index(model.words, object)


def axis_scores(
    model: Model, pairs: Pairs, words: Sequence[str] | None = None, *, method: str = "mean"
) -> pd.DataFrame:
    """A row for each known word: its score, interval and verdict, and the band that words of its frequency fill.

    `low` and `high` are NaN where there is no interval. `band_low` to `band_high` holds nine in ten similar words.
    For a model that had a start, the score is the shift from `start` to `end`.
    If the axis has been removed from the model, every verdict says so, and `attrs["note"]` explains.
    """
    are_pairs = all(not isinstance(pair, str) and len(pair) == 2 for pair in pairs)
    if isinstance(words, str) or not are_pairs:
        raise InputError('Give pairs as [("he", "she")], and words as a list.')
    known = None if words is None else model.known(words)
    try:
        usable = pairs_in_use(model, pairs)
    except RemovedAxis as removed:
        return _on_a_removed_axis(model, known, removed)

    table = _scored(of_the_text(model), usable, method, known)
    if not has_start(model):
        return table
    return _with_start_and_end(table, _scored(of_the_text(model, "end"), usable, method, known))


def _scored(model: Model, pairs: list[tuple[str, str]], method: str, known: list[str] | None) -> pd.DataFrame:
    table = _every_lean(model, pairs, method)
    if known is not None:
        bands = _bands(model, table["score"].to_numpy(), known)
        table = _rows_of(model, table, pairs, method, known)
    table = table.rename_axis("word").reset_index()
    table["count"] = _counts(model, known)
    sides = [f"leans {pole}" for pole in pairs[0]]
    is_rare = table["count"] < MEASURABLE
    table["verdict"] = verdicts(table, is_rare, bool(model.replicas), sides)
    table["p_value"] = table.pop("p_value").mask(is_rare)
    if known is not None:
        table[_BAND] = bands
    return table


def _with_start_and_end(shifts: pd.DataFrame, ends: pd.DataFrame) -> pd.DataFrame:
    """A lean needs both the shift and the end to be clear, so its p-value is the larger of theirs."""
    is_weakened = leaning(shifts["verdict"]) & only_weakens(shifts, ends)
    agree = shifts["score"] * ends["score"] > 0
    return shifts.assign(
        verdict=shifts["verdict"].mask(is_weakened, WEAKENED),
        p_value=np.maximum(shifts["p_value"], ends["p_value"].where(agree, 1)),
        start=ends["score"] - shifts["score"],
        end=ends["score"],
    )


@cached
def _every_lean(model: Model, pairs: Pairs, method: str) -> pd.DataFrame:
    """A word's range draws on others', so all are worked out at once. A list and a scan then agree."""
    return interval(model, lambda each: leans(each, pairs, None, method), limits=COSINE, of_every_word=True)


def _rows_of(
    model: Model, everyone: pd.DataFrame, pairs: Pairs, method: str, words: list[str]
) -> pd.DataFrame:
    """A phrase has no words of like frequency to draw on, so its range is its own."""
    table = everyone.reindex(words)
    made = [word for word in words if word not in model.ids]
    if made:
        table.loc[made] = interval(model, lambda each: leans(each, pairs, made, method), limits=COSINE)
    return table


def _on_a_removed_axis(model: Model, known: list[str] | None, removed: RemovedAxis) -> pd.DataFrame:
    """The score is the cosine with the direction that was removed."""
    words = model.words if known is None else known
    table = pd.DataFrame({"word": words, "score": np.nan, "low": np.nan, "high": np.nan})
    if removed.direction is not None:
        cosines = (model.units(words) @ removed.direction).astype(float)
        table["score"] = np.where(np.abs(cosines) < _ROUNDING, 0.0, cosines)
    table["count"] = _counts(model, known)
    table["verdict"] = REMOVED
    table["p_value"] = np.nan
    if known is not None:
        table[_BAND] = np.nan
    table.attrs["note"] = str(removed)
    return table


def _counts(model: Model, words: list[str] | None) -> np.ndarray | float:
    if model.counts is None:
        return np.nan
    if words is None:
        return model.counts
    counts = [model.count(word) for word in words]
    return np.array(counts, float if None in counts else int)  # a phrase has none, if there is no text


def _bands(model: Model, everyone: np.ndarray, words: list[str]) -> np.ndarray:
    """For each word, the 5th, 50th and 95th percentile of the words nearest to it in frequency."""
    width = min(len(everyone), 2 * _SIMILAR)
    ranks = np.array([_rank(model, word) for word in words], int)
    starts = np.clip(ranks - _SIMILAR, 0, len(everyone) - width)
    similar = everyone[starts[:, None] + np.arange(width)]
    return np.quantile(similar, _BAND_QUANTILES, axis=1).T


def _rank(model: Model, word: str) -> int:
    """By frequency, even for a phrase."""
    if word in model.ids or model.counts is None:
        return model.ids.get(word, len(model.words))
    return int(np.count_nonzero(model.counts > (model.count(word) or 0)))


def verdicts(
    table: pd.DataFrame, rare: pd.Series | bool, has_replicas: bool, sides: Sequence[str]
) -> np.ndarray:
    """For each row, the first of these cases that holds."""
    cases = {
        TOO_LITTLE: rare | (table["low"].isna() & has_replicas),
        UNKNOWN: table["low"].isna(),
        sides[0]: table["low"] > 0,
        sides[1]: table["high"] < 0,
    }
    return np.select(list(cases.values()), list(cases), UNCLEAR)


def measured(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of `axis_scores` that had enough data."""
    return table[table["verdict"] != TOO_LITTLE]


def leaning(verdicts: pd.Series) -> pd.Series:
    return verdicts.str.startswith("leans ")


def without_poles(model: Model, pairs: Pairs, table: pd.DataFrame) -> pd.DataFrame:
    """A pole's own words lean by definition, so their rows are no evidence of anything."""
    return table[~table["word"].isin(every_pole_word(model, pairs))]


def pair_name(pair: tuple[str, str]) -> str:
    return " – ".join(pair)


def is_frequent(model: Model, word: str) -> bool:
    """Enough to be measured. Where counts are unknown, every word is taken to be."""
    count = model.count(word)
    return count is None or count >= MEASURABLE


def measurable_words(model: Model, pairs: Pairs, most: int = 20) -> list[str]:
    """Frequent words with a meaning of their own, to offer when the user's are too rare."""
    poles = every_pole_word(model, pairs)
    return [word for word in subjects(model) if word not in poles and is_frequent(model, word)][:most]
