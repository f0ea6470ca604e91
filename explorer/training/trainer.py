"""From a corpus to a model."""

import time
from collections.abc import Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.corpus.halves import check_together
from explorer.errors import InputError
from explorer.progress import Progress, part, silent
from explorer.training.cost import check_memory, estimated_seconds
from explorer.training.defaults import settings_for
from explorer.training.engine import new_engine
from explorer.training.pooling import pooled
from explorer.training.record import TrainingRecord
from explorer.training.replicas import REPLICAS_IN_ONE_RUN, Retraining, with_replicas
from explorer.training.settings import Setting, Settings
from explorer.training.start import FirstVectors, Start, begin, first_vectors, with_start
from explorer.vectors.model import Model

if TYPE_CHECKING:
    from explorer.training.monitor import Split

_REPLICAS = Setting("Replicas", "", int, 0, 100)
_DONE_BEFORE_POOLING = 0.98


def train(
    corpus: Corpus,
    *,
    replicas: int = 0,
    start_from: Model | Start | None = None,
    together: str | None = None,
    watch: Sequence[str] = (),
    progress: Progress = silent,
    **given: Any,
) -> Model:
    """Train a model. Every setting that is left out gets a value that suits the corpus and the `preset`.

    `replicas` are retrainings on halves of the corpus, which are pooled with it and give results their intervals.
    Documents that have the same value in the column `together` stay in one half.
    With `start_from`, each word that those vectors have begins from them.
    The neighbours of the words in `watch` are recorded as training goes.
    """
    start = _as_start(start_from)
    settings = settings_for(corpus, start_dimensions=start.model.dimensions if start else None, **given)
    replicas = _REPLICAS.checked("replicas", replicas)
    check_together(corpus, together)
    check_memory(corpus, settings, replicas)
    share = 1 / (1 + replicas / REPLICAS_IN_ONE_RUN)
    first = first_vectors(start, corpus, settings) if start else None
    progress(0, "Getting ready (the first time, this compiles the trainer)")
    from explorer.training.monitor import split_sentences

    split = split_sentences(corpus, settings)

    def train_model() -> Model:
        model = _train(corpus, settings, split, first, together, watch, part(progress, 0, share))
        return with_start(model, first) if first else model

    if replicas == 0:
        return train_model()
    retraining = Retraining(corpus, settings, together, split.held_out.tolist(), first)
    retrained = with_replicas(train_model, retraining, replicas, part(progress, share, _DONE_BEFORE_POOLING))
    return pooled(retrained, part(progress, _DONE_BEFORE_POOLING, 1))


def _as_start(given: object) -> Start | None:
    if given is None or isinstance(given, Start):
        return given
    if not isinstance(given, Model):
        raise InputError("start_from must be a model, such as one from read_vectors.")
    return Start(given)


def _train(
    corpus: Corpus,
    settings: Settings,
    split: "Split",
    first: FirstVectors | None,
    together: str | None,
    watch: Sequence[str],
    progress: Progress,
) -> Model:
    from explorer.training.monitor import Monitor

    engine = new_engine(corpus, settings)
    begin(engine, first)
    monitor = Monitor(corpus, settings, engine, split, watch, progress)
    engine.prepare()
    started = time.perf_counter()
    engine.train(split.training, monitor.tick, monitor.end_epoch)
    seconds = time.perf_counter() - started

    record = TrainingRecord(
        settings=settings,
        repeatable=settings.threads == 1,
        corpus_hash=corpus.fingerprint,
        corpus_words=corpus.n_tokens,
        corpus_documents=corpus.n_documents,
        reading=corpus.options,
        held_out_sentences=split.held_out.tolist(),
        together=together,
        software=_software(settings),
        seconds=seconds,
        estimated_seconds=estimated_seconds(corpus, settings),
        **vars(monitor.history),
    )
    vectors = engine.inputs()
    return Model(
        words=corpus.words[: len(vectors)],
        vectors=vectors,
        output_vectors=None if engine.paths else engine.outputs(),  # a tree's rows belong to no word
        subwords=engine.subwords(),
        snapshots=np.array(monitor.snapshots),
        counts=corpus.frequencies[: len(vectors)],
        tokeniser=corpus.tokeniser,
        corpus=corpus,
        record=record,
    )


def _software(settings: Settings) -> str:
    if settings.engine == "gensim":
        return f"gensim {version('gensim')}"
    return f"its built-in engine (Numba {version('numba')})"
