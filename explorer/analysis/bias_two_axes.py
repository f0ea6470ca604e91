"""The result of placing words on two axes at once."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis import axes
from explorer.analysis.bias_findings import PoleNames, named, two_axes_in_words
from explorer.analysis.bias_question import MOST_ROWS, Question
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Cell, Display, Result, with_range, word
from explorer.analysis.shift import has_start
from explorer.analysis.stability import stability_note
from explorer.analysis.two_axes import angle_between, gaps, two_axes
from explorer.cache import cached
from explorer.phrasing import quoted

_two_axes = cached(two_axes)
_angle_between = cached(angle_between)
_UNRELATED = 90  # degrees
_ON_GAPS = (
    "The gap is Across less Up. It means something only if both axes stand for one thing, the same way round."
)
_OF_SHIFTS = "These are shifts from the start. They can go together merely because inherited leans have faded together."


@dataclass(frozen=True, kw_only=True, eq=False)
class OnTwoAxes(Result):
    labelled: list[str]
    across: PoleNames
    up: PoleNames


@repeatable("two axes")
def on_two_axes(first: Question, second: Question, *, with_gaps: bool = False) -> OnTwoAxes:
    """The two differ only in their axis. The table is empty if no word but the poles can be measured."""
    found = _two_axes(first.model, first.pairs, second.pairs, first.words, method=first.method)
    labelled = _furthest_out(found.table)
    table = _with_gaps(first, second, found.table) if with_gaps else found.table
    warnings = [f"First axis: {warning}" for warning in first.warnings(band=False)]
    warnings += [f"Second axis: {warning}" for warning in second.warnings(band=False)]
    credits = (*first.credits, *second.axis_credit)
    return OnTwoAxes(
        title=_title(first, second),
        table=table,
        display=_display(table, labelled, first.poles, second.poles),
        labelled=labelled,
        across=first.poles,
        up=second.poles,
        findings=(two_axes_in_words(found, first.poles, second.poles), _angle_in_words(first, second)),
        warnings=(*warnings, *([_OF_SHIFTS] if has_start(first.model) else [])),
        notes=(*_notes(first, found.table, labelled), *([_ON_GAPS] if with_gaps else [])),
        method=(
            f"Of two axes, the first is {first.axis_in_words}, and the second is {second.axis_in_words}.",
            "The two axes were compared by Pearson's correlation between the listed words' cosines with them.",
            "The angle between them follows Kozlowski, Taddy and Evans (2019).",
            *dict.fromkeys(credits),
        ),
    )


def _angle_in_words(first: Question, second: Question) -> str:
    angle, low, high = _angle_between(first.model, first.pairs, second.pairs, first.method)
    figure = f"The angle between the axes is {angle:.0f}°"
    if pd.isna(low):
        return f"{figure}, where 90° is unrelated. Its uncertainty is unknown."
    figure += f" ({low:.0f}° to {high:.0f}°)"
    if low <= _UNRELATED <= high:
        return f"{figure}, which is not clearly different from the 90° of unrelated axes."
    partner = second.poles[0] if angle < _UNRELATED else second.poles[1]
    return f"{figure}, where 90° is unrelated: {quoted(first.poles[0])} lies partly the way of {quoted(partner)}."


def _with_gaps(first: Question, second: Question, table: pd.DataFrame) -> pd.DataFrame:
    found = gaps(first.model, first.pairs, second.pairs, table["word"].tolist(), first.method)
    return table.join(found.set_axis(["gap", "gap_low", "gap_high"], axis="columns"), on="word")


def _title(first: Question, second: Question) -> str:
    title = f"{first.subject}, against {axes.pair_name(second.poles)}"
    if first.method == "pca" and (first.has_several_pairs or second.has_several_pairs):
        title += ", by PCA"
    return title


def _furthest_out(table: pd.DataFrame) -> list[str]:
    distance = table["first_score"] ** 2 + table["second_score"] ** 2
    return table.loc[distance.nlargest(MOST_ROWS).index, "word"].tolist()


def _display(table: pd.DataFrame, words: list[str], across: PoleNames, up: PoleNames) -> Display:
    rows: list[tuple[Cell, ...]] = []
    for row in table[table["word"].isin(words)].itertuples():
        first = with_range(row.first_score, row.first_low, row.first_high)
        second = with_range(row.second_score, row.second_low, row.second_high)
        gap = [with_range(row.gap, row.gap_low, row.gap_high)] if "gap" in table else []
        rows.append((word(row.word), first, second, *gap))
    headings = ["Word", f"Across: {axes.pair_name(across)}", f"Up: {axes.pair_name(up)}"]
    return Display.of([*headings, "Gap"] if "gap" in table else headings, rows)


def _notes(first: Question, table: pd.DataFrame, labelled: list[str]) -> tuple[str, ...]:
    notes = ["A positive score is nearer the first word of an axis's name."]
    if len(labelled) < len(table):
        notes.append(f"The {len(labelled)} words furthest from the centre are named; the CSV has all.")
    placed = set(table["word"])
    poles = [each for each in first.measured()["word"] if each not in placed]
    if poles:
        notes.append(f"Poles of the axes are not shown: {named(poles)}.")
    notes.append(stability_note(first.model, "Ranges are 95%, from ten retrainings."))
    if first.model.replicas and table["second_low"].isna().all():
        notes.append("The second axis has no ranges, since its poles are too rare in half of the text.")
    return tuple(notes)
