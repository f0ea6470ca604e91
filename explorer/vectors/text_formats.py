"""Vectors as text: word2vec, GloVe and fastText's .vec, CSV, and the Embedding Projector's pair."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.corpus.delimited import sniff
from explorer.errors import InputError
from explorer.phrasing import counted
from explorer.spreadsheet import from_text
from explorer.vectors.model import Model
from explorer.vectors.rows import Keeping, Rows

NUMBER = r"[-+]?(?:(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]+)?|nan|inf|infinity)"
_IS_NUMBER = re.compile(NUMBER, re.IGNORECASE | re.ASCII).fullmatch
_IS_DECIMAL = re.compile(r"-?[0-9][.,][0-9]{3,}(e[-+]?[0-9]+)?", re.IGNORECASE).fullmatch
_IS_HEADER = re.compile(r"\s*([0-9]{1,15})\s+([0-9]{1,9})\s*").fullmatch
_FIELDS = re.compile(r"[^ \t]+").findall  # not str.split: a no-break space is part of a word
_SAMPLE, _BLOCK_NUMBERS = 50, 500_000
_NOT_VECTORS = "This does not look like word vectors. If it is running text, bring it to the Corpus page."


def read_lines(lines: Iterator[str], keeping: Keeping) -> Model:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    sample = list(islice(numbered, _SAMPLE))
    if not sample:
        raise InputError("The file is empty.")
    if is_bare_numbers([line for _, line in sample]):
        raise InputError("This file has vectors but no words. Bring its metadata file with it, both at once.")
    header = _IS_HEADER(sample[0][1]) if len(sample) > 1 else None
    tails = Counter(_trailing_numbers(line) for _, line in sample[bool(header) :])
    dimensions = int(header[2]) if header else max(tails, key=lambda n: (tails[n], n))
    is_excel_header = not header and len(sample) > 1 and _trailing_numbers(sample[0][1]) == 0
    if dimensions == 0 or (is_excel_header and "\t" in sample[0][1]):
        return _read_csv((line for _, line in chain(sample, numbered)), keeping)
    rows, body = Rows(dimensions, keeping), chain(sample[bool(header) :], numbered)
    while not rows.cut and (block := list(islice(body, _BLOCK_NUMBERS // dimensions))):
        text = pc.ascii_trim_whitespace(pa.array([line for _, line in block], pa.large_string()))
        _add(
            rows,
            [number for number, _ in block],
            pc.ascii_split_whitespace(text, max_splits=dimensions, reverse=True),
        )
    return rows.model([], declared=int(header[1]) if header else None)


def is_bare_numbers(lines: list[str]) -> bool:
    rows = [_FIELDS(line) for line in lines if line.strip()]
    numeric = all(len(row) > 1 and all(map(_IS_NUMBER, row)) for row in rows)
    return numeric and sum(not row[0].isdigit() for row in rows) > len(rows) / 2


def read_projector(tensors: Iterator[str], metadata: Iterator[str], keeping: Keeping) -> Model:
    labels = [line.split("\t") for line in metadata]
    while labels and labels[-1] == [""]:
        labels.pop()
    # The Projector's rule: a header if, and only if, there are two or more columns.
    names = [name.strip().lower() for name in labels.pop(0)] if labels and len(labels[0]) > 1 else []
    at = next((names.index(name) for name in ("word", "token", "label", "term") if name in names), 0)
    words = [row[at] if at < len(row) else "" for row in labels]
    tallies = (
        [row[names.index("count")] if len(row) == len(names) else "" for row in labels]
        if "count" in names
        else []
    )
    counts = (
        np.array(tallies, np.int64)
        if tallies and all(re.fullmatch("[0-9]{1,15}", n) for n in tallies)
        else None
    )

    lines: Iterator[str] = filter(str.strip, tensors)
    dimensions = len(_FIELDS(first := next(lines)))
    rows, lines, total = Rows(dimensions, keeping), chain([first], lines), 0
    while block := list(islice(lines, _BLOCK_NUMBERS // dimensions)):
        if (names := words[total : total + len(block)]) and not rows.cut:
            text = pa.array([f"word {line}" for line in block[: len(names)]], pa.large_string())
            fields = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(text))
            _add(rows, list(range(total + 1, total + len(names) + 1)), fields, names)
        total += len(block)
    if total != len(words):
        raise InputError(
            f"There are {counted(total, 'vector')} but {counted(len(words), 'word')}, so they cannot be matched. "
            "A metadata file has a header only if it has two or more columns."
        )
    return rows.model([], counts=None if rows.broken else counts)


def _read_csv(lines: Iterator[str], keeping: Keeping) -> Model:
    dialect, lines = sniff(lines)
    table = ((number, row) for number, row in enumerate(dialect.rows(lines), 1) if any(row))
    sample = list(islice(table, _SAMPLE))
    start = next(
        (
            i
            for i, (_, row) in enumerate(sample[:10])
            if len(row) > 1 and all(_IS_NUMBER(c.strip()) for c in row[1:])
        ),
        None,
    )
    if start is None:
        raise InputError(_NOT_VECTORS)
    # Pandas' header.
    start += [cell.strip() for cell in sample[start][1][1:4]] in (
        ["0", "1", "2"],
        ["1", "2", "3"],
        ["0", "1"],
    )
    rows, body = Rows(dialect.width - 1, keeping), chain(sample[start:], table)
    while not rows.cut and (block := list(islice(body, _BLOCK_NUMBERS // dialect.width))):
        _add(
            rows,
            [number for number, _ in block],
            pa.array([[from_text(row[0]), *row[1:]] for _, row in block]),
        )
    return rows.model([])


def _trailing_numbers(line: str) -> int:
    fields = _FIELDS(line)[:0:-1]
    return next((i for i, field in enumerate(fields) if not _IS_NUMBER(field)), len(fields))


def _add(rows: Rows, line_numbers: list[int], fields: pa.ListArray, names: list[str] | None = None) -> None:
    """Each list is a word, then its numbers as text. `names` take the words' places."""
    sizes = pc.list_value_length(fields).to_numpy() - 1
    words = pc.list_element(fields, 0).to_pylist()
    # A word may have spaces in it, but one that ends in a long decimal is a row with too many numbers.
    sizes = sizes + [" " in word and bool(_IS_DECIMAL(word.rpartition(" ")[2])) for word in words]
    whole = np.flatnonzero(sizes == rows.dimensions)
    for i in np.flatnonzero(sizes != rows.dimensions):
        found = "more than" if sizes[i] > rows.dimensions else f"{counted(sizes[i], 'value')} instead of"
        rows.broken.append(f"line {line_numbers[i]:,} has {found} {rows.dimensions}")
    numbers = pc.list_slice(fields if len(whole) == len(words) else fields.take(whole), 1).flatten()
    try:
        vectors = numbers.cast(pa.float32()).to_numpy().reshape(-1, rows.dimensions)
    except pa.ArrowInvalid:  # the slow way: decimal commas, padding, or something that is no number
        numbers = pc.ascii_trim_whitespace(numbers)
        valid = pc.match_substring_regex(numbers, f"^{NUMBER}$", ignore_case=True)
        numbers = pc.replace_substring(pc.if_else(valid, numbers, "0"), ",", ".")
        good = valid.to_numpy(zero_copy_only=False).reshape(-1, rows.dimensions).all(axis=1)
        rows.broken += [f"line {line_numbers[i]:,} has a value that is not a number" for i in whole[~good]]
        vectors, whole = numbers.cast(pa.float32()).to_numpy().reshape(-1, rows.dimensions)[good], whole[good]
    rows.add([(names or words)[i] for i in whole], vectors)
