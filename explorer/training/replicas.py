"""Retrainings on halves of the corpus, in pairs. How far a pair differs is how far a result can be trusted."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from explorer.corpus.corpus import count_ids
from explorer.corpus.halves import Half
from explorer.progress import Progress, silent
from explorer.training.engine import new_engine
from explorer.training.settings import SETTINGS, Settings
from explorer.training.start import FirstVectors, begin
from explorer.vectors.model import Model

REPLICAS = 10
_FEWEST_USES = 5  # in a half, for a word to have a vector there
_EPOCHS_TO_SAVE_ONE = 4


def replica_settings(original: Settings) -> Settings:
    """Up to a quarter fewer epochs, in steps that are as much larger. It pays for pooling, and measures as well."""
    epochs = original.epochs - original.epochs // _EPOCHS_TO_SAVE_ONE
    rate = min(original.learning_rate * original.epochs / epochs, SETTINGS["learning_rate"].high)
    return replace(original, epochs=epochs, learning_rate=rate, threads=1)


def sentences_of_replica(model: Model, number: int) -> np.ndarray:
    """Whether each is trained on."""
    record = model.record_for("Retraining")
    half = Half(model.corpus_for("Retraining"), record.together, record.settings.seed, number)
    is_in_half = half.holds(slice(None))
    is_in_half[record.held_out_sentences] = False  # the pooled vectors are tested on them
    return is_in_half


def train_replica(model: Model, number: int, progress: Progress = silent) -> Model:
    corpus = model.corpus_for("Retraining")
    original = model.record_for("Retraining").settings
    seed = np.random.default_rng([original.seed, number, 1]).integers(2**31)
    engine = new_engine(corpus, replace(replica_settings(original), seed=int(seed)))
    begin(engine, FirstVectors.of(model.single or model))
    is_in_half = sentences_of_replica(model, number)
    sentences = np.flatnonzero(is_in_half).astype(np.int32)
    if len(sentences):  # a corpus of one sentence has no second half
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
        return replace(model, replicas=tuple(pool.map(one, range(count))), is_paired=True)
