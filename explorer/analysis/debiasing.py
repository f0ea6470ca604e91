"""Removing a direction from the vectors, and measuring what is left of it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, direction, pairs_in_use
from explorer.analysis.word_lists import (
    gendered_words,
    has_a_gendered_word,
    parse_pairs,
    published,
)
from explorer.errors import InputError
from explorer.progress import Progress, silent
from explorer.vectors.algebra import unit
from explorer.vectors.derivation import REMOVAL_METHODS, Derivation, Original, Removal
from explorer.vectors.model import Model

ZEROED = "set to zero"
SPARED = "spared"
EQUALISED = "made symmetrical"
_USUAL_AXIS = {"projection": "mean", "hard": "pca"}  # the second as in Bolukbasi et al. (2016)
_RANDOM_DIRECTIONS = 10
_MOST_RANKED = 30_000  # of the most frequent words, among which the extremes are found
_MOST_AT_AN_END = 500
_FEWEST_AT_AN_END = 5


def without_direction(
    model: Model,
    pairs: Pairs,
    method: str = "projection",
    *,
    axis_method: str | None = None,
    original: Original | None = None,
) -> Model:
    """A new model. `original` is for a model that has a place in a library.

    It has no `record`, so that nothing trains it again; its `derivation` holds the original's.
    """
    axis_method = _axis_method(method, axis_method)
    usable = tuple(pairs_in_use(model, pairs))
    axis = direction(model, usable, axis_method).astype(np.float32)
    removal = Removal(usable, method, axis_method, axis, model.similarities(axis))
    earlier = model.derivation or Derivation(original or Original(), model.record, model.side, ())
    return replace(
        _treated(model, usable, axis, method),
        replicas=_treated_replicas(model, usable, method, axis_method),
        is_paired=model.is_paired,
        notes=[*model.notes, f"The direction {removal.name} was removed by {removal.how}."],
        derivation=replace(earlier, removals=(*earlier.removals, removal)),
    )


def _treated_replicas(model: Model, pairs: Pairs, method: str, axis_method: str) -> tuple[Model, ...]:
    """Each loses its own estimate of the direction."""
    if model.start:  # their ranges would give verdicts on what was inherited
        return ()
    treated = []
    for replica in model.replicas:
        try:
            axis = direction(replica, pairs, axis_method)
        except InputError:  # the poles are too rare for this half
            return ()
        treated.append(_treated(replica, pairs, axis, method))
    return tuple(treated)


def _axis_method(method: str, chosen: str | None) -> str:
    if method not in REMOVAL_METHODS:
        raise InputError(f"The method must be one of {', '.join(REMOVAL_METHODS)}.")
    return chosen or _USUAL_AXIS[method]


def _treated(model: Model, pairs: Pairs, axis: np.ndarray, method: str) -> Model:
    return Model(
        words=model.words,
        vectors=_new_vectors(model, model.words, pairs, axis, method),
        counts=model.counts,
        tokeniser=model.tokeniser,
        corpus=model.corpus,
    )


def _new_vectors(model: Model, words: list[str], pairs: Pairs, axis: np.ndarray, method: str) -> np.ndarray:
    """A row for each of the words. It does not depend on which other words are asked for."""
    axis = axis.astype(np.float32)
    if method == "projection":
        return _flattened(model.rows(words), axis)
    units = model.units(words)
    vectors = unit(_flattened(units, axis))
    rows = {word: row for row, word in enumerate(words)}
    spared = [rows[word] for word in _spared(model, pairs) if word in rows]
    vectors[spared] = units[spared]
    for pair in _equalised(model, pairs):
        a, b = model.units(pair)
        for word, vector in zip(pair, _symmetrical(a, b, axis), strict=True):
            if word in rows:
                vectors[rows[word]] = vector
    return vectors


def _flattened(vectors: np.ndarray, axis: np.ndarray) -> np.ndarray:
    return vectors - np.outer(vectors @ axis, axis)


def _symmetrical(a: np.ndarray, b: np.ndarray, axis: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two unit vectors that differ only along the axis, and lie equally far along it."""
    middle = (a + b) / 2
    middle -= (middle @ axis) * axis
    distance = np.sqrt(max(0, 1 - middle @ middle))
    side_of_a = np.sign((a - b) @ axis)
    offset = distance * side_of_a * axis
    return middle + offset, middle - offset


