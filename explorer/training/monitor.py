"""Watching a model learn: losses, the neighbours of a few words, and snapshots for a time-lapse."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.corpus.corpus import Corpus, count_ids
from explorer.errors import InputError
from explorer.progress import Progress
from explorer.training.engine import Engine
from explorer.training.examples import Examples, Sampler
from explorer.training.loss import mean_loss
from explorer.training.settings import Settings
from explorer.vectors.model import Model

_SAMPLE_WORDS, _SOFTMAX_SAMPLE_WORDS = 4000, 150
_FEWEST_SENTENCES = 200  # below this, every sentence is needed for training
_SNAPSHOT_WORDS, _WATCHED_AMONG = 500, 8000
_MOMENTS = (0, 0.005, 0.012, 0.025, 0.05, 0.08, 0.12, 0.2, 0.3, 0.45, 0.6, 0.8, 1)  # most changes early


def split_sentences(corpus: Corpus, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    """Sentences to train on, and a few to hold out. Every word keeps at least half of its uses."""
    everything = np.arange(corpus.n_sentences, dtype=np.int32)
    if corpus.n_sentences < _FEWEST_SENTENCES:
        return everything, everything[:0]
    wanted = max(1, int(corpus.n_sentences * min(0.02, _SAMPLE_WORDS / corpus.n_tokens)))
    drawn = np.random.default_rng(0).choice(corpus.n_sentences, wanted, replace=False)
    tokens = [corpus.tokens[corpus.sentence_starts[i] : corpus.sentence_starts[i + 1]] for i in drawn]
    needed = 2 * count_ids(np.concatenate(tokens), len(corpus.words)) > corpus.frequencies
    needed[corpus.vocabulary_size(settings.min_count) :] = False
    held_out = drawn[[not needed[ids].any() for ids in tokens]].astype(np.int32)
    return np.delete(everything, held_out), held_out


class Monitor:
    def __init__(
        self,
        corpus: Corpus,
        settings: Settings,
        engine: Engine,
        split: tuple[np.ndarray, np.ndarray],
        watch: Sequence[str],
        progress: Progress,
    ) -> None:
        self._corpus, self._settings, self._engine, self._progress = corpus, settings, engine, progress
        sampler = Sampler(corpus, settings, engine.paths)
        words = (
            _SOFTMAX_SAMPLE_WORDS
            if settings.objective == "softmax"
            else min(_SAMPLE_WORDS, 300 + corpus.n_tokens // 50)
        )
        size, random = max(1, words * corpus.n_sentences // corpus.n_tokens), np.random.default_rng(0)
        drawn = (sampler.draw(random.choice(part, min(size, len(part)), replace=False), 0) for part in split)
        self._samples: dict[str, Examples] = {
            name: sample
            for name, sample in zip(("training", "held_out"), drawn, strict=True)
            if len(sample.words)
        }
        vocabulary = corpus.words[: corpus.vocabulary_size(settings.min_count)]
        asked = dict.fromkeys(map(corpus.tokeniser.normalise, watch))
        self._watched = [word for word in asked if word in vocabulary]
        self._among = vocabulary[
            : max([_WATCHED_AMONG, *(vocabulary.index(word) + 1 for word in self._watched)])
        ]
        self.snapshots: list[np.ndarray] = []
        self.record: dict[str, Any] = {
            "losses": {name: [] for name in self._samples},
            "moments": [],
            "neighbours": [],
        }
        self._epoch = 0
        self._measure()

    def tick(self, done: float) -> None:
        moments = self.record["moments"]
        if not moments or any(moments[-1] < moment <= done for moment in _MOMENTS):
            vectors = self._engine.inputs(len(self._among) if self._watched else _SNAPSHOT_WORDS)
            self._check(vectors[:_SNAPSHOT_WORDS])
            moments.append(done)
            self.snapshots.append(vectors[:_SNAPSHOT_WORDS].astype(np.float16))
            so_far = Model(words=self._among, vectors=vectors)
            self.record["neighbours"].append(
                {w: so_far.neighbours(w, 5)["word"].tolist() for w in self._watched}
            )
        epochs = self._settings.epochs
        self._progress(
            done, f"Epoch {min(self._epoch + 1, epochs)} of {epochs}", epochs=epochs, **self.record
        )

    def end_epoch(self) -> None:
        self._epoch += 1
        self._measure()
        if self._epoch == self._settings.epochs:
            self._check(self._engine.inputs())
        self.tick(self._epoch / self._settings.epochs)

    def _measure(self) -> None:
        inputs, outputs = self._engine.inputs(), self._engine.outputs()
        for name, sample in self._samples.items():
            losses = self.record["losses"][name]
            losses.append(mean_loss(inputs, outputs, sample, self._settings))
            if not np.isfinite(losses[-1]) or (name == "training" and losses[-1] > 3 * losses[0]):
                raise self._diverged()

    def _check(self, vectors: np.ndarray) -> None:
        if not -1000 < vectors.min() <= vectors.max() < 1000:
            raise self._diverged()

    def _diverged(self) -> InputError:
        return InputError(
            f"Training diverged: the numbers grew instead of settling, so nothing was saved. "
            f"Lower the learning rate from {self._settings.learning_rate:g}."
        )
