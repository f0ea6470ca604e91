"""Scoring documents, or sentences, by how far their words together point in one direction.

A document's vector is the sum of its words' contributions. Only its length is kept, and each score is worked out from
one number for each word, so the memory needed is a few numbers for each document.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd

from explorer.analysis import concepts, use_vectors
from explorer.analysis.use_vectors import contributions
from explorer.cache import cached
from explorer.corpus.corpus import NAME, Corpus
from explorer.errors import InputError
from explorer.phrasing import counted, quoted, told_apart
from explorer.vectors.algebra import unit
from explorer.vectors.company import rows_of
from explorer.vectors.model import Model

Unit = Literal["document", "sentence"]
FEWEST_KNOWN = 3  # words
_TOKENS_AT_A_TIME = 1_000_000
_UNITS_AT_A_TIME = 20_000
_SCORING = "Scoring documents"


def bounds_of(corpus: Corpus, of: Unit) -> np.ndarray:
    return corpus.document_bounds if of == "document" else corpus.sentence_starts


def sums(model: Model, corpus: Corpus, bounds: np.ndarray, table: np.ndarray) -> Iterator[np.ndarray]:
    """For each stretch of tokens, the sum of its words' rows, a block at a time. The last row is for unknown words."""
    from scipy.sparse import csr_array

    rows = (rows_of(model, corpus) % len(table)).astype(np.int32)
    by_tokens = np.searchsorted(bounds, np.arange(bounds[0], bounds[-1], _TOKENS_AT_A_TIME))
    cuts = np.union1d(by_tokens, [*range(0, len(bounds) - 1, _UNITS_AT_A_TIME), len(bounds) - 1])
    for first, last in pairwise(cuts):
        ids = rows[corpus.tokens[bounds[first] : bounds[last]]]
        starts = (bounds[first : last + 1] - bounds[first]).astype(np.int32)
        yield csr_array((np.ones(len(ids), np.float32), ids, starts), (last - first, len(table))) @ table


@dataclass(frozen=True)
class Sizes:
    lengths: np.ndarray  # of the vectors; NaN where too few words are known
    known: np.ndarray  # words


@cached
def sizes_of(model: Model, of: Unit) -> Sizes:
    corpus = model.corpus_for(_SCORING)
    bounds = bounds_of(corpus, of)
    lengths = np.concatenate(
        [np.linalg.norm(block, axis=1) for block in sums(model, corpus, bounds, contributions(model))]
    )
    is_known = np.append(np.ones(len(model.words), np.float32), np.float32(0))
    known = np.concatenate(list(sums(model, corpus, bounds, is_known))).astype(int)
    return Sizes(np.where((known >= FEWEST_KNOWN) & (lengths > 0), lengths, np.nan), known)


def cosines(model: Model, direction: np.ndarray, of: Unit) -> np.ndarray:
    corpus = model.corpus_for(_SCORING)
    along = contributions(model) @ unit(direction).astype(np.float32)
    products = np.concatenate(list(sums(model, corpus, bounds_of(corpus, of), along)))
    return products.astype(float) / sizes_of(model, of).lengths


@dataclass(frozen=True, kw_only=True)
class Measure:
    """One list, or what lies between two, applied to every document or sentence."""

    model: Model
    words: tuple[str, ...]
    against: tuple[str, ...] = ()
    of: Unit = "document"

    @property
    def corpus(self) -> Corpus:
        return self.model.corpus_for(_SCORING)

    @property
    def direction(self) -> np.ndarray:
        return concepts.direction(self.model, self.words, self.against)

    @property
    def documents(self) -> np.ndarray:
        """The one that each unit is, or is in."""
        return (
            np.arange(self.corpus.n_documents) if self.of == "document" else self.corpus.sentence_documents()
        )

    @property
    def n_words(self) -> np.ndarray:
        return np.diff(bounds_of(self.corpus, self.of))

    def counts(self, words: tuple[str, ...]) -> np.ndarray:
        return np.diff(
            np.searchsorted(concepts.listed_tokens(self.corpus, words), bounds_of(self.corpus, self.of))
        )

    @property
    def rates(self) -> np.ndarray:
        """The plain count in a thousand words, less that of any other list."""
        against = self.counts(self.against) if self.against else 0
        return 1000 * (self.counts(self.words) - against) / self.n_words


@cached
def scores(measure: Measure) -> np.ndarray:
    return cosines(measure.model, measure.direction, measure.of)


