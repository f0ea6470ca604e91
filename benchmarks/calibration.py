"""Whether intervals and verdicts mean what they say, and what pooling gains.

python benchmarks/calibration.py WIKIPEDIA.jsonl [DRAWS] [PART ...]

The parts are kingdom, samples, placebos, more_text and time. They use the second half of the articles, and seeds
from 101. The methods were chosen on the first half, with lower seeds.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean, median

import numpy as np
import pandas as pd
from calibration_placebos import placebos
from calibration_samples import FIRST_SEED, HE_SHE, disjoint_samples, more_text, two_samples
from gensim.models import Word2Vec
from harness import row, seconds_for, timed

import explorer
from explorer.analysis import axes, axis_scan, changes
from explorer.corpus.catalogue import kingdom
from explorer.corpus.corpus import Corpus
from explorer.training.pooling import pooled
from explorer.training.replicas import REPLICAS
from explorer.vectors.model import Model

EVEN = 0.5  # an occupation's share of "he" when no lean was planted
KINGDOMS = 5


def kingdom_model(text_seed: int, bias: float = 1, seed: int = 1) -> Model:
    return explorer.train(
        explorer.read_sample("kingdom", seed=text_seed, bias=bias), replicas=REPLICAS, seed=seed
    )


def changed(a: Model, b: Model) -> pd.Series:
    table = changes.changed_words(a, b)
    return table.set_index("word")["verdict"] == changes.CHANGED


def planted_in_a_kingdom(seed: int) -> dict[str, float]:
    shares = pd.Series(kingdom()["OCCUPATIONS"])
    leaning = shares.index[shares != EVEN]
    even = shares.index[shares == EVEN]
    planted = pd.Series(np.where(shares > EVEN, "leans he", "leans she"), shares.index)
    model = kingdom_model(seed)

    def verdicts(each: Model) -> pd.Series:
        return explorer.axis_scores(each, HE_SHE, list(shares.index)).set_index("word")["verdict"]

    reversed_ones = changed(model, kingdom_model(seed + KINGDOMS, bias=-1))
    return {
        "Planted leans found": (verdicts(model) == planted)[leaning].mean(),
        "Even occupations flagged": (verdicts(model)[even] != axes.UNCLEAR).mean(),
        "Flagged with the dial at 0": (verdicts(kingdom_model(seed, bias=0)) != axes.UNCLEAR).mean(),
        "Changed words: reversed occupations found": reversed_ones[leaning].mean(),
        "Changed words: even occupations flagged": reversed_ones[even].mean(),
        "Changed words: words flagged between two seeds": changed(model, kingdom_model(seed, seed=2)).sum(),
        "Changed words: words flagged between two texts": changed(
            model, kingdom_model(seed + KINGDOMS)
        ).sum(),
    }


def planted_truths(_: Corpus, __: int) -> None:
    runs = pd.DataFrame(map(planted_in_a_kingdom, range(FIRST_SEED, FIRST_SEED + KINGDOMS)))
    for name, mean in runs.mean().items():
        row(f"Kingdom, {KINGDOMS} texts. {name}", float(mean))


def cost_of_replicas(articles: Corpus, _: int) -> None:
    (corpus,) = disjoint_samples(articles, 1, FIRST_SEED)
    runs = [timed(lambda: explorer.train(corpus, replicas=REPLICAS)) for _ in range(3)]
    model = runs[0][1]
    settings = model.record_for("Timing").settings
    theirs = seconds_for(
        Word2Vec,
        list(corpus.sentences()),
        sg=1,
        epochs=settings.epochs,
        alpha=settings.learning_rate,
        sample=settings.subsample,
    )
    ours = median(seconds for seconds, _ in runs)
    row("A model, ten replicas and pooling, against one gensim run, s", ours, theirs)
    row("Pooling alone, s", seconds_for(pooled, model.using("single")))

    # A copy has nothing cached.
    scans = [seconds_for(axis_scan.scan, replace(model), HE_SHE) for _ in range(9)]
    row("A scan of every word, s", fmean(scans))
    four_lists = [model.words[start : start + 25] for start in range(200, 300, 25)]
    times = [seconds_for(explorer.weat, model, *four_lists) for _ in range(9)]
    row("WEAT with 9,999 shuffles and ten replicas, s", median(times))


PARTS: dict[str, Callable[[Corpus, int], None]] = {
    "kingdom": planted_truths,
    "samples": two_samples,
    "placebos": placebos,
    "more_text": more_text,
    "time": cost_of_replicas,
}


def main(path: str, draws: str = "12", *parts: str) -> None:
    whole = explorer.read_corpus(path)
    articles = whole.select(np.arange(whole.n_documents) >= whole.n_documents // 2)
    for name in parts or PARTS:
        PARTS[name](articles, int(draws))


if __name__ == "__main__":
    main(*sys.argv[1:])
