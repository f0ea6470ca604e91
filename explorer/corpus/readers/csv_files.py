"""CSV and TSV: a row is a document."""

from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.delimited import Dialect, sniff
from explorer.corpus.files import File
from explorer.corpus.reading import Reading
from explorer.corpus.tables import table_documents
from explorer.phrasing import counted, quoted


def read(file: File, reading: Reading) -> Iterator[Document]:
    dialect, lines = sniff(reading.lines(file))
    yield from row_documents(file, reading, dialect, lines)


def row_documents(file: File, reading: Reading, dialect: Dialect, lines: Iterator[str]) -> Iterator[Document]:
    rows = dialect.rows(lines)
    separator = dialect.separator or ""
    yield from table_documents(file.name, rows, reading, width=dialect.width, separator=separator)
    stray = dialect.stray_quotes
    if stray:
        reading.notes.append(
            f"In {quoted(file.name)}, {counted(len(stray), 'row')} with a stray quote mark "
            f"kept as written (from line {stray[0]:,})."
        )
