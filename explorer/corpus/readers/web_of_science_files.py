"""Web of Science's plain text. A record's abstract is a document."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.line_records import tagged_records
from explorer.corpus.reading import Reading
from explorer.corpus.tables import record_documents

_FIELD = re.compile(r"\ufeff?([A-Z][A-Z0-9])(?: (.*))?").fullmatch
_NAMES = {
    "AB": "abstract", "TI": "title", "AU": "authors", "PY": "year", "SO": "source", "DE": "keywords", "DI": "doi",
    "DT": "type", "TC": "times cited", "WC": "categories",
}  # fmt: skip


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(
        file.name, tagged_records(reading.lines(file), _FIELD, "PT", _NAMES), reading, "abstract"
    )


FORMAT = Format(
    "web-of-science", "Web of Science export", read, begins(r"FN .*\nVR \d|PT [A-Z]\n(?:AU|AF|TI|BA) ")
)