@cached
def retrained_scores(measure: Measure) -> np.ndarray:
    """A column for each replica, brought to the mean and the spread of the model's own. None if any lacks the words."""
    model, corpus = measure.model, measure.corpus
    own = scores(measure)
    along = np.zeros((len(model.words) + 1, len(model.replicas)), np.float32)
    try:
        for column, replica in enumerate(model.replicas):
            rows = rows_of(replica, corpus)[:-1]
            pulls = _pulls(replica, concepts.direction(replica, measure.words, measure.against))
            along[rows_of(model, corpus)[:-1][rows >= 0], column] = pulls[rows[rows >= 0]]
    except InputError:
        along = along[:, :0]
    if along.size == 0 or np.isfinite(own).sum() < 2:
        return np.empty((len(own), 0))
    products = np.concatenate(list(sums(model, corpus, bounds_of(corpus, measure.of), along)))
    rough = products / sizes_of(model, measure.of).lengths[:, None]
    spreads = np.nanstd(rough, axis=0).clip(min=np.finfo(np.float32).tiny)
    return (rough - np.nanmean(rough, axis=0)) / spreads * np.nanstd(own) + np.nanmean(own)


def _pulls(model: Model, direction: np.ndarray) -> np.ndarray:
    """`contributions` along one direction, without making them all."""
    lens = use_vectors.lens(model)
    seen = lens.whitening @ direction
    products = model.similarities(seen) * np.linalg.norm(seen)
    return (products - lens.usual @ seen) * use_vectors.rarity_weights(model)


def table_of(measure: Measure) -> pd.DataFrame:
    corpus = measure.corpus
    known = sizes_of(measure.model, measure.of).known
    own = pd.DataFrame({"score": scores(measure), "count": measure.counts(measure.words)})
    if measure.against:
        own["count_against"] = measure.counts(measure.against)
    own = own.assign(words=measure.n_words, known_words=known)
    reasons = {
        n: f"no score: {counted(n, 'known word')}, and {FEWEST_KNOWN} are needed" for n in range(FEWEST_KNOWN)
    }
    own["note"] = own["known_words"].map(reasons).fillna("").astype("str")
    if measure.of == "sentence":
        own.insert(0, "sentence", [corpus.sentence_text(number) for number in range(corpus.n_sentences)])
    about = corpus.documents.iloc[measure.documents][[NAME, *corpus.columns]].reset_index(drop=True)
    about.columns = told_apart([*own.columns, *about.columns])[len(own.columns) :]
    return pd.concat([about, own], axis="columns")


def score_documents(
    model: Model, words: Sequence[str], *, against: Sequence[str] = (), of: Unit = "document"
) -> pd.DataFrame:
    """A row for each document, or `of="sentence"`, in the corpus's order: its metadata, its `score` and a plain `count`.

    The score is a cosine with the list or, with `against`, with the direction from that list to this one.
    """
    if of not in ("document", "sentence"):
        raise InputError(f"of must be document or sentence, not {quoted(str(of))}.")
    if isinstance(words, str) or isinstance(against, str):
        raise InputError('Give the words as lists, such as ["good"].')
    return table_of(Measure(model=model, words=tuple(words), against=tuple(against), of=of))


def driving_sentence(model: Model, direction: np.ndarray, document: int) -> int:
    """The one that takes the document furthest in that direction, for the length that it has."""
    corpus = model.corpus_for(_SCORING)
    first, last = corpus.document_starts[document : document + 2]
    bounds = corpus.sentence_starts[first : last + 1]
    rows = rows_of(model, corpus)[corpus.tokens[bounds[0] : bounds[-1]]]
    distinct, places = np.unique(rows, return_inverse=True)
    pulls = (contributions(model)[distinct] @ direction)[places]
    return int(first + np.argmax(np.add.reduceat(pulls, bounds[:-1] - bounds[0]) / np.sqrt(np.diff(bounds))))


def direction_of_text(model: Model, text: str) -> np.ndarray:
    """Of a sentence that has been typed."""
    known = [word for word in model.tokeniser.words(text) if word in model.ids]
    if not known:
        raise InputError("The model knows none of these words. Try others that your text uses.")
    return contributions(model)[[model.ids[word] for word in known]].sum(axis=0)


def direction_of_document(model: Model, document: int) -> np.ndarray:
    corpus = model.corpus_for(_SCORING)
    (block,) = sums(model, corpus, corpus.document_bounds[document : document + 2], contributions(model))
    return block[0]
