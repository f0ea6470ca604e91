"""Removing a direction from the vectors, and measuring what is left of it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, direction, usable_pairs
from explorer.analysis.word_lists import parse_pairs, parse_words, published
from explorer.errors import InputError
from explorer.progress import Progress, silent
from explorer.vectors.model import Model, unit

METHODS = {"projection": "Projection", "hard": "Hard debiasing"}


def without_direction(model: Model, pairs: Pairs, method: str = "projection") -> Model:
    """A new model. Its replicas are treated alike, each with its own axis."""
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}.")
    axis = direction(model, pairs, "pca" if method == "hard" else "mean").astype(np.float32)
    vectors = (
        _hard(model, pairs, axis)
        if method == "hard"
        else model.vectors - np.outer(model.vectors @ axis, axis)
    )
    try:
        replicas = tuple(without_direction(replica, pairs, method) for replica in model.replicas)
    except InputError:  # the poles are too rare for some halves
        replicas = ()
    a, b = next(iter(usable_pairs(model, pairs)[0]))
    note = f"The direction {a} – {b} was removed by {METHODS[method].lower()}."
    cleared: dict[str, Any] = {"output_vectors": None, "subwords": None, "snapshots": None}
    return replace(
        model, vectors=vectors, replicas=replicas, notes=[*model.notes, note], training={}, **cleared
    )


def _hard(model: Model, pairs: Pairs, axis: np.ndarray) -> np.ndarray:
    """Bolukbasi et al. (2016). Their lists of gendered words apply if the axis shares a word with them."""
    listed, symmetrical = parse_words(published()["debiasing"]["specific"]), list(pairs)
    if is_gender := any(word in listed for pair in pairs for word in pair):
        symmetrical += parse_pairs(published()["debiasing"]["equalise"])
    own = [model.ids[word] for word in model.known(listed if is_gender else []) if word in model.ids]
    units = unit(np.asarray(model.vectors))
    vectors = unit(units - np.outer(units @ axis, axis))
    vectors[own] = units[own]
    for a, b in _in_every_case(model, symmetrical):
        middle = (units[a] + units[b]) / 2
        middle -= (middle @ axis) * axis
        offset = np.sqrt(max(0, 1 - middle @ middle)) * np.sign((units[a] - units[b]) @ axis) * axis
        vectors[a], vectors[b] = middle + offset, middle - offset
    return vectors


def _in_every_case(model: Model, pairs: Pairs) -> Iterable[tuple[int, int]]:
    forms = (
        (model.find(case(a)), model.find(case(b)))
        for a, b in pairs
        for case in (str.lower, str.title, str.upper)
    )
    return dict.fromkeys((model.ids[a], model.ids[b]) for a, b in forms if a in model.ids and b in model.ids)


def what_remains(
    model: Model, pairs: Pairs, method: str = "projection", *, progress: Progress = silent
) -> pd.DataFrame:
    """How well two clusters still separate the words that leaned most (Gonen and Goldberg 2019).

    Random directions treated alike are the baseline, since their extremes stay separable too.
    """
    from sklearn.cluster import KMeans

    units = unit(np.asarray(model.vectors[:30_000]))
    n = min(500, len(units) // 10)
    if n < 5:
        raise InputError("This model has too few words to measure what remains.")

    def separation(axis: np.ndarray, vectors: np.ndarray | None) -> float:
        order = np.argsort(units @ axis)
        extremes = np.concatenate([order[:n], order[-n:]])
        points = (
            units[extremes] - np.outer(units[extremes] @ axis, axis) if vectors is None else vectors[extremes]
        )
        agreement = np.mean(
            KMeans(2, n_init=5, random_state=0).fit_predict(unit(points)) == np.repeat([0, 1], n)
        )
        return float(max(agreement, 1 - agreement))

    axis, after = direction(model, pairs), without_direction(replace(model, replicas=()), pairs, method)
    rows = [("before", separation(axis, units)), ("after", separation(axis, after.vectors))]
    for i, random in enumerate(unit(np.random.default_rng(0).normal(size=(10, model.dimensions)))):
        progress(i / 10, "Trying random directions")
        rows.append(("random", separation(random, None)))
    return pd.DataFrame(rows, columns=["direction", "separation"])
