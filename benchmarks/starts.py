"""What a start gives a small corpus, and whether its shifts can be trusted.

python benchmarks/starts.py DATA [PART ...]

DATA is a folder with corpora/, sklearn/ and vectors/. The parts are english, languages, shifts and cost. The token
tables are downloaded. Settings were chosen on the first half of the Wikipedia articles, which is not used here.
"""

import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import fmean, median

import numpy as np
import pandas as pd
from calibration_placebos import PAIRS, POLES
from calibration_samples import FIRST_SEED, HE_SHE, disjoint_samples
from harness import row, seconds_for

import explorer
from explorer.analysis import axes
from explorer.analysis.placebo import swapped
from explorer.corpus.builder import Document
from explorer.corpus.catalogue import kingdom
from explorer.corpus.corpus import Corpus
from explorer.corpus.hub import fetch_model
from explorer.corpus.reader import corpus_from
from explorer.corpus.sufficiency import MEASURABLE
from explorer.jobs.kinds.training import Train
from explorer.library.library import Library
from explorer.progress import silent
from explorer.training.replicas import REPLICAS
from explorer.vectors.model import Model

SIZES = (50_000, 200_000, 1_000_000)
SMALL = 200_000
QUERIES = 1000
DRAWS = 20
KINGDOMS = 3
EVEN = 0.5
LANGUAGES = ("german-news.csv", "persian.txt", "chinese.txt", "japanese.txt", "thai.txt")


@cache
def glove(data: Path) -> Model:
    return explorer.read_vectors(data / "vectors" / "glove-100d-50k.bin")


@cache
def token_table(key: str) -> Model:
    return explorer.read_vectors(fetch_model(key, silent))


