"""From the company that something keeps to a vector for it, after à la carte embeddings (Khodak et al. 2018).

The sum of the vectors around a word points to what it goes with: "crown", for a king. A linear map, learnt on the
model's own frequent words, turns that into what it is like: "queen".
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.uses import Uses
from explorer.vectors.algebra import unit

if TYPE_CHECKING:
    from explorer.vectors.model import Model

WINDOW = 5
_MOST_USES = 5000  # beyond which an even sample will do
_TIMES_CHANCE = 5  # a context word counts once it is about this much commoner there than elsewhere
_FEWEST_EXAMPLES = 800  # words that the map is learnt on
_EXAMPLES_A_DIMENSION = 5
_USES_IN_AN_EXAMPLE = 100
_RIDGE = 0.003


@cached
def rows_of(model: "Model", corpus: Corpus) -> np.ndarray:
    """For each of the corpus's words, its row in the model, or -1. One more -1 at the end is for no word."""
    rows = np.full(len(corpus.words) + 1, -1, np.int32)
    ids = np.array([corpus.ids.get(word, -1) for word in model.words], int)
    rows[ids[ids >= 0]] = np.flatnonzero(ids >= 0)
    return rows


def _weights(counts: np.ndarray, in_all: np.ndarray | int, ids: np.ndarray, corpus: Corpus) -> np.ndarray:
    by_chance = in_all * corpus.frequencies[ids] / corpus.n_tokens
    return np.log1p(counts / (_TIMES_CHANCE * by_chance + 1)).astype(np.float32)


def _centred_rows(model: "Model", rows: np.ndarray) -> np.ndarray:
    return unit(np.asarray(model.vectors[rows])) - model.centre


@dataclass(frozen=True)
class Company:
    """The words around something's uses, as rows of a model, and how much each tells of it."""

    rows: np.ndarray
    weights: np.ndarray

    def foretold(self, model: "Model") -> np.ndarray:
        """Its direction from the model's centre."""
        return self.weights @ _centred_rows(model, self.rows) @ learnt_map(model)

    def closest(self, model: "Model", k: int) -> list[str]:
        """Those that tell most."""
        return [model.words[row] for row in self.rows[np.argsort(-self.weights, kind="stable")[:k]]]


def company_of(model: "Model", query: str, uses: Uses) -> Company:
    counts = uses.at_most(_MOST_USES).context_counts(WINDOW)
    ids = np.flatnonzero(counts)
    rows = rows_of(model, uses.corpus)[ids]
    is_used = (rows >= 0) & (rows != model.ids.get(query, -1))
    return Company(rows[is_used], _weights(counts[ids], counts.sum(), ids, uses.corpus)[is_used])


def n_examples(model: "Model") -> int:
    """How many of the corpus's commonest words the map is learnt on."""
    return max(_FEWEST_EXAMPLES, _EXAMPLES_A_DIMENSION * model.dimensions)


@dataclass(frozen=True)
class _Examples:
    weights: Any  # sparse: a row for each of the commonest words, and a column for each of `contexts`
    contexts: np.ndarray  # ids in the corpus


@cached
def _examples(corpus: Corpus, count: int) -> _Examples:
    from scipy.sparse import coo_array, csr_array

    count = min(count, len(corpus.words))
    places = _some_uses_of_each(corpus, count)
    around = Uses.at(corpus, places).around(WINDOW)
    owners = np.broadcast_to(corpus.tokens[places, None], around.shape)
    is_context = (around >= 0) & (around != owners)
    pairs = owners[is_context], around[is_context]
    counts = coo_array((np.ones(len(pairs[0]), np.float32), pairs), (count, len(corpus.words))).tocsr()
    in_all = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    is_met = np.bincount(counts.indices, minlength=len(corpus.words)) > 0
    columns = (np.cumsum(is_met) - 1).astype(np.int32)[counts.indices]
    weights = _weights(counts.data, in_all, counts.indices, corpus)
    return _Examples(
        csr_array((weights, columns, counts.indptr), (count, is_met.sum())), np.flatnonzero(is_met)
    )


def _some_uses_of_each(corpus: Corpus, count: int) -> np.ndarray:
    """Places, spread through the text. A long text is only looked at here and there."""
    stride = max(1, int(corpus.frequencies[count - 1]) // _USES_IN_AN_EXAMPLE)
    seen = np.minimum(corpus.tokens[::stride], count).astype(np.uint16)
    by_word = np.argsort(seen, kind="stable")
    found = np.bincount(seen, minlength=count)[:count]
    taken = np.minimum(found, _USES_IN_AN_EXAMPLE)
    words = np.repeat(np.arange(count), taken)
    turns = np.arange(len(words)) - np.repeat(np.cumsum(taken) - taken, taken)
    return stride * by_word[(np.cumsum(found) - found)[words] + turns * found[words] // taken[words]]


@cached
def learnt_map(model: "Model") -> np.ndarray:
    """By ridge regression of the commonest words' vectors on the sums of their company."""
    corpus = model.text
    assert corpus is not None
    examples = _examples(corpus, n_examples(model))
    rows = rows_of(model, corpus)
    of_contexts = rows[examples.contexts]
    sums = unit(examples.weights @ (_centred_rows(model, of_contexts) * (of_contexts >= 0)[:, None]))
    targets = rows[: len(sums)]
    sums = sums[targets >= 0]
    ridge = _RIDGE * max(1, len(sums)) / model.dimensions * np.eye(model.dimensions)
    return np.linalg.solve(sums.T @ sums + ridge, sums.T @ _centred_rows(model, targets[targets >= 0]))
