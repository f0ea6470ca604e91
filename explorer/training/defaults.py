"""Settings that suit a corpus of a given size. `docs/performance.md` says how they were chosen."""

import os
from typing import Any

from explorer.corpus.corpus import Corpus
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.training.settings import PRESET, SETTINGS, Settings
from explorer.training.textbook import keep_probability

MAX_SOFTMAX_WORDS = 20_000
REPEATABLE_WORDS = 5_000_000  # up to here one thread is quick enough
_EFFORT = {"quick": 0.4, "balanced": 1, "thorough": 2.5}


def settings_for(corpus: Corpus, *, preset: str = "balanced", **given: Any) -> Settings:
    """The given settings, checked against the corpus, with the rest chosen for it."""
    if unknown := set(given) - set(SETTINGS):
        raise InputError(
            f"There is no setting {quoted(min(unknown))}. The settings are {', '.join(SETTINGS)}."
        )
    given = {name: value for name, value in given.items() if value is not None}
    settings = Settings(**(suggested(corpus, PRESET.checked("preset", preset), given) | given))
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
    return settings


def suggested(corpus: Corpus, preset: str, given: dict[str, Any]) -> dict[str, Any]:
    """A value for every setting, in the light of those that are given."""
    n, effort, cbow = corpus.n_tokens, _EFFORT[preset], given.get("architecture") == "cbow"
    # A small corpus must be read many times before its vectors move apart from one another.
    epochs = min(100, max(3, 10 * (2e6 / n) ** 0.18, 700_000 / n)) * effort * (1.4 if cbow else 1)
    rate = (0.06 if cbow else 0.04) * (1.4 if preset == "quick" else 0.75 if preset == "thorough" else 1)
    # Where each word comes round thousands of times, large steps only leave noise behind.
    rate *= min(1, max(0.25, 280 * corpus.vocabulary_size(suggested_min_count(corpus)) / n))
    return {
        "architecture": "skip-gram",
        "objective": "negative-sampling",
        "dimensions": 100 if n > 20_000 else 50 if n > 2000 else 10,
        "window": 5,
        "epochs": max(2, round(epochs)),
        "min_count": suggested_min_count(corpus),
        "negatives": 5,
        "subsample": _subsample(corpus),
        "learning_rate": round(rate, 3),
        "seed": 1,
        "threads": 1 if n <= REPEATABLE_WORDS else min(8, os.cpu_count() or 1),
        "engine": "gensim" if given.get("subwords") else "builtin",
        "subwords": False,
    }


def suggested_min_count(corpus: Corpus) -> int:
    n = corpus.n_tokens
    count = 10 if n > 50_000_000 else 5 if n > 100_000 else 3 if n > 20_000 else 2 if n > 2000 else 1
    return count if corpus.vocabulary_size(count) >= min(10, len(corpus.words)) else 1


def _subsample(corpus: Corpus) -> float:
    """As strong as the size calls for, but never so strong that most of the text goes unread."""
    if corpus.n_tokens <= 2000:
        return 0.0
    choices = (1e-4, 3e-4, 1e-3, 3e-3, 1e-2)[0 if corpus.n_tokens > REPEATABLE_WORDS else 1 :]
    counts = corpus.frequencies
    return next((t for t in choices if counts @ keep_probability(counts, t) >= 0.5 * corpus.n_tokens), 0.0)