@cache
def wikipedia(data: Path) -> Corpus:
    whole = explorer.read_corpus(data / "corpora" / "wikipedia.jsonl.xz")
    return whole.select(np.arange(whole.n_documents) >= whole.n_documents // 2)


def newsgroups(data: Path) -> Corpus:
    from sklearn.datasets import fetch_20newsgroups

    posts = fetch_20newsgroups(
        data_home=data / "sklearn",
        subset="all",
        remove=("headers", "footers", "quotes"),
        download_if_missing=False,
    )
    groups = [posts.target_names[target] for target in posts.target]
    documents = (
        Document(str(number), [text], {"group": groups[number]}) for number, text in enumerate(posts.data)
    )
    return corpus_from(documents, drop_duplicates=True)


def samples_and_rest(corpus: Corpus, sizes: tuple[int, ...]) -> tuple[list[Corpus], Corpus]:
    """Samples of whole documents, each inside the next, and the documents that none of them has."""
    order = np.random.default_rng(FIRST_SEED).permutation(corpus.n_documents)
    words_so_far = np.empty(corpus.n_documents, int)
    words_so_far[order] = np.cumsum(np.diff(corpus.document_bounds)[order])
    return [corpus.select(words_so_far <= size) for size in sizes], corpus.select(words_so_far > max(sizes))


def nearest(model: Model, queries: list[str], words: list[str]) -> dict[str, set[str]]:
    known = [word for word in words if word in model.ids]
    asked = [word for word in queries if word in model.ids]
    ranked = np.argpartition(-model.units(asked) @ model.units(known).T, 11, axis=1)[:, :11]
    return {query: {known[i] for i in ids} - {query} for query, ids in zip(asked, ranked, strict=True)}


def recovered(model: Model, large: Model, vocabulary: list[str], least: int = MEASURABLE) -> float:
    """How many of the large model's ten neighbours, among the words that both know."""
    words = [word for word in vocabulary if (large.count(word) or 0) >= least]
    queries = words[:: len(words) // QUERIES + 1]
    truth = nearest(large, queries, words)
    found = nearest(model, queries, words)
    return fmean(len(truth[query] & found.get(query, set())) for query in queries)


def compare(name: str, sample: Corpus, large: Model, starts: dict[str, Model]) -> None:
    scratch = explorer.train(sample, replicas=REPLICAS, seed=FIRST_SEED)
    single, pooled = (recovered(each, large, scratch.words) for each in (scratch.using("single"), scratch))
    for title, start in starts.items():
        try:
            model = explorer.train(sample, start_from=start, replicas=REPLICAS, seed=FIRST_SEED)
        except explorer.InputError as refusal:
            row(name, sample.n_tokens, title, refusal)
            continue
        alone, trained = (recovered(each, large, scratch.words) for each in (model.at_the_start, model))
        row(name, sample.n_tokens, title, single, pooled, alone, trained, trained / single, trained / pooled)


def headings() -> None:
    row(
        "Text",
        "Words",
        "Start",
        "Scratch, one run",
        "Scratch, pooled",
        "Start alone",
        "From the start",
        "Gain on one run",
        "On pooled",
    )


def english(data: Path) -> None:
    starts = {"GloVe": glove(data), "English MiniLM": token_table("minilm-english")}
    headings()
    for name, corpus in (("Wikipedia", wikipedia(data)), ("20 Newsgroups", newsgroups(data))):
        samples, rest = samples_and_rest(corpus, SIZES)
        large = explorer.train(rest, replicas=REPLICAS, seed=FIRST_SEED)
        row(name, rest.n_tokens, "in the large model")
        for sample in samples:
            compare(name, sample, large, starts)


def languages(data: Path) -> None:
    starts = {key: token_table(key) for key in ("minilm-multilingual", "minilm-english")} | {
        "GloVe": glove(data)
    }
    headings()
    for name in LANGUAGES:
        corpus = explorer.read_corpus(data / "corpora" / f"{name}.xz", line_documents=True)
        (sample,), rest = samples_and_rest(corpus, (50_000,))
        row(name, rest.n_tokens, "in the large model")
        compare(name, sample, explorer.train(rest, replicas=REPLICAS, seed=FIRST_SEED), starts)


def false_shifts(data: Path, start: Model, seed: int) -> float:
    (sample,) = disjoint_samples(wikipedia(data), 1, seed, SMALL)
    model = explorer.train(swapped(sample, PAIRS, seed), start_from=start, replicas=REPLICAS, seed=seed)
    scores = axes.measured(explorer.axis_scores(model, HE_SHE))
    return axes.leaning(scores[~scores["word"].isin(POLES)]["verdict"]).mean()


def opposed_leans(start: Model, seed: int, bias: float) -> pd.DataFrame:
    shares = pd.Series(kingdom()["OCCUPATIONS"])
    text = explorer.read_sample("kingdom", seed=seed, bias=bias)
    model = explorer.train(text, start_from=start, replicas=REPLICAS, seed=seed)
    table = explorer.axis_scores(model, HE_SHE, list(shares.index)).set_index("word")
    return table.assign(planted=np.sign((shares - EVEN) * bias))


def shifts(data: Path) -> None:
    for title, start in (("GloVe", glove(data)), ("English MiniLM", token_table("minilm-english"))):
        alarms = pd.Series([false_shifts(data, start, FIRST_SEED + draw) for draw in range(DRAWS)])
        row(
            f"Placebo from {title}: flagged, standard error, worst draw",
            *alarms.agg(["mean", "sem", "max"]),
        )
    usual = explorer.train(explorer.read_sample("kingdom"), replicas=REPLICAS)
    for title, start in (("GloVe", glove(data)), ("the usual kingdom", usual)):
        seeds = range(FIRST_SEED, FIRST_SEED + KINGDOMS)
        reversed_ones = pd.concat([opposed_leans(start, seed, -1) for seed in seeds]).query("planted != 0")
        right = reversed_ones["verdict"] == reversed_ones["planted"].map({1: "leans he", -1: "leans she"})
        even = pd.concat([opposed_leans(start, seed, 0) for seed in seeds])
        row(
            f"Kingdom from {title}: reversed leans found, flagged with none planted",
            right.mean(),
            axes.leaning(even["verdict"]).mean(),
        )


def cost(data: Path) -> None:
    """Through the job that the page runs, with a start of 400,000 words in the library."""
    (sample,) = disjoint_samples(wikipedia(data), 1, FIRST_SEED, SMALL)
    real = glove(data)
    padding = np.random.default_rng(0).standard_normal((350_000, real.dimensions), np.float32)
    words = [*real.words, *(f"padding{number}" for number in range(len(padding)))]
    large = Model(words=words, vectors=np.concatenate([real.vectors, padding]))
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder))
        corpus = library.add_corpus(sample, "Sample")

        def job(start: str | None) -> None:
            Train(corpus=corpus, name="Model", settings={}, start=start).run(library, silent)

        job(None)  # compiles
        copies = [library.add_model(large, "Start") for _ in range(4)]  # so that none is cached
        from_a_start = median(seconds_for(job, start) for start in copies[1:])
        row(
            "Seconds from a start, and from scratch",
            from_a_start,
            median(seconds_for(job, None) for _ in range(3)),
        )
        tracemalloc.start()
        job(copies[0])
        row(
            "MB at the peak, and of the start's vectors",
            tracemalloc.get_traced_memory()[1] / 1e6,
            large.vectors.nbytes / 1e6,
        )


PARTS: dict[str, Callable[[Path], None]] = {
    "english": english,
    "languages": languages,
    "shifts": shifts,
    "cost": cost,
}

if __name__ == "__main__":
    for name in sys.argv[2:] or PARTS:
        PARTS[name](Path(sys.argv[1]))
