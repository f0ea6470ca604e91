"""Settings that suit a corpus of a given size."""

import os
from typing import Any

from explorer.corpus.corpus import Corpus
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.training.settings import SETTINGS, Settings


def settings_for(corpus: Corpus, **given: Any) -> Settings:
    """The given settings, checked against the corpus, with the rest chosen for it."""
    if unknown := set(given) - set(SETTINGS):
        raise InputError(
            f"There is no setting {quoted(min(unknown))}. The settings are {', '.join(SETTINGS)}."
        )
    n = corpus.n_tokens
    chosen: dict[str, Any] = {
        "architecture": "skip-gram",
        "objective": "negative-sampling",
        "dimensions": 100 if n > 10_000 else 20,
        "window": 5,
        "epochs": 200 if n < 10_000 else 15 if n < 1_000_000 else 5,
        "min_count": 5 if n > 100_000 else 2 if n > 10_000 else 1,
        "negatives": 5,
        "subsample": 1e-3 if n > 10_000 else 0,
        "learning_rate": 0.05,
        "seed": 1,
        "threads": os.cpu_count() or 1,
        "engine": "gensim",
    }
    settings = Settings(**(chosen | {name: value for name, value in given.items() if value is not None}))
    if corpus.vocabulary_size(settings.min_count) < 2:
        raise InputError(
            f"Fewer than two words reach the minimum count (min_count) of {settings.min_count}: the most frequent "
            f"is seen {counted(int(corpus.frequencies[0]), 'time')}. Lower the minimum count, or bring more text."
        )
    return settings
