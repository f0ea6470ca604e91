"""A vector for each single use of a word, from the words around it. No retraining is needed to compare uses."""

from dataclasses import dataclass

import numpy as np

from explorer.cache import cached
from explorer.corpus.uses import Uses
from explorer.vectors.algebra import unit
from explorer.vectors.company import rows_of
from explorer.vectors.model import Model

WINDOW = 6
_HALF_WEIGHT_AT = 0.001  # a word's share of the text
_SHORTEST = 1e-12
_WHITENED_ON = 5000  # of the most frequent words
_WEAKEST_DIRECTION = 1e-4  # of the strongest's variance. A weaker one has been removed, and must stay so.
METHOD = (
    f"Each use was described by the centred unit vectors of the words within {WINDOW} of it, summed with less weight "
    "for frequent words, whitened and scaled to length 1, after Rodriguez, Spirling and Stewart (2023)."
)


def rarity_weights(model: Model) -> np.ndarray:
    """Near 1 for most words, and small for the commonest."""
    counts = np.asarray(model.counts, np.float32)
    return _HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + counts / counts.sum())


@dataclass(frozen=True)
class Lens:
    """How a sum of words' unit vectors is rid of what all such sums share."""

    usual: np.ndarray  # the mean context, anywhere in the text
    whitening: np.ndarray  # weakens the directions that contexts have in common


@cached
def lens(model: Model) -> Lens:
    weights = (model.counts * rarity_weights(model)).astype(np.float32)
    usual = (weights / weights.sum() / model.lengths.clip(min=_SHORTEST)) @ model.vectors
    units = unit(np.asarray(model.vectors[:_WHITENED_ON])) - usual
    variances, directions = np.linalg.eigh(units.T @ (weights[:_WHITENED_ON, None] / weights.sum() * units))
    is_kept = variances > _WEAKEST_DIRECTION * variances.max()
    kept = directions[:, is_kept]
    return Lens(usual, (kept / np.sqrt(variances[is_kept])) @ kept.T)


@cached
def contributions(model: Model) -> np.ndarray:
    """What each word adds to a sum that it is part of. One more row, of zeros, is for a word with no vector."""
    seen_through = lens(model)
    rows = np.zeros((len(model.words) + 1, model.dimensions), np.float32)
    np.matmul(unit(np.asarray(model.vectors)) - seen_through.usual, seen_through.whitening, out=rows[:-1])
    rows[:-1] *= rarity_weights(model)[:, None]
    return rows


def use_vectors(model: Model, uses: Uses) -> np.ndarray:
    """Of length 1, or zero for a use with no known word around it."""
    from scipy.sparse import csr_array

    table = contributions(model)
    rows = rows_of(model, uses.corpus)[uses.around(WINDOW)] % len(table)
    starts = np.arange(len(uses) + 1) * 2 * WINDOW
    contexts = csr_array((np.ones(rows.size, np.float32), rows.ravel(), starts), (len(uses), len(table)))
    return unit(contexts @ table)


def direction_of(model: Model, query: str) -> np.ndarray:
    """A word, a phrase or an expression, as uses are compared with it."""
    weights = model.terms(query)
    return unit(model.combined(weights) - sum(weights.values()) * model.centre).astype(np.float32)


def means_by(vectors: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean for each key, and the place of a use that has it."""
    from scipy.sparse import csr_array

    _, firsts, owners, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    shares = (1 / counts[owners]).astype(np.float32)
    return csr_array((shares, (owners, np.arange(len(keys)))), (len(counts), len(keys))) @ vectors, firsts
