"""Plain text: one document, one on each line, or a table if most lines have a tab."""

from collections.abc import Iterator
from itertools import chain

from explorer.corpus.builder import Document
from explorer.corpus.delimited import sniff
from explorer.corpus.files import File
from explorer.corpus.readers.csv_files import row_documents
from explorer.corpus.reading import Reading, lines_of
from explorer.errors import InputError

_SAMPLE_LINES = 200
_TABBED_SHARE = 0.8


def read(file: File, reading: Reading) -> Iterator[Document]:
    later_pieces = reading.pieces(file)
    first = next(later_pieces, "")
    pieces = chain([first], later_pieces)
    if first.startswith("{\\rtf"):
        raise InputError("it is rich text (RTF). Save it as plain text or docx")
    if _is_table(first):
        dialect, lines = sniff(lines_of(pieces), "\t")
        yield from row_documents(file, reading, dialect, lines)
    elif reading.options.line_documents:
        for number, line in enumerate(lines_of(pieces), 1):
            yield Document(f"{file.name}, line {number}", [line])
    else:
        yield Document(file.name, pieces)


def _is_table(opening: str) -> bool:
    """Excel's "Unicode Text" is a table with the suffix .txt."""
    lines = opening.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    filled = [line for line in lines if line]
    tabbed = [line for line in filled if "\t" in line.strip()]
    return len(lines) > 2 and len(tabbed) > _TABBED_SHARE * len(filled)
