"""Watching a model learn: losses, the neighbours of a few words, and snapshots for a time-lapse."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorer.corpus.corpus import Corpus, count_ids
from explorer.errors import InputError
from explorer.progress import Progress
from explorer.training.engine import Engine
from explorer.training.examples import Examples, Sampler
from explorer.training.loss import mean_loss
from explorer.training.record import History, Sample
from explorer.training.settings import Settings
from explorer.vectors.model import Model

_SAMPLE_WORDS = 4000
_SOFTMAX_SAMPLE_WORDS = 150
_HELD_OUT_SHARE = 0.02
_FEWEST_SENTENCES = 200  # below this, every sentence is needed for training
_SNAPSHOT_WORDS = 500
_WATCHED_AMONG = 8000
_MOMENTS = (0, 0.005, 0.012, 0.025, 0.05, 0.08, 0.12, 0.2, 0.3, 0.45, 0.6, 0.8, 1)  # most changes early
_DIVERGED_LOSS = 3  # times the first
_DIVERGED_VALUE = 1000


class Split(NamedTuple):
    training: np.ndarray
    held_out: np.ndarray


def split_sentences(corpus: Corpus, settings: Settings) -> Split:
    """Sentences to train on, and a few to hold out. Every word keeps at least half of its uses."""
    everything = np.arange(corpus.n_sentences, dtype=np.int32)
    if corpus.n_sentences < _FEWEST_SENTENCES:
        return Split(everything, everything[:0])
    share = min(_HELD_OUT_SHARE, _SAMPLE_WORDS / corpus.n_tokens)
    wanted = max(1, int(corpus.n_sentences * share))
    drawn = np.random.default_rng(0).choice(corpus.n_sentences, wanted, replace=False)
    tokens = [corpus.tokens[corpus.sentence_starts[i] : corpus.sentence_starts[i + 1]] for i in drawn]

    uses_drawn = count_ids(np.concatenate(tokens), len(corpus.words))
    is_needed = 2 * uses_drawn > corpus.frequencies
    is_needed[corpus.vocabulary_size(settings.min_count) :] = False
    can_be_spared = [not is_needed[ids].any() for ids in tokens]
    held_out = drawn[can_be_spared].astype(np.int32)
    return Split(np.delete(everything, held_out), held_out)


class Monitor:
    def __init__(
        self,
        corpus: Corpus,
        settings: Settings,
        engine: Engine,
        split: Split,
        watch: Sequence[str],
        progress: Progress,
    ) -> None:
        self._settings = settings
        self._engine = engine
        self._progress = progress
        self._samples = _samples(corpus, settings, engine, split)

        vocabulary = corpus.words[: corpus.vocabulary_size(settings.min_count)]
        asked = dict.fromkeys(map(corpus.tokeniser.normalise, watch))
        self._watched = [word for word in asked if word in vocabulary]
        ranks = [vocabulary.index(word) + 1 for word in self._watched]
        self._among = vocabulary[: max([_WATCHED_AMONG, *ranks])]

        self.snapshots: list[np.ndarray] = []
        self.history = History(losses={name: [] for name in self._samples})
        self._epoch = 0
        self._measure()

    def tick(self, done: float) -> None:
        moments = self.history.moments
        if not moments or any(moments[-1] < moment <= done for moment in _MOMENTS):
            self._take_snapshot(done)
        epochs = self._settings.epochs
        message = f"Epoch {min(self._epoch + 1, epochs)} of {epochs}"
        self._progress(done, message, epochs=epochs, **vars(self.history))

    def end_epoch(self) -> None:
        self._epoch += 1
        self._measure()
        if self._epoch == self._settings.epochs:
            self._check(self._engine.inputs())
        self.tick(self._epoch / self._settings.epochs)

    def _take_snapshot(self, done: float) -> None:
        vectors = self._engine.inputs(len(self._among) if self._watched else _SNAPSHOT_WORDS)
        self._check(vectors[:_SNAPSHOT_WORDS])
        self.snapshots.append(vectors[:_SNAPSHOT_WORDS].astype(np.float16))
        so_far = Model(words=self._among, vectors=vectors)
        near = {word: so_far.neighbours(word, 5)["word"].tolist() for word in self._watched}
        self.history.moments.append(float(done))
        self.history.neighbours.append(near)

    def _measure(self) -> None:
        inputs = self._engine.inputs()
        outputs = self._engine.outputs()
        for name, sample in self._samples.items():
            losses = self.history.losses[name]
            losses.append(float(mean_loss(inputs, outputs, sample, self._settings)))
            has_soared = name == "training" and losses[-1] > _DIVERGED_LOSS * losses[0]
            if has_soared or not np.isfinite(losses[-1]):
                raise self._diverged()

    def _check(self, vectors: np.ndarray) -> None:
        if not -_DIVERGED_VALUE < vectors.min() <= vectors.max() < _DIVERGED_VALUE:
            raise self._diverged()

    def _diverged(self) -> InputError:
        return InputError(
            f"Training diverged: the numbers grew instead of settling, so nothing was saved. "
            f"Lower the learning rate from {self._settings.learning_rate:g}."
        )


def _samples(corpus: Corpus, settings: Settings, engine: Engine, split: Split) -> dict[Sample, Examples]:
    """The fixed examples on which the loss is measured."""
    if settings.objective == "softmax":
        n_words = _SOFTMAX_SAMPLE_WORDS
    else:
        n_words = min(_SAMPLE_WORDS, 300 + corpus.n_tokens // 50)
    n_sentences = max(1, n_words * corpus.n_sentences // corpus.n_tokens)
    sampler = Sampler(corpus, settings, engine.paths)
    random = np.random.default_rng(0)
    parts: dict[Sample, np.ndarray] = {"training": split.training, "held_out": split.held_out}
    samples = {}
    for name, sentences in parts.items():
        chosen = random.choice(sentences, min(n_sentences, len(sentences)), replace=False)
        examples = sampler.draw(chosen, 0)
        if len(examples.words):
            samples[name] = examples
    return samples
