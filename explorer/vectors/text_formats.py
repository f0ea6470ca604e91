"""Vectors as text: word2vec, GloVe and fastText's .vec, CSV, and the Embedding Projector's pair."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from statistics import mode
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.corpus.delimited import Dialect, sniff
from explorer.errors import InputError
from explorer.phrasing import counted
from explorer.spreadsheet import from_text
from explorer.vectors.model import Model
from explorer.vectors.rows import Keeping, Rows

T = TypeVar("T")

NUMBER = r"[-+]?(?:(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]+)?|nan|inf|infinity)"
_IS_NUMBER = re.compile(NUMBER, re.IGNORECASE | re.ASCII).fullmatch
_IS_DECIMAL = re.compile(r"-?[0-9][.,][0-9]{3,}(e[-+]?[0-9]+)?", re.IGNORECASE).fullmatch
_IS_HEADER = re.compile(r"\s*([0-9]{1,15})\s+([0-9]{1,9})\s*").fullmatch
_FIELDS = re.compile(r"[^ \t]+").findall  # not str.split: a no-break space is part of a word
_IS_COUNT = re.compile("[0-9]{1,15}").fullmatch
# The header that write.table gives.
_IS_FROM_R = re.compile(r'"?(?:word|V1|X1)"?(?: "?[VX][0-9]+"?)+\s*|"[^"]*"(?: "[^"]*")+\s*').fullmatch
_BEGINS_QUOTED = re.compile(r'"[^"]+" ').match  # and its rows
SAMPLE_LINES = 50  # that decide the format
_MOST_HEADER_ROWS = 10
_BLOCK_NUMBERS = 500_000
_WORD_COLUMNS = ("word", "token", "label", "term")
_NUMBERED_COLUMNS = (["0", "1", "2"], ["1", "2", "3"], ["0", "1"])  # how pandas' header begins
_NOT_VECTORS = "This does not look like word vectors. If it is running text, bring it to the Corpus page."


def read_lines(lines: Iterator[str], keeping: Keeping) -> Model:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    sample = list(islice(numbered, SAMPLE_LINES))
    first_lines = [line for _, line in sample]
    if not sample:
        raise InputError("The file is empty.")
    if is_bare_numbers(first_lines):
        raise InputError("This file has vectors but no words. Bring its metadata file with it, both at once.")

    if _IS_FROM_R(first_lines[0]) or all(map(_BEGINS_QUOTED, first_lines)):
        return _read_csv((line for _, line in chain(sample, numbered)), keeping, Dialect(" "))

    header = _IS_HEADER(first_lines[0]) if len(sample) > 1 else None
    if header:
        declared = int(header[1])
        dimensions = int(header[2])
        body = chain(sample[1:], numbered)
    else:
        declared = None
        dimensions = _usual_dimensions(first_lines)
        body = chain(sample, numbered)
    if dimensions == 0 or (not header and _has_column_names(first_lines)):
        return _read_csv((line for _, line in chain(sample, numbered)), keeping)

    rows = Rows(dimensions, keeping)
    for block in _blocks(body, dimensions):
        line_numbers = [number for number, _ in block]
        text = _trimmed([line for _, line in block])
        # From the right, since a word may have spaces in it.
        fields = pc.ascii_split_whitespace(text, max_splits=dimensions, reverse=True)
        _add(rows, line_numbers, fields)
        if rows.cut:
            break
    return rows.model([], declared=declared)


def is_bare_numbers(lines: list[str]) -> bool:
    rows = [_FIELDS(line) for line in lines if line.strip()]
    for row in rows:
        if len(row) < 2 or not all(map(_IS_NUMBER, row)):
            return False
    # A whole number at the start of a line may be a word.
    without_word = sum(not row[0].isdigit() for row in rows)
    return without_word > len(rows) / 2


def read_projector(tensors: Iterator[str], metadata: Iterator[str], keeping: Keeping) -> Model:
    words, counts = _read_metadata(metadata)
    lines = filter(str.strip, tensors)
    first = next(lines)
    dimensions = len(_FIELDS(first))
    rows = Rows(dimensions, keeping)
    n_vectors = 0
    for block in _blocks(chain([first], lines), dimensions):
        names = words[n_vectors : n_vectors + len(block)]
        if names and not rows.cut:
            text = _trimmed([f"word {line}" for line in block[: len(names)]])
            line_numbers = list(range(n_vectors + 1, n_vectors + len(names) + 1))
            _add(rows, line_numbers, pc.ascii_split_whitespace(text), names)
        n_vectors += len(block)
    if n_vectors != len(words):
        raise InputError(
            f"There are {counted(n_vectors, 'vector')} but {counted(len(words), 'word')}, so they cannot be matched. "
            "A metadata file has a header only if it has two or more columns."
        )
    return rows.model([], counts=None if rows.broken else counts)


def _read_metadata(lines: Iterator[str]) -> tuple[list[str], np.ndarray | None]:
    """The Projector's words, and their counts if every word has one."""
    table = [line.split("\t") for line in lines]
    while table and table[-1] == [""]:
        table.pop()
    # The Projector's rule: a header if, and only if, there are two or more columns.
    columns = []
    if table and len(table[0]) > 1:
        columns = [name.strip().lower() for name in table.pop(0)]
    named = [name for name in _WORD_COLUMNS if name in columns]
    at = columns.index(named[0]) if named else 0
    words = [row[at] if at < len(row) else "" for row in table]
    return words, _counts_in(table, columns)


def _counts_in(table: list[list[str]], columns: list[str]) -> np.ndarray | None:
    if not table or "count" not in columns:
        return None
    if any(len(row) != len(columns) for row in table):
        return None
    at = columns.index("count")
    cells = [row[at] for row in table]
    if not all(map(_IS_COUNT, cells)):
        return None
    return np.array(cells, np.int64)


