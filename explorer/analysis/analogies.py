"""An analogy's answer, with what the usual list hides."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis.stability import ranked_with_stability
from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.vectors.expressions import Weights
from explorer.vectors.model import ANALOGY_METHODS, Model


@dataclass(frozen=True)
class Solution:
    answers: pd.DataFrame  # leaving out the words of the question
    winner: str  # allowing them
    winning_score: float
    merely_near: str | None  # a word of the question whose own nearest neighbour the answer is
    scoring: str  # one of ANALOGY_METHODS

    @property
    def answer(self) -> str:
        return self.answers["word"][0]

    @property
    def measure(self) -> str:
        return "Similarity" if self.scoring == "add" else f"{ANALOGY_METHODS[self.scoring]} score"

    @property
    def finding(self) -> str:
        if self.winner == self.answer:
            return f"The closest word is {quoted(self.answer)}, even with your own words allowed."
        winner = f"{quoted(self.winner)} itself ({self.winning_score:.2f})"
        return f"The closest word is {winner}. Leaving out your words, it is {quoted(self.answer)}."

    @property
    def caveats(self) -> list[str]:
        if self.merely_near is None:
            return []
        return [
            f"That is also simply the nearest word to {quoted(self.merely_near)}, so the step may add little."
        ]

    @property
    def method(self) -> str:
        return (
            f"Analogies marked {ANALOGY_METHODS[self.scoring]} were scored by that rule (Levy and Goldberg 2014)."
            if self.scoring != "add"
            else "Analogies were scored by 3CosAdd on unit vectors, leaving out the question's own words."
        )


def solve(model: Model, weights: Weights, method: str = "add", k: int = 8) -> Solution:
    answers = ranked_with_stability(model, lambda each: each.scores(weights, method), k, weights)
    if answers.empty:
        raise InputError("The model has no other words to answer with.")
    scores = model.scores(weights, method)
    winner = model.words[int(scores.argmax())]
    merely_near = _word_nearest_to(answers["word"][0], model, weights)
    return Solution(answers, winner, float(scores.max()), merely_near, method)


def _word_nearest_to(answer: str, model: Model, weights: Weights) -> str | None:
    if len(weights) < 2:
        return None
    for word in reversed(weights):
        if weights[word] > 0 and model.nearest_words(word, 1, without=weights) == [answer]:
            return word
    return None


def rank_of(model: Model, weights: Weights, expected: str, method: str = "add") -> int:
    """1 is best. The words of the question do not count."""
    word = model.word(expected)
    if word in weights:
        raise InputError(
            f"{quoted(word)} is one of the question's own words, which are left out of the answers."
        )
    if word not in model.ids:
        raise InputError("Only a word that was seen in training can be an answer.")
    scores = model.scores(weights, method)
    better = scores > scores[model.ids[word]]
    better[_ids_of_question(model, weights)] = False
    return int(better.sum()) + 1


def placing(model: Model, weights: Weights, expected: str, method: str = "add") -> str:
    rank = rank_of(model, weights, expected, method)
    candidates = len(model.words) - len(_ids_of_question(model, weights))
    return f"{quoted(model.word(expected))} ranks {rank:,} of {candidates:,} possible answers."


def _ids_of_question(model: Model, weights: Weights) -> list[int]:
    return [model.ids[word] for word in weights if word in model.ids]


def as_proportion(weights: Weights) -> tuple[str, str, str] | None:
    """a, b and c, if the expression is b - a + c."""
    if sorted(weights.values()) != [-1, 1, 1]:
        return None
    a, b, c = sorted(weights, key=weights.__getitem__)
    return a, b, c
