"""What the Concepts page says of scored documents: their spread, and their means by a column."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis import document_scores, group_means
from explorer.analysis.bias_findings import inherited_too
from explorer.analysis.concept_results import Concept
from explorer.analysis.contrasts import SIGNIFICANT
from explorer.analysis.designs import as_numbers, is_time
from explorer.analysis.document_scores import FEWEST_KNOWN, Measure, Unit, scores
from explorer.analysis.periods import USUAL_PERIODS, Periods, periods_of
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Result, with_range
from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.metadata import Column, Kind
from explorer.corpus.parts import left_out
from explorer.errors import InputError
from explorer.phrasing import counted, joined, quoted, shortened, told_apart
from explorer.vectors.model import Model

MOST_GROUPS = 25
MOST_SENTENCES_SAVED = 300_000
_RIVALS_NAMED = 3
_BINS = 30
_FOLLOWS_LENGTH = 0.5  # a correlation
_FEWEST_TO_CORRELATE = 20
_ON_SCORES = (
    "Zero is the text in general, and a score can be at most 1. "
    "It also rises with related words, so it can be high where the count of listed words is low."
)
_OPENING = 200  # letters
VECTOR_METHOD = "A {}'s vector is the sum of its words' centred unit vectors, with less weight for frequent words, whitened."


@dataclass(frozen=True, kw_only=True)
class Scoring:
    model: Model
    concept: Concept
    against: Concept | None = None
    of: Unit = "document"

    @property
    def measure(self) -> Measure:
        against = self.against.words if self.against else ()
        return Measure(model=self.model, words=self.concept.words, against=against, of=self.of)

    @property
    def name(self) -> str:
        return f"{self.concept.name} against {self.against.name}" if self.against else self.concept.name

    @property
    def method(self) -> tuple[str, ...]:
        lists = [each.method for each in (self.concept, self.against) if each]
        target = "the direction between the two lists' means" if self.against else "the list's mean"
        return *lists, f"{VECTOR_METHOD.format(self.of)} Its score is its cosine with {target}."

    @property
    def warnings(self) -> tuple[str, ...]:
        return *_on_length(self.measure), *inherited_too(self.model)

    @property
    def notes(self) -> tuple[str, ...]:
        unscored = int(np.isnan(scores(self.measure)).sum())
        if not unscored:
            return ()
        return (
            f"No score for {counted(unscored, self.of)} with under {FEWEST_KNOWN} words that the model knows.",
        )


@cached
def _on_length(measure: Measure) -> tuple[str, ...]:
    if np.isfinite(scores(measure)).sum() < _FEWEST_TO_CORRELATE:
        return ()
    correlation = group_means.with_length(measure)
    if not abs(correlation) > _FOLLOWS_LENGTH:
        return ()
    way = "higher" if correlation > 0 else "lower"
    return (
        f"The score largely follows length: longer {measure.of}s score {way} (correlation {correlation:.2f}). "
        "A difference between groups may be one of length.",
    )


def every_row(scoring: Scoring) -> pd.DataFrame:
    if scoring.of == "sentence" and scoring.measure.corpus.n_sentences > MOST_SENTENCES_SAVED:
        raise InputError(
            f"A file can hold {MOST_SENTENCES_SAVED:,} sentences. Score documents, or save part of the corpus."
        )
    table = document_scores.table_of(scoring.measure)
    if scoring.of == "document":
        *_, heading = told_apart([*table.columns, "first_sentence"])
        table[heading] = _first_sentences(scoring.measure.corpus)
    return table


def _first_sentences(corpus: Corpus) -> list[str]:
    return [
        shortened(corpus.sentence_text(first), _OPENING) for first in corpus.document_starts[:-1].tolist()
    ]


@repeatable("distribution of scores")
def distribution(scoring: Scoring) -> Result:
    values = pd.Series(scores(scoring.measure)).dropna()
    if values.empty:
        raise InputError(f"No {scoring.of} has the {FEWEST_KNOWN} known words that a score needs.")
    counts, edges = np.histogram(values, _BINS)
    low, high = values.quantile([0.05, 0.95])
    finding = f"Of {counted(len(values), scoring.of)}, nine in ten score from {low:z.2f} to {high:z.2f}."
    return Result(
        title=f"Scores on {scoring.name}",
        table=pd.DataFrame({"from": edges[:-1], "to": edges[1:], f"{scoring.of}s": counts}),
        findings=(finding,),
        warnings=scoring.warnings,
        notes=("Zero is the text in general.", *scoring.notes),
        method=scoring.method,
    )


@dataclass(frozen=True, eq=False)
class Division:
    """The documents by period, or by their largest groups."""

    column: Column
    names: list[str]
    of_document: np.ndarray  # -1 for one that is in none
    periods: Periods | None = None
    n_groups: int = 0  # in all


@dataclass(frozen=True)
class Dividing:
    """As it is asked for."""

    by: str
    reading: str | None = None
    most_periods: int = USUAL_PERIODS


@cached
def divided(corpus: Corpus, dividing: Dividing) -> Division:
    column = corpus.column(dividing.by, dividing.reading)
    if column.is_scale:
        periods = periods_of(column, dividing.most_periods)
        return Division(column, [period.name for period in periods.each], periods.of_document, periods)
    labels = corpus.labels(dividing.by)
    sizes = labels.value_counts()
    largest = sizes.index[:MOST_GROUPS]
    if column.kind is Kind.NUMBERS:
        largest = column.values.groupby(labels).first()[largest].sort_values().index
    return Division(column, largest.tolist(), largest.get_indexer(labels), n_groups=len(sizes))


@repeatable("mean scores")
def means(scoring: Scoring, dividing: Dividing) -> Result:
    measure = scoring.measure
    division = divided(measure.corpus, dividing)
    table = group_means.means_by_group(measure, division.of_document, division.names)
    if table["score"].isna().all():
        raise InputError(f"No {scoring.of} has both a score and a value in {quoted(division.column.name)}.")
    if division.column.kind is Kind.LABELS:
        table = table.sort_values("score", ascending=False)
    covers = (
        "the documents and the retrainings"
        if document_scores.retrained_scores(measure).size
        else "the documents alone"
    )
    notes = [f"Bars are 95% ranges over {covers}. {_ON_SCORES}"]
    if scoring.against:
        notes.append("The count is the first list's uses less the second's.")
    if division.n_groups > MOST_GROUPS:
        notes.append(f"Only the {MOST_GROUPS} largest of {division.n_groups:,} groups are shown.")
    if division.column.n_missing:
        notes.append(left_out(division.column, "left out"))
    return Result(
        title=f"{scoring.name}, by {division.column.name}",
        table=table.drop(columns="error"),
        findings=(_highest_and_lowest(scoring, table), *_agreement(measure, division, table)),
        warnings=scoring.warnings,
        notes=(*notes, *scoring.notes),
        method=(
            *scoring.method,
            f"A mean's interval covers {covers}. Means were compared by Welch's test.",
            *filter(None, [division.column.method]),
        ),
    )


def _highest_and_lowest(scoring: Scoring, table: pd.DataFrame) -> str:
    p_value = group_means.p_of_equal_means(table)
    if np.isnan(p_value):
        return f"Too few documents to tell whether the means differ: two groups need {group_means.FEWEST_FOR_A_RANGE} each."
    if p_value >= SIGNIFICANT:
        return f"The means on {quoted(scoring.name)} differ by no more than chance would give."
    ranged = table.dropna(subset="low").sort_values("score")
    lowest = _group_and_mean(ranged.iloc[0])
    highest = _group_and_mean(ranged.iloc[-1])
    finding = f"Highest on {quoted(scoring.name)} is {highest}, and lowest is {lowest}."
    rivals = [quoted(group) for group in group_means.level_with_the_highest(ranged)]
    if not rivals:
        return finding
    return f"{finding} The highest is not clearly above {joined(rivals, _RIVALS_NAMED)}."


def _group_and_mean(row: pd.Series) -> str:
    return f"{quoted(row['group'])}, at {with_range(row['score'], row['low'], row['high'])}"


def _agreement(measure: Measure, division: Division, table: pd.DataFrame) -> tuple[str, ...]:
    column = division.column
    is_a_date = column.kind is not Kind.LABELS and is_time(column)
    if is_a_date or not group_means.p_of_equal_means(table) < SIGNIFICANT:
        return ()
    sentences = []
    if column.kind is Kind.NUMBERS and len(table) > 2:
        found = group_means.with_a_rating(measure, as_numbers(column))
        sentences.append(
            f"Taken as a rating, {quoted(column.name)} has a rank correlation of {found.of_the_score:z.2f} with the "
            f"score, and {found.of_the_count:z.2f} with the plain count."
        )
    if division.periods is None:
        top = table.dropna(subset="low")["score"].idxmax()
        found = group_means.with_a_label(
            measure, division.of_document == top, column.values.notna().to_numpy()
        )
        sentences.append(
            f"A {measure.of} of {quoted(division.names[top])} outscores one of the rest {found.of_the_score:.0%} of the "
            f"time, where chance gives 50%. Counting the listed words alone gives {found.of_the_count:.0%}."
        )
    return tuple(sentences)
