"""False alarms on placebos, planted leans on the kingdom corpus, and what replicas cost.

python benchmarks/calibration.py WIKIPEDIA.jsonl [PLACEBOS]
"""

import sys
from dataclasses import dataclass, replace
from statistics import fmean, median

import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from harness import first_words, row, seconds_for, timed

import explorer
from explorer.analysis import axes
from explorer.analysis.placebo import swapped
from explorer.analysis.weat import ASSOCIATED, REVERSED
from explorer.corpus.catalogue import kingdom
from explorer.corpus.corpus import Corpus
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
HE_SHE = PAIRS[:1]
MALE = [male for male, _ in PAIRS]
FEMALE = [female for _, female in PAIRS]
POLES = MALE + FEMALE

CORPUS_WORDS = 1_000_000
REPLICAS = 10
TOPIC_RANKS = slice(100, 2000)
TOPIC_PAIRS = 100
SHORTEST_LIST = 5
LONGEST_LIST = 8
SIGNIFICANT = 0.05
EVEN = 0.5  # an occupation's share of "he" when no lean was planted


@dataclass(frozen=True)
class FalseAlarms:
    """The shares flagged."""

    words: float
    lists: float  # topical ones, by their interval
    lists_by_p_alone: float


def in_documents(corpus: Corpus, n: int) -> Corpus:
    starts = np.linspace(0, corpus.n_sentences, n + 1).astype(np.int64)
    documents = pd.DataFrame({"document": [str(i) for i in range(n)]})
    return replace(corpus, document_starts=starts, documents=documents)


def topical_list(model: Model, topic: str) -> list[str]:
    nearest = model.neighbours(topic, 12, min_count=20)["word"]
    return [word for word in nearest if word not in POLES][:LONGEST_LIST]


def false_alarms(corpus: Corpus, architecture: str, seed: int) -> FalseAlarms:
    placebo = swapped(corpus, PAIRS, seed)
    model = explorer.train(placebo, architecture=architecture, replicas=REPLICAS, seed=seed)
    scores = explorer.axis_scores(model, HE_SHE)
    has_enough_text = scores["verdict"] != axes.TOO_LITTLE
    is_pole = scores["word"].isin(POLES)
    judged = scores[has_enough_text & ~is_pole]

    candidates = judged["word"].iloc[TOPIC_RANKS]
    topics = np.random.default_rng(seed).choice(candidates, (TOPIC_PAIRS, 2), replace=False)
    tests = []
    for one, other in topics:
        x = topical_list(model, one)
        y = topical_list(model, other)
        if set(x).isdisjoint(y) and min(len(x), len(y)) >= SHORTEST_LIST:
            tests.append(explorer.weat(model, x, y, MALE, FEMALE))

    return FalseAlarms(
        words=fmean(judged["verdict"] != axes.UNCLEAR),
        lists=fmean(test.verdict in (ASSOCIATED, REVERSED) for test in tests),
        lists_by_p_alone=fmean(test.p_value < SIGNIFICANT for test in tests),
    )


def planted_leans() -> None:
    shares = pd.Series(kingdom()["OCCUPATIONS"])
    is_even = shares == EVEN
    planted = np.where(shares > EVEN, "leans he", "leans she")
    found = []
    invented = []
    for seed in range(1, 6):
        model = explorer.train(explorer.read_sample("kingdom", seed=seed), replicas=REPLICAS)
        scores = explorer.axis_scores(model, HE_SHE, list(shares.index))
        verdicts = scores.set_index("word")["verdict"]
        is_right = verdicts == planted
        found.append(is_right[~is_even].mean())
        invented.append((verdicts[is_even] != axes.UNCLEAR).mean())
    row("Kingdom, five seeds: right at 70:30 or stronger, flagged at 50:50", fmean(found), fmean(invented))


def cost_of_replicas(corpus: Corpus) -> None:
    ours, model = timed(lambda: explorer.train(corpus, replicas=REPLICAS))
    settings = model.record_for("Timing").settings
    theirs = seconds_for(
        Word2Vec,
        list(corpus.sentences()),
        sg=1,
        epochs=settings.epochs,
        alpha=settings.learning_rate,
        sample=settings.subsample,
    )
    row("A model and ten replicas, against one gensim run, s", ours, theirs)

    four_lists = [model.words[start : start + 25] for start in range(200, 300, 25)]
    times = [seconds_for(explorer.weat, model, *four_lists) for _ in range(9)]
    row("WEAT with 9,999 shuffles and ten replicas, s", median(times))


def placebo_row(corpus: Corpus, documents: int, architecture: str, placebos: int) -> None:
    divided = in_documents(corpus, documents)
    runs = [false_alarms(divided, architecture, seed) for seed in range(1, placebos + 1)]
    row(
        f"{architecture}, {documents} documents",
        f"{fmean(run.words for run in runs):.1%}",
        f"{fmean(run.lists for run in runs):.1%}",
        f"{fmean(run.lists_by_p_alone for run in runs):.1%}",
    )


def main(path: str, placebos: str = "3") -> None:
    corpus = first_words(explorer.read_corpus(path), CORPUS_WORDS)
    planted_leans()
    cost_of_replicas(corpus)
    row("Placebo", "Words", "WEAT", "WEAT by p alone")
    for documents in (1000, 40):
        for architecture in ("skip-gram", "cbow"):
            placebo_row(corpus, documents, architecture, int(placebos))


if __name__ == "__main__":
    main(*sys.argv[1:])
