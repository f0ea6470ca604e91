"""Settings that suit a corpus of a given size. `docs/performance.md` says how they were chosen."""

import os
from dataclasses import dataclass
from typing import Any

from explorer.corpus.corpus import Corpus
from explorer.corpus.sufficiency import is_english
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.training.settings import PRESET, SETTINGS, Settings
from explorer.training.textbook import keep_probability

MAX_SOFTMAX_WORDS = 20_000
REPEATABLE_WORDS = 5_000_000  # up to here one thread is quick enough
_MOST_THREADS = 8
_TINY_WORDS = 2000
_SMALL_WORDS = 20_000
_SUBSAMPLES = (1e-4, 3e-4, 1e-3, 3e-3, 1e-2)  # strongest first
# For a corpus of more than so many words: the value.
_DIMENSIONS = {_SMALL_WORDS: 100, _TINY_WORDS: 50, 0: 10}
_MIN_COUNTS = {50_000_000: 10, 100_000: 5, _SMALL_WORDS: 3, _TINY_WORDS: 2, 0: 1}
_MOST_EPOCHS_AFTER_A_START = 10
_FEWEST_WORDS_KEPT = 10
_USES_AT_FULL_RATE = 280  # of the average word


@dataclass(frozen=True)
class _Effort:
    """What a preset multiplies these by."""

    epochs: float
    rate: float


_EFFORTS = {
    "quick": _Effort(epochs=0.4, rate=1.4),
    "balanced": _Effort(epochs=1, rate=1),
    "thorough": _Effort(epochs=2.5, rate=0.75),
}


def settings_for(
    corpus: Corpus, *, preset: str = "balanced", start_dimensions: int | None = None, **given: Any
) -> Settings:
    """The given settings, checked against the corpus and any start, with the rest chosen to suit them."""
    unknown = set(given) - set(SETTINGS)
    if unknown:
        raise InputError(
            f"There is no setting {quoted(min(unknown))}. The settings are {', '.join(SETTINGS)}."
        )
    given = {name: value for name, value in given.items() if value is not None}
    preset = PRESET.checked("preset", preset)
    values = suggested(corpus, preset, given, start_dimensions) | given
    settings = Settings(**values)
    _check_vocabulary(corpus, settings)
    if start_dimensions is not None:
        _check_start(settings, start_dimensions)
    return settings


def _check_start(settings: Settings, dimensions: int) -> None:
    if settings.dimensions != dimensions:
        raise InputError(
            f"The start has {counted(dimensions, 'dimension')}, and training begins as a copy of its vectors, "
            f"so the model cannot have {settings.dimensions}. Leave the dimensions out."
        )
    if settings.subwords:
        raise InputError(
            "A start has vectors for whole words, so it cannot go with subwords. Turn one of them off."
        )
    if settings.objective == "hierarchical-softmax":
        raise InputError(
            "With a start, output vectors are needed to tell what the text added, and the hierarchical softmax "
            "has none. Choose another objective."
        )


def _check_vocabulary(corpus: Corpus, settings: Settings) -> None:
    size = corpus.vocabulary_size(settings.min_count)
    if size < 2:
        raise InputError(
            f"Fewer than two words reach the minimum count (min_count) of {settings.min_count}: the most frequent "
            f"is seen {counted(int(corpus.frequencies[0]), 'time')}. Lower the minimum count, or bring more text."
        )
    if settings.objective == "softmax" and size > MAX_SOFTMAX_WORDS:
        raise InputError(
            f"The full softmax takes up to {MAX_SOFTMAX_WORDS:,} different words, and this would have {size:,}. "
            f"Raise the minimum count to {corpus.frequencies[MAX_SOFTMAX_WORDS] + 1:,}, or choose another objective."
        )


def suggested(
    corpus: Corpus, preset: str, given: dict[str, Any], start_dimensions: int | None = None
) -> dict[str, Any]:
    """A value for every setting, in the light of those that are given."""
    effort = _EFFORTS[preset]
    cbow = given.get("architecture") == "cbow"
    values = {
        "architecture": "skip-gram",
        "objective": "negative-sampling",
        "dimensions": _by_size(corpus, _DIMENSIONS),
        "window": 5,
        "epochs": _epochs(corpus, effort, cbow),
        "min_count": suggested_min_count(corpus),
        "negatives": 5,
        "subsample": _subsample(corpus),
        "learning_rate": _learning_rate(corpus, effort, cbow),
        "seed": 1,
        "threads": _threads(corpus),
        "engine": "gensim" if given.get("subwords") else "builtin",
        "subwords": False,
    }
    if start_dimensions is None:
        return values
    return values | {"dimensions": start_dimensions} | _after_a_start(corpus, effort, cbow)


def _after_a_start(corpus: Corpus, effort: _Effort, cbow: bool) -> dict[str, Any]:
    """Short and gentle, since long training forgets the start. Starts for other languages have less to forget."""
    from_scratch = _epochs(corpus, _EFFORTS["balanced"], cbow)
    if is_english(corpus):
        epochs, rate = min(_MOST_EPOCHS_AFTER_A_START, from_scratch / 2), 0.015
    else:
        epochs, rate = min(2 * _MOST_EPOCHS_AFTER_A_START, from_scratch), 0.025
    rate *= effort.rate * (1.5 if cbow else 1)
    return {"epochs": max(2, round(epochs * effort.epochs)), "learning_rate": round(rate, 3)}


def suggested_min_count(corpus: Corpus) -> int:
    count = _by_size(corpus, _MIN_COUNTS)
    if corpus.vocabulary_size(count) < min(_FEWEST_WORDS_KEPT, len(corpus.words)):
        return 1
    return count


def _by_size(corpus: Corpus, values: dict[int, int]) -> int:
    for words, value in values.items():
        if corpus.n_tokens > words:
            return value
    return values[0]


def _epochs(corpus: Corpus, effort: _Effort, cbow: bool) -> int:
    usual = 10 * (2e6 / corpus.n_tokens) ** 0.18  # ten at two million words, and slowly fewer with more
    # A small corpus must be read many times before its vectors move apart from one another.
    to_move_apart = 700_000 / corpus.n_tokens
    epochs = min(100, max(3, usual, to_move_apart))
    epochs *= effort.epochs
    if cbow:
        epochs *= 1.4
    return max(2, round(epochs))


def _learning_rate(corpus: Corpus, effort: _Effort, cbow: bool) -> float:
    rate = 0.06 if cbow else 0.04
    rate *= effort.rate
    # Where each word comes round thousands of times, large steps only leave noise behind.
    size = corpus.vocabulary_size(suggested_min_count(corpus))
    damping = _USES_AT_FULL_RATE * size / corpus.n_tokens
    rate *= min(1, max(0.25, damping))
    return round(rate, 3)


def _threads(corpus: Corpus) -> int:
    if corpus.n_tokens <= REPEATABLE_WORDS:
        return 1
    return min(_MOST_THREADS, os.cpu_count() or 1)


def _subsample(corpus: Corpus) -> float:
    """As strong as the size calls for, but never so strong that most of the text goes unread."""
    if corpus.n_tokens <= _TINY_WORDS:
        return 0.0
    choices = _SUBSAMPLES if corpus.n_tokens > REPEATABLE_WORDS else _SUBSAMPLES[1:]
    for subsample in choices:
        words_read = corpus.frequencies @ keep_probability(corpus.frequencies, subsample)
        if words_read >= corpus.n_tokens / 2:
            return subsample
    return 0.0
