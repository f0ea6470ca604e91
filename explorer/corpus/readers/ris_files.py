"""RIS, as Zotero, EndNote and most databases export references. A record's abstract is a document."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, holds
from explorer.corpus.line_records import tagged_records
from explorer.corpus.reading import Reading
from explorer.corpus.tables import record_documents

_FIELD = re.compile(r"([A-Z][A-Z0-9])  ?-(?: (.*))?").fullmatch
_NAMES = {
    "AB": "abstract", "N2": "abstract", "TI": "title", "T1": "title", "AU": "authors", "A1": "authors", "PY": "year",
    "Y1": "year", "DA": "year", "T2": "source", "JF": "source", "JO": "source", "KW": "keywords", "DO": "doi", "TY": "type",
}  # fmt: skip


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(
        file.name, tagged_records(reading.lines(file), _FIELD, "TY", _NAMES), reading, "abstract"
    )


def _is_an_export(opening: str) -> bool:
    """A few lines on where it came from may be first."""
    return _FIRST(opening[:600]) and _MORE(opening)


_FIRST = holds("TY ", r"TY  ?- [A-Z]{3,7} *$")
_MORE = holds(" - ", r"(?:[A-Z][A-Z0-9]  ?- .*\n){3}")
FORMAT = Format("ris", "RIS references", read, _is_an_export, suffixes=(".ris",))
