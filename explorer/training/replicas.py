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
FEWEST_DOCUMENTS, BLOCKS = 30, 40
_FEWEST_USES = 5  # in a half, for a word to have a vector there


def has_enough_documents(corpus: Corpus) -> bool:
    """Counting by size: thirty scraps beside one book are still one document's worth."""
    sizes = np.diff(corpus.document_bounds)[np.unique(corpus.first_copy)]
    return len(sizes) >= FEWEST_DOCUMENTS and sizes.max() <= 0.25 * sizes.sum()


def sampling_units(corpus: Corpus) -> np.ndarray:
    """For each sentence, the number of its document, or of its block of text if documents are few.

    Duplicate documents share their units, so that they stay together.
    """
    documents = corpus.sentence_documents()
    units = corpus.first_copy[documents]
    if not has_enough_documents(corpus):
        starts = corpus.document_bounds
        sizes = np.diff(starts) * (corpus.first_copy == np.arange(corpus.n_documents))
        place = (np.cumsum(sizes) - sizes)[units] + corpus.sentence_starts[:-1] - starts[documents]
        units = place * BLOCKS // sizes.sum()
    return np.unique(units, return_inverse=True)[1]


def train_replica(model: Model, number: int, progress: Progress = silent) -> Model:
    corpus = model.corpus_for("Retraining")
    original = model.record_for("Retraining").settings
    random = np.random.default_rng([original.seed, number])
    settings = replace(original, seed=int(random.integers(2**31)), threads=1)
    units = sampling_units(corpus)
    half = (random.permutation(units.max() + 1) <= units.max() / 2)[units]
    engine = new_engine(corpus, settings)
    engine.train(
        np.flatnonzero(half).astype(np.int32), lambda done: progress(done, "Retraining"), lambda: None
    )
    counts = count_ids(corpus.tokens[np.repeat(half, np.diff(corpus.sentence_starts))], len(corpus.words))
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
