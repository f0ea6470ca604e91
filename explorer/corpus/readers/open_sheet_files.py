"""OpenDocument spreadsheets: each sheet is a table."""

from collections.abc import Iterator
from itertools import repeat
from xml.etree.ElementTree import Element

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.readers.open_text_files import body_of, text_in
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import MAX_COLUMNS, sheet_documents
from explorer.corpus.xml_trees import all_named, attribute

_MOST_REPEATS = 1000  # of a row that holds something


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("an OpenDocument spreadsheet"):
        tables = list(all_named(body_of(file), "table"))
    return sheet_documents(file, {attribute(table, "name"): _rows(table) for table in tables}, reading)


def _rows(table: Element) -> Iterator[list[str]]:
    with parsing("an OpenDocument spreadsheet"):
        for row in all_named(table, "table-row"):
            cells: list[str] = []
            for cell in row:
                cells += [_value(cell)] * _repeats(cell, "columns", MAX_COLUMNS - len(cells))
            while cells and not cells[-1]:
                cells.pop()
            yield from repeat(cells, _repeats(row, "rows", _MOST_REPEATS))


def _repeats(element: Element, of: str, most: int) -> int:
    return min(most, int(attribute(element, f"number-{of}-repeated", "1")))


def _value(cell: Element) -> str:
    """A date or a number as it is stored, and not as it is shown."""
    return attribute(cell, "date-value") or attribute(cell, "value") or text_in(cell)


FORMAT = Format("ods", "OpenDocument spreadsheet", read, suffixes=(".ods",), package="ods", is_binary=True)
