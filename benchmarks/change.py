"""Whether phrases, contrasts and trends can be trusted, and how quick they are.

python benchmarks/change.py DATA [PART ...]

DATA is a folder with corpora/ and sklearn/. The parts are phrases, groups, companies and speed. The methods were
chosen on the State of the Union and the medical abstracts, which are not used here.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean, median

import numpy as np
import pandas as pd
from calibration_placebos import PAIRS
from calibration_samples import FIRST_SEED, HE_SHE, disjoint_samples
from harness import row, seconds_for, timed
from starts import newsgroups, wikipedia

import explorer
from explorer.analysis import axes, concordance_results, contrasts, neighbourhood, two_companies
from explorer.analysis.placebo import swapped
from explorer.corpus.corpus import Corpus
from explorer.corpus.uses import Uses, uses_of
from explorer.training.replicas import REPLICAS
from explorer.vectors import phrases
from explorer.vectors.company import n_examples
from explorer.vectors.model import Model

WORDS = 400
DRAWS = 20
PLACEBOS = 6
FREQUENT = 100  # uses


@cache
def models(data: Path) -> dict[str, Model]:
    texts = {"Wikipedia": wikipedia(data), "20 Newsgroups": newsgroups(data)}
    samples = {name: disjoint_samples(text, 1, FIRST_SEED, 2_000_000)[0] for name, text in texts.items()}
    return {
        name: explorer.train(sample, replicas=REPLICAS, seed=FIRST_SEED) for name, sample in samples.items()
    }


def some_words(model: Model, least: int, most: float = np.inf, seed: int = FIRST_SEED) -> list[str]:
    words = [word for word in model.words if word.isalpha() and least <= (model.count(word) or 0) <= most]
    return np.random.default_rng(seed).choice(words, WORDS, replace=False).tolist()


def with_columns(model: Model, corpus: Corpus | None = None, **columns: np.ndarray) -> Model:
    corpus = corpus or model.corpus_for("This")
    documents = corpus.documents.assign(**{name: values.astype(str) for name, values in columns.items()})
    return replace(model, corpus=replace(corpus, documents=documents), replicas=(), single=None)


def common_pairs(corpus: Corpus, least: int = 30) -> list[str]:
    pairs = pd.Series(
        corpus.tokens[:-1].astype(np.int64) * len(corpus.words) + corpus.tokens[1:]
    ).value_counts()
    spelt = [
        [corpus.words[id] for id in divmod(pair, len(corpus.words))] for pair in pairs[pairs >= least].index
    ]
    poles = {word for pair in PAIRS for word in pair}
    return [" ".join(words) for words in spelt if poles.isdisjoint(words)]


def phrases_as_words(data: Path) -> None:
    for name, model in models(data).items():
        found = []
        unseen_by_the_map = model.counts[n_examples(model)] - 1
        for word in some_words(model, FREQUENT, unseen_by_the_map):
            nearest = model.best(model.similarities(phrases.vector_of(model, word)), 10)
            found.append(model.ids[word] in nearest)
        row(f"{name}: a frequent word is among the ten nearest to the vector from its uses", fmean(found))
    flagged = []
    for seed in range(FIRST_SEED, FIRST_SEED + PLACEBOS):
        (sample,) = disjoint_samples(wikipedia(data), 1, seed, 500_000)
        model = explorer.train(swapped(sample, PAIRS, seed), replicas=REPLICAS, seed=seed)
        pairs = common_pairs(sample)
        scores = axes.measured(explorer.axis_scores(model, HE_SHE, pairs[:: len(pairs) // 200]))
        flagged.append(axes.leaning(scores["verdict"]).mean())
    row(
        f"Phrases that lean on a placebo, over {PLACEBOS} draws, and in the worst",
        fmean(flagged),
        max(flagged),
    )


def flagged(model: Model, words: list[str], **question: str) -> float:
    p_values = explorer.contrast(model, words, **question)["p_value"].dropna()
    return float((p_values < contrasts.SIGNIFICANT).mean())


def with_second_senses(model: Model, words: list[str], is_touched: np.ndarray, share: float) -> Corpus:
    """In the touched documents, that share of each word's uses is replaced by as many uses of another word."""
    corpus = model.corpus_for("This")
    random = np.random.default_rng(FIRST_SEED)
    donors = [word for word in some_words(model, 400) if word not in words]
    tokens = np.array(corpus.tokens)
    for number, word in enumerate(words):
        own, other = (uses_of(corpus, each) for each in (word, donors[number % len(donors)]))
        own_places = own.starts[is_touched[own.documents]]
        free = other.starts[is_touched[other.documents]]
        free = free[tokens[free] == corpus.tokens[free]]
        count = min(int(share * len(own_places)), len(free))
        tokens[random.choice(own_places, count, replace=False)] = len(corpus.words) - 1
        tokens[random.choice(free, count, replace=False)] = corpus.ids[word]
    return replace(corpus, tokens=tokens)


