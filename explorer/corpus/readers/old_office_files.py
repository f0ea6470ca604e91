"""Excel 97-2003. A Word file of that time is refused, with a way out."""

import io
from collections.abc import Iterator
from typing import Any

from explorer.corpus.builder import Document
from explorer.corpus.files import MAX_OFFICE_PART, File, LimitError
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import as_cell, sheet_documents
from explorer.errors import InputError
from explorer.phrasing import quoted, size

_BLOCK = 1 << 20
_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_WORKBOOK_NAMES = [name.encode("utf-16-le") for name in ("Workbook", "Book\0")]


def read(file: File, reading: Reading) -> Iterator[Document]:
    import xlrd

    data = _whole(file)
    if file.suffix == ".doc" or (
        data.startswith(_SIGNATURE) and not any(name in data for name in _WORKBOOK_NAMES)
    ):
        raise InputError("it is in an old Office format, or has a password. Save it as docx or xlsx")
    with parsing("a spreadsheet"):
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True)

    def cell(each: Any) -> str:
        if each.ctype == xlrd.XL_CELL_DATE:
            return as_cell(xlrd.xldate_as_datetime(each.value, book.datemode))
        is_whole = isinstance(each.value, float) and each.value.is_integer()
        return as_cell(int(each.value) if is_whole else each.value)

    with parsing("a spreadsheet"):
        sheets = {sheet.name: [list(map(cell, row)) for row in sheet.get_rows()] for sheet in book.sheets()}
    return sheet_documents(file, sheets, reading)


def _whole(file: File) -> bytes:
    data = bytearray()
    while block := file.stream.read(_BLOCK):
        data += block
        if len(data) > MAX_OFFICE_PART:
            raise LimitError(f"{quoted(file.name)} is over {size(MAX_OFFICE_PART)}. Save it as CSV.")
    return bytes(data)


FORMAT = Format(
    "xls",
    "Excel 97-2003",
    read,
    recognises_bytes=lambda head: head.startswith(_SIGNATURE),
    suffixes=(".xls", ".doc"),
    is_binary=True,
)
