"""Analogy and similarity tests, each with its coverage and an interval. The rules are gensim's, but for CANDIDATES."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.analysis.intervals import RANGE, Limits, interval
from explorer.progress import Progress, silent
from explorer.vectors.algebra import unit
from explorer.vectors.model import Model

CANDIDATES = 30_000  # gensim's `restrict_vocab`, whose default is 300,000
SHARE = (0.0, 1.0)
LEAST_COVERAGE = 0.3
FEWEST_ANSWERED = 5
_BATCH = 600
_MISSING = -1  # in place of a word's id
_Z = 1.96  # standard errors in half of a 95% interval
_FIELLER = 1.06  # how much more a rank correlation varies than Pearson's
_FEWEST_PAIRS = 4  # for Fisher's interval


@dataclass(frozen=True)
class Score:
    value: float
    low: float
    high: float
    answered: int
    asked: int

    @property
    def coverage(self) -> float:
        return self.answered / max(1, self.asked)

    @property
    def as_percent(self) -> str:
        return f"{self.value:.0%} ({self.low:.0%} to {self.high:.0%})"

    @property
    def covers_enough(self) -> bool:
        return self.coverage >= LEAST_COVERAGE and self.answered >= FEWEST_ANSWERED

    @property
    def is_fair(self) -> bool:
        """Whether the model could be asked enough of the test for its score to mean something."""
        return self.covers_enough and bool(np.isfinite(self.value))


def over_samples(model: Model, score: Score, scored: Callable[[Model], float], limits: Limits) -> Score:
    """For pooled vectors, the range for the choice of questions is widened for the choice of text.

    A replica alone scores far below the pool, so only the spread is taken from the replicas.
    """
    if not model.is_pooled or not score.is_fair:
        return score

    def statistic(each: Model) -> dict[str, float]:
        return {"score": score.value if each is model else scored(each)}

    _, low, high = interval(model, statistic)[RANGE].iloc[0]
    if np.isnan(low):
        return score
    margin = (high - low) / 2
    low = score.value - np.hypot(score.value - score.low, margin)
    high = score.value + np.hypot(score.high - score.value, margin)
    return replace(score, low=float(max(low, limits[0])), high=float(min(high, limits[1])))


def what_the_range_covers(model: Model) -> str:
    if model.is_pooled and model.replicas:
        return "The 95% range of the whole score allows for the choice of questions and of text."
    return "The 95% range allows for the choice of questions, but not of text."


def _caseless_ids(words: list[str]) -> dict[str, int]:
    """Case is ignored, and the most frequent spelling stands for the rest."""
    ids: dict[str, int] = {}
    for i, word in enumerate(words):
        ids.setdefault(word.upper(), i)
    return ids


def _ids_of(words: pd.DataFrame, model: Model, ids: dict[str, int]) -> np.ndarray:
    def id_of(word: str) -> int:
        if word.upper() in ids:
            return ids[word.upper()]
        return ids.get(model.tokeniser.normalise(word).upper(), _MISSING)

    codes, distinct = pd.factorize(words.to_numpy().ravel())
    found = np.array([id_of(word) for word in distinct], int)
    return found[codes].reshape(words.shape)


def _first_missing(words: pd.DataFrame, ids: np.ndarray) -> np.ndarray:
    """For each row, the first word that has no id; empty if they all have one."""
    is_missing = ids == _MISSING
    first = words.to_numpy(object)[np.arange(len(words)), is_missing.argmax(axis=1)]
    return np.where(is_missing.any(axis=1), first, "")


def answer_analogies(
    model: Model, questions: pd.DataFrame, candidates: int = CANDIDATES, progress: Progress = silent
) -> pd.DataFrame:
    """The questions (category, a, b, c, d) with the model's `answer`, and whether it is `right`.

    The answer is the best of the most frequent `candidates` words by 3CosAdd, leaving out a, b and c.
    It is empty where one of the four words is not a candidate, and `missing` then names that word.
    """
    vocabulary = model.words[:candidates]
    ids = _caseless_ids(vocabulary)
    stands_for = np.array([ids[word.upper()] for word in vocabulary])
    units = unit(np.asarray(model.vectors[:candidates]))

    words = questions[["a", "b", "c", "d"]]
    asked = _ids_of(words, model, ids)
    is_known = (asked != _MISSING).all(axis=1)
    given = asked[is_known, :3]
    expected = asked[is_known, 3]

    found = np.empty(len(given), int)
    for start in range(0, len(given), _BATCH):
        progress(start / len(given), "Answering the questions")
        batch = slice(start, start + _BATCH)
        found[batch] = _best_answers(given[batch], units, stands_for)

    answers = np.full(len(questions), "", object)
    answers[is_known] = np.array(vocabulary, object)[found]
    right = np.zeros(len(questions), bool)
    right[is_known] = stands_for[found] == expected
    return questions.assign(answer=answers, right=right, missing=_first_missing(words, asked))


def _best_answers(given: np.ndarray, units: np.ndarray, stands_for: np.ndarray) -> list[int]:
    """`given` holds the ids of a, b and c for each question."""
    # Questions reuse a few hundred words, so their cosines with every candidate are worked out once.
    used, rows = np.unique(given, return_inverse=True)
    cosines = units[used] @ units.T
    answers = []
    last_pair = None
    for own_words, (a, b, c) in zip(given, rows.reshape(-1, 3).tolist(), strict=True):
        if (a, b) != last_pair:
            step = cosines[b] - cosines[a]
            last_pair = (a, b)
        answers.append(_best_other(step + cosines[c], own_words, stands_for))
    return answers


def _best_other(scores: np.ndarray, own_words: np.ndarray, stands_for: np.ndarray) -> int:
    """The best that is not one of the question's own words, in any case. It overwrites their scores."""
    best = scores.argmax()
    while stands_for[best] in own_words and scores[best] != -np.inf:
        scores[best] = -np.inf
        best = scores.argmax()
    return int(best)