def groups(data: Path) -> None:
    for name, model in models(data).items():
        n = model.corpus_for("This").n_documents
        random = np.random.default_rng(FIRST_SEED)
        for share in (0.5, 0.1):
            draws = [with_columns(model, side=random.random(n) < share) for _ in range(DRAWS)]
            alarms = pd.Series(
                [flagged(each, some_words(model, 50, seed=i), by="side") for i, each in enumerate(draws)]
            )
            scans = [
                (explorer.contrast(each, by="side")["verdict"] == contrasts.DIFFERS).sum()
                for each in draws[:3]
            ]
            row(
                f"{name}, {share:.0%} at random: flagged, standard error, found by scans",
                alarms.mean(),
                alarms.sem(),
                *scans,
            )

        side = random.random(n) < 0.5
        words = some_words(model, 100, 300)[:150]
        planted = with_columns(model, with_second_senses(model, words, side, 0.5), side=side)
        p_values = explorer.contrast(planted, words, by="side")["p_value"]
        row(
            f"{name}: a second sense in half of one group's uses is found",
            float((p_values < contrasts.SIGNIFICANT).mean()),
        )

        year = random.integers(1900, 2000, n)
        party = random.random(n) < np.interp(year, [1900, 2000], [0.05, 0.95])
        words = some_words(model, 200, 600)[:100]
        drifting = with_columns(
            model, with_second_senses(model, words, year >= 1950, 0.8), party=party, year=year
        )
        shares = flagged(drifting, words, by="party"), flagged(drifting, words, by="party", control="year")
        row(
            f"{name}: a difference due to the year is flagged for party, without and with the control",
            *shares,
        )


def clear_words(uses: Uses, is_first: np.ndarray) -> list[str]:
    table = two_companies.compared(uses[is_first], uses[~is_first])
    return table.loc[table["verdict"] == two_companies.CLEAR, "word"].tolist()


def with_trait(uses: Uses, has_it: np.ndarray, trait: str) -> Uses:
    """The same uses, in a corpus where the trait has replaced the next word of some."""
    corpus = uses.corpus
    tokens = np.array(corpus.tokens)
    has_next_word = uses.around(1)[:, -1] >= 0
    tokens[uses.ends[has_it & has_next_word]] = corpus.ids[trait]
    return replace(uses, corpus=replace(corpus, tokens=tokens))


def companies(data: Path) -> None:
    """A word's uses are dealt into two, as if they were two names."""
    row("Two companies", "Any find: uses dealt", "Documents dealt", "Trait found, in 1 use of 10", "Of 5")
    for name, text in {"Wikipedia": wikipedia(data), "20 Newsgroups": newsgroups(data)}.items():
        (corpus,) = disjoint_samples(text, 1, FIRST_SEED, 500_000)
        random = np.random.default_rng(FIRST_SEED)
        counts = np.bincount(corpus.tokens, minlength=len(corpus.words))
        names = [corpus.words[id] for id in np.flatnonzero((counts >= 200) & (counts <= 1000))]
        traits = [word for word, count in zip(corpus.words, counts, strict=True) if count == 20]
        trait = next(word for word in traits if word.isalpha() and len(word) > 4)
        each_names_uses = (uses_of(corpus, word) for word in names)
        widespread = [uses for uses in each_names_uses if len(np.unique(uses.documents)) >= 10]
        outcomes = []
        for uses in widespread:
            by_use = random.random(len(uses)) < 0.5
            by_document = (random.random(corpus.n_documents) < 0.5)[uses.documents]
            chances = random.random(len(uses))
            planted = [with_trait(uses, by_use & (chances < share), trait) for share in (0.1, 0.2)]
            alarms = [bool(clear_words(uses, dealt)) for dealt in (by_use, by_document)]
            outcomes.append([*alarms, *(trait in clear_words(each, by_use) for each in planted)])
        row(f"{name}, {len(widespread)} words", *np.mean(outcomes, axis=0))


def speed(data: Path) -> None:
    """On Wikipedia and 20 Newsgroups together. The first of each kind also pays for what is then remembered."""
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        posts = newsgroups(data)
        path = Path(folder) / "posts.txt"
        spans = (
            posts.text_spans[posts.document_starts[:-1], 0],
            posts.text_spans[posts.document_starts[1:] - 1, 1],
        )
        texts = (" ".join(posts.text[a:b].tobytes().decode().split()) for a, b in zip(*spans, strict=True))
        path.write_text("\n".join(texts), "utf-8")
        corpus = explorer.read_corpus([data / "corpora" / "wikipedia.jsonl.xz", path], line_documents=True)
    side = np.random.default_rng(FIRST_SEED).integers(2, size=corpus.n_documents).astype(str)
    corpus = replace(corpus, documents=corpus.documents.assign(side=side))
    model = explorer.train(corpus, replicas=REPLICAS, epochs=1)
    row(f"{corpus.n_tokens:,} words", "First, s", "Median of the rest", "Slowest of the rest")

    def times(title: str, work: Callable[[str], object], queries: tuple[str, ...]) -> None:
        first, *rest = (seconds_for(work, query) for query in queries)
        row(title, first, median(rest), max(rest))

    limits = neighbourhood.Limits()
    queries = ("civil rights", "middle-class", "immigra*", "world war", "of the", "solar energy")
    times(
        "A phrase's neighbours, with their stability",
        lambda q: neighbourhood.nearest_words(model, q, limits),
        queries,
    )
    queries = ("human rights", "energy", "nation*", "the", "in the", "prime minister")
    search = concordance_results.Search
    times(
        "A concordance's first page",
        lambda q: concordance_results.lines_result(model, search(query=q), 0),
        queries,
    )
    queries = ("power", "bank", "free speech", "and", "relig*")
    times("A contrast", lambda query: explorer.contrast(model, [query], by="side"), queries)
    seconds, table = timed(lambda: explorer.contrast(model, by="side"))
    row(f"A scan, of {len(table):,} words", seconds)


PARTS: dict[str, Callable[[Path], None]] = {
    "phrases": phrases_as_words,
    "groups": groups,
    "companies": companies,
    "speed": speed,
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
