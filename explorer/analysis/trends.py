"""A word period by period: how often it is used, and which words its uses are near."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.contrasts import corpus_of, used
from explorer.analysis.periods import USUAL_PERIODS, Periods, periods_of
from explorer.analysis.suggestions import count_floor
from explorer.analysis.use_vectors import direction_of, means_by, use_vectors
from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.halves import clusters
from explorer.corpus.sufficiency import MEASURABLE
from explorer.corpus.uses import Uses
from explorer.errors import InputError
from explorer.vectors.model import Model

FEWEST_USES = 5  # in a period
FEWEST_FOR_A_RANGE = 3  # documents
_MOST_USES = 2000  # in a period
_PLACES_IN_A_BASELINE = 3000
_CANDIDATES = 40
_MILLION = 1_000_000
_NONE_SEEN = 3  # the most that may be expected, when none is seen


@dataclass(frozen=True, eq=False)
class Course:
    """For each period, a row for each document: the mean of its uses, less that of the period's text in general."""

    periods: Periods
    uses: list[int]
    vectors: list[np.ndarray]
    baselines: list[np.ndarray]  # a sample of places in each period's text

    @property
    def measured(self) -> list[int]:
        return [number for number, uses in enumerate(self.uses) if uses >= FEWEST_USES]


@cached
def periods_for(corpus: Corpus, by: str, reading: str | None, most: int) -> Periods:
    return periods_of(corpus.column(by, reading), most)


@cached
def _baselines(model: Model, periods: Periods) -> list[np.ndarray]:
    """Every word of an old text is near old words. That is no change in any one of them."""
    corpus = corpus_of(model)
    sizes = np.diff(corpus.document_bounds)
    samples = []
    for number in range(len(periods.each)):
        documents = np.flatnonzero(periods.of_document == number)
        ends = np.cumsum(sizes[documents])
        spots = np.unique(np.arange(_PLACES_IN_A_BASELINE) * ends[-1] // _PLACES_IN_A_BASELINE)
        owners = np.searchsorted(ends, spots, "right")
        places = corpus.document_bounds[documents[owners] + 1] - (ends[owners] - spots)
        samples.append(use_vectors(model, Uses.at(corpus, places)))
    return samples


@cached
def course(model: Model, query: str, periods: Periods) -> Course:
    uses = used(model, query)
    baselines = _baselines(model, periods)
    period_of_use = periods.of_document[uses.documents]
    counts, vectors = [], []
    for number, baseline in enumerate(baselines):
        own = uses[period_of_use == number]
        sample = own.at_most(_MOST_USES)
        means, _ = means_by(
            use_vectors(model, sample), clusters(uses.corpus, model.together)[sample.documents]
        )
        counts.append(len(own))
        vectors.append(means - baseline.mean(axis=0))
    return Course(periods, counts, vectors, baselines)


def along(found: Course, directions: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """A mean of cosines, and not the cosine of a mean, which would sink wherever uses are few."""
    rows = []
    for name, direction in directions.items():
        for number, period in enumerate(found.periods.each):
            scores = (found.vectors[number] @ direction).astype(float)
            mean, margin = np.nan, np.nan
            if number in found.measured:
                mean, margin = scores.mean(), _margin(scores, found.baselines[number] @ direction)
            rows.append(
                (period.name, name, mean, mean - margin, mean + margin, found.uses[number], len(scores))
            )
    return pd.DataFrame(rows, columns=["period", "word", "similarity", "low", "high", "uses", "documents"])


def _margin(scores: np.ndarray, baseline: np.ndarray) -> float:
    if len(scores) < FEWEST_FOR_A_RANGE:
        return np.nan
    return _t(len(scores)) * np.sqrt(scores.var(ddof=1) / len(scores) + baseline.var() / len(baseline))


def _t(documents: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(documents - 1, 0.975))


@cached
def nearest(model: Model, query: str, found: Course, number: int, k: int = 5) -> list[str]:
    """Among frequent words that the period's own text uses."""
    corpus = corpus_of(model)
    scores = model.similarities(found.vectors[number].mean(axis=0))
    scores = model.of_frequent(scores, max(MEASURABLE, count_floor(model, [])), None)
    words = []
    for id in model.best(scores, _CANDIDATES, without=[query]):
        documents = corpus.document_of(corpus.sentences_with(model.words[id]))
        if number in found.periods.of_document[documents]:
            words.append(model.words[id])
        if len(words) == k:
            break
    return words


def offered_words(model: Model, query: str, found: Course) -> list[str]:
    """Of the periods' nearest words, the two whose closeness falls most and rises most."""
    candidates = list(
        dict.fromkeys(word for number in found.measured for word in nearest(model, query, found, number))
    )
    if len(found.measured) < 2 or len(candidates) < 2:
        return candidates[:2]
    directions = np.array([direction_of(model, word) for word in candidates])
    means = np.array([found.vectors[number].mean(axis=0) for number in found.measured]) @ directions.T
    weights = np.sqrt([len(found.vectors[number]) for number in found.measured])
    slopes = np.polyfit(found.periods.places[found.measured], means, 1, w=weights)[0]
    return list(dict.fromkeys([candidates[slopes.argmin()], candidates[slopes.argmax()]]))


def frequency(model: Model, query: str, periods: Periods) -> pd.DataFrame:
    """In a million words. The interval allows for uses coming in bursts, by taking documents as the sample."""
    uses = used(model, query)
    corpus = uses.corpus
    documents = pd.DataFrame(
        {
            "period": periods.of_document,
            "unit": clusters(corpus, model.together),
            "words": np.diff(corpus.document_bounds),
            "uses": np.bincount(uses.documents, minlength=corpus.n_documents),
        }
    )
    units = documents[documents["period"] >= 0].groupby(["period", "unit"]).sum()
    rows = []
    for number, own in units.groupby("period"):
        rates = _rate(own["uses"].to_numpy(), own["words"].to_numpy()) * _MILLION
        rows.append((periods.each[number].name, *rates, own["uses"].sum(), own["words"].sum()))
    return pd.DataFrame(rows, columns=["period", "per_million", "low", "high", "uses", "words"])


def _rate(uses: np.ndarray, words: np.ndarray) -> np.ndarray:
    """With its low and its high. They are never closer than independent uses would put them."""
    rate = uses.sum() / words.sum()
    n = len(uses)
    if n < FEWEST_FOR_A_RANGE:
        return np.array([rate, np.nan, np.nan])
    if rate == 0:
        return np.array([0, 0, _NONE_SEEN / words.sum()])
    variance = max(uses.sum(), np.sum((uses - rate * words) ** 2) * n / (n - 1))
    factor = np.exp(_t(n) * np.sqrt(variance) / uses.sum())
    return np.array([rate, rate / factor, min(1, rate * factor)])


def trend(
    model: Model,
    word: str,
    *,
    by: str,
    toward: Sequence[str] | None = None,
    periods: int = USUAL_PERIODS,
    readings: dict[str, str] | None = None,
) -> pd.DataFrame:
    """A row for each word of `toward` in each period of the column `by`: how near to it the uses of `word` are.

    `similarity` is zero where they are no nearer than the period's text in general, and NaN where they are too few.
    Any of `toward` may be an expression, such as "he - she". With none, two words are chosen.
    """
    if isinstance(toward, str):
        raise InputError('Give toward as a list, such as ["oil", "zeal"].')
    found = course(model, word, periods_for(corpus_of(model), by, (readings or {}).get(by), periods))
    words = offered_words(model, word, found) if toward is None else toward
    return along(found, {each: direction_of(model, each) for each in words})
