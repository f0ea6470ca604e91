"""BibTeX. An entry's abstract is a document."""

import re
from collections.abc import Iterator
from typing import Any

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins, holds
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import record_documents

_NAMES = {
    "abstract": "abstract", "title": "title", "author": "authors", "year": "year", "date": "year", "journal": "source",
    "journaltitle": "source", "booktitle": "source", "keywords": "keywords", "doi": "doi",
}  # fmt: skip
_BARE_SIGN = re.compile(r"(?<!\\)[%&#]")  # databases leave these unescaped


def read(file: File, reading: Reading) -> Iterator[Document]:
    import bibtexparser
    from bibtexparser.model import DuplicateBlockKeyBlock, DuplicateFieldKeyBlock, Entry

    with parsing("BibTeX"):
        library = bibtexparser.parse_string(reading.text(file))
        # Databases give two entries one key, which matters to LaTeX and not here.
        clashes = [
            each
            for each in library.failed_blocks
            if isinstance(each, DuplicateBlockKeyBlock | DuplicateFieldKeyBlock)
        ]
        found = [*library.entries, *(each.ignore_error_block for each in clashes)]
        entries = sorted(
            (each for each in found if isinstance(each, Entry)), key=lambda each: each.start_line or 0
        )
        records = list(map(_record, entries))
    reading.tally(len(library.failed_blocks) - len(clashes), "broken record")
    return record_documents(file.name, iter(records), reading, "abstract")


def _record(entry: Any) -> dict[str, str]:
    values = {field.key.lower(): str(field.value) for field in entry.fields}
    record = {_NAMES[key]: _plain(value) for key, value in values.items() if key in _NAMES}
    return record | {"year": record.get("year", "")[:4], "type": entry.entry_type}


def _plain(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    text = " ".join(latex.split())
    if "\\" not in text:
        return text.replace("{", "").replace("}", "")
    return LatexNodes2Text().latex_to_text(_BARE_SIGN.sub(r"\\\g<0>", text))


_AN_ENTRY = holds("@", r"@[A-Za-z]+ ?\{[^\s,{}]*,\s+[\w-]+\s*=")
_BEGINS = begins(r"(?:%[^\n]*+\s*+|Scopus\s*+|EXPORT DATE[^\n]*+\s*+)*+@")
FORMAT = Format("bibtex", "BibTeX references", read, lambda opening: _BEGINS(opening) and _AN_ENTRY(opening))
