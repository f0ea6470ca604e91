"""Tables as CSV that a spreadsheet opens as written."""

import re

import pandas as pd

_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")


def as_text(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def to_csv(table: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    guarded = table.apply(
        lambda column: column if pd.api.types.is_numeric_dtype(column) else column.map(as_text)
    )
    return guarded.rename(columns=as_text).to_csv(index=False).encode("utf-8-sig")
