"""Analogy and similarity tests, each with its coverage and an interval. The rules are gensim's, but for CANDIDATES."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.vectors.model import Model, unit

CANDIDATES = 30_000  # gensim's `restrict_vocab`, whose default is 300,000
_LEAST_COVERAGE = 0.3
_BATCH = 600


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
    def is_fair(self) -> bool:
        """Whether the model could be asked enough of the test for its score to mean something."""
        return self.coverage >= _LEAST_COVERAGE and self.answered >= 5 and bool(np.isfinite(self.value))


def _caseless_ids(model: Model, candidates: int) -> dict[str, int]:
    """Case is ignored, and the most frequent spelling stands for the rest."""
    return {word.upper(): i for i, word in reversed(list(enumerate(model.words[:candidates])))}


def _ids_of(words: pd.DataFrame, model: Model, ids: dict[str, int]) -> np.ndarray:
    """-1 for a word that is not there."""
    codes, distinct = pd.factorize(words.to_numpy().ravel())
    found = [ids.get(word.upper(), ids.get(model.tokeniser.normalise(word).upper(), -1)) for word in distinct]
    return np.array(found, int)[codes].reshape(words.shape)


def answer_analogies(model: Model, questions: pd.DataFrame, candidates: int = CANDIDATES) -> pd.DataFrame:
    """The questions (category, a, b, c, d) with the model's `answer`, and whether it is `right`.

    The answer is the best of the most frequent `candidates` words by 3CosAdd, leaving out a, b and c.
    It is empty where one of the four words is not a candidate.
    """
    ids = _caseless_ids(model, candidates)
    asked = _ids_of(questions[["a", "b", "c", "d"]], model, ids)
    known = np.flatnonzero((asked >= 0).all(axis=1))
    units = unit(np.asarray(model.vectors[:candidates]))
    stands_for = np.array([ids[word.upper()] for word in model.words[:candidates]])
    # Questions reuse a few hundred words, so their cosines with every candidate are worked out once.
    found = np.empty(len(known), int)
    for start in range(0, len(known), _BATCH):
        given = asked[known[start : start + _BATCH], :3]
        used, rows = np.unique(given, return_inverse=True)
        cosines, step, last = units[used] @ units.T, np.empty(0), (-1, -1)
        for i, (a, b, c) in enumerate(rows.reshape(-1, 3).tolist()):
            if (a, b) != last:
                step, last = cosines[b] - cosines[a], (a, b)
            scores = step + cosines[c]
            while stands_for[best := scores.argmax()] in given[i]:  # a, b or c, in any case
                if scores[best] == -np.inf:
                    break
                scores[best] = -np.inf
            found[start + i] = best
    answers, right = np.full(len(questions), "", object), np.zeros(len(questions), bool)
    answers[known], right[known] = (
        np.array(model.words[:candidates], object)[found],
        stands_for[found] == asked[known, 3],
    )
    return questions.assign(answer=answers, right=right)


def accuracy(answers: pd.DataFrame) -> Score:
    """Questions reuse the same pairs, so they are not independent: the interval counts distinct pairs."""
    answered = answers[answers["answer"] != ""]
    pairs = len(answered[["c", "d"]].drop_duplicates())
    share = float(answered["right"].mean()) if pairs else np.nan
    return Score(share, *wilson(share, pairs), len(answered), len(answers))


def wilson(share: float, n: int) -> tuple[float, float]:
    """The 95% interval for a share of n trials."""
    if n == 0:
        return np.nan, np.nan
    z2 = 1.96**2 / n
    spread = np.sqrt(z2 * share * (1 - share) + z2**2 / 4)
    low = (share + z2 / 2 - spread) / (1 + z2)
    high = (share + z2 / 2 + spread) / (1 + z2)
    return float(np.clip(low, 0, share)), float(np.clip(high, share, 1))  # rounding can overstep either


def rate_pairs(model: Model, pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs (a, b, rating) with the model's `similarity`, which is NaN where a word is missing."""
    asked = _ids_of(pairs[["a", "b"]], model, _caseless_ids(model, len(model.words)))
    first, second = unit(np.asarray(model.vectors[asked.T]))
    return pairs.assign(similarity=np.where((asked >= 0).all(axis=1), (first * second).sum(axis=1), np.nan))


def agreement(rated: pd.DataFrame) -> Score:
    """Spearman's correlation with the ratings. The interval is Fisher's, with Fieller's variance for ranks."""
    known = rated[["rating", "similarity"]].dropna()
    if len(known) < 4:
        return Score(np.nan, np.nan, np.nan, len(known), len(rated))
    rho = float(known.corr("spearman").iat[0, 1])
    centre = np.arctanh(np.clip(rho, -0.9999, 0.9999))
    margin = 1.96 * np.sqrt(1.06 / (len(known) - 3))
    low = min(rho, float(np.tanh(centre - margin)))
    high = max(rho, float(np.tanh(centre + margin)))
    return Score(rho, low, high, len(known), len(rated))
