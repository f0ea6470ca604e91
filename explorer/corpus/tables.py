"""Rows of cells to documents: find the header and the text column, and keep the rest as metadata."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import median

from explorer.corpus.builder import Document
from explorer.corpus.reading import Reading
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted

_SAMPLE_ROWS = 200
_IS_VALUE = re.compile(r"[-+$€£]?\s?\d[\d\s.,:/TZ+%€'-]*").fullmatch  # a number or a date
_USUAL_NAMES = re.compile(
    r"(.*[_ ])?(text|body|content|abstract|review|comment|tweet|message|answer|response|sentence)s?",
    re.IGNORECASE,
).fullmatch


def table_documents(
    name: str, rows: Iterable[list[str]], reading: Reading, *, width: int = 0, separator: str = " "
) -> Iterator[Document]:
    numbered = ((number, row) for number, row in enumerate(rows, 1) if any(cell.strip() for cell in row))
    sample = list(islice(numbered, _SAMPLE_ROWS))
    if not sample:
        return
    width = width or max(len(row) for _, row in sample)
    titles = _title_rows([row for _, row in sample], reading.options.header)
    if titles:
        reading.notes.append(f"{counted(titles, 'title row')} above the table in {quoted(name)} left out.")
    sample = sample[titles:]
    cells = [[cell.strip() for cell in row[:width]] + [""] * (width - len(row)) for _, row in sample]
    header = _has_header(cells) if reading.options.header is None else reading.options.header
    columns = _distinct(cells[0] if header else [""] * width)
    text = columns.index(
        text_column(name, [dict(zip(columns, row, strict=True)) for row in cells[header:]], reading)
    )
    for number, row in chain(sample[header:], numbered):
        while len(row) > width and not row[-1].strip():
            row.pop()
        extra = max(0, len(row) - width)  # separators in the text that were not quoted
        row[text : text + extra + 1] = [separator.join(row[text : text + extra + 1])]
        if len(row) > text:
            metadata = {c: cell.strip() for c, cell in zip(columns, row, strict=False) if c != columns[text]}
            yield Document(f"{name}, row {number}", [row[text]], metadata)


def record_documents(name: str, records: Iterator[dict[str, str]], reading: Reading) -> Iterator[Document]:
    """The same for records that name their own fields, as in JSON."""
    sample = list(islice(records, _SAMPLE_ROWS))
    if any(sample):
        text = text_column(name, sample, reading)
        for number, record in enumerate(chain(sample, records), 1):
            yield Document(f"{name}, record {number}", [record.pop(text, "")], record)


def text_column(name: str, sample: list[dict[str, str]], reading: Reading) -> str:
    columns = list(dict.fromkeys(chain.from_iterable(sample)))
    if not columns:
        raise InputError("it has a header but no rows of text")
    reading.columns |= dict.fromkeys(columns)
    chosen = reading.options.text_column
    if chosen is None:
        chosen = max(columns, key=lambda column: _prose([record.get(column, "") for record in sample]))
        if len(columns) > 1:
            reading.notes.append(f"The text was taken from the column {quoted(chosen)}.")
    elif chosen not in columns:
        raise InputError(
            f"it has no column {quoted(chosen)}. Choose from {listed([quoted(c) for c in columns], 12)}"
        )
    reading.text_column = reading.text_column or chosen
    return chosen


def _prose(cells: list[str]) -> float:
    """How much running text a column holds. Repeated labels, ids and addresses count for little."""
    return sum(
        sum(map(str.isalpha, cell[:2000])) * (1 if " " in cell or not cell.isascii() else 0.05)
        for cell in set(cells)
    )


def _title_rows(rows: list[list[str]], header: bool | None) -> int:
    """Rows above the header. They fill fewer cells than it does; so may data, but no header follows data."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = Counter(filled).most_common(1)[0][0]
    first = next((i for i, n in enumerate(filled[:10]) if n >= max(2, usual)), 0)
    if not first or header is False:
        return 0
    width = len(rows[first])
    below = [[cell.strip() for cell in row[:width]] + [""] * (width - len(row)) for row in rows[first:]]
    return first if header or _has_header(below) else 0


def _has_header(rows: list[list[str]]) -> bool:
    """Each column votes on whether its first cell is unlike the cells below it."""
    if len(rows) < 2:
        return any(map(_USUAL_NAMES, rows[0])) and all(len(cell.split()) <= 2 for cell in rows[0])
    votes = 0.0
    for first, *below in zip(*rows, strict=True):
        below = [cell for cell in below if cell]
        if not first or not below:
            continue
        if sum(bool(_IS_VALUE(cell)) for cell in below) >= 0.8 * len(below):
            votes += -1 if _IS_VALUE(first) else 2
        elif first in below:
            votes -= 2
        elif len(first) > 200:
            votes -= 3
        elif _USUAL_NAMES(first) and len(first.split()) <= 2:
            votes += 2
        elif len(set(below)) <= len(below) / 3 or (
            len(first.split()) <= 3 and first[-1] not in ".!。" and len(first) < 0.5 * median(map(len, below))
        ):
            votes += 1
    return votes > 0


def _distinct(names: list[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = name or f"column {number}"
        while name in columns:
            name = f"{name} ({number})"
        columns[name] = None
    return list(columns)
