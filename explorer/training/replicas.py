"""Retrainings on halves of the corpus, in pairs. How far a pair differs is how far a result can be trusted."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from explorer.corpus.corpus import Corpus, count_ids
from explorer.corpus.halves import Half
from explorer.progress import Progress, silent
from explorer.training.engine import new_engine
from explorer.training.settings import SETTINGS, Settings
from explorer.training.start import FirstVectors, begin
from explorer.vectors.model import Model

REPLICAS = 10
REPLICAS_IN_ONE_RUN = 4  # roughly how many take as long as the model itself
_FEWEST_USES = 5  # in a half, for a word to have a vector there
_EPOCHS_TO_SAVE_ONE = 4


def replica_settings(original: Settings) -> Settings:
    """Up to a quarter fewer epochs, in steps that are as much larger. It pays for pooling, and measures as well."""
    epochs = original.epochs - original.epochs // _EPOCHS_TO_SAVE_ONE
    rate = min(original.learning_rate * original.epochs / epochs, SETTINGS["learning_rate"].high)
    return replace(original, epochs=epochs, learning_rate=rate, threads=1)


@dataclass(frozen=True, eq=False)
class Retraining:
    """All that replicas need, which is known before the model itself has been trained."""

    corpus: Corpus
    settings: Settings  # the model's
    together: str | None
    held_out: Sequence[int]  # sentences
    first: FirstVectors | None

    @staticmethod
    def of(model: Model) -> "Retraining":
        record = model.record_for("Retraining")
        first = FirstVectors.of(model.single or model)
        return Retraining(
            model.corpus_for("Retraining"), record.settings, record.together, record.held_out_sentences, first
        )

    def sentences(self, number: int) -> np.ndarray:
        """Whether each is trained on."""
        is_in_half = Half(self.corpus, self.together, self.settings.seed, number).holds(slice(None))
        is_in_half[list(self.held_out)] = False  # the pooled vectors are tested on them
        return is_in_half

    def replica(self, number: int, progress: Progress = silent) -> Model:
        corpus = self.corpus
        seed = np.random.default_rng([self.settings.seed, number, 1]).integers(2**31)
        engine = new_engine(corpus, replace(replica_settings(self.settings), seed=int(seed)))
        begin(engine, self.first)
        is_in_half = self.sentences(number)
        sentences = np.flatnonzero(is_in_half).astype(np.int32)
        if len(sentences):  # a corpus of one sentence has no second half
            engine.train(sentences, lambda done: progress(done, "Retraining"), lambda: None)

        tokens = corpus.tokens[np.repeat(is_in_half, np.diff(corpus.sentence_starts))]
        counts = count_ids(tokens, len(corpus.words))
        kept = np.flatnonzero(counts[: corpus.vocabulary_size(self.settings.min_count)] >= _FEWEST_USES)
        return Model(
            words=[corpus.words[i] for i in kept],
            vectors=engine.inputs()[kept],
            output_vectors=None if engine.paths else engine.outputs()[kept],
            counts=counts[kept],
            tokeniser=corpus.tokeniser,
        )


def with_replicas(
    train_model: Callable[[], Model], retraining: Retraining, count: int, progress: Progress
) -> Model:
    """Replicas take the cores that the model leaves free, and then all. The kernel releases the GIL, so threads will do."""
    cores = os.cpu_count() or 1
    done = [0.0] * count
    has_model = threading.Event()
    is_abandoned = threading.Event()

    def one(number: int) -> Model:
        def report(fraction: float, message: str, /, **_: object) -> None:
            done[number] = fraction
            if is_abandoned.is_set():
                raise CancelledError
            if has_model.is_set():
                progress(sum(done) / count, "Retraining on halves of the corpus")

        return retraining.replica(number, report)

    with ThreadPoolExecutor(cores) as pool:
        for _ in range(min(cores, retraining.settings.threads)):
            pool.submit(has_model.wait)  # holds a core for the model
        futures = [pool.submit(one, number) for number in range(count)]
        try:
            model = train_model()
            has_model.set()
            return replace(model, replicas=tuple(future.result() for future in futures), is_paired=True)
        finally:
            is_abandoned.set()
            for future in futures:
                future.cancel()
            has_model.set()
