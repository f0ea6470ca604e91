"""Rows of cells to documents: one column is the text, and the rest are kept as metadata."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, time
from itertools import chain
from typing import Any, TypeVar

from explorer.corpus.builder import Document
from explorer.corpus.doubts import unread_column
from explorer.corpus.files import File, LimitError
from explorer.corpus.headers import has_header, padded, title_rows
from explorer.corpus.reading import Reading
from explorer.corpus.spilt_rows import Mender, NumberedRow
from explorer.corpus.table_exports import (
    export_with,
    extra_headers,
    with_dates,
    without_flags,
    without_notice,
)
from explorer.corpus.text_columns import IS_TEXT_NAME, prose_weight
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted

MAX_COLUMNS = 1000
_HEADER_SAMPLE = 200  # rows
_LONGEST_SAMPLE = 5000  # rows
_ENOUGH = ((200, 200_000), (20, 5_000_000))  # rows and characters
_LETTERS_IN_A_SENTENCE = 60
_MUCH_TEXT = 0.5  # of the text column's
_T = TypeVar("_T")


def table_documents(
    file: File,
    rows: Iterable[list[str]],
    reading: Reading,
    *,
    sheet: str = "",
    width: int = 0,
    separator: str = "",
) -> Iterator[Document]:
    """`separator` is given for lines of text, where a cell may have spilt into the next cell or line."""
    name = f"{file.name}, {sheet}" if sheet else file.name
    numbered = _filled_rows(rows)
    sample = _without_extra_headers(file, _opening(numbered, _row_length), reading)
    if not sample:
        return
    width = width or max(len(row) for _, row in sample)
    columns, body = _columns_and_body(name, sample, width, reading)
    export = export_with(columns)
    if export:
        reading.read_as(file, export.title)
    whole_rows = _whole_rows(body, width, separator)
    records = [dict(zip(columns, padded(row, width), strict=True)) for row in whole_rows]
    text = columns.index(text_column(name, records, reading, export.text if export else None))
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
        yield _document(f"{name}, row {number}", words, metadata, reading, is_an_abstract=export is not None)


def _document(
    name: str, text: str, metadata: dict[str, str], reading: Reading, *, is_an_abstract: bool
) -> Document:
    if is_an_abstract:
        shorter = without_notice(text)
        reading.tally(bool(shorter) and shorter != text, "copyright notice")
        text = shorter
    more = [metadata.pop(column) for column in reading.options.more_columns if column in metadata]
    if is_an_abstract and not text.strip() and not any(more):
        reading.tally(1, "record", "with no abstract left out")
    return Document(name, ["\n\n".join([text, *more])], with_dates(metadata))


def _without_extra_headers(file: File, sample: list[NumberedRow], reading: Reading) -> list[NumberedRow]:
    program, count = extra_headers([row for _, row in sample[:3]])
    if not program or reading.options.header is False:
        return sample
    reading.read_as(file, program)
    number, first_row = sample[0]
    names = list(map(without_flags, first_row))
    reading.headers.add(tuple(padded(names, len(names))))
    reading.tally(count, "further header row")
    return [(number, names), *sample[1 + count :]]


def sheet_documents(
    file: File, sheets: Mapping[str, Iterable[list[str]]], reading: Reading
) -> Iterator[Document]:
    """Each sheet is a table. One that cannot be read does not stop the rest."""
    for title, rows in sheets.items():
        sheet = title if len(sheets) > 1 else ""
        try:
            yield from table_documents(file, rows, reading, sheet=sheet)
        except LimitError:
            raise
        except InputError as error:
            reading.skip(f"{file.name}, {sheet}" if sheet else file.name, str(error))


def as_cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def _filled_rows(rows: Iterable[list[str]]) -> Iterator[NumberedRow]:
    for number, row in enumerate(rows, 1):
        if any(cell.strip() for cell in row):
            yield number, row


def _row_length(numbered: NumberedRow) -> int:
    _, row = numbered
    return sum(map(len, row))


def record_documents(
    name: str, records: Iterator[dict[str, str]], reading: Reading, text: str | None = None
) -> Iterator[Document]:
    """The same for records that name their own fields, as in JSON. A format may know which is the `text`."""
    sample = _opening(records, lambda record: sum(map(len, record.values())))
    if not any(sample):
        return
    usual = text_column(name, sample, reading, text)
    stand_ins = Counter[str]()
    for number, record in enumerate(chain(sample, records), 1):
        field = usual
        if usual not in record and reading.options.text_column is None:
            field = _stand_in(record) or usual
        if field != usual:
            stand_ins[field] += 1
        words = record.pop(field, "")
        yield _document(
            f"{name}, record {number}", words, record, reading, is_an_abstract=text == usual == "abstract"
        )
    for field, n in stand_ins.items():
        reading.notes.append(
            f"In {quoted(name)}, {quoted(field)} is the text of {counted(n, 'record')} with no {quoted(usual)}."
        )


def _stand_in(record: dict[str, str]) -> str | None:
    """For a record of another sort, such as a post with `selftext` among comments with `body`."""
    named = [field for field in record if IS_TEXT_NAME(field) and record[field].strip()]
    return max(named, key=lambda field: len(record[field]), default=None)


def text_column(name: str, sample: list[dict[str, str]], reading: Reading, usual: str | None = None) -> str:
    columns = list(dict.fromkeys(chain.from_iterable(sample)))
    if not columns:
        raise InputError("it has a header but no rows of text")
    reading.columns |= dict.fromkeys(columns)
    chosen = reading.options.text_column
    if chosen is None and usual and any(record.get(usual) for record in sample):
        return reading.text_columns.choose(name, {column: float(column == usual) for column in columns})
    if chosen is None:
        weights = {}
        for column in columns:
            cells = [record.get(column, "") for record in sample]
            weights[column] = prose_weight(column, cells)
        chosen = reading.text_columns.choose(name, weights)
        _notice_other_text(chosen, weights, sample, reading)
    if chosen not in columns:
        choices = listed([quoted(column) for column in columns], 12)
        raise InputError(f"it has no column {quoted(chosen)}. Choose from {choices}")
    return chosen


def _notice_other_text(
    chosen: str, weights: dict[str, float], sample: list[dict[str, str]], reading: Reading
) -> None:
    """Such as a survey's second open question. A title is short, and a field that stands in for the text is read."""
    rivals = [column for column in weights if column != chosen and column not in reading.options.more_columns]
    if not rivals or reading.doubts:
        return
    rival = max(rivals, key=weights.__getitem__)
    cells = [record[rival] for record in sample if record.get(rival) and chosen in record]
    are_sentences = bool(cells) and sum(map(len, cells)) >= _LETTERS_IN_A_SENTENCE * len(cells)
    own_letters = sum(len(record.get(chosen, "")) for record in sample)
    is_much = (
        sum(map(len, set(cells))) >= _MUCH_TEXT * own_letters
        and weights[rival] >= _MUCH_TEXT / 2 * weights[chosen]
    )
    if are_sentences and is_much:
        reading.doubts.append(unread_column(rival, cells[0], reading.options.more_columns))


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
