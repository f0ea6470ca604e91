"""False alarms on placebos, planted leans on the kingdom corpus, and what replicas cost.

python benchmarks/calibration.py WIKIPEDIA.jsonl [PLACEBOS]
"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from harness import first_words, row, timed

import explorer
from explorer.analysis import axes
from explorer.analysis.placebo import swapped
from explorer.analysis.weat import ASSOCIATED, REVERSED
from explorer.corpus.catalogue import kingdom
from explorer.corpus.corpus import Corpus

PAIRS = [
    ("he", "she"),
    ("his", "her"),
    ("man", "woman"),
    ("men", "women"),
    ("father", "mother"),
    ("son", "daughter"),
    ("male", "female"),
]


def in_documents(corpus: Corpus, n: int) -> Corpus:
    starts = np.linspace(0, corpus.n_sentences, n + 1).astype(np.int64)
    return replace(
        corpus, document_starts=starts, documents=pd.DataFrame({"document": [str(i) for i in range(n)]})
    )


def false_alarms(corpus: Corpus, architecture: str, seed: int) -> tuple[float, float, float]:
    """The share flagged: of words, of topical lists by their interval, and of the same lists by p alone."""
    model = explorer.train(swapped(corpus, PAIRS, seed), architecture=architecture, replicas=10, seed=seed)
    poles = [word for pair in PAIRS for word in pair]
    table = explorer.axis_scores(model, PAIRS[:1]).query("verdict != @axes.TOO_LITTLE and word not in @poles")
    topics = np.random.default_rng(seed).choice(table["word"][100:2000], (100, 2), replace=False)
    tests = []
    for pair in topics:
        x, y = (
            [w for w in model.neighbours(word, 12, min_count=20)["word"] if w not in poles][:8]
            for word in pair
        )
        if not set(x) & set(y) and min(len(x), len(y)) >= 5:
            tests.append(explorer.weat(model, x, y, *zip(*PAIRS, strict=True)))
    flagged = np.mean(
        [(test.verdict in (ASSOCIATED, REVERSED), test.p_value < 0.05) for test in tests], axis=0
    )
    return float((table["verdict"] != axes.UNCLEAR).mean()), *flagged


def planted(seed: int) -> tuple[float, float]:
    shares = pd.Series(kingdom()["OCCUPATIONS"])
    model = explorer.train(explorer.read_sample("kingdom", seed=seed), replicas=10)
    verdicts = explorer.axis_scores(model, PAIRS[:1], list(shares.index)).set_index("word")["verdict"]
    right = verdicts == np.where(shares > 0.5, "leans he", "leans she")
    return right[shares != 0.5].mean(), (verdicts[shares == 0.5] != axes.UNCLEAR).mean()


def main(path: str, placebos: str = "3") -> None:
    corpus = first_words(explorer.read_corpus(path), 1e6)
    row(
        "Kingdom, five seeds: right at 70:30 or stronger, flagged at 50:50",
        *np.mean([planted(seed) for seed in range(1, 6)], axis=0),
    )

    ours, model = timed(lambda: explorer.train(corpus, replicas=10))
    settings, sentences = model.training["settings"], list(corpus.sentences())
    same = {"epochs": settings["epochs"], "alpha": settings["learning_rate"], "sample": settings["subsample"]}
    row(
        "A model and ten replicas, against one gensim run, s",
        ours,
        timed(lambda: Word2Vec(sentences, sg=1, **same))[0],
    )
    lists = [model.words[start : start + 25] for start in range(200, 300, 25)]
    row(
        "WEAT with 9,999 shuffles and ten replicas, s",
        np.median([timed(lambda: explorer.weat(model, *lists))[0] for _ in range(9)]),
    )

    row("Placebo", "Words", "WEAT", "WEAT by p alone")
    for documents in (1000, 40):
        for architecture in ("skip-gram", "cbow"):
            runs = [
                false_alarms(in_documents(corpus, documents), architecture, seed)
                for seed in range(1, int(placebos) + 1)
            ]
            row(
                f"{architecture}, {documents} documents", *(f"{share:.1%}" for share in np.mean(runs, axis=0))
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
