"""What the tasks on the user's own text say: sentence completion and classification."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis import classification, completion, scorecard
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, word
from explorer.analysis.scoring import Score
from explorer.phrasing import counted, quoted
from explorer.vectors.model import Model

PLAIN_EXAMPLE = "the ___ of the people"
_WORDS_BESIDE_THE_GAP = 6
_SHORTEST_EXAMPLE = 5


@dataclass(frozen=True, kw_only=True, eq=False)
class ScoresResult(Result):
    scores: dict[str, Score]  # by the label of each one's bar


@repeatable("completion", has_text=True)
def completion_result(model: Model) -> ScoresResult:
    questions = scorecard.completions(model)
    score = completion.completion_score(questions)
    chance = 1 / completion.CHOICES
    gaps = counted(len(questions), "gap")
    sentences = counted(questions["sentence"].nunique(), "sentence")
    return ScoresResult(
        title="Sentence completion",
        table=questions,
        findings=(
            f"The model picks the missing word {score.as_percent} of the time. Chance is {chance:.0%}.",
        ),
        notes=(
            f"{gaps} in {sentences} that were kept out of training. "
            "Each time, the choice is among five words of similar frequency.",
            *_on_the_single_run(model),
        ),
        method=(
            "Sentence completion picks a missing word of a held-out sentence from five of similar frequency.",
        ),
        scores={"This model": score, "Chance": Score(chance, chance, chance, answered=0, asked=0)},
    )


def _on_the_single_run(model: Model) -> tuple[str, ...]:
    if model.single is None:
        return ()
    return (
        "This tests the single run, since predicting a word takes the output vectors, which are not pooled.",
    )


def example_sentence(model: Model, questions: pd.DataFrame) -> str:
    """One whose gap the model filled rightly."""
    corpus = model.corpus_for("Sentence completion")
    for question in questions[questions["right"]].itertuples():
        words = _with_gap(corpus.sentence(question.sentence), question.word)
        if _is_prose(words):
            return " ".join(words)
    return PLAIN_EXAMPLE


def _with_gap(words: list[str], missing: str) -> list[str]:
    gap = words.index(missing)
    before = words[:gap][-_WORDS_BESIDE_THE_GAP:]
    after = words[gap + 1 :][:_WORDS_BESIDE_THE_GAP]
    return [*before, "___", *after]


def _is_prose(words: list[str]) -> bool:
    has_figures = any(letter.isdigit() or letter == "." for letter in "".join(words))
    return len(words) >= _SHORTEST_EXAMPLE and not has_figures


@repeatable("fill in", has_text=True)
def fill_in_result(model: Model, sentence: str, choices: list[str]) -> Result:
    ranked = completion.fill_in(model, sentence, choices)
    table = pd.DataFrame({"Best first": ranked["word"], "Fit": ranked["similarity"]})
    rows = [(word(row.word), f"{row.similarity:.2f}") for row in ranked.itertuples()]
    return Result(title=sentence, table=table, display=Display.of(table.columns, rows))


@repeatable("classification", given="table")
def classification_result(model: Model, column: str, table: pd.DataFrame | None = None) -> ScoresResult:
    if table is None:
        table = classification.classify(model, column)
    documents = table.attrs["documents"]
    scores = {}
    for row in table.itertuples():
        scores[row.method] = Score(row.accuracy, row.low, row.high, answered=documents, asked=documents)
    vectors = scores[classification.VECTORS]
    counts = scores[classification.COUNTS]
    finding = (
        f"Word vectors predict the label {_compared(vectors, counts)} counting words: "
        f"{vectors.as_percent} against {counts.as_percent}."
    )

    note = (
        f"{classification.FOLDS}-fold cross-validation on {documents:,} documents "
        f"with {table.attrs['labels']} labels. "
    )
    near_duplicates = table.attrs["near_duplicates"]
    if near_duplicates:
        note += f"{counted(near_duplicates, 'near-duplicate')} stayed in the fold of the original. "
    note += "The vectors were trained on all the text, but never saw the labels."
    return ScoresResult(
        title=f"Classification by {column}",
        table=table,
        findings=(finding,),
        notes=(note,),
        method=(
            f"The label {quoted(column)} was predicted by logistic regression on each document's mean word vector, "
            "and by a linear support vector machine on its TF-IDF word counts.",
        ),
        scores=scores,
    )


def _compared(first: Score, second: Score) -> str:
    if first.low > second.high:
        return "better than"
    if first.high < second.low:
        return "worse than"
    return "about as well as"
