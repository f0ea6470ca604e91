"""The built-in engine against gensim, on the same tokens and settings.

python benchmarks/training.py WIKIPEDIA.jsonl [speed|large|defaults|scale]...
"""

import os
import sys
import tempfile
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from harness import first_words, row, timed

import explorer
from explorer.analysis import scoring
from explorer.analysis.question_sets import standard_set
from explorer.corpus.corpus import Corpus, starts_of

CORES = os.cpu_count() or 1
GENSIM_DEFAULTS = {"window": 5, "negatives": 5, "subsample": 1e-3, "min_count": 5, "learning_rate": 0.025}


def quality(words: list[str], vectors: np.ndarray) -> tuple[float, float]:
    """Analogy accuracy among the 15,000 most frequent words, and the WordSim-353 correlation."""
    model = explorer.Model(words=words, vectors=np.ascontiguousarray(vectors))
    analogies = scoring.accuracy(scoring.answer_analogies(model, standard_set("Google analogies"), 15_000))
    return analogies.value, scoring.agreement(scoring.rate_pairs(model, standard_set("WordSim-353"))).value


class Gensim:
    def __init__(self, corpus: Corpus, folder: str) -> None:
        self.corpus, self.sentences, self.file = (
            corpus,
            list(corpus.sentences()),
            Path(folder, f"{corpus.n_tokens}.txt"),
        )
        self.file.write_text("\n".join(map(" ".join, self.sentences)), "utf-8")

    def train(self, mode: str, epochs: int, **options: int) -> tuple[float, Word2Vec]:
        """Seconds for training alone, without building the vocabulary."""
        model = Word2Vec(workers=CORES, **options)
        model.build_vocab_from_freq(self.corpus.counts)
        text = {"corpus_file": str(self.file)} if mode == "file" else {"corpus_iterable": self.sentences}
        return timed(lambda: model.train(**text, total_words=self.corpus.n_tokens, epochs=epochs))[0], model

    def faster_mode(self, **options: int) -> str:
        return min(("list", "file"), key=lambda mode: self.train(mode, 1, **options)[0])


def compare(
    gensim: Gensim, probe: Gensim, architecture: str, tree: bool, dimensions: int, epochs: int, seeds: int
) -> float:
    corpus = gensim.corpus
    options = {
        "sg": int(architecture == "skip-gram"),
        "hs": int(tree),
        "negative": 5 * (not tree),
        "vector_size": dimensions,
    }
    objective, mode = "hierarchical-softmax" if tree else "negative-sampling", probe.faster_mode(**options)
    settings = GENSIM_DEFAULTS | {
        "architecture": architecture,
        "objective": objective,
        "dimensions": dimensions,
    }
    explorer.train(probe.corpus, **settings, epochs=1, threads=CORES)  # compiles
    runs = []
    for seed in range(1, seeds + 1):
        theirs, keyed = gensim.train(mode, epochs, seed=seed, **options)
        model = explorer.train(corpus, **settings, epochs=epochs, threads=CORES, seed=seed)
        ours = model.training["seconds"]  # likewise, but with the losses and snapshots
        runs.append(
            [
                ours,
                theirs,
                *quality(model.words, model.vectors),
                *quality(keyed.wv.index_to_key, keyed.wv.vectors),
            ]
        )
    ours, theirs, our_a, our_w, their_a, their_w = np.mean(runs, axis=0)
    millions = corpus.n_tokens * epochs / 1e6
    name = f"{architecture}, {objective}, {dimensions} dimensions, {corpus.n_tokens / 1e6:.0f}M words"
    scores = f"{our_a:.3f} / {their_a:.3f}", f"{our_w:.3f} / {their_w:.3f}"
    row(name, millions / ours, f"{millions / theirs:.3g} ({mode})", f"{theirs / ours:.1f}x", *scores)
    return ours


def defaults(gensim: Gensim) -> None:
    theirs, keyed = timed(lambda: Word2Vec(gensim.sentences, sg=1).wv)
    ours, model = timed(lambda: explorer.train(gensim.corpus))
    scores = quality(model.words, model.vectors)[1], quality(keyed.index_to_key, keyed.vectors)[1]
    row(f"defaults, {gensim.corpus.n_tokens / 1e6:.1f}M words", f"{ours:.1f} s / {theirs:.1f} s", *scores)


def scale(corpus: Corpus, times: int) -> None:
    """The same text repeated, with the same vocabulary, for one epoch."""
    repeated = replace(
        corpus,
        tokens=np.tile(corpus.tokens, times),
        frequencies=corpus.frequencies * times,
        sentence_starts=starts_of(np.tile(np.diff(corpus.sentence_starts), times)),
        document_starts=starts_of(np.tile(np.diff(corpus.document_starts), times)),
    )
    tracemalloc.start()
    model = explorer.train(repeated, epochs=1, min_count=5 * times)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    beyond = (
        peak
        - 2 * model.vectors.strides[0] * len(model.words)
        + repeated.tokens.nbytes
        + repeated.sentence_starts.nbytes
    )
    row(
        f"{repeated.n_tokens / 1e6:.0f}M words",
        f"{model.training['seconds']:.1f} s",
        f"{beyond / repeated.n_tokens:.1f} bytes a word",
    )


def main(path: str, *parts: str) -> None:
    parts = parts or ("speed", "large", "defaults", "scale")
    whole = explorer.read_corpus(path)
    row("Setting", "Ours, M words/s", "gensim", "Ratio", "Analogies, ours / gensim", "WordSim-353")
    with tempfile.TemporaryDirectory() as folder:
        small, medium = (Gensim(first_words(whole, n), folder) for n in (3e5, 2e6))
        for architecture in ("skip-gram", "cbow") if "speed" in parts else ():
            for tree, dimensions in ((False, 100), (True, 100), (False, 50), (False, 300)):
                compare(
                    medium, small, architecture, tree, dimensions, 5, seeds=3 if architecture == "cbow" else 1
                )
        if "large" in parts:
            large = Gensim(whole, folder)
            compare(large, small, "cbow", False, 100, 3, seeds=3)
            together = compare(large, small, "skip-gram", False, 100, 3, seeds=1)
            alone = explorer.train(whole, **GENSIM_DEFAULTS, epochs=3, threads=1).training["seconds"]
            row(f"{CORES} threads against one", f"{alone / together:.2f}x")
        for gensim in (small, medium) if "defaults" in parts else ():
            defaults(gensim)
    for times in (1, 10) if "scale" in parts else ():
        scale(whole, times)


if __name__ == "__main__":
    main(*sys.argv[1:])
