"""Metadata that comes after the text: from a table that names the documents, or from parts of their names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

import pandas as pd

from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.delimited import sniff
from explorer.corpus.files import DAMAGE, File, Paths, Walk, sources_of
from explorer.corpus.headers import padded
from explorer.corpus.options import ReadOptions
from explorer.corpus.reading import Reading
from explorer.errors import InputError
from explorer.phrasing import quoted, told_apart

MOST_COLUMNS = 100
_MOST_ROWS = 1_000_000
_MOST_PARTS = 8
_ENDING = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,4}$")
_PART = re.compile(r"\d{4}-\d\d(?:-\d\d)?(?![^\W_])|[^_/\\\-,]+")


def with_columns(corpus: Corpus, columns: pd.DataFrame) -> Corpus:
    """A name that is taken gets a number."""
    names = told_apart([*corpus.documents.columns, *columns.columns])[len(corpus.documents.columns) :]
    return replace(corpus, documents=corpus.documents.join(columns.set_axis(names, axis="columns")))


def parts_of_names(corpus: Corpus) -> pd.DataFrame:
    """A column for each part that differs between documents: 1961_Kennedy.txt has two. Folders count as parts."""
    names = [_ENDING.sub("", name) for name in corpus.documents[NAME]]
    split = [[part.strip() for part in _PART.findall(name) if part.strip()] for name in names]
    if all(len(parts) == 1 for parts in split):
        split = [name.split() for name in names]
    table = pd.DataFrame([parts[:_MOST_PARTS] for parts in split], dtype="str").fillna("")
    return table.loc[:, table.nunique() > 1]


def from_names(corpus: Corpus, names: Mapping[int, str]) -> pd.DataFrame:
    """`names` gives a column's name for each of `parts_of_names` that is wanted."""
    return parts_of_names(corpus)[list(names)].set_axis(list(names.values()), axis="columns")


def from_table(corpus: Corpus, paths: Paths) -> pd.DataFrame:
    """The table's other columns, in the order of the documents, by the column that names most of them."""
    table = _read(paths)
    ways = [(column, spelling) for column in table.columns for spelling in (_whole, _file_name, _stem)]
    names = corpus.documents[NAME]
    column, spelling = max(ways, key=lambda way: _matches(way[1](names), way[1](table[way[0]])))
    keys = spelling(names)
    if not _matches(keys, spelling(table[column])):
        raise InputError(
            f"No column of this table holds the documents' names, such as {quoted(names[0])}. Add one that does."
        )
    rows = table.drop(columns=column).assign(**{column: spelling(table[column])}).drop_duplicates()
    rows = rows[rows[column].isin(keys)].set_index(column)
    if rows.columns.empty:
        raise InputError(
            "This table has only the documents' names. Add a column, such as a year or an author."
        )
    if rows.index.has_duplicates:
        twice = rows.index[rows.index.duplicated()][0]
        raise InputError(f"The table has two different rows for {quoted(twice)}. Keep one.")
    return rows.reindex(keys).fillna("").reset_index(drop=True)


def _matches(documents: pd.Series, cells: pd.Series) -> int:
    """Two files with one name, in different folders, cannot be told by it."""
    return int((documents.isin(cells) & ~documents.duplicated(keep=False)).sum())


def _whole(names: pd.Series) -> pd.Series:
    return names.str.normalize("NFC").str.strip().str.casefold().str.replace("\\", "/")


def _file_name(names: pd.Series) -> pd.Series:
    return _whole(names).str.replace(".*/", "", regex=True)


def _stem(names: pd.Series) -> pd.Series:
    return _file_name(names).str.replace(_ENDING, "", regex=True)


def _read(paths: Paths) -> pd.DataFrame:
    reading = Reading(ReadOptions())
    rows: list[list[str]] = []
    try:
        for file in islice(Walk(sources_of(paths), reading.skip), 1):
            rows = [row for row in islice(_rows(file, reading), _MOST_ROWS + 1) if any(map(str.strip, row))]
    except DAMAGE as error:
        raise InputError("This table is damaged. Save it again, as CSV or Excel.") from error
    if not 2 <= len(rows) <= _MOST_ROWS or len(rows[0]) > MOST_COLUMNS:
        raise InputError(
            f"Bring a table with a row of up to {MOST_COLUMNS} headings, then up to {_MOST_ROWS:,} rows, one a document."
        )
    headings = [cell.strip() or f"column {number}" for number, cell in enumerate(rows[0], 1)]
    cells = [[cell.strip() for cell in padded(row, len(headings))] for row in rows[1:]]
    return pd.DataFrame(cells, columns=told_apart(headings), dtype="str")


def _rows(file: File, reading: Reading) -> Iterator[list[str]]:
    if file.package == "xlsx":
        from explorer.corpus.readers.excel_files import rows_of, sheets_of

        return rows_of(sheets_of(file)[0])
    dialect, lines = sniff(reading.lines(file))
    return dialect.rows(lines)
