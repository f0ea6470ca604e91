"""Tables as CSV that a spreadsheet opens as written."""

import re

import pandas as pd

_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_IS_FIGURE = re.compile(r"(-?[0-9]+\.[0-9]+)?").fullmatch


def as_text(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    if isinstance(cell, str) and _FORMULA.match(cell):
        return f"'{cell}"
    return cell


def from_text(cell: str) -> str:
    """Undoes `as_text`."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return cell


def to_csv(table: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    guarded = table.apply(_guarded).rename(columns=as_text)
    return guarded.to_csv(index=False).encode("utf-8-sig")


def _guarded(column: pd.Series) -> pd.Series:
    """A column of figures stays one, even where they have been written out as -0.06."""
    if pd.api.types.is_numeric_dtype(column):
        return column
    if all(isinstance(cell, str) and _IS_FIGURE(cell) for cell in column):
        return column
    return column.map(as_text)
