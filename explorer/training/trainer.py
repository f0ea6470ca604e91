"""From a corpus to a model."""

import time
from dataclasses import asdict
from typing import Any

from explorer.corpus.corpus import Corpus
from explorer.progress import Progress, silent
from explorer.training.defaults import settings_for
from explorer.training.gensim_engine import train_gensim
from explorer.vectors.model import Model


def train(corpus: Corpus, *, progress: Progress = silent, **given: Any) -> Model:
    """Train a model. Every setting that is left out gets a value that suits the corpus."""
    settings = settings_for(corpus, **given)
    started = time.perf_counter()
    vectors, output_vectors = train_gensim(corpus, settings, lambda fraction: progress(fraction, "Training"))
    return Model(
        words=corpus.words[: len(vectors)],
        vectors=vectors,
        output_vectors=output_vectors,
        counts=corpus.frequencies[: len(vectors)],
        tokeniser=corpus.tokeniser,
        corpus=corpus,
        training={
            "settings": asdict(settings),
            "corpus_hash": corpus.fingerprint,
            "corpus_words": corpus.n_tokens,
            "seconds": time.perf_counter() - started,
        },
    )
