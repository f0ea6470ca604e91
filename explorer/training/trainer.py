"""From a corpus to a model."""

import time
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.progress import Progress, part, silent
from explorer.training.cost import check_memory, estimated_seconds
from explorer.training.defaults import settings_for
from explorer.training.engine import new_engine
from explorer.training.record import TrainingRecord
from explorer.training.replicas import with_replicas
from explorer.training.settings import Setting, Settings
from explorer.vectors.model import Model

_REPLICAS = Setting("Replicas", "", int, 0, 100)
_REPLICAS_IN_ONE_RUN = 4  # roughly how many take as long as the model itself


def train(
    corpus: Corpus, *, replicas: int = 0, watch: Sequence[str] = (), progress: Progress = silent, **given: Any
) -> Model:
    """Train a model. Every setting that is left out gets a value that suits the corpus and the `preset`.

    `replicas` are retrainings on halves of the corpus, which give results their intervals.
    The neighbours of the words in `watch` are recorded as training goes.
    """
    settings = settings_for(corpus, **given)
    replicas = _REPLICAS.checked("replicas", replicas)
    check_memory(corpus, settings, replicas)
    share = 1 / (1 + replicas / _REPLICAS_IN_ONE_RUN)
    model = _train(corpus, settings, watch, part(progress, 0, share))
    if replicas == 0:
        return model
    return with_replicas(model, replicas, part(progress, share, 1))


def _train(corpus: Corpus, settings: Settings, watch: Sequence[str], progress: Progress) -> Model:
    progress(0, "Getting ready (the first time, this compiles the trainer)")
    from explorer.training.monitor import Monitor, split_sentences

    engine = new_engine(corpus, settings)
    split = split_sentences(corpus, settings)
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
