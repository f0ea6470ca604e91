"""What a column of metadata holds: labels, numbers or dates, decided once for the whole column.

Cells are stored as the text that was read, and `Corpus.column` gives them their type. A column that can be read in
two ways, such as one of 02/03/2002, is never guessed at: it raises `AmbiguousColumn`, which holds the question to ask.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

import numpy as np
import pandas as pd

from explorer.corpus.written_dates import (
    DAY_FIRST,
    MONTH_FIRST,
    YEAR_FIRST,
    read_date,
    without_times,
    written_date,
)
from explorer.corpus.written_numbers import DECIMAL_COMMA, DECIMAL_POINT, PLAIN, read_number, written_number
from explorer.errors import InputError
from explorer.phrasing import quoted

Value = float | date

_READINGS = {
    DECIMAL_POINT: "with a decimal point",
    DECIMAL_COMMA: "with a decimal comma",
    DAY_FIRST: "day first",
    MONTH_FIRST: "month first",
    YEAR_FIRST: "year first",
}
_BLANKS = ["", "-", "–", "—", "?", ".", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown", "n.d."]
_READABLE_SHARE = 0.9  # of the cells that are not blank
_GLANCE = 200  # cells that are enough to show that a column holds labels
_READABLE_AT_A_GLANCE = 0.5
_FEW_CODES = 10
_DOUBTFUL_DATE = r"\d\d?[-/.] ?\d\d?[-/.].*"  # 02/03/2002
_DOUBTFUL_NUMBER = r"\D*[1-9]\d{0,2}[.,]\d{3}\D*"  # 1,200


class Kind(StrEnum):
    LABELS = "labels"
    NUMBERS = "numbers"
    DATES = "dates"


@dataclass(frozen=True, eq=False)
class Column:
    """One reading of a column. `values` has a label, a float or a day for each document, or else is missing."""

    name: str
    kind: Kind
    cells: pd.Series
    values: pd.Series
    reading: str = ""  # such as "day-first"
    example: int | None = None  # a row that another reading would take differently

    @property
    def n_missing(self) -> int:
        return int(self.values.isna().sum())

    @property
    def is_scale(self) -> bool:
        """Whether it is better cut at a point than chosen from. A few codes, such as 1 to 5 stars, are not."""
        if self.kind is Kind.NUMBERS and self.values.nunique() <= _FEW_CODES:
            return not self.cells[self.values.notna()].str.isdigit().all()
        return self.kind is not Kind.LABELS

    @property
    def span(self) -> tuple[Value, Value]:
        return plain_value(self.values.min()), plain_value(self.values.max())

    @property
    def middle(self) -> Value:
        """The value with most nearly half of the documents below it: at least one, unless all are equal."""
        sizes = self.values.value_counts().sort_index()
        return plain_value(sizes.index[halfway(sizes.to_numpy())])

    @property
    def method(self) -> str:
        """A sentence on how it was read, if it might have been read otherwise."""
        if self.example is None:
            return ""
        cell = quoted(self.cells.iloc[self.example])
        value = written(self.values.iloc[self.example])
        return (
            f"The column {quoted(self.name)} was read {_READINGS[self.reading]}, so that {cell} is {value}."
        )


@dataclass(frozen=True)
class Question:
    text: str
    answers: dict[str, str]  # each reading, and what the example would mean


class AmbiguousColumn(InputError):
    """The column can be read in more than one way, and nobody has said which."""


def written(value: Value) -> str:
    return written_date(value) if isinstance(value, date) else written_number(value)


def as_labels(cells: pd.Series) -> pd.Series:
    """Without the spaces around them. Blanks, and what stands for one, are missing."""
    labels = cells.fillna("").astype(str).str.strip()
    return labels.mask(labels.str.lower().isin(_BLANKS))


def readings_of(name: str, cells: pd.Series) -> tuple[Column, ...]:
    """Every way in which the whole column can be read."""
    cells = cells.fillna("").astype(str)
    is_blank = as_labels(cells).isna()
    filled = cells[~is_blank]
    as_numbers = _candidates(filled, _numbers, (DECIMAL_POINT, DECIMAL_COMMA))
    as_dates = _candidates(without_times(filled), _dates, (DAY_FIRST, MONTH_FIRST, YEAR_FIRST))
    if _are_dates(filled, as_numbers, as_dates):
        return _columns(name, Kind.DATES, cells, as_dates)
    if as_numbers:
        return _columns(name, Kind.NUMBERS, cells, _with_plain_thousands(filled, as_numbers))
    return (Column(name, Kind.LABELS, cells, cells.where(cells != "")),)


def chosen_reading(readings: Sequence[Column], reading: str | None) -> Column:
    question = question_about(readings)
    if question is None:
        return readings[0]
    for column in readings:
        if column.reading == reading:
            return column
    options = " or ".join(f"{meaning} ({key})" for key, meaning in question.answers.items())
    raise AmbiguousColumn(f"{question.text} Choose a reading: {options}.")


def question_about(readings: Sequence[Column]) -> Question | None:
    """What to ask, with an example from the column. None if there is only one reading."""
    first = readings[0]
    row = first.example
    if len(readings) == 1 or row is None:
        return None
    answers = {column.reading: _meaning(column, row) for column in readings}
    cell = first.cells.iloc[row]
    return Question(f"In the column {quoted(first.name)}, what does {quoted(cell)} mean?", answers)


def _meaning(column: Column, row: int) -> str:
    value = column.values.iloc[row]
    if pd.isna(value):
        return f"A mistake: the others are written {_READINGS[column.reading]}"
    if column.kind is Kind.DATES:
        return f"{written(value)} ({_READINGS[column.reading]})"
    # With no separator, which is the very thing in doubt.
    digits = written(value).replace(",", "")
    if value == round(value) and abs(value) >= 1000:
        return f"{digits} (the mark separates thousands)"
    return f"{digits} (the mark starts the decimals)"


def _numbers(cells: pd.Series, reading: str) -> pd.Series:
    is_plain = cells.str.fullmatch(PLAIN[reading])  # read all at once: a column of ids has no two cells alike
    plain = cells.where(is_plain).astype(float)
    amounts = {cell: read_number(cell, reading) for cell in cells[~is_plain].unique()}
    found = {cell: amount for cell, amount in amounts.items() if amount}
    units = {amount.unit for amount in found.values()} - {""}
    if len(units) > 1:  # dollars and euros are not on one scale
        return pd.Series(np.nan, cells.index)
    others = cells.map({cell: amount.value for cell, amount in found.items()}).astype(float)
    return plain.fillna(others)


def _dates(cells: pd.Series, reading: str) -> pd.Series:
    places, distinct = cells.factorize()
    days = np.array([read_date(cell, reading) for cell in distinct], "datetime64[s]")
    return pd.Series(days[places], cells.index)


def _candidates(
    cells: pd.Series, read: Callable[[pd.Series, str], pd.Series], readings: Sequence[str]
) -> dict[str, pd.Series]:
    """The values under each reading that suits nearly all the cells."""
    if cells.empty:
        return {}
    step = max(1, len(cells) // _GLANCE)
    glance = cells.iloc[::step]
    found = {}
    for reading in readings:
        if read(glance, reading).notna().mean() < _READABLE_AT_A_GLANCE:
            continue
        values = read(cells, reading)
        if values.notna().mean() >= _READABLE_SHARE:
            found[reading] = values
    return found


def _are_dates(cells: pd.Series, as_numbers: dict[str, pd.Series], as_dates: dict[str, pd.Series]) -> bool:
    if not as_dates:
        return False
    n_dates = max(values.count() for values in as_dates.values())
    n_numbers = max((values.count() for values in as_numbers.values()), default=0)
    if n_dates == n_numbers:
        return bool(cells.str.len().median() == len("20210202"))  # whereas a year is a number
    return n_dates > n_numbers


def _with_plain_thousands(cells: pd.Series, candidates: dict[str, pd.Series]) -> dict[str, pd.Series]:
    """Beside 900, 1,200 is twelve hundred: whoever meant 1.2 would have written 1,2, or else 900,000."""
    figures = cells.str.replace(r"^[^\d.,]+|\D+$", "", regex=True)
    has_bare_hundreds = figures.str.fullmatch(r"\d{3}").any()
    has_bare_thousands = figures.str.fullmatch(r"\d{4,}").any()
    has_idle_zero = figures.str.fullmatch(r"\d+[.,]\d\d0").any()
    if not has_bare_hundreds or has_bare_thousands or not has_idle_zero:
        return candidates
    most = max(values.count() for values in candidates.values())
    whole = {}
    for reading, values in candidates.items():
        are_whole_numbers = (values.dropna() % 1 == 0).all()
        if values.count() == most and are_whole_numbers:
            whole[reading] = values
    return whole or candidates


def _columns(name: str, kind: Kind, cells: pd.Series, candidates: dict[str, pd.Series]) -> tuple[Column, ...]:
    """Without the readings that another makes needless."""
    columns: list[Column] = []
    for reading, values in candidates.items():
        is_beaten = any(_reads_more(other, values) for other in candidates.values())
        aligned = values.reindex(cells.index)
        is_repeat = any(aligned.equals(column.values) for column in columns)
        if not is_beaten and not is_repeat:
            columns.append(Column(name, kind, cells, aligned, reading))
    example = _telling_row(columns) if len(columns) > 1 else _doubtful_row(columns[0])
    return tuple(replace(column, example=example) for column in columns)


def _reads_more(values: pd.Series, other: pd.Series) -> bool:
    """Whether it reads every cell that the other does, and more: one 31/12/2002 settles a column."""
    return values.count() > other.count() and not (other.notna() & values.isna()).any()


def _telling_row(columns: list[Column]) -> int:
    """The first row on which as many of the readings differ as ever do."""
    ranks = np.zeros(len(columns[0].values))
    for i, column in enumerate(columns):
        ranks += 0.1 * column.values.notna().to_numpy()  # on a tie, the row that most readings can read
        for other in columns[:i]:
            is_known = column.values.notna() | other.values.notna()
            ranks += (is_known & (column.values != other.values)).to_numpy()
    return int(ranks.argmax())


def _doubtful_row(column: Column) -> int | None:
    """The first cell that a reader of the methods could take in two ways."""
    pattern = _DOUBTFUL_DATE if column.kind is Kind.DATES else _DOUBTFUL_NUMBER
    rows = np.flatnonzero(column.cells.str.fullmatch(pattern) & column.values.notna())
    return int(rows[0]) if len(rows) else None


def halfway(sizes: np.ndarray) -> int:
    """The place with most nearly half of the total before it. It is never the first, unless that is the only one."""
    if len(sizes) == 1:
        return 0
    before = np.cumsum(sizes)[:-1]
    return int(np.abs(before - sizes.sum() / 2).argmin()) + 1


def plain_value(value: pd.Timestamp | np.floating) -> Value:
    return value.date() if isinstance(value, pd.Timestamp) else float(value)
