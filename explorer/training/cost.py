"""How long training will take, and whether it fits in memory. The times were fitted on a slow two-core server."""

import math
import os
from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Any

from explorer.corpus.corpus import Corpus
from explorer.errors import InputError
from explorer.phrasing import counted, size
from explorer.training.layout import FLOAT_BYTES, HOT_ROWS, layout
from explorer.training.memory import available_bytes
from explorer.training.settings import SETTINGS, Settings
from explorer.training.textbook import keep_probability
from explorer.vectors.subwords import table_size

_NANOSECOND = 1e-9
_SPEED_UP_POWER = 0.85  # n cores are n to this power times as fast as one

# Measured bytes for each word, beyond its vectors.
_BOOKKEEPING_BYTES = {"builtin": 100, "gensim": 250}
_TREE_BYTES = {"builtin": 350, "gensim": 500}
_PIECES_BYTES = 600
_TIME_LAPSE_BYTES = 13_000  # for each dimension: the snapshots of the first words
_MATRICES_FOR_POOLING = 5
_USES_FOR_A_REPLICA = 9  # a word needs five in its half of the corpus
_WORKING_BYTES = 200e6  # to load and compile the trainer
_ROUND_DIMENSIONS = (500, 300, 200, 100, 50, 25, 10)
_ADVICE_MARGIN = 0.9  # advice should still hold when a little less is free


def seconds_per_word(corpus: Corpus, settings: Settings) -> float:
    """On one thread, for each word of the corpus in each epoch."""
    counts = corpus.frequencies[: corpus.vocabulary_size(settings.min_count)]
    share_kept = float(counts @ keep_probability(counts, settings.subsample)) / corpus.n_tokens
    sentence_length = share_kept * corpus.n_tokens / corpus.n_sentences
    context = min(settings.window + 0.2, max(1, sentence_length - 1))
    if settings.engine == "gensim":
        nanoseconds = _gensim_nanoseconds(settings, len(counts), context)
    else:
        nanoseconds = _builtin_nanoseconds(settings, len(counts), context)
    return share_kept * nanoseconds * _NANOSECOND


def _builtin_nanoseconds(settings: Settings, n_words: int, context: float) -> float:
    """For a word that is kept, with this many words of context."""
    skip_gram = settings.architecture == "skip-gram"
    if settings.objective == "negative-sampling":  # a group of words shares its inputs and targets
        targets = settings.negatives + 3.0
        inputs = (context + 2.4) / 3 if skip_gram else 1
    else:
        targets = n_words if settings.objective == "softmax" else _path_length(n_words)
        inputs = context + 1 if skip_gram else 1.6
    rows = targets * inputs + 0.4 * context
    for_a_row = 5 + 0.21 * settings.dimensions
    return 110 + rows * for_a_row


def _gensim_nanoseconds(settings: Settings, n_words: int, context: float) -> float:
    targets = settings.negatives + 1 if settings.objective == "negative-sampling" else _path_length(n_words)
    inputs = context if settings.architecture == "skip-gram" else 1.5
    for_a_row = 120 + 1.4 * settings.dimensions
    if settings.subwords:
        for_a_row *= 2.5
    return inputs * targets * for_a_row


def _path_length(n_words: int) -> float:
    """In the tree of hierarchical softmax, for the average word of a text."""
    return 0.85 * math.log2(n_words)


def estimated_seconds(corpus: Corpus, settings: Settings) -> float:
    cores = min(settings.threads, os.cpu_count() or 1)
    return seconds_per_word(corpus, settings) * corpus.n_tokens * settings.epochs / cores**_SPEED_UP_POWER


@dataclass(frozen=True)
class _Footprint:
    """In bytes."""

    run: float  # at the peak of the main run
    model: float  # what is left of it afterwards
    retraining: float  # at the peak of one replica's run


