"""A model's scores on the standard tests, for setting beside another's."""

from contextlib import suppress

import pandas as pd

from explorer.analysis.completion import complete_sentences, completion_score
from explorer.analysis.intervals import COSINE
from explorer.analysis.question_sets import SETS, standard_set
from explorer.analysis.scoring import (
    SHARE,
    Score,
    accuracy,
    agreement,
    answer_analogies,
    over_samples,
    rate_pairs,
)
from explorer.cache import cached
from explorer.errors import InputError
from explorer.progress import Progress, silent
from explorer.vectors.model import Model

COMPLETION = "Sentence completion"
completions = cached(complete_sentences)
_ASKED_OF_A_REPLICA = 1000  # questions, at most


def is_of_pairs(questions: pd.DataFrame) -> bool:
    """Otherwise the test is of analogies."""
    return "rating" in questions


def take_test(model: Model, questions: pd.DataFrame, progress: Progress = silent) -> pd.DataFrame:
    if is_of_pairs(questions):
        return rate_pairs(model, questions)
    return answer_analogies(model, questions, progress=progress)


def score_of(taken: pd.DataFrame) -> Score:
    return agreement(taken) if is_of_pairs(taken) else accuracy(taken)


def full_score(model: Model, taken: pd.DataFrame) -> Score:
    """With a range that allows for the choice of text, where it can."""
    answered = taken[taken["missing"] == ""]
    sample = answered.iloc[:: len(answered) // _ASKED_OF_A_REPLICA + 1]
    limits = COSINE if is_of_pairs(taken) else SHARE
    return over_samples(model, score_of(taken), lambda each: score_of(take_test(each, sample)).value, limits)


@cached
def standard_score(model: Model, name: str) -> Score:
    return full_score(model, standard_test(model, name))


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
        scores[name] = standard_score(model, name)
    return {name: score for name, score in scores.items() if score.is_fair}
