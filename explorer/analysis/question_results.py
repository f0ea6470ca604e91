"""What a test of analogies or rated pairs says, once it has been taken.

A user's test may be long, so nothing here loops over its rows or over all its categories.
"""

import re
from dataclasses import dataclass

import pandas as pd

from explorer.analysis import scorecard, scoring
from explorer.analysis.question_sets import parse_test_set
from explorer.analysis.recipes import Recipe, repeatable
from explorer.analysis.result import Display, Result, with_range
from explorer.analysis.scoring import Score
from explorer.analysis.task_results import ScoresResult
from explorer.phrasing import counted, quoted, told_apart
from explorer.vectors.missing import why_missing
from explorer.vectors.model import Model

SOURCES = {
    "Google analogies": "Mikolov, Chen, Corrado and Dean (2013)",
    "WordSim-353": "Finkelstein and others (2002)",
    "SimLex-999": "Hill, Reichart and Korhonen (2015)",
}
_GRAMMAR = re.compile(r"gram[0-9]+-")  # how Google's set begins the name of a syntactic category
_MOST_CATEGORIES = 40
_LONGEST_LABEL = 28
_MOST_DOTS = 5000
_ROWS_SHOWN = 25
_MOST_NAMED = 5  # skipped questions in a sentence; more are left to their table


@dataclass(frozen=True)
class TakenTest:
    model: Model
    name: str
    answers: pd.DataFrame  # from `scorecard.take_test`
    score: Score
    source: str  # a sentence for the methods
    recipe: Recipe | None = None

    @property
    def is_of_pairs(self) -> bool:
        return scorecard.is_of_pairs(self.answers)

    @property
    def noun(self) -> str:
        return "pair" if self.is_of_pairs else "question"

    @property
    def skipped(self) -> pd.DataFrame:
        return self.answers[self.answers["missing"] != ""]


@dataclass(frozen=True, kw_only=True, eq=False)
class RatingsResult(Result):
    correlation: str  # with its range
    dots: pd.DataFrame  # the pairs to draw


@dataclass(frozen=True, kw_only=True, eq=False)
class CategoriesResult(ScoresResult):
    is_syntactic: tuple[bool, ...]  # for each of the scores


@repeatable("standard test")
def standard_test(model: Model, name: str) -> TakenTest:
    answers = scorecard.standard_test(model, name)
    score = scorecard.standard_score(model, name)
    return TakenTest(model, name, answers, score, f"{name} is from {SOURCES[name]}.")


@repeatable("own test", given="answers")
def own_test(model: Model, name: str, text: str, answers: pd.DataFrame | None = None) -> TakenTest:
    if answers is None:
        answers = scorecard.take_test(model, parse_test_set(text.encode("utf-8-sig", "replace")))
    source = f"The test set {quoted(name)} is the author's own."
    return TakenTest(model, name, answers, scorecard.full_score(model, answers), source)


def why_unscored(test: TakenTest) -> str:
    """For a test whose score is not fair."""
    if test.score.covers_enough:
        return "The ratings, or the model's similarities, are all the same, so there is no order to compare."
    if test.skipped.empty:
        size = counted(test.score.asked, test.noun)
        return f"This test has {size}, and a score needs at least {scoring.FEWEST_ANSWERED}."
    return (
        f"{_coverage(test)} That is too few for a score to mean anything. "
        "Try sentence completion, which uses your own text."
    )


def _coverage(test: TakenTest) -> str:
    score = test.score
    asked = counted(score.asked, test.noun)
    return f"The model has the words for {score.answered:,} of {asked} ({score.coverage:.0%})."


def _coverage_and_omissions(test: TakenTest) -> str:
    skipped = test.skipped
    if skipped.empty or len(skipped) > _MOST_NAMED:
        return _coverage(test)
    named = ", ".join(quoted(question) for question in _as_text(skipped))
    return f"{_coverage(test)} Left out: {named}."


def _as_text(questions: pd.DataFrame) -> list[str]:
    if scorecard.is_of_pairs(questions):
        return [f"{row.a} – {row.b}" for row in questions.itertuples()]
    return [f"{row.a} : {row.b}, {row.c} : {row.d}" for row in questions.itertuples()]


