"""What the Change page says of dates and numbers: a word's company, its frequency and its lean, period by period."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis import axes, contrast_results, trends, use_vectors
from explorer.analysis.bias_findings import axis_in_words, inherited_too, pole_warnings
from explorer.analysis.contrasts import corpus_of
from explorer.analysis.designs import Comparison
from explorer.analysis.periods import Periods
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, Words, word
from explorer.cache import cached
from explorer.corpus.parts import left_out
from explorer.phrasing import joined, quoted
from explorer.vectors.model import Model

MOST_LINES = 5
_RANGES = (
    f"Bars are 95% ranges over documents. A period needs {trends.FEWEST_USES} uses for a point, "
    f"and {trends.FEWEST_FOR_A_RANGE} documents for a bar."
)
_ZERO = "Above zero, its uses are closer to the word than the rest of that period's text is."
_METHOD = (
    "A period's score is the mean, over its documents, of their uses' cosines with {}, less the same for a sample of "
    "all its words. Its 95% interval is Student's, over the documents; it leaves out the uncertainty of the vectors."
)


@dataclass(frozen=True, kw_only=True)
class Trend:
    """What is asked."""

    model: Model
    query: str
    comparison: Comparison
    most_periods: int

    @property
    def periods(self) -> Periods:
        by = self.comparison
        return trends.periods_for(corpus_of(self.model), by.by, by.by_reading, self.most_periods)

    @property
    def course(self) -> trends.Course:
        return trends.course(self.model, self.query, self.periods)

    @property
    def subject(self) -> str:
        return f"{self.query}, by {self.comparison.by}"


@dataclass(frozen=True, kw_only=True, eq=False)
class Curves(Result):
    """The table has a row for each period, in order, for each line."""

    periods: Periods
    measure: str  # the table's column
    scale: str  # its name on a figure
    poles: tuple[str, str] | None = None


@cached
def offered_words(trend: Trend) -> list[str]:
    return trends.offered_words(trend.model, trend.query, trend.course)


@repeatable("closeness by period")
def closeness(trend: Trend, toward: Sequence[str]) -> Curves:
    said = contrast_results.verdict(trend.model, trend.query, trend.comparison)
    directions = {each: use_vectors.direction_of(trend.model, each) for each in toward[:MOST_LINES]}
    notes = [f"{_ZERO} {_RANGES}"]
    if list(toward) == offered_words(trend):
        notes.append(
            "These words were offered because they fall and rise most, so their slopes prove nothing."
        )
    if len(toward) > MOST_LINES:
        notes.append(f"Only the first {MOST_LINES} words are drawn.")
    return Curves(
        title=f"{trend.subject}: closeness to {joined(list(directions))}",
        table=trends.along(trend.course, directions),
        periods=trend.periods,
        measure="similarity",
        scale="Closeness of its uses",
        findings=(said.headline,),
        warnings=said.warnings,
        notes=(*notes, *_control_is_unused(trend), *said.notes),
        method=(*said.method, _METHOD.format("a chosen word")),
    )


@repeatable("nearest by period")
@cached
def nearest_by_period(trend: Trend) -> Result:
    said = contrast_results.verdict(trend.model, trend.query, trend.comparison)
    course = trend.course
    rows = []
    for number, period in enumerate(trend.periods.each):
        is_measured = number in course.measured
        near = trends.nearest(trend.model, trend.query, course, number) if is_measured else []
        rows.append((period.name, course.uses[number], len(course.vectors[number]), near))
    table = pd.DataFrame(rows, columns=["period", "uses", "documents", "nearest"])
    shown = [
        (word(name), f"{uses:,}", Words(tuple(near)) if near else "too few")
        for name, uses, _, near in rows
        if uses
    ]
    return Result(
        title=f"{trend.subject}: each period's nearest words",
        table=table.assign(nearest=table["nearest"].map(", ".join)),
        display=Display.of(["Period", "Uses", "Nearest words"], shown),
        findings=(said.headline,),
        warnings=said.warnings,
        notes=("With under 20 uses, a period's words are a guess.",),
        method=(
            *said.method,
            "A period's nearest words are those closest to the mean of its uses, among its own.",
        ),
    )


@repeatable("axis by period")
def on_an_axis(trend: Trend, pairs: axes.Pairs, credit: tuple[str, ...] = ()) -> Curves:
    model = trend.model
    poles = axes.pole_names(model, pairs)
    table = trends.along(trend.course, {trend.query: axes.direction(model, pairs).astype(np.float32)})
    how = _METHOD.format(f"an axis, which is {axis_in_words(model, pairs, 'mean')}")
    return Curves(
        title=f"{trend.subject}, on {axes.pair_name(poles)}",
        table=table.rename(columns={"similarity": "score"}),
        periods=trend.periods,
        measure="score",
        scale="",
        poles=poles,
        findings=(_ends_of_a_line(trend.query, table, poles),),
        warnings=tuple(dict.fromkeys([*pole_warnings(model, pairs, band=False), *inherited_too(model)])),
        notes=(
            f"Zero is where that period's text lies in general. {_RANGES}",
            *_control_is_unused(trend),
            *_missing(trend),
        ),
        method=(
            use_vectors.METHOD,
            f"Positions over time follow Garg et al. (2018), but in one model. {how}",
            *credit,
        ),
    )


def _ends_of_a_line(query: str, table: pd.DataFrame, poles: tuple[str, str]) -> str:
    ranged = table.dropna(subset="low")
    if ranged.empty:
        return f"No period has enough uses of {quoted(query)} for a range. Try fewer periods."
    counts = (ranged["low"] > 0).sum(), (ranged["high"] < 0).sum()
    sides = [f"of {quoted(pole)} in {count}" for pole, count in zip(poles, counts, strict=True) if count]
    if not sides:
        return f"In no period are the uses of {quoted(query)} clearly on either side."
    return f"Of {len(ranged)} periods with a range, the uses of {quoted(query)} are clearly on the side {joined(sides)}."


@repeatable("frequency by period")
def frequency(trend: Trend) -> Curves:
    table = trends.frequency(trend.model, trend.query, trend.periods)
    peak = table.loc[table["per_million"].idxmax()]
    overall = 1e6 * table["uses"].sum() / table["words"].sum()
    finding = (
        f"{quoted(trend.query)} is commonest in {quoted(peak['period'])}: {peak['per_million']:,.0f} uses in a million "
        f"words, against {overall:,.0f} overall."
    )
    return Curves(
        title=f"{trend.subject}: frequency",
        table=table,
        periods=trend.periods,
        measure="per_million",
        scale="Uses in a million words",
        findings=(finding,),
        notes=(
            f"Bars are 95% ranges over documents, for periods with {trends.FEWEST_FOR_A_RANGE} or more.",
            *_control_is_unused(trend),
            *_missing(trend),
        ),
        method=("A frequency's interval takes documents as the sample, on a logarithmic scale.",),
    )


def _control_is_unused(trend: Trend) -> tuple[str, ...]:
    control = trend.comparison.control
    return (f"The chart does not take {quoted(control)} into account.",) if control else ()


def _missing(trend: Trend) -> tuple[str, ...]:
    column = trend.periods.column
    return (left_out(column, "left out"),) if column.n_missing else ()
