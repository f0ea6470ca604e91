"""Excel's XML of 2003, which web applications still export with the suffix .xls."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import MAX_COLUMNS, sheet_documents
from explorer.corpus.xml_trees import all_named, attribute, has_root, root_of, text_at


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("a spreadsheet"):
        sheets = all_named(root_of(reading.text(file)), "Worksheet")
        rows = {attribute(sheet, "Name"): list(map(_cells, all_named(sheet, "Row"))) for sheet in sheets}
    return sheet_documents(file, rows, reading)


def _cells(row: Element) -> list[str]:
    cells: list[str] = []
    for cell in row:
        place = min(MAX_COLUMNS, int(attribute(cell, "Index", "0")))  # given after empty cells
        cells += [""] * (place - 1 - len(cells)) + [text_at(cell, "Data")]
    return cells


FORMAT = Format("excel-xml", "Excel XML", read, begins(has_root("Workbook"), re.DOTALL))
