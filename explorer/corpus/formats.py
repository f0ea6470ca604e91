"""One reader for each kind of file: from an open file to its documents."""

from collections.abc import Callable, Iterator

from explorer.corpus.builder import Document
from explorer.corpus.delimited import Dialect, sniff
from explorer.corpus.files import File
from explorer.corpus.reading import Reading
from explorer.corpus.tables import table_documents
from explorer.phrasing import counted, quoted


def documents_in(file: File, reading: Reading) -> Iterator[Document]:
    return _READERS.get(file.kind, _text)(file, reading)


def _text(file: File, reading: Reading) -> Iterator[Document]:
    if reading.options.line_documents:
        for number, line in enumerate(reading.lines(file), 1):
            yield Document(f"{file.name}, line {number}", [line])
    else:
        yield Document(file.name, reading.pieces(file))


def _delimited(file: File, reading: Reading) -> Iterator[Document]:
    yield from _rows(file, reading, *sniff(reading.lines(file)))


def _rows(file: File, reading: Reading, dialect: Dialect, lines: Iterator[str]) -> Iterator[Document]:
    rows = dialect.rows(lines)
    yield from table_documents(
        file.name, rows, reading, width=dialect.width, separator=dialect.separator or ""
    )
    if stray := dialect.stray_quotes:
        reading.notes.append(
            f"In {quoted(file.name)}, {counted(len(stray), 'row')} with a stray quote mark "
            f"kept as written (from line {stray[0]:,})."
        )


_READERS: dict[str, Callable[[File, Reading], Iterator[Document]]] = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".tab": _delimited,
}
