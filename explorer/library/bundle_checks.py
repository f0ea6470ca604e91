"""Whether a bundle's arrays agree with one another, and with its manifests. Any exception means that they do not."""

from dataclasses import replace

import numpy as np

from explorer.corpus.corpus import NAME, Corpus, count_ids
from explorer.corpus.halves import check_together
from explorer.training.record import TrainingRecord
from explorer.vectors.derivation import Removal
from explorer.vectors.model import Model
from explorer.vectors.splitter import is_splitter_of

_LARGEST_VALUE = 1e18  # so that its square is finite too


def require(condition: object) -> None:
    if not condition:
        raise ValueError("inconsistent bundle")


def checked_corpus(corpus: Corpus) -> Corpus:
    """The trainer reads these arrays with no bounds checks."""
    _check_starts(corpus.sentence_starts, end=corpus.n_tokens)
    _check_starts(corpus.document_starts, end=corpus.n_sentences)
    _check_tokens(corpus)
    _check_text(corpus)
    require(len(corpus.documents) == corpus.n_documents)
    require(NAME in corpus.documents)
    documents = corpus.documents.astype("str").fillna("").rename(columns=str).reset_index(drop=True)
    return replace(corpus, documents=documents)


def _check_starts(starts: np.ndarray, end: int) -> None:
    require(starts.dtype == np.int64 and starts.ndim == 1)
    require(starts[0] == 0 and starts[-1] == end)
    require((starts >= 0).all() and (np.diff(starts) > 0).all())


def _check_tokens(corpus: Corpus) -> None:
    require(len(corpus.ids) == len(corpus.words))
    require(corpus.tokens.dtype == np.int32 and corpus.tokens.ndim == 1)
    require(0 <= corpus.tokens.min() <= corpus.tokens.max() < len(corpus.words))
    require(corpus.frequencies.dtype == np.int64)
    require(np.array_equal(count_ids(corpus.tokens, len(corpus.words)), corpus.frequencies))
    require((np.diff(corpus.frequencies) <= 0).all() and corpus.frequencies[-1] > 0)


def _check_text(corpus: Corpus) -> None:
    require(corpus.text.dtype == np.uint8 and corpus.text.ndim == 1)
    require(corpus.text_spans.dtype == np.int64 and corpus.text_spans.shape == (corpus.n_sentences, 2))
    steps = np.diff(corpus.text_spans.ravel(), prepend=0, append=len(corpus.text))
    require((steps >= 0).all())


def checked_model(model: Model) -> Model:
    size = len(model.words)
    require(len(model.ids) == size and model.side != "pooled")
    require(model.vectors.shape == (size, model.dimensions) and model.dimensions > 0)
    for matrix in (model.vectors, model.output_vectors, model.subwords):
        _check_vectors(matrix, 2, model.dimensions)
    _check_vectors(model.snapshots, 3, model.dimensions)
    if model.splitter is not None:
        require(is_splitter_of(model.splitter, model.words))
    if model.output_vectors is not None:
        require(len(model.output_vectors) == size)
    if model.start_vectors is not None:
        _check_vectors(model.start_vectors, 2, model.dimensions)
        require(len(model.start_vectors) == size and model.start)
    if model.counts is not None:
        require(model.counts.shape == (size,) and model.counts.dtype.kind == "i")
    if model.snapshots is not None:
        require(model.record and len(model.snapshots) == len(model.record.moments))
    if model.original_record and model.corpus:
        _check_against_corpus(model.original_record, model.words, model.corpus)
    if model.derivation:
        for removal in model.derivation.removals:
            _check_removal(removal, model)
    return model


def check_replica(replica: Model, model: Model) -> None:
    require((replica.output_vectors is None) == (model.output_vectors is None))
    require(replica.dimensions == model.dimensions and replica.counts is not None)
    require(all(word in model.ids for word in replica.words))


def _check_vectors(array: np.ndarray | None, ndim: int, dimensions: int) -> None:
    if array is None:
        return
    require(array.dtype.kind == "f" and array.ndim == ndim and array.shape[-1] == dimensions)
    if array.size:  # a replica of a very short text may have no word
        require(-_LARGEST_VALUE < float(array.min()) <= float(array.max()) < _LARGEST_VALUE)


def _check_against_corpus(record: TrainingRecord, words: list[str], corpus: Corpus) -> None:
    require(corpus.words[: corpus.vocabulary_size(record.settings.min_count)] == words)
    require(all(sentence < corpus.n_sentences for sentence in record.held_out_sentences))
    check_together(corpus, record.together)


def _check_removal(removal: Removal, model: Model) -> None:
    for cosines, size in ((removal.direction, model.dimensions), (removal.leans, len(model.words))):
        if cosines is not None:
            require(cosines.dtype.kind == "f" and cosines.shape == (size,))
            require((np.abs(cosines) < 1.001).all())
