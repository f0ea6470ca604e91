"""An analogy's answer, with what the usual list hides."""

from dataclasses import dataclass, replace

import pandas as pd

from explorer.analysis.ranking import ranking
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Result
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

    @property
    def answer(self) -> str:
        return self.answers["word"][0]


@repeatable("analogy")
def analogy_result(model: Model, weights: Weights, question: str, method: str = "add") -> Result:
    solution = solve(model, weights, method)
    rule = ANALOGY_METHODS[method]
    notes: tuple[str, ...] = ()
    if solution.merely_near:
        notes = (
            f"That is also simply the nearest word to {quoted(solution.merely_near)}, so the step may add little.",
        )
    return ranking(
        model,
        solution.answers,
        question if method == "add" else f"{question} ({rule})",
        asked=weights,
        measure="Similarity" if method == "add" else f"{rule} score",
        findings=(_headline(solution),),
        notes=notes,
        method=(
            f"Answers were scored by {rule} (Levy and Goldberg 2014), leaving out the question's own words.",
        ),
    )


def _headline(solution: Solution) -> str:
    answer = quoted(solution.answer)
    if solution.winner == solution.answer:
        return f"The closest word is {answer}, even with your own words allowed."
    winner = f"{quoted(solution.winner)} itself ({solution.winning_score:.2f})"
    return f"The closest word is {winner}. Leaving out your words, it is {answer}."


def with_placing(result: Result, model: Model, weights: Weights, expected: str, method: str) -> Result:
    return replace(result, findings=(*result.findings, placing(model, weights, expected, method)))


@repeatable("analogy picture")
def geometry(result: Result, model: Model, proportion: tuple[str, str, str]) -> Result:
    """For the picture of the step: how alike its four words are."""
    answer = result.table["word"][0]
    words = list(dict.fromkeys([*proportion, answer]))
    units = model.units(words)
    similarities = pd.DataFrame(units @ units.T, index=words, columns=words)
    return Result(
        title=result.title,
        table=similarities.reset_index(names=" "),
        findings=result.findings,
        notes=(f"{quoted(answer)} lies off this flat picture, so it is further away than it looks.",),
        method=result.method,
    )


def solve(model: Model, weights: Weights, method: str = "add", k: int = 8) -> Solution:
    answers = ranked_with_stability(model, lambda each: each.scores(weights, method), k, weights)
    if answers.empty:
        raise InputError("The model has no other words to answer with.")
    scores = model.scores(weights, method)
    winner = model.words[int(scores.argmax())]
    merely_near = _word_nearest_to(answers["word"][0], model, weights)
    return Solution(answers, winner, float(scores.max()), merely_near)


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
    better[model.ids_under(weights)] = False
    return int(better.sum()) + 1


def placing(model: Model, weights: Weights, expected: str, method: str = "add") -> str:
    rank = rank_of(model, weights, expected, method)
    candidates = len(model.words) - len(model.ids_under(weights))
    return f"{quoted(model.word(expected))} ranks {rank:,} of {candidates:,} possible answers."


def as_proportion(weights: Weights) -> tuple[str, str, str] | None:
    """a, b and c, if the expression is b - a + c."""
    if sorted(weights.values()) != [-1, 1, 1]:
        return None
    a, b, c = sorted(weights, key=weights.__getitem__)
    return a, b, c
