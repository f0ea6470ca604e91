"""Splitting a corpus into two halves that share no text, and as little else as can be helped."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.errors import InputError
from explorer.phrasing import counted, quoted

FEWEST_DOCUMENTS = 30
FEWEST_GROUPS = 10
BLOCKS = 40
_LARGEST_SHARE = 0.25  # of the text, in any one document or group


def has_enough_documents(corpus: Corpus) -> bool:
    """Counting by size: thirty scraps beside one book are still one document's worth."""
    sizes = np.diff(corpus.document_bounds)[np.unique(corpus.first_copy)]
    return len(sizes) >= FEWEST_DOCUMENTS and sizes.max() <= _LARGEST_SHARE * sizes.sum()


def check_together(corpus: Corpus, column: str | None) -> None:
    """Refuses a column whose groups cannot be dealt into halves in enough different ways."""
    if column is None:
        return
    sizes = np.bincount(_groups(corpus, column), weights=np.diff(corpus.document_bounds))
    advice = "Choose a column with more values, such as an author or a thread, or none."
    if len(sizes) < FEWEST_GROUPS:
        raise InputError(
            f"{quoted(column)} makes {counted(len(sizes), 'group')} of documents, and keeping them together "
            f"needs at least {FEWEST_GROUPS}. {advice}"
        )
    largest = sizes.max() / sizes.sum()
    if largest > _LARGEST_SHARE:
        raise InputError(
            f"One value of {quoted(column)} has {largest:.0%} of the text, and keeping documents together "
            f"needs each to have at most {_LARGEST_SHARE:.0%}. {advice}"
        )


@cached
def sampling_units(corpus: Corpus, together: str | None = None) -> np.ndarray:
    """For each sentence, the number of what is never split: its group, its document or, if those are few, its stretch.

    Units are numbered in the order of the text. Duplicate documents share theirs.
    """
    if together is not None:
        units = _groups(corpus, together)[corpus.sentence_documents()]
    elif has_enough_documents(corpus):
        units = corpus.first_copy[corpus.sentence_documents()]
    else:
        units = _stretches(corpus)
    renumbered, _ = pd.factorize(units)
    return renumbered


@cached
def clusters(corpus: Corpus, together: str | None) -> np.ndarray:
    """For each document, a number that it shares with those that it is not independent of."""
    return corpus.first_copy if together is None else _groups(corpus, together)


def _groups(corpus: Corpus, column: str) -> np.ndarray:
    """For each document, a number that it shares with its duplicates, and with those that have its value."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    labels = corpus.labels(column)
    documents = np.arange(corpus.n_documents)
    first_with_label = pd.Series(documents).groupby(labels.to_numpy()).transform("first")
    linked_to = np.where(labels.isna(), documents, first_with_label).astype(int)
    links = np.tile(documents, 2), np.concatenate([linked_to, corpus.first_copy])
    graph = coo_array((np.ones(2 * len(documents)), links), shape=(len(documents), len(documents)))
    _, groups = connected_components(graph, directed=False)
    return groups


def _stretches(corpus: Corpus) -> np.ndarray:
    """Each sentence's place in the text, without the duplicates, cut into equal stretches."""
    documents = corpus.sentence_documents()
    is_first_copy = corpus.first_copy == np.arange(corpus.n_documents)
    sizes = np.where(is_first_copy, np.diff(corpus.document_bounds), 0)
    starts_without_duplicates = np.cumsum(sizes) - sizes
    within_document = corpus.sentence_starts[:-1] - corpus.document_bounds[documents]
    place = starts_without_duplicates[corpus.first_copy[documents]] + within_document
    return place * BLOCKS // sizes.sum()


@cached
def blocks(corpus: Corpus, together: str | None = None) -> np.ndarray:
    """For each sentence, its run of neighbouring units. Rows that follow one another are often parts of one text."""
    units = sampling_units(corpus, together)
    sizes = np.bincount(units, weights=np.diff(corpus.sentence_starts))
    if len(sizes) <= BLOCKS:
        return units
    middles = np.cumsum(sizes) - sizes / 2
    block_of_unit, _ = pd.factorize(middles * BLOCKS // sizes.sum())
    return block_of_unit[units]


@cached
def _block_sizes(corpus: Corpus, together: str | None) -> np.ndarray:
    return np.bincount(blocks(corpus, together), weights=np.diff(corpus.sentence_starts))


@dataclass(frozen=True)
class Half:
    """Halves 0 and 1 share the corpus between them, as do 2 and 3, and so on."""

    corpus: Corpus
    together: str | None
    seed: int
    number: int

    def holds(self, sentences: np.ndarray | slice) -> np.ndarray:
        pair, is_second = divmod(self.number, 2)
        sizes = _block_sizes(self.corpus, self.together)
        order = np.random.default_rng([self.seed, pair]).permutation(len(sizes))
        imbalances = np.abs(np.cumsum(sizes[order]) - sizes.sum() / 2)
        in_first = order[: imbalances.argmin() + 1]
        return np.isin(blocks(self.corpus, self.together)[sentences], in_first, invert=bool(is_second))