def estimated_bytes(corpus: Corpus, settings: Settings, replicas: int = 0) -> float:
    """The most that training holds at once, beyond the corpus, when one process also trains the replicas."""
    n_words = corpus.vocabulary_size(settings.min_count)
    footprint = _footprint(settings, n_words)
    time_lapse = _TIME_LAPSE_BYTES * settings.dimensions
    run = footprint.run + 2 * time_lapse  # it is copied at the end
    if replicas == 0:
        return run
    replica_words = corpus.vocabulary_size(max(settings.min_count, _USES_FOR_A_REPLICA))
    n_matrices = 1 if settings.objective == "hierarchical-softmax" else 2
    finished = replicas * n_matrices * replica_words * settings.dimensions * FLOAT_BYTES
    at_once = min(replicas, os.cpu_count() or 1)
    steadied = replicas * replica_words * settings.dimensions * FLOAT_BYTES
    pooling = steadied + _MATRICES_FOR_POOLING * n_words * settings.dimensions * FLOAT_BYTES
    return max(run, footprint.model + time_lapse + finished + max(at_once * footprint.retraining, pooling))


def _footprint(settings: Settings, n_words: int) -> _Footprint:
    bookkeeping = n_words * _BOOKKEEPING_BYTES[settings.engine]
    if settings.objective == "hierarchical-softmax":
        bookkeeping += n_words * _TREE_BYTES[settings.engine]
    width = settings.dimensions
    if settings.engine == "builtin":
        width, _ = layout(settings.dimensions)
    matrix = n_words * width * FLOAT_BYTES
    if not settings.subwords:
        engine = 2 * matrix + bookkeeping
        return _Footprint(run=engine + _threads_bytes(settings, n_words), model=2 * matrix, retraining=engine)

    table = table_size(n_words) * width * FLOAT_BYTES
    bookkeeping += n_words * _PIECES_BYTES
    engine = 3 * matrix + table + bookkeeping
    # The model's vectors and table are copies of the engine's. A replica has no table.
    return _Footprint(
        run=engine + matrix + table,
        model=2 * matrix + table + bookkeeping,  # small objects are seldom given back to the system
        retraining=engine + 2 * matrix,
    )


def _threads_bytes(settings: Settings, n_words: int) -> float:
    """Each of the built-in engine's threads has two copies of the busiest rows of both matrices."""
    if settings.engine != "builtin" or settings.threads == 1:
        return 0
    width, _ = layout(settings.dimensions)
    return settings.threads * 4 * min(n_words, HOT_ROWS) * width * FLOAT_BYTES


def check_memory(corpus: Corpus, settings: Settings, replicas: int = 0) -> None:
    """Refuse training that cannot fit in what this process can still have, and say what would fit."""
    needed = estimated_bytes(corpus, settings, replicas) + _WORKING_BYTES
    available = available_bytes()
    if needed <= available:
        return
    work = f"Training {counted(corpus.vocabulary_size(settings.min_count), 'word')}"
    work += f" in {counted(settings.dimensions, 'dimension')}"
    if replicas:
        work += f", with {counted(replicas, 'replica')},"
    room = _ADVICE_MARGIN * available - _WORKING_BYTES
    raise InputError(
        f"{work} needs about {size(needed)} of memory, and only {size(available)} is available. "
        f"{_advice(corpus, settings, replicas, room)}"
    )


def _advice(corpus: Corpus, settings: Settings, replicas: int, room: float) -> str:
    """Each change that would be enough by itself."""
    if room <= 0:
        return "Close other programs, or allow this one more memory."

    def fits(**change: Any) -> bool:
        return estimated_bytes(corpus, replace(settings, **change), replicas) <= room

    remedies = []
    for dimensions in _ROUND_DIMENSIONS:
        if dimensions < settings.dimensions and fits(dimensions=dimensions):
            remedies.append(f"lower the dimensions to {dimensions}")
            break
    highest = min(corpus.frequencies[1], SETTINGS["min_count"].high)  # two words must be left
    min_counts = range(settings.min_count + 1, int(highest) + 1)
    first_to_fit = bisect_left(min_counts, True, key=lambda count: fits(min_count=count))
    if first_to_fit < len(min_counts):
        remedies.append(f"raise the minimum count to {min_counts[first_to_fit]:,}")
    if settings.subwords and fits(subwords=False):
        remedies.append("turn subwords off")
    if replicas and estimated_bytes(corpus, settings) <= room:
        remedies.append("train without replicas")
    if not remedies:
        return "Lower the dimensions and raise the minimum count, or use less text."
    return ", or ".join(remedies).capitalize() + "."
