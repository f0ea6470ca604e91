"""What differs between two models. Their coordinates mean nothing to each other, so similarities are compared."""

from functools import partial

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, axis_scores, usable_pairs
from explorer.analysis.layouts import principal_components
from explorer.analysis.stability import FEWEST_REPLICAS, across_replicas
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.vectors.model import Model

_MOST_WORDS, _FEWEST_WORDS = 5000, 20
CHANGED, NOISE = "changed", "within noise"


def shared_words(a: Model, b: Model, min_count: int = MEASURABLE) -> list[str]:
    """The most frequent words that both models have seen often enough."""

    def is_frequent(model: Model, word: str) -> bool:
        return word in model.ids and (model.counts is None or model.counts[model.ids[word]] >= min_count)

    words = [word for word in a.words[: 10 * _MOST_WORDS] if is_frequent(a, word) and is_frequent(b, word)][
        :_MOST_WORDS
    ]
    if len(words) < _FEWEST_WORDS:
        raise InputError(
            f"These models share only {len(words)} words that each has seen {min_count} times, too few to compare."
        )
    return words


def likeness(a: Model, b: Model, words: list[str]) -> pd.Series:
    """For each word, the correlation between its similarities to all these words in one model and in the other."""
    words = [word for word in words if word in a.ids and word in b.ids]
    first, second = (model.units(words).astype(float) for model in (a, b))

    def covariance(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        # Of row i of x xᵀ with row i of y yᵀ, without forming either.
        return np.sum(x @ ((x - x.mean(axis=0)).T @ (y - y.mean(axis=0))) * y, axis=1)

    return pd.Series(
        covariance(first, second) / np.sqrt(covariance(first, first) * covariance(second, second) + 1e-30),
        words,
    )


def changed_words(a: Model, b: Model) -> pd.DataFrame:
    """Words by how far their `change` exceeds `noise`, the most that retraining either model alone would give.

    Unless both have replicas the noise is unknown, and they are in order of change.
    """
    words = shared_words(a, b)
    table = pd.DataFrame({"change": 1 - likeness(a, b, words)})
    table["noise"], table["verdict"] = np.nan, "noise unknown"
    if known := bool(a.replicas and b.replicas):
        first, second = (
            pd.DataFrame(
                across_replicas(model, partial(likeness, model, words=words), table.index), table.index
            )
            for model in (a, b)
        )
        # Each model's own noise weakens the correlation between the two, so their reliabilities multiply.
        spread = np.hypot(first.std(axis=1), second.std(axis=1))
        enough = np.minimum(first.count(axis=1), second.count(axis=1)) >= FEWEST_REPLICAS
        table["noise"] = (1 - first.mean(axis=1) * second.mean(axis=1) + 2.26 * spread).where(enough)
        table.loc[enough, "verdict"] = np.where(table["change"] > table["noise"], CHANGED, NOISE)[enough]
    excess = table["change"] - table["noise"] if known else table["change"]
    return table.loc[excess.sort_values(ascending=False).index].rename_axis("word").reset_index()


def axis_in_both(a: Model, b: Model, pairs: Pairs, words: list[str]) -> pd.DataFrame:
    """`axis_scores` from each, with suffixes _a and _b, on the pairs and words that both have."""
    shared = list(pairs)
    for which, model in (("first", a), ("second", b)):
        try:
            shared = list(usable_pairs(model, shared)[0])
        except InputError as error:
            raise InputError(f"The {which} model: {error}") from None
    both = list({a.word(word): word for word in words if word in a and word in b}.values())
    both = list({b.word(word): word for word in both}.values())
    first, second = (axis_scores(model, shared, both).assign(word=both) for model in (a, b))
    return first.merge(second, on="word", suffixes=("_a", "_b"))


def aligned_places(a: Model, b: Model, words: list[str]) -> np.ndarray:
    """The words from a, then from b, on one plane, after turning b to fit a as well as it can (Procrustes)."""
    if a.dimensions != b.dimensions:
        raise InputError(
            f"One map needs models of equal size, and these have {a.dimensions} and {b.dimensions} dimensions."
        )
    anchors = shared_words(a, b, 1)
    left, _, right = np.linalg.svd(b.units(anchors).T @ a.units(anchors))
    points = np.vstack([a.units(words), b.units(words) @ left @ right])
    return principal_components(points).place(points, [0, 1])