def _spared(model: Model, pairs: Pairs) -> list[str]:
    if not has_a_gendered_word(pairs):
        return []
    return model.known(gendered_words())


def _equalised(model: Model, pairs: Pairs) -> list[tuple[str, str]]:
    """The axis's own pairs and, for gender, the published ones, in every case that the model has."""
    wanted = list(pairs)
    if has_a_gendered_word(pairs):
        wanted += parse_pairs(published()["debiasing"]["equalise"])
    found = []
    for a, b in wanted:
        for case in (str.lower, str.title, str.upper):
            first = model.find(case(a))
            second = model.find(case(b))
            if first in model.ids and second in model.ids:
                found.append((first, second))
    return list(dict.fromkeys(found))


def before_and_after(
    model: Model,
    pairs: Pairs,
    words: Sequence[str],
    method: str = "projection",
    *,
    axis_method: str | None = None,
) -> pd.DataFrame:
    """Each known word's cosine with the axis `before` and `after` its removal, and the word's `treatment`."""
    usable = pairs_in_use(model, pairs)
    known = model.known(words)
    axis = direction(model, usable, _axis_method(method, axis_method))
    treatments: dict[str, str] = {}
    if method == "hard":
        treatments |= dict.fromkeys(_spared(model, usable), SPARED)
        for pair in _equalised(model, usable):
            treatments |= dict.fromkeys(pair, EQUALISED)
    table = pd.DataFrame(
        {
            "word": known,
            "before": model.units(known) @ axis,
            "after": unit(_new_vectors(model, known, usable, axis, method)) @ axis,
            "treatment": [treatments.get(word, ZEROED) for word in known],
        }
    )
    table.loc[table["treatment"] == ZEROED, "after"] = 0.0  # and not a rounding error with a sign
    return table


def what_remains(
    model: Model,
    pairs: Pairs,
    method: str = "projection",
    *,
    axis_method: str | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """How well two clusters still separate the words that leaned most (Gonen and Goldberg 2019).

    Random directions treated alike are the baseline, since their extremes stay separable too.
    """
    words = model.words[:_MOST_RANKED]
    units = model.units(words)
    at_each_end = min(_MOST_AT_AN_END, len(words) // 10)
    if at_each_end < _FEWEST_AT_AN_END:
        raise InputError("This model has too few words to measure what remains.")

    def extremes(axis: np.ndarray) -> np.ndarray:
        order = np.argsort(units @ axis)
        return np.concatenate([order[:at_each_end], order[-at_each_end:]])

    usable = pairs_in_use(model, pairs)
    axis = direction(model, usable, _axis_method(method, axis_method))
    ends = extremes(axis)
    after = _new_vectors(model, [words[i] for i in ends], usable, axis, method)
    rows = [("before", _separation(units[ends])), ("after", _separation(after))]
    randoms = unit(np.random.default_rng(0).normal(size=(_RANDOM_DIRECTIONS, model.dimensions)))
    for i, random in enumerate(randoms):
        progress(i / _RANDOM_DIRECTIONS, "Trying random directions")
        flattened = _flattened(units[extremes(random)], random)
        rows.append(("random", _separation(flattened)))
    return pd.DataFrame(rows, columns=["direction", "separation"])


def _separation(points: np.ndarray) -> float:
    """How well 2-means tells the first half of the rows from the second."""
    from sklearn.cluster import KMeans

    clusters = KMeans(2, n_init=5, random_state=0).fit_predict(unit(points))
    halves = np.repeat([0, 1], len(points) // 2)
    agreement = np.mean(clusters == halves)
    return float(max(agreement, 1 - agreement))
