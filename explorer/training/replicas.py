"""Retrainings on random halves of the corpus. How far they differ is how far a result can be trusted."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from explorer.corpus.corpus import Corpus, count_ids
from explorer.progress import Progress, silent
from explorer.training.engine import new_engine
from explorer.vectors.model import Model

REPLICAS = 10
FEWEST_DOCUMENTS = 30
BLOCKS = 40
_LARGEST_SHARE = 0.25  # of the text, in any one document
_FEWEST_USES = 5  # in a half, for a word to have a vector there


def has_enough_documents(corpus: Corpus) -> bool:
    """Counting by size: thirty scraps beside one book are still one document's worth."""
    sizes = np.diff(corpus.document_bounds)[np.unique(corpus.first_copy)]
    return len(sizes) >= FEWEST_DOCUMENTS and sizes.max() <= _LARGEST_SHARE * sizes.sum()


def sampling_units(corpus: Corpus) -> np.ndarray:
    """For each sentence, the number of its document, or of its block of text if documents are few.

    Duplicate documents share their units, so that they stay together.
    """
    if has_enough_documents(corpus):
        units = corpus.first_copy[corpus.sentence_documents()]
    else:
        units = _blocks(corpus)
    _, renumbered = np.unique(units, return_inverse=True)
    return renumbered


def _blocks(corpus: Corpus) -> np.ndarray:
    """Each sentence's place in the text, without the duplicates, cut into equal stretches."""
    documents = corpus.sentence_documents()
    is_first_copy = corpus.first_copy == np.arange(corpus.n_documents)
    sizes = np.where(is_first_copy, np.diff(corpus.document_bounds), 0)
    starts_without_duplicates = np.cumsum(sizes) - sizes
    within_document = corpus.sentence_starts[:-1] - corpus.document_bounds[documents]
    place = starts_without_duplicates[corpus.first_copy[documents]] + within_document
    return place * BLOCKS // sizes.sum()


def _random_half(corpus: Corpus, random: np.random.Generator) -> np.ndarray:
    """Whether each sentence is in it."""
    units = sampling_units(corpus)
    last = units.max()
    is_drawn = random.permutation(last + 1) <= last / 2
    return is_drawn[units]


def train_replica(model: Model, number: int, progress: Progress = silent) -> Model:
    corpus = model.corpus_for("Retraining")
    original = model.record_for("Retraining").settings
    random = np.random.default_rng([original.seed, number])
    settings = replace(original, seed=int(random.integers(2**31)), threads=1)
    is_in_half = _random_half(corpus, random)
    sentences = np.flatnonzero(is_in_half).astype(np.int32)
    engine = new_engine(corpus, settings)
    engine.train(sentences, lambda done: progress(done, "Retraining"), lambda: None)

    tokens = corpus.tokens[np.repeat(is_in_half, np.diff(corpus.sentence_starts))]
    counts = count_ids(tokens, len(corpus.words))
    kept = np.flatnonzero(counts[: len(model.words)] >= _FEWEST_USES)
    return Model(
        words=[model.words[i] for i in kept],
        vectors=engine.inputs()[kept],
        output_vectors=None if engine.paths else engine.outputs()[kept],
        counts=counts[kept],
        tokeniser=model.tokeniser,
    )


def with_replicas(model: Model, count: int = REPLICAS, progress: Progress = silent) -> Model:
    """One to a core. The kernel releases the GIL, so threads will do."""
    done = [0.0] * count

    def one(number: int) -> Model:
        def report(fraction: float, message: str, /, **_: object) -> None:
            done[number] = fraction
            progress(sum(done) / count, "Retraining on halves of the corpus")

        return train_replica(model, number, report)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return replace(model, replicas=tuple(pool.map(one, range(count))))
