"""An analogy's answer, with what the usual list hides."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis.stability import ranked_with_stability
from explorer.errors import InputError
from explorer.vectors.expressions import Weights
from explorer.vectors.model import Model


@dataclass(frozen=True)
class Solution:
    answers: pd.DataFrame  # leaving out the words of the question
    winner: str  # allowing them
    winning_score: float
    merely_near: str | None  # a word of the question whose own nearest neighbour the answer is


def solve(model: Model, weights: Weights, method: str = "add", k: int = 8) -> Solution:
    answers = ranked_with_stability(model, lambda m: m.scores(weights, method), k, weights)
    if answers.empty:
        raise InputError("The model has no other words to answer with.")
    added = [word for word, weight in weights.items() if weight > 0][::-1] if len(weights) > 1 else []
    nearest = {word: model.nearest_words(word, 1, without=weights)[0] for word in added}
    scores = model.scores(weights, method)
    merely_near = next((word for word in added if nearest[word] == answers["word"][0]), None)
    return Solution(answers, model.words[int(scores.argmax())], float(scores.max()), merely_near)


def rank_of(model: Model, weights: Weights, expected: str, method: str = "add") -> int:
    """1 is best. The words of the question do not count."""
    scores, word = model.scores(weights, method), model.word(expected)
    if word not in model.ids:
        raise InputError("Only a word that was seen in training can be an answer.")
    better = scores > scores[model.ids[word]]
    better[[model.ids[given] for given in weights if given in model.ids]] = False
    return int(better.sum()) + 1


def as_proportion(weights: Weights) -> tuple[str, str, str] | None:
    """a, b and c, if the expression is b - a + c."""
    if sorted(weights.values()) != [-1, 1, 1]:
        return None
    a, b, c = sorted(weights, key=weights.__getitem__)
    return a, b, c