def accuracy(answers: pd.DataFrame) -> Score:
    """Questions reuse the same pairs, so they are not independent: the interval counts distinct pairs."""
    answered = answers[answers["answer"] != ""]
    pairs = len(answered[["c", "d"]].drop_duplicates())
    share = float(answered["right"].mean()) if pairs else np.nan
    low, high = wilson(share, pairs)
    return Score(share, low, high, len(answered), len(answers))


def wilson(share: float, n: int) -> tuple[float, float]:
    """The 95% interval for a share of n trials."""
    if n == 0:
        return np.nan, np.nan
    z2 = _Z**2 / n
    spread = np.sqrt(z2 * share * (1 - share) + z2**2 / 4)
    low = (share + z2 / 2 - spread) / (1 + z2)
    high = (share + z2 / 2 + spread) / (1 + z2)
    return float(np.clip(low, 0, share)), float(np.clip(high, share, 1))  # rounding can overstep either


def rate_pairs(model: Model, pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs (a, b, rating) with the model's `similarity`, which is NaN where a word is `missing`."""
    words = pairs[["a", "b"]]
    asked = _ids_of(words, model, _caseless_ids(model.words))
    similarities = np.empty(len(pairs), model.vectors.dtype)
    for start in range(0, len(pairs), _BATCH):
        batch = slice(start, start + _BATCH)
        first, second = unit(np.asarray(model.vectors[asked[batch].T]))
        similarities[batch] = (first * second).sum(axis=1)
    similarities[(asked == _MISSING).any(axis=1)] = np.nan
    return pairs.assign(similarity=similarities, missing=_first_missing(words, asked))


def agreement(rated: pd.DataFrame) -> Score:
    """Spearman's correlation with the ratings. The interval is Fisher's, with Fieller's variance for ranks."""
    known = rated[["rating", "similarity"]].dropna()
    if len(known) < _FEWEST_PAIRS:
        return Score(np.nan, np.nan, np.nan, len(known), len(rated))
    rho = float(known.corr("spearman").iat[0, 1])
    centre = np.arctanh(np.clip(rho, -0.9999, 0.9999))
    margin = _Z * np.sqrt(_FIELLER / (len(known) - 3))
    low = min(rho, float(np.tanh(centre - margin)))
    high = max(rho, float(np.tanh(centre + margin)))
    return Score(rho, low, high, len(known), len(rated))
