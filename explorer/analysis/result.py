"""A result knows what it says. The page, its CSV, a pin, the report and the command line all show this one object."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from explorer.analysis.recipes import Recipe
from explorer.corpus.passages import Passage
from explorer.spreadsheet import to_csv


@dataclass(frozen=True)
class Words:
    """In a table's cell: words of the model, each of which leads to its passages."""

    words: tuple[str, ...]

    def __str__(self) -> str:
        return ", ".join(self.words)


Cell = str | Words | Passage


@dataclass(frozen=True)
class Display:
    """A table as people read it: plain headings, rounded figures, and perhaps only the first rows."""

    headings: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]

    @staticmethod
    def of(headings: Iterable[str], rows: Iterable[Sequence[Cell]]) -> "Display":
        return Display(tuple(headings), tuple(map(tuple, rows)))


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    """An analysis that has more to give its figure, such as an axis's poles, adds fields in a subclass."""

    title: str
    table: pd.DataFrame  # every row, unrounded: the CSV
    display: Display | None = None  # if it is shown as a table and not as a figure
    findings: tuple[str, ...] = ()  # what it shows, with the headline first
    warnings: tuple[str, ...] = ()  # why this one should be doubted
    notes: tuple[str, ...] = ()  # how to read it; true on paper as well as on the page
    method: tuple[str, ...] = ()  # for the report's methods, citing works as `references.toml` lists them
    recipe: Recipe | None = None  # set by `@repeatable`

    def csv(self) -> bytes:
        return to_csv(self.table)

    @property
    def sentences(self) -> list[str]:
        return [*self.findings, *self.warnings, *self.notes]


def word(text: str) -> Words:
    return Words((text,))


def with_range(value: float, low: float, high: float, digits: int = 2) -> str:
    if pd.isna(low):
        return f"{value:z.{digits}f}"
    return f"{value:z.{digits}f} ({low:z.{digits}f} to {high:z.{digits}f})"
