"""Rows of cells to documents: one column is the text, and the rest are kept as metadata."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from explorer.corpus.builder import Document
from explorer.corpus.headers import has_header, padded, title_rows
from explorer.corpus.reading import Reading
from explorer.corpus.spilt_rows import Mender, NumberedRow
from explorer.corpus.text_columns import IS_TEXT_NAME, prose_weight
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted

_HEADER_SAMPLE = 200  # rows
_LONGEST_SAMPLE = 5000  # rows
_ENOUGH = ((200, 200_000), (20, 5_000_000))  # rows and characters
_T = TypeVar("_T")


def table_documents(
    name: str, rows: Iterable[list[str]], reading: Reading, *, width: int = 0, separator: str = ""
) -> Iterator[Document]:
    """`separator` is given for lines of text, where a cell may have spilt into the next cell or line."""
    numbered = _filled_rows(rows)
    sample = _opening(numbered, _row_length)
    if not sample:
        return
    width = width or max(len(row) for _, row in sample)
    columns, body = _columns_and_body(name, sample, width, reading)
    whole_rows = _whole_rows(body, width, separator)
    records = [dict(zip(columns, padded(row, width), strict=True)) for row in whole_rows]
    text = columns.index(text_column(name, records, reading))
    data: Iterable[NumberedRow] = chain(body, numbered)
    if separator:
        mender = Mender([row for _, row in body], width, text, separator)
        data = mender.rows(data)
    for number, row in data:
        if len(row) <= text:
            continue
        beyond_the_columns = row[width:]  # which a sheet's first rows did not reach
        words = " ".join([row[text], *beyond_the_columns])
        metadata = {column: cell.strip() for column, cell in zip(columns, row, strict=False)}
        del metadata[columns[text]]
        yield Document(f"{name}, row {number}", [words], metadata)


def _filled_rows(rows: Iterable[list[str]]) -> Iterator[NumberedRow]:
    for number, row in enumerate(rows, 1):
        if any(cell.strip() for cell in row):
            yield number, row


def _row_length(numbered: NumberedRow) -> int:
    _, row = numbered
    return sum(map(len, row))


def record_documents(name: str, records: Iterator[dict[str, str]], reading: Reading) -> Iterator[Document]:
    """The same for records that name their own fields, as in JSON."""
    sample = _opening(records, lambda record: sum(map(len, record.values())))
    if not any(sample):
        return
    usual = text_column(name, sample, reading)
    stand_ins = Counter[str]()
    for number, record in enumerate(chain(sample, records), 1):
        field = usual
        if usual not in record and reading.options.text_column is None:
            field = _stand_in(record) or usual
        if field != usual:
            stand_ins[field] += 1
        text = record.pop(field, "")
        yield Document(f"{name}, record {number}", [text], record)
    for field, n in stand_ins.items():
        reading.notes.append(
            f"In {quoted(name)}, {quoted(field)} is the text of {counted(n, 'record')} with no {quoted(usual)}."
        )


def _stand_in(record: dict[str, str]) -> str | None:
    """For a record of another sort, such as a post with `selftext` among comments with `body`."""
    named = [field for field in record if IS_TEXT_NAME(field) and record[field].strip()]
    return max(named, key=lambda field: len(record[field]), default=None)


def text_column(name: str, sample: list[dict[str, str]], reading: Reading) -> str:
    columns = list(dict.fromkeys(chain.from_iterable(sample)))
    if not columns:
        raise InputError("it has a header but no rows of text")
    reading.columns |= dict.fromkeys(columns)
    chosen = reading.options.text_column
    if chosen is None:
        weights = {}
        for column in columns:
            cells = [record.get(column, "") for record in sample]
            weights[column] = prose_weight(column, cells)
        return reading.text_columns.choose(name, weights)
    if chosen not in columns:
        choices = listed([quoted(column) for column in columns], 12)
        raise InputError(f"it has no column {quoted(chosen)}. Choose from {choices}")
    return chosen


def _opening(rows: Iterator[_T], length: Callable[[_T], int]) -> list[_T]:
    """Enough to judge by. Short rows are followed further, as a survey's first answers may all be blank."""
    sample = []
    characters = 0
    for row in rows:
        sample.append(row)
        characters += length(row)
        is_enough = any(len(sample) >= n_rows and characters > most for n_rows, most in _ENOUGH)
        if is_enough or len(sample) >= _LONGEST_SAMPLE:
            break
    return sample


def _columns_and_body(
    name: str, sample: list[NumberedRow], width: int, reading: Reading
) -> tuple[list[str], list[NumberedRow]]:
    top = [row for _, row in sample[:_HEADER_SAMPLE]]
    header = reading.options.header
    titles = title_rows(top, header)
    if titles:
        reading.notes.append(f"{counted(titles, 'title row')} above the table in {quoted(name)} left out.")
    cells = [padded(row, width) for row in top[titles:]]
    if header is None:
        header = tuple(cells[0]) in reading.headers or has_header(cells)
        if header and width == 1:  # with several columns, the note on the text column shows the guess
            reading.notes.append(f"The first row, {quoted(cells[0][0])}, was taken as the column's name.")
    if not header:
        return _distinct([""] * width), sample[titles:]
    reading.headers.add(tuple(cells[0]))
    return _distinct(cells[0]), sample[titles + 1 :]


def _distinct(names: list[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = name or f"column {number}"
        while name in columns:
            name = f"{name} ({number})"
        columns[name] = None
    return list(columns)


def _whole_rows(body: list[NumberedRow], width: int, separator: str) -> list[list[str]]:
    """Without the lines that have no separator, which may belong to any column."""
    rows = [row for _, row in body]
    if separator and width > 1:
        return [row for row in rows if len(row) > 1] or rows
    return rows