def _evenly_spread(rows: pd.DataFrame, most: int) -> pd.DataFrame:
    if len(rows) <= most:
        return rows
    return rows.iloc[:: len(rows) // most + 1]


def _on_showing_some(shown: pd.DataFrame, rows: pd.DataFrame) -> tuple[str, ...]:
    if len(shown) == len(rows):
        return ()
    return (f"Only {len(shown):,} of the {len(rows):,} are shown.",)


@repeatable("skipped questions")
def skipped_result(test: TakenTest) -> Result:
    skipped = test.skipped
    shown = _evenly_spread(skipped, _ROWS_SHOWN)
    reasons = [_why_skipped(word, test) for word in shown["missing"]]
    return Result(
        title=f"{test.name}, left out",
        table=skipped.drop(columns=["similarity", "answer", "right"], errors="ignore"),
        display=Display.of([test.noun.capitalize(), "Why"], zip(_as_text(shown), reasons, strict=True)),
        notes=_on_showing_some(shown, skipped),
        method=(test.source,),
    )


def _why_skipped(word: str, test: TakenTest) -> str:
    model = test.model
    if not test.is_of_pairs:
        cases = model.known([word, word.lower(), word.title(), word.upper()])
        ranks = [model.ids[case] for case in cases if case in model.ids]
        if ranks and min(ranks) >= scoring.CANDIDATES:
            return f"{quoted(word)} is not among the {scoring.CANDIDATES:,} most frequent words."
    return why_missing(word, model)


@repeatable("ratings")
def ratings_result(test: TakenTest) -> RatingsResult:
    correlation = with_range(test.score.value, test.score.low, test.score.high)
    known = test.answers.dropna()
    dots = _evenly_spread(known, _MOST_DOTS)
    return RatingsResult(
        title=test.name,
        table=test.answers,
        findings=(f"The rank correlation is {correlation}.",),
        notes=(
            "A correlation of 1 would order the pairs exactly as the ratings do.",
            scoring.what_the_range_covers(test.model),
            _coverage_and_omissions(test),
            *_on_showing_some(dots, known),
        ),
        method=(test.source,),
        correlation=correlation,
        dots=dots,
    )


@repeatable("accuracy")
def accuracy_result(test: TakenTest) -> Result:
    scores = {"All": test.score}
    is_syntactic = test.answers["category"].str.match(_GRAMMAR.pattern)
    if is_syntactic.any():
        scores["Semantic"] = scoring.accuracy(test.answers[~is_syntactic])
        scores["Syntactic"] = scoring.accuracy(test.answers[is_syntactic])
    rows = []
    for part, score in scores.items():
        right = score.as_percent if score.is_fair else "too few"
        rows.append((part, right, f"{score.coverage:.0%}"))

    candidates = min(len(test.model.words), scoring.CANDIDATES)
    rules = (
        f"Answers come from the {candidates:,} most frequent words, and the three in the question are ruled out, "
        "which flatters every model. Analogies alone do not show that a model is good."
    )
    return Result(
        title=f"{test.name}, accuracy",
        table=_as_table(scores, "questions"),
        display=Display.of(["Questions", "Right (95% range)", "Covered"], rows),
        findings=(f"Answered correctly: {test.score.as_percent}.",),
        notes=(_coverage_and_omissions(test), scoring.what_the_range_covers(test.model), rules),
        method=(test.source,),
    )


def _as_table(scores: dict[str, Score], heading: str) -> pd.DataFrame:
    return pd.DataFrame(list(scores.values()), index=list(scores)).reset_index(names=heading)


@repeatable("accuracy by category")
def categories_result(test: TakenTest) -> CategoriesResult:
    answers = test.answers
    covered = _covered_categories(answers)
    scores = {}
    for category in covered[:_MOST_CATEGORIES]:
        scores[category] = scoring.accuracy(answers[answers["category"] == category])
    labels = told_apart([_label(category, score) for category, score in scores.items()])

    how_to_read = "In brackets, the share of each category that could be asked."
    if len(covered) < answers["category"].nunique():
        how_to_read += " Those barely covered are left out."
    if len(covered) > _MOST_CATEGORIES:
        how_to_read += f" Only the first {_MOST_CATEGORIES} of {len(covered):,} are shown."
    return CategoriesResult(
        title=test.name,
        table=_as_table(scores, "category"),
        findings=(f"Answered correctly: {test.score.as_percent}.", _coverage_and_omissions(test)),
        notes=(how_to_read,),
        method=(test.source,),
        scores=dict(zip(labels, scores.values(), strict=True)),
        is_syntactic=tuple(_GRAMMAR.match(category) is not None for category in scores),
    )


def _covered_categories(answers: pd.DataFrame) -> list[str]:
    was_answered = (answers["answer"] != "").groupby(answers["category"], sort=False)
    has_enough = was_answered.sum() >= scoring.FEWEST_ANSWERED
    is_covered = was_answered.mean() >= scoring.LEAST_COVERAGE
    return is_covered.index[has_enough & is_covered].tolist()


def _label(category: str, score: Score) -> str:
    name = category
    if _GRAMMAR.match(category):
        name = category.partition("-")[2]
    return f"{name[:_LONGEST_LABEL]} ({score.coverage:.0%})"


def _misses(test: TakenTest) -> pd.DataFrame:
    answers = test.answers
    return answers[(answers["answer"] != "") & ~answers["right"]]


def categories_with_misses(test: TakenTest) -> list[str]:
    return _misses(test)["category"].unique()[:_MOST_CATEGORIES].tolist()


@repeatable("misses")
def misses_result(test: TakenTest, category: str) -> Result:
    misses = _misses(test)
    misses = misses[misses["category"] == category]
    shown = _evenly_spread(misses, _ROWS_SHOWN)
    rows = [(f"{row.a} : {row.b}, {row.c} : ?", row.d, row.answer) for row in shown.itertuples()]
    return Result(
        title=f"{test.name}, misses",
        table=misses.drop(columns="missing"),
        display=Display.of(["Question", "Expected", "Given"], rows),
        notes=_on_showing_some(shown, misses),
        method=(test.source,),
    )
