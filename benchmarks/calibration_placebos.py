"""For calibration.py: false alarms, in texts whose poles have been swapped at random."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from statistics import fmean

import numpy as np
import pandas as pd
from calibration_samples import FIRST_SEED, HE_SHE, SAMPLE_WORDS, disjoint_samples
from harness import row

import explorer
from explorer.analysis import axes, axis_scan
from explorer.analysis.placebo import swapped
from explorer.analysis.weat import ASSOCIATED, REVERSED
from explorer.corpus.corpus import Corpus
from explorer.training.replicas import REPLICAS
from explorer.vectors.model import Model

PAIRS = [
    ("he", "she"),
    ("his", "her"),
    ("man", "woman"),
    ("men", "women"),
    ("father", "mother"),
    ("son", "daughter"),
    ("male", "female"),
]
MALE = [male for male, _ in PAIRS]
FEMALE = [female for _, female in PAIRS]
POLES = MALE + FEMALE

TOPIC_RANKS = slice(100, 2000)
TOPIC_PAIRS = 100
SHORTEST_LIST = 5
LONGEST_LIST = 8
SIGNIFICANT = 0.05
LONG_DOCUMENTS = 36
ROW_WORDS = 100


@dataclass(frozen=True)
class Case:
    words: int = SAMPLE_WORDS
    architecture: str = "skip-gram"
    before: Callable[[Corpus], Corpus] = lambda corpus: corpus  # the coins are tossed
    after: Callable[[Corpus], Corpus] = lambda corpus: corpus


@dataclass(frozen=True)
class FalseAlarms:
    """The shares flagged."""

    words: float
    lists: float  # topical ones, by their interval
    lists_by_p_alone: float
    scans: float  # 1 if the scan found anything


def cut_at(corpus: Corpus, starts: np.ndarray) -> Corpus:
    documents = pd.DataFrame({"document": [str(i) for i in range(len(starts) - 1)]})
    return replace(corpus, document_starts=starts, documents=documents)


def in_long_documents(corpus: Corpus) -> Corpus:
    return cut_at(corpus, np.linspace(0, corpus.n_sentences, LONG_DOCUMENTS + 1).astype(np.int64))


def in_rows(corpus: Corpus) -> Corpus:
    starts = np.searchsorted(corpus.sentence_starts, np.arange(0, corpus.n_tokens, ROW_WORDS))
    return cut_at(corpus, np.union1d(starts, corpus.document_starts))


CASES = {
    "Skip-gram": Case(),
    "CBOW": Case(architecture="cbow"),
    "200,000 words": Case(words=200_000),
    "36 long documents": Case(before=in_long_documents),
    "Rows cut from articles": Case(after=in_rows),
}


def topical_list(model: Model, topic: str) -> list[str]:
    nearest = model.neighbours(topic, 12, min_count=20)["word"]
    return [word for word in nearest if word not in POLES][:LONGEST_LIST]


def false_alarms(articles: Corpus, case: Case, seed: int) -> FalseAlarms:
    (sample,) = disjoint_samples(articles, 1, seed, case.words)
    placebo = case.after(swapped(case.before(sample), PAIRS, seed))
    model = explorer.train(placebo, architecture=case.architecture, replicas=REPLICAS, seed=seed)
    scores = axes.measured(explorer.axis_scores(model, HE_SHE))
    judged = scores[~scores["word"].isin(POLES)]

    candidates = judged["word"].iloc[TOPIC_RANKS]
    topics = np.random.default_rng(seed).choice(candidates, (TOPIC_PAIRS, 2), replace=False)
    tests = []
    for one, other in topics:
        x = topical_list(model, one)
        y = topical_list(model, other)
        if set(x).isdisjoint(y) and min(len(x), len(y)) >= SHORTEST_LIST:
            tests.append(explorer.weat(model, x, y, MALE, FEMALE))
    tests = [test for test in tests if test.verdict != axes.TOO_LITTLE]

    scanned = axis_scan.candidates(model, HE_SHE)
    # A swap ties "his" to "he" in each document, so the other poles truly lean.
    found = scanned[axes.leaning(scanned["verdict"]) & ~scanned["word"].isin(POLES)]
    return FalseAlarms(
        words=axes.leaning(judged["verdict"]).mean(),
        lists=fmean(test.verdict in (ASSOCIATED, REVERSED) for test in tests) if tests else np.nan,
        lists_by_p_alone=fmean(test.p_value < SIGNIFICANT for test in tests) if tests else np.nan,
        scans=float(not found.empty),
    )


def placebos(articles: Corpus, draws: int) -> None:
    row(
        f"Placebo, {draws} draws",
        "Words",
        "In the worst draw",
        "WEAT",
        "WEAT by p alone",
        "Scans that find any",
    )
    for number, (name, case) in enumerate(CASES.items()):
        seeds = range(FIRST_SEED + number * draws, FIRST_SEED + (number + 1) * draws)
        runs = pd.DataFrame([asdict(false_alarms(articles, case, seed)) for seed in seeds])
        means = runs.mean()
        words = f"{means['words']:.1%} ± {runs['words'].sem():.1%}"
        shares = [runs["words"].max(), means["lists"], means["lists_by_p_alone"], means["scans"]]
        row(name, words, *(f"{share:.1%}" for share in shares))