def _read_csv(lines: Iterator[str], keeping: Keeping, dialect: Dialect | None = None) -> Model:
    if dialect is None:
        dialect, lines = sniff(lines)
    table = ((number, row) for number, row in enumerate(dialect.rows(lines), 1) if any(row))
    sample = list(islice(table, SAMPLE_LINES))
    layout = _layout_of([row for _, row in sample])
    opening = [_word_first(row, layout) for _, row in sample]
    start = _first_vector(opening)
    width = mode(map(len, opening[start:] or opening))
    rows = Rows(width - 1, keeping)
    for block in _blocks(chain(sample[start:], table), width):
        line_numbers = [number for number, _ in block]
        fields = [_word_first(row, layout) for _, row in block]
        _add(rows, line_numbers, pa.array([[from_text(row[0]), *row[1:]] for row in fields]))
        if rows.cut:
            break
    return rows.model([])


@dataclass(frozen=True)
class _Layout:
    has_row_numbers: bool  # first, as R and pandas write them
    word_is_last: bool


def _layout_of(table: list[list[str]]) -> _Layout:
    body = [row for row in table[1:] if len(row) > 2]
    if not body:
        return _Layout(has_row_numbers=False, word_is_last=False)

    def holds_words(column: int) -> bool:
        return sum(not _IS_NUMBER(row[column].strip()) for row in body) > len(body) / 2

    second = holds_words(1)
    last = holds_words(-1)
    return _Layout(
        has_row_numbers=(second or last) and all(row[0].isdigit() for row in body),
        word_is_last=last and not second,
    )


def _word_first(row: list[str], layout: _Layout) -> list[str]:
    cells = row[1:] if layout.has_row_numbers and len(row) > 1 else row
    return [cells[-1], *cells[:-1]] if layout.word_is_last else cells


def _first_vector(table: list[list[str]]) -> int:
    """The number of rows of titles and column names above it."""
    for i, row in enumerate(table[:_MOST_HEADER_ROWS]):
        values = [cell.strip() for cell in row[1:]]
        if values and all(map(_IS_NUMBER, values)):
            is_header = values[:3] in _NUMBERED_COLUMNS
            return i + 1 if is_header else i
    raise InputError(_NOT_VECTORS)


def _usual_dimensions(lines: list[str]) -> int:
    """The commonest number of values on a line, or the largest of those that tie."""
    tally = Counter(map(_trailing_numbers, lines))
    return max(tally, key=lambda n: (tally[n], n))


def _has_column_names(lines: list[str]) -> bool:
    """As in a spreadsheet that was saved with tabs."""
    return len(lines) > 1 and "\t" in lines[0] and _trailing_numbers(lines[0]) == 0


def _trailing_numbers(line: str) -> int:
    after_the_word = _FIELDS(line)[1:]
    numbers = takewhile(_IS_NUMBER, reversed(after_the_word))
    return len(list(numbers))


def _blocks(lines: Iterator[T], width: int) -> Iterator[list[T]]:
    while block := list(islice(lines, _BLOCK_NUMBERS // width)):
        yield block


def _trimmed(lines: list[str]) -> pa.Array:
    return pc.ascii_trim_whitespace(pa.array(lines, pa.large_string()))


def _add(rows: Rows, line_numbers: list[int], fields: pa.ListArray, names: list[str] | None = None) -> None:
    """Each list is a word, then its numbers as text. `names` take the words' places."""
    words = pc.list_element(fields, 0).to_pylist()
    sizes = pc.list_value_length(fields).to_numpy() - 1
    sizes += np.array([_ends_in_a_value(word) for word in words])
    for i in np.flatnonzero(sizes != rows.dimensions):
        found = "more than" if sizes[i] > rows.dimensions else f"{counted(sizes[i], 'value')} instead of"
        rows.broken.append(f"line {line_numbers[i]:,} has {found} {rows.dimensions}")

    whole = np.flatnonzero(sizes == rows.dimensions)
    if len(whole) < len(words):
        fields = fields.take(whole)
    numbers = pc.list_slice(fields, 1).flatten()
    try:
        vectors = _as_vectors(numbers, rows.dimensions)
    except pa.ArrowInvalid:
        vectors, is_good = _as_vectors_slowly(numbers, rows.dimensions)
        for i in whole[~is_good]:
            rows.broken.append(f"line {line_numbers[i]:,} has a value that is not a number")
        vectors = vectors[is_good]
        whole = whole[is_good]
    words = names or words
    rows.add([words[i] for i in whole], vectors)


def _ends_in_a_value(word: str) -> bool:
    """A word may have spaces in it, but one that ends in a long decimal is a row with too many numbers."""
    _, space, ending = word.rpartition(" ")
    return bool(space and _IS_DECIMAL(ending))


def _as_vectors(numbers: pa.Array, dimensions: int) -> np.ndarray:
    return numbers.cast(pa.float32()).to_numpy().reshape(-1, dimensions)


def _as_vectors_slowly(numbers: pa.Array, dimensions: int) -> tuple[np.ndarray, np.ndarray]:
    """Allows decimal commas and padding. Also says which vectors held nothing but numbers."""
    numbers = pc.ascii_trim_whitespace(numbers)
    is_number = pc.match_substring_regex(numbers, f"^{NUMBER}$", ignore_case=True)
    numbers = pc.if_else(is_number, numbers, "0")
    numbers = pc.replace_substring(numbers, ",", ".")
    is_good = is_number.to_numpy(zero_copy_only=False).reshape(-1, dimensions).all(axis=1)
    return _as_vectors(numbers, dimensions), is_good
