"""Choosing documents by their metadata."""

import operator
from dataclasses import dataclass
from datetime import date
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.metadata import Column, Kind, Value, written
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted, shortened


class Rule(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Which documents: all those `without` some, or those whose `column` has one of the `values` or is within bounds."""

    without: list[int] | None = None
    column: str = ""
    values: list[str] | None = None
    reading: str | None = None  # how the column's numbers or dates are written
    start: float | str | None = msgspec.field(default=None, name="from")  # a day is written 2021-02-02
    to: float | str | None = None  # which is included
    below: float | str | None = None
    opposite: bool = False  # takes all the other documents instead

    @property
    def bounds(self) -> dict[str, float | str]:
        ends = {"from": self.start, "to": self.to, "below": self.below}
        return {end: bound for end, bound in ends.items() if bound is not None}

    @property
    def reversed(self) -> "Rule":
        return msgspec.structs.replace(self, opposite=not self.opposite)


_BOUNDS = {"from": operator.ge, "to": operator.le, "below": operator.lt}
_BOUND_WORDS = {
    Kind.NUMBERS: {"from": "at least", "to": "at most", "below": "below"},
    Kind.DATES: {"from": "on or after", "to": "on or before", "below": "before"},
}
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Part:
    name: str
    rule: Rule


def labels_in(corpus: Corpus, column: str) -> pd.Series:
    """How many documents have each value, commonest first."""
    return corpus.documents[column].loc[lambda cells: cells != ""].value_counts()


def range_rule(column: Column, bounds: dict[str, Value]) -> Rule:
    """`bounds` has any of "from", "to" (which is included) and "below"."""
    stored = {
        end: value.isoformat() if isinstance(value, date) else float(value) for end, value in bounds.items()
    }
    return Rule(
        column=column.name,
        reading=column.reading,
        start=stored.get("from"),
        to=stored.get("to"),
        below=stored.get("below"),
    )


def split_at(column: Column, at: Value) -> tuple[Part, Part]:
    is_time = column.kind is Kind.DATES or looks_like_years(column)
    lower = "Before" if is_time else "Below"
    title = shortened(column.name, 15)
    return (
        Part(f"{lower} {written(at)} ({title})", range_rule(column, {"below": at})),
        Part(f"From {written(at)} ({title})", range_rule(column, {"from": at})),
    )


def split_by_labels(column: str, first: list[str], second: list[str]) -> tuple[Part, Part]:
    names = short_names(", ".join(first) or "Nothing", ", ".join(second) or "Nothing", _LONGEST_NAME)
    return (
        Part(names[0], Rule(column=column, values=first)),
        Part(names[1], Rule(column=column, values=second)),
    )


def left_out(column: Column, where: str) -> str:
    """A sentence on the documents that have no value, and so are `where`."""
    noun = {Kind.LABELS: "value", Kind.NUMBERS: "number", Kind.DATES: "date"}[column.kind]
    unread = column.cells[column.values.isna() & (column.cells != "")]
    example = f" (one says {quoted(unread.iloc[0])})" if len(unread) else ""
    subject = counted(column.n_missing, "document has", "documents have")
    verb = "is" if column.n_missing == 1 else "are"
    return f"{subject} no {noun} in {quoted(column.name)}{example}, and so {verb} {where}."


def short_names(first: str, second: str, longest: int) -> tuple[str, str]:
    """Two names that fit and are never equal. Long ones that begin alike are shown from where they differ."""
    first = " ".join(first.split())
    second = " ".join(second.split())
    if first != second:
        for start in _places_to_start(first, second):
            mark = "…" if start else ""
            cut = shortened(mark + first[start:], longest), shortened(mark + second[start:], longest)
            # It is not enough that one of them has been cut a letter sooner.
            if cut[0].rstrip("…") != cut[1].rstrip("…"):
                return cut
    room = longest - len(" (1st)")
    return f"{shortened(first, room)} (1st)", f"{shortened(second, room)} (2nd)"


def _places_to_start(first: str, second: str) -> list[int]:
    """The beginning, then the word in which two names first differ, then just before that letter."""
    shortest = min(len(first), len(second))
    alike = next((i for i in range(shortest) if first[i] != second[i]), shortest)
    return [0, first.rfind(" ", 0, alike) + 1, max(0, alike - 8)]


def looks_like_years(column: Column) -> bool:
    return bool(column.cells[column.values.notna()].str.fullmatch(r"(1\d|20)\d\d").all())


def matching(corpus: Corpus, rule: Rule) -> np.ndarray:
    """For each document, whether the rule takes it."""
    if rule.without is not None:
        return ~np.isin(np.arange(corpus.n_documents), rule.without)
    if rule.column not in corpus.documents:
        raise InputError(f"This corpus has no column {quoted(rule.column)}.")
    if rule.values is not None:
        keep = corpus.documents[rule.column].isin(rule.values)
    else:
        column = _ordered_column(corpus, rule)
        keep = column.values.notna()
        for end, bound in _bounds(column, rule).items():
            keep &= _BOUNDS[end](column.values, bound)
    if rule.opposite:
        keep = ~keep
    return keep.to_numpy()


def selection(corpus: Corpus, name: str, rule: Rule) -> tuple[Corpus, str]:
    """The documents that match, and a sentence for the methods that says which they are."""
    keep = matching(corpus, rule)
    which = which_documents(corpus, rule)
    sentence = f"The corpus is {keep.sum():,} of the {len(keep):,} documents of {quoted(name)}, {which}."
    method = _ordered_column(corpus, rule).method if rule.without is None and rule.values is None else ""
    return corpus.select(keep), f"{sentence} {method}".strip()


def which_documents(corpus: Corpus, rule: Rule) -> str:
    """Such as "whose year is below 1900"."""
    if rule.without is not None:
        which = _by_name(corpus, matching(corpus, rule))
    elif rule.values is not None:
        which = f"whose {rule.column} is {listed([quoted(value) for value in rule.values])}"
    else:
        column = _ordered_column(corpus, rule)
        words = _BOUND_WORDS[column.kind]
        limits = [f"{words[end]} {written(bound)}" for end, bound in _bounds(column, rule).items()]
        which = f"whose {column.name} is {' and '.join(limits)}"
    return f"without those {which}" if rule.opposite else which


def _by_name(corpus: Corpus, keep: np.ndarray) -> str:
    """Those kept or those left out, whichever are fewer."""
    names = corpus.documents[NAME]
    if keep.mean() < 0.5:
        return f"namely {listed([quoted(name) for name in names[keep]])}"
    return f"without {listed([quoted(name) for name in names[~keep]])}"


def _ordered_column(corpus: Corpus, rule: Rule) -> Column:
    column = corpus.column(rule.column, rule.reading)
    if column.kind is Kind.LABELS:
        raise InputError(
            f"The column {quoted(column.name)} holds neither numbers nor dates. Choose values instead."
        )
    return column


def _bounds(column: Column, rule: Rule) -> dict[str, Any]:
    bounds = rule.bounds
    if column.kind is Kind.NUMBERS:
        return bounds
    if not all(isinstance(bound, str) for bound in bounds.values()):
        raise InputError(f"The column {quoted(column.name)} holds dates. Choose a day to divide it at.")
    return {end: pd.Timestamp(bound) for end, bound in bounds.items()}
