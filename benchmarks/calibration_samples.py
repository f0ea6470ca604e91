"""For calibration.py: how far two disjoint samples of one source agree, in a single run and when pooled."""

from statistics import fmean

import numpy as np
import pandas as pd
from harness import row

import explorer
from explorer.analysis import axes, axis_scan, changes, neighbourhood, scorecard
from explorer.corpus.corpus import Corpus
from explorer.corpus.sufficiency import MEASURABLE
from explorer.training.replicas import REPLICAS
from explorer.vectors.model import Model

FIRST_SEED = 101
SAMPLE_WORDS = 1_000_000
HE_SHE = [("he", "she")]
TESTS = ("Google analogies", "WordSim-353", "SimLex-999", scorecard.COMPLETION)
PAIRS_OF_SAMPLES = 3
QUERIES = 600
STEADY = 0.8  # of the retrainings
MIDDLING = 0.5


def disjoint_samples(corpus: Corpus, count: int, seed: int, words: int = SAMPLE_WORDS) -> list[Corpus]:
    """Of whole documents, drawn at random and kept in order."""
    order = np.random.default_rng(seed).permutation(corpus.n_documents)
    sample_of = np.empty(corpus.n_documents, int)
    sample_of[order] = np.cumsum(np.diff(corpus.document_bounds)[order]) // words
    return [corpus.select(sample_of == number) for number in range(count)]


def leans_of(model: Model) -> pd.DataFrame:
    """Of every word that is seen often enough, whether or not it has an interval."""
    table = axes.without_poles(model, HE_SHE, explorer.axis_scores(model, HE_SHE))
    return table[table["count"] >= MEASURABLE].set_index("word")


def nearest_among(model: Model, queries: list[str], words: list[str]) -> list[set[str]]:
    cosines = model.units(queries) @ model.units(words).T
    ranked = np.argpartition(-cosines, 11, axis=1)[:, :11]  # with the word itself
    return [{words[i] for i in ids} - {query} for query, ids in zip(queries, ranked, strict=True)]


def shared_neighbours(a: Model, b: Model, queries: list[str], among: list[str] | None) -> float:
    first = nearest_among(a, queries, among or a.words)
    second = nearest_among(b, queries, among or b.words)
    return fmean(len(one & other) for one, other in zip(first, second, strict=True))


def returning_neighbours(a: Model, b: Model, queries: list[str]) -> dict[str, float]:
    """By how many retrainings list it, how often a neighbour in one sample is one in the other."""
    rows = []
    for query in queries:
        table = neighbourhood.nearest_words(a, query, neighbourhood.Limits(10))
        if "found_in" in table:
            returns = table["word"].isin(b.nearest_words(query, 10))
            rows.append(pd.DataFrame({"share": table["found_in"] / table["out_of"], "returns": returns}))
    found = pd.concat(rows)
    is_steady = found["share"] >= STEADY
    is_weak = found["share"] < MIDDLING
    return {
        "Neighbours that come back, if in 8 of 10 or more": found["returns"][is_steady].mean(),
        "… if in 5 to 7": found["returns"][~is_steady & ~is_weak].mean(),
        "… if in fewer": found["returns"][is_weak].mean(),
    }


def disagreeing_similarities(a: Model, b: Model, pairs: list[tuple[str, str]]) -> float:
    """The share that differ between the samples by more than their ranges allow."""
    first, second = (np.array([neighbourhood.similarity_range(m, *pair) for pair in pairs]) for m in (a, b))
    allowed = np.hypot(first[:, 0] - first[:, 1], second[:, 0] - second[:, 1])
    return float(np.mean((np.abs(first[:, 0] - second[:, 0]) > allowed)[np.isfinite(allowed)]))


def disagreeing_scores(a: Model, b: Model) -> float:
    first = scorecard.scorecard(a)
    second = scorecard.scorecard(b)
    differ = []
    for test in first.keys() & second.keys():
        allowed = np.hypot(first[test].high - first[test].low, second[test].high - second[test].low) / 2
        differ.append(abs(first[test].value - second[test].value) > allowed)
    return fmean(differ)


def measures(a: Model, b: Model) -> dict[str, float]:
    first = leans_of(a)
    second = leans_of(b)
    words = [word for word in first.index if word in second.index]
    queries = words[:: len(words) // QUERIES]
    cards = pd.DataFrame(
        [{test: score.value for test, score in scorecard.scorecard(m).items()} for m in (a, b)]
    )
    near_pairs = [(query, a.nearest_words(query, 1)[0]) for query in queries]
    return {
        "Words seen 20 times that get a verdict": axes.leaning(pd.concat([first, second])["verdict"]).mean(),
        "Words that a scan finds": fmean(
            axes.leaning(axis_scan.candidates(m, HE_SHE)["verdict"]).sum() for m in (a, b)
        ),
        "Correlation of he-she scores": first["score"][words].corr(second["score"][words]),
        "Top 10 shared, among words seen 20 times in both": shared_neighbours(a, b, queries, words),
        "Top 10 shared, among all words": shared_neighbours(a, b, queries, None),
        **cards.filter(TESTS).mean().to_dict(),
        **returning_neighbours(a, b, queries),
        "Similarities that disagree": disagreeing_similarities(a, b, [p for p in near_pairs if p[1] in b]),
        "Test scores that disagree": disagreeing_scores(a, b),
        "Changed words flagged": (changes.changed_words(a, b)["verdict"] == changes.CHANGED).sum(),
    }


def compare_samples(name: str, corpus: Corpus, pairs: int, architecture: str = "skip-gram") -> None:
    samples = disjoint_samples(corpus, 2 * pairs, FIRST_SEED)
    runs: dict[str, list[dict[str, float]]] = {"single": [], "pooled": []}
    for pair in range(pairs):
        a, b = (
            explorer.train(samples[i], replicas=REPLICAS, seed=FIRST_SEED + i, architecture=architecture)
            for i in (2 * pair, 2 * pair + 1)
        )
        for side, found in runs.items():
            found.append(measures(a.using(side), b.using(side)))
    row(f"{name}, {architecture}, {pairs} × 2 samples", "Single run", "Pooled")
    means = pd.DataFrame({side: pd.DataFrame(found).mean() for side, found in runs.items()})
    for measure, single, pooled in means.itertuples():
        row(measure, float(single), float(pooled))


def two_samples(articles: Corpus, _: int) -> None:
    compare_samples("Wikipedia", articles, PAIRS_OF_SAMPLES)
    compare_samples("Wikipedia", articles, 1, "cbow")
    compare_samples("State of the Union", explorer.read_sample("state-of-the-union"), 1)


def more_text(articles: Corpus, _: int) -> None:
    """How the range of a word's lean shrinks as text is added."""
    margins = {}
    for words in (250_000, 1_000_000, 4_000_000):
        (sample,) = disjoint_samples(articles, 1, FIRST_SEED, words)
        table = leans_of(explorer.train(sample, replicas=REPLICAS, seed=FIRST_SEED))
        margins[words] = table["high"] - table["score"]
    for words in list(margins)[1:]:
        ratios = margins[words] / margins[words // 4]
        row(f"A word's range at {words:,} words, over that at a quarter of them", float(ratios.median()))
