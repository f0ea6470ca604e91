"""xlsx: each sheet is a table."""

import warnings
from collections.abc import Iterator
from typing import Any

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import MAX_COLUMNS, as_cell, sheet_documents


def sheets_of(file: File) -> list[Any]:
    from openpyxl import load_workbook

    # openpyxl warns about styles, which do not matter here.
    with parsing("a spreadsheet"), warnings.catch_warnings(action="ignore"):
        return load_workbook(file.stream, read_only=True, data_only=True).worksheets


def read(file: File, reading: Reading) -> Iterator[Document]:
    return sheet_documents(file, {sheet.title: rows_of(sheet) for sheet in sheets_of(file)}, reading)


def rows_of(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # one stray cell far away would pad every row out to it
    with parsing("a spreadsheet"):
        for row in sheet.iter_rows(values_only=True):
            yield [as_cell(value) for value in row[:MAX_COLUMNS]]


FORMAT = Format("xlsx", "Excel", read, suffixes=(".xlsx",), package="xlsx", is_binary=True)
