"""How long training will take. The constants were fitted on a slow two-core server."""

import math
import os

from explorer.corpus.corpus import Corpus
from explorer.training.settings import Settings
from explorer.training.textbook import keep_probability


def seconds_per_word(corpus: Corpus, settings: Settings) -> float:
    """On one thread, for each word of the corpus in each epoch."""
    counts = corpus.frequencies[: corpus.vocabulary_size(settings.min_count)]
    kept = float(counts @ keep_probability(counts, settings.subsample)) / corpus.n_tokens
    context = min(settings.window + 0.2, max(1, kept * corpus.n_tokens / corpus.n_sentences - 1))
    skip_gram = settings.architecture == "skip-gram"
    if settings.objective == "negative-sampling":
        targets, inputs = settings.negatives + 3.0, (context + 2.4) / 3 if skip_gram else 1
    else:
        targets = len(counts) if settings.objective == "softmax" else 0.85 * math.log2(len(counts))
        inputs = context + 1 if skip_gram else 1.6
    if settings.engine == "gensim":
        rows = (context if skip_gram else 1.5) * (targets - 2 * (settings.objective == "negative-sampling"))
        return kept * rows * (120 + 1.4 * settings.dimensions) * (2.5 if settings.subwords else 1) * 1e-9
    return kept * (110 + (targets * inputs + 0.4 * context) * (5 + 0.21 * settings.dimensions)) * 1e-9


def estimated_seconds(corpus: Corpus, settings: Settings) -> float:
    cores = min(settings.threads, os.cpu_count() or 1)
    return seconds_per_word(corpus, settings) * corpus.n_tokens * settings.epochs / cores**0.85


def estimated_bytes(corpus: Corpus, settings: Settings) -> float:
    rows = corpus.vocabulary_size(settings.min_count) * (2 + 40 * settings.subwords)
    return 4.0 * settings.dimensions * min(rows, 2 * len(corpus.words) + 300_000)
