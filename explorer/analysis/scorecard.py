"""A model's scores on the standard tests, for setting beside another's."""

from contextlib import suppress

import pandas as pd

from explorer.analysis.completion import complete_sentences, completion_score
from explorer.analysis.question_sets import SETS, standard_set
from explorer.analysis.scoring import Score, accuracy, agreement, answer_analogies, rate_pairs
from explorer.cache import cached
from explorer.errors import InputError
from explorer.progress import Progress, silent
from explorer.vectors.model import Model

COMPLETION = "Sentence completion"
completions = cached(complete_sentences)


def is_of_pairs(questions: pd.DataFrame) -> bool:
    """Otherwise the test is of analogies."""
    return "rating" in questions


def take_test(model: Model, questions: pd.DataFrame, progress: Progress = silent) -> pd.DataFrame:
    if is_of_pairs(questions):
        return rate_pairs(model, questions)
    return answer_analogies(model, questions, progress=progress)


def score_of(taken: pd.DataFrame) -> Score:
    return agreement(taken) if is_of_pairs(taken) else accuracy(taken)


@cached
def standard_test(model: Model, name: str) -> pd.DataFrame:
    return take_test(model, standard_set(name))


@cached
def scorecard(model: Model) -> dict[str, Score]:
    """Only the tests that the model covers well enough."""
    scores = {}
    with suppress(InputError):
        scores[COMPLETION] = completion_score(completions(model))
    for name in SETS:
        scores[name] = score_of(standard_test(model, name))
    return {name: score for name, score in scores.items() if score.is_fair}
