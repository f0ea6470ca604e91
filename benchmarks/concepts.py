"""Whether a few typed words measure documents better than counting them does, and how quickly.

python benchmarks/concepts.py DATA [PART ...]

DATA is a folder with corpora/ and sklearn/. The parts are classes, growing, groups and speed. The words below were
written down before any of them was scored, and the method was chosen on other text.
"""

import sys
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean, median

import numpy as np
import pandas as pd
from calibration_samples import FIRST_SEED
from harness import row, seconds_for
from starts import newsgroups, wikipedia

import explorer
from explorer.analysis import concept_results, document_scores, group_means
from explorer.analysis.contrasts import SIGNIFICANT
from explorer.corpus.catalogue import kingdom
from explorer.training.replicas import REPLICAS
from explorer.vectors.model import Model

MEDICAL = {
    "1": "cancer tumor carcinoma",
    "2": "liver bowel gastric",
    "3": "brain nerve neurological",
    "4": "heart artery cardiac",
    "5": "infection injury complications",
}
NEWSGROUPS = {
    "alt.atheism": "atheist atheism belief",
    "comp.graphics": "graphics image rendering",
    "comp.os.ms-windows.misc": "windows microsoft dos",
    "comp.sys.ibm.pc.hardware": "pc motherboard controller",
    "comp.sys.mac.hardware": "mac apple macintosh",
    "comp.windows.x": "x11 widget server",
    "misc.forsale": "sale offer shipping",
    "rec.autos": "car engine dealer",
    "rec.motorcycles": "bike motorcycle ride",
    "rec.sport.baseball": "baseball pitcher hitter",
    "rec.sport.hockey": "hockey nhl goalie",
    "sci.crypt": "encryption key security",
    "sci.electronics": "circuit voltage electronics",
    "sci.med": "doctor disease medical",
    "sci.space": "space orbit nasa",
    "soc.religion.christian": "christian church jesus",
    "talk.politics.guns": "gun firearms weapons",
    "talk.politics.mideast": "israel arab turkish",
    "talk.politics.misc": "president government tax",
    "talk.religion.misc": "religion god morality",
}
GROUPINGS = 400
ROUNDS = 3
DOCUMENTS = 100_000


@cache
def models(data: Path) -> dict[str, tuple[Model, str, dict[str, str]]]:
    abstracts = explorer.read_corpus(data / "corpora" / "medical-abstracts.csv.xz")
    texts = {
        "Medical abstracts": (abstracts, "condition_label", MEDICAL),
        "20 Newsgroups": (newsgroups(data), "group", NEWSGROUPS),
    }
    return {
        name: (explorer.train(text, replicas=REPLICAS), column, poles)
        for name, (text, column, poles) in texts.items()
    }


def aucs(
    model: Model, column: str, poles: dict[str, str], label: str, other: str | None
) -> tuple[float, float]:
    """Of the score and of the count: a class against all the rest on one list, or against another between two."""
    table = explorer.score_documents(
        model, poles[label].split(), against=poles[other].split() if other else ()
    )
    if other:
        table = table[table[column].isin([label, other])]
    rates = (table["count"] - table.get("count_against", 0)) / table["words"]
    has_it = (table[column] == label).to_numpy()
    return group_means.auc(table["score"].fillna(0).to_numpy(), has_it), group_means.auc(
        rates.to_numpy(), has_it
    )


def classes(data: Path) -> None:
    row("AUC", "Score", "Count")
    for name, (model, column, poles) in models(data).items():
        labels = list(poles)
        alone = [aucs(model, column, poles, label, None) for label in labels]
        row(f"{name}: each class against the rest, on one list", *np.mean(alone, axis=0).tolist())
        pairs = [aucs(model, column, poles, a, b) for i, a in enumerate(labels) for b in labels[i + 1 :]]
        row(f"{name}: each two classes, between two lists", *np.mean(pairs, axis=0).tolist())


def growing(_: Path) -> None:
    occupations = list(kingdom()["OCCUPATIONS"])
    shares = []
    for seed in range(FIRST_SEED, FIRST_SEED + 3):
        model = explorer.train(explorer.read_sample("kingdom", seed=seed), replicas=REPLICAS)
        for draw in range(10):
            taken = np.random.default_rng([seed, draw]).choice(occupations, 3, replace=False).tolist()
            rejected = []
            for _round in range(ROUNDS):
                offered = explorer.grow_list(model, taken, without=rejected, k=concept_results.AT_ONCE)[
                    "word"
                ]
                taken += [word for word in offered if word in occupations]
                rejected += [word for word in offered if word not in occupations]
            shares.append((len(taken) - 3) / (len(occupations) - 3))
    row(
        f"Occupations recovered in {ROUNDS} rounds of {concept_results.AT_ONCE}: mean, least",
        fmean(shares),
        min(shares),
    )


def groups(data: Path) -> None:
    row("Random groupings", "Said to differ", "A range misses the overall mean")
    for name, (model, _, poles) in models(data).items():
        measure = document_scores.Measure(model=model, words=tuple(next(iter(poles.values())).split()))
        overall = np.nanmean(document_scores.scores(measure))
        random = np.random.default_rng(FIRST_SEED)
        for shares in ((0.5, 0.5), (0.9, 0.1), (0.1,) * 10):
            names = [str(number) for number in range(len(shares))]
            draws = (
                random.choice(len(shares), measure.corpus.n_documents, p=shares) for _ in range(GROUPINGS)
            )
            tables = [group_means.means_by_group(measure, draw, names) for draw in draws]
            every = pd.concat(tables)
            misses = float(((every["low"] > overall) | (every["high"] < overall)).mean())
            row(
                f"{name}, {len(shares)} groups, the largest {shares[0]:.0%}",
                fmean(group_means.p_of_equal_means(each) < SIGNIFICANT for each in tables),
                misses,
            )


def speed(data: Path) -> None:
    """On the Wikipedia articles, cut into rows."""
    whole = wikipedia(data)
    model = explorer.train(whole, replicas=REPLICAS, epochs=1)
    times = []
    words = ["war", "army"]
    for _ in range(15):
        concept = concept_results.Concept(name="war", words=tuple(words), rejected=("navy", "king"))
        times.append(
            seconds_for(
                lambda each: (concept_results.candidates(model, each), concept_results.members(model, each)),
                concept,
            )
        )
        words.append(concept_results.candidates(model, concept).each[0].word)
    row(
        f"Candidates and members, on {whole.n_tokens:,} words: first, median, slowest later, s",
        times[0],
        median(times),
        max(times[1:]),
    )
    for count in (DOCUMENTS // 10, DOCUMENTS):
        sentences = whole.n_sentences * count // DOCUMENTS
        part = (
            whole if count == DOCUMENTS else whole.select_sentences(np.arange(whole.n_sentences) < sentences)
        )
        starts = np.linspace(0, part.n_sentences, count + 1).astype(np.int64)
        rows = replace(
            part, document_starts=starts, documents=pd.DataFrame({"document": np.arange(count).astype(str)})
        )
        first, again = (replace(model, corpus=rows, replicas=()) for _ in range(2))
        seconds = seconds_for(explorer.score_documents, first, words)
        tracemalloc.start()
        explorer.score_documents(again, words)
        row(
            f"{count:,} documents, {rows.n_tokens:,} words: s, MB at the peak",
            seconds,
            tracemalloc.get_traced_memory()[1] / 1e6,
        )
        tracemalloc.stop()


PARTS: dict[str, Callable[[Path], None]] = {
    "classes": classes,
    "growing": growing,
    "groups": groups,
    "speed": speed,
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
