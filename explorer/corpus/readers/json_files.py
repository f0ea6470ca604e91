"""JSON and JSON Lines: a record is a document."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading, joined, parsing
from explorer.corpus.records import fields_of, records_in
from explorer.corpus.tables import record_documents
from explorer.phrasing import counted, listed, quoted

_LINE_SUFFIXES = (".jsonl", ".ndjson")


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(file.name, records_of(file, reading), reading)


def value_of(file: File, reading: Reading) -> Any:
    """For the formats that are one JSON value."""
    with parsing("JSON"):
        return json.loads(reading.text(file), strict=False)


def records_of(file: File, reading: Reading) -> Iterator[dict[str, str]]:
    later_lines = (line for line in reading.lines(file) if line.strip())
    opening = list(islice(later_lines, 2))
    if not opening:
        return iter(())
    lines = chain(opening, later_lines)
    if _has_a_value_on_each_line(file, opening):
        return _line_records(file, reading, lines)
    return _whole_file_records(file, reading, lines)


def _has_a_value_on_each_line(file: File, opening: list[str]) -> bool:
    """JSON Lines is often saved with the suffix .json."""
    if len(opening) < 2:
        return False
    return file.suffix in _LINE_SUFFIXES or _parsed(opening[0]) is not None


def _whole_file_records(file: File, reading: Reading, lines: Iterator[str]) -> Iterator[dict[str, str]]:
    with parsing("JSON"):
        value = json.loads(joined(lines, "\n"), strict=False)
        found = records_in(value)
    if found.left_out:
        parts = listed([quoted(part) for part in found.left_out])
        reading.notes.append(
            f"In {quoted(file.name)}, the text under {parts} was left out: it is unlike the other records."
        )
    return found.records


def _line_records(file: File, reading: Reading, lines: Iterator[str]) -> Iterator[dict[str, str]]:
    broken = []
    for number, line in enumerate(lines, 1):
        value = _parsed(line)
        if value is None:
            broken.append(number)
        yield fields_of(value)
    if broken:
        where = f"from record {broken[0]:,}"
        reading.notes.append(
            f"In {quoted(file.name)}, {counted(len(broken), 'line')} left out as broken JSON ({where})."
        )


def _parsed(line: str) -> Any:
    try:
        return json.loads(line, strict=False)
    except (ValueError, RecursionError):
        return None


_BEGINS_AS_JSON = begins(r'''(?:\[\s*+)?\{\s*+"[^"\n]{0,200}"\s*+:|\[\s*+"[^\n]{0,20000}?",\s*+"''')
FORMAT = Format("json", "JSON", read, _BEGINS_AS_JSON, suffixes=(".json", *_LINE_SUFFIXES))
