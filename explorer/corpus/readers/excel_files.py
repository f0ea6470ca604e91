"""xlsx: each sheet is a table."""

import warnings
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from openpyxl import load_workbook

from explorer.corpus.builder import Document
from explorer.corpus.files import File, LimitError
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import table_documents
from explorer.errors import InputError

_MAX_COLUMNS = 1000


def sheets_of(file: File) -> list[Any]:
    # openpyxl warns about styles, which do not matter here.
    with parsing("a spreadsheet"), warnings.catch_warnings(action="ignore"):
        return load_workbook(file.stream, read_only=True, data_only=True).worksheets


def read(file: File, reading: Reading) -> Iterator[Document]:
    sheets = sheets_of(file)
    for sheet in sheets:
        name = file.name if len(sheets) == 1 else f"{file.name}, {sheet.title}"
        try:
            yield from table_documents(name, rows_of(sheet), reading)
        except LimitError:
            raise
        except InputError as error:
            reading.skip(name, str(error))


def rows_of(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # one stray cell far away would pad every row out to it
    with parsing("a spreadsheet"):
        for row in sheet.iter_rows(values_only=True):
            yield [_cell(value) for value in row[:_MAX_COLUMNS]]


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)
