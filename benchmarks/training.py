"""The built-in engine against gensim, on the same tokens and settings.

python benchmarks/training.py WIKIPEDIA.jsonl [speed|large|defaults|scale]...
"""

import os
import sys
import tempfile
import tracemalloc
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from harness import first_words, row, timed

import explorer
from explorer.analysis import scoring
from explorer.analysis.question_sets import standard_set
from explorer.corpus.corpus import Corpus, starts_of
from explorer.vectors.model import Model

PARTS = ("speed", "large", "defaults", "scale")
CORES = os.cpu_count() or 1
GENSIM_DEFAULTS: dict[str, Any] = {
    "window": 5,
    "negatives": 5,
    "subsample": 1e-3,
    "min_count": 5,
    "learning_rate": 0.025,
}
SMALL_WORDS = 300_000
MEDIUM_WORDS = 2_000_000
MEDIUM_EPOCHS = 5
LARGE_EPOCHS = 3
SEEDS = {"skip-gram": 1, "cbow": 3}
ANALOGY_CANDIDATES = 15_000  # the most frequent words


@dataclass(frozen=True)
class Setting:
    architecture: str
    objective: str = "negative-sampling"
    dimensions: int = 100

    def for_explorer(self) -> dict[str, Any]:
        return GENSIM_DEFAULTS | {
            "architecture": self.architecture,
            "objective": self.objective,
            "dimensions": self.dimensions,
        }

    def for_gensim(self) -> dict[str, int]:
        has_tree = self.objective == "hierarchical-softmax"
        return {
            "sg": int(self.architecture == "skip-gram"),
            "hs": int(has_tree),
            "negative": 0 if has_tree else GENSIM_DEFAULTS["negatives"],
            "vector_size": self.dimensions,
        }


@dataclass(frozen=True)
class Run:
    seconds: float
    analogies: float  # accuracy
    wordsim: float  # correlation with WordSim-353


def scored(seconds: float, words: list[str], vectors: np.ndarray) -> Run:
    model = Model(words=words, vectors=np.ascontiguousarray(vectors))
    answers = scoring.answer_analogies(model, standard_set("Google analogies"), ANALOGY_CANDIDATES)
    ratings = scoring.rate_pairs(model, standard_set("WordSim-353"))
    return Run(seconds, scoring.accuracy(answers).value, scoring.agreement(ratings).value)


def mean_of(runs: list[Run]) -> Run:
    return Run(
        seconds=fmean(run.seconds for run in runs),
        analogies=fmean(run.analogies for run in runs),
        wordsim=fmean(run.wordsim for run in runs),
    )


def training_seconds(model: Model) -> float:
    """Without building the vocabulary, but with the losses and snapshots."""
    return model.record_for("Timing").seconds


class Gensim:
    """A corpus in both of the forms that gensim trains on: a list and a file."""

    def __init__(self, corpus: Corpus, folder: str) -> None:
        self.corpus = corpus
        self.sentences = list(corpus.sentences())
        self.file = Path(folder, f"{corpus.n_tokens}.txt")
        lines = [" ".join(sentence) for sentence in self.sentences]
        self.file.write_text("\n".join(lines), "utf-8")

    def train(self, mode: str, epochs: int, **options: int) -> tuple[float, Word2Vec]:
        """Seconds for training alone, without building the vocabulary."""
        model = Word2Vec(workers=CORES, **options)
        model.build_vocab_from_freq(self.corpus.counts)
        text = {"corpus_file": str(self.file)} if mode == "file" else {"corpus_iterable": self.sentences}
        seconds, _ = timed(lambda: model.train(**text, total_words=self.corpus.n_tokens, epochs=epochs))
        return seconds, model

    def faster_mode(self, **options: int) -> str:
        from_list, _ = self.train("list", 1, **options)
        from_file, _ = self.train("file", 1, **options)
        return "file" if from_file < from_list else "list"


def compare(gensim: Gensim, probe: Gensim, setting: Setting, epochs: int) -> float:
    """Prints a row, and returns our seconds. `probe` is a small corpus to warm up on."""
    corpus = gensim.corpus
    mode = probe.faster_mode(**setting.for_gensim())
    explorer.train(probe.corpus, **setting.for_explorer(), epochs=1, threads=CORES)  # compiles

    our_runs = []
    their_runs = []
    for seed in range(1, SEEDS[setting.architecture] + 1):
        their_seconds, peer = gensim.train(mode, epochs, seed=seed, **setting.for_gensim())
        model = explorer.train(corpus, **setting.for_explorer(), epochs=epochs, threads=CORES, seed=seed)
        our_runs.append(scored(training_seconds(model), model.words, model.vectors))
        their_runs.append(scored(their_seconds, peer.wv.index_to_key, peer.wv.vectors))
    ours = mean_of(our_runs)
    theirs = mean_of(their_runs)

    size = f"{corpus.n_tokens / 1e6:.0f}M words"
    millions_read = corpus.n_tokens * epochs / 1e6
    row(
        f"{setting.architecture}, {setting.objective}, {setting.dimensions} dimensions, {size}",
        millions_read / ours.seconds,
        f"{millions_read / theirs.seconds:.3g} ({mode})",
        f"{theirs.seconds / ours.seconds:.1f}x",
        f"{ours.analogies:.3f} / {theirs.analogies:.3f}",
        f"{ours.wordsim:.3f} / {theirs.wordsim:.3f}",
    )
    return ours.seconds


def speed(gensim: Gensim, probe: Gensim) -> None:
    for architecture in ("skip-gram", "cbow"):
        for setting in (
            Setting(architecture),
            Setting(architecture, objective="hierarchical-softmax"),
            Setting(architecture, dimensions=50),
            Setting(architecture, dimensions=300),
        ):
            compare(gensim, probe, setting, MEDIUM_EPOCHS)


def large(gensim: Gensim, probe: Gensim) -> None:
    compare(gensim, probe, Setting("cbow"), LARGE_EPOCHS)
    on_every_core = compare(gensim, probe, Setting("skip-gram"), LARGE_EPOCHS)
    model = explorer.train(gensim.corpus, **GENSIM_DEFAULTS, epochs=LARGE_EPOCHS, threads=1)
    row(f"{CORES} threads against one", f"{training_seconds(model) / on_every_core:.2f}x")


def defaults(gensim: Gensim) -> None:
    their_seconds, peer = timed(lambda: Word2Vec(gensim.sentences, sg=1))
    our_seconds, model = timed(lambda: explorer.train(gensim.corpus))
    ours = scored(our_seconds, model.words, model.vectors)
    theirs = scored(their_seconds, peer.wv.index_to_key, peer.wv.vectors)
    row(
        f"defaults, {gensim.corpus.n_tokens / 1e6:.1f}M words",
        f"{ours.seconds:.1f} s / {theirs.seconds:.1f} s",
        ours.wordsim,
        theirs.wordsim,
    )


def repeat(corpus: Corpus, times: int) -> Corpus:
    sentence_lengths = np.diff(corpus.sentence_starts)
    document_lengths = np.diff(corpus.document_starts)
    return replace(
        corpus,
        tokens=np.tile(corpus.tokens, times),
        frequencies=corpus.frequencies * times,
        sentence_starts=starts_of(np.tile(sentence_lengths, times)),
        document_starts=starts_of(np.tile(document_lengths, times)),
    )


def scale(corpus: Corpus, times: int) -> None:
    """The same text repeated, with the same vocabulary, for one epoch."""
    repeated = repeat(corpus, times)
    tracemalloc.start()
    model = explorer.train(repeated, epochs=1, min_count=5 * times)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    both_matrices = 2 * model.vectors.strides[0] * len(model.words)
    text = repeated.tokens.nbytes + repeated.sentence_starts.nbytes  # made before tracing began
    beyond_the_matrices = peak - both_matrices + text
    row(
        f"{repeated.n_tokens / 1e6:.0f}M words",
        f"{training_seconds(model):.1f} s",
        f"{beyond_the_matrices / repeated.n_tokens:.1f} bytes a word",
    )


def main(path: str, *parts: str) -> None:
    parts = parts or PARTS
    whole = explorer.read_corpus(path)
    row("Setting", "Ours, M words/s", "gensim", "Ratio", "Analogies, ours / gensim", "WordSim-353")
    with tempfile.TemporaryDirectory() as folder:
        small = Gensim(first_words(whole, SMALL_WORDS), folder)
        medium = Gensim(first_words(whole, MEDIUM_WORDS), folder)
        if "speed" in parts:
            speed(medium, small)
        if "large" in parts:
            large(Gensim(whole, folder), small)
        if "defaults" in parts:
            defaults(small)
            defaults(medium)
    if "scale" in parts:
        scale(whole, times=1)
        scale(whole, times=10)


if __name__ == "__main__":
    main(*sys.argv[1:])
