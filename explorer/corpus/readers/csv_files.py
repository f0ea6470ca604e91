"""CSV and TSV, whatever they are called: a row is a document."""

from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.delimited import sniff
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading
from explorer.corpus.tables import table_documents
from explorer.phrasing import counted, quoted

_SUFFIXES = (".csv", ".tsv", ".tab")
_SAMPLE_LINES = 200
_TABBED_SHARE = 0.8
_AGREEING_SHARE = 0.9
_FEWEST_ROWS = 3
_BEGINS_WITH_A_CELL = begins(
    r'sep=|"[^"\n]{0,60}"[,;|]|[^\s,;|]{0,40}(?: [^\s,;|]{1,20}){0,3}[,;|](?![\s]|\d{3}\b)'
)


def read(file: File, reading: Reading) -> Iterator[Document]:
    has_only_tabs = file.suffix not in _SUFFIXES and _is_tabbed(reading.opening(file))
    dialect, lines = sniff(reading.lines(file), "\t") if has_only_tabs else sniff(reading.lines(file))
    rows = dialect.rows(lines)
    yield from table_documents(file, rows, reading, width=dialect.width, separator=dialect.separator or "")
    stray = dialect.stray_quotes
    if stray:
        reading.notes.append(
            f"In {quoted(file.name)}, {counted(len(stray), 'row')} with a stray quote mark "
            f"kept as written (from line {stray[0]:,})."
        )


def _is_tabbed(opening: str) -> bool:
    """Excel's "Unicode Text" is a table with the suffix .txt."""
    if "\t" not in opening:
        return False
    lines = opening.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    filled = [line for line in lines if line]
    tabbed = [line for line in filled if "\t" in line.strip()]
    return len(lines) > 2 and len(tabbed) > _TABBED_SHARE * len(filled)


def _is_separated(opening: str) -> bool:
    """Prose has commas too, but with a space after each, and not as many on every line."""
    if not _BEGINS_WITH_A_CELL(opening):
        return False
    dialect, lines = sniff(iter(opening.split("\n")[:-1]))
    rows = [row for row in dialect.rows(lines) if any(row)][:_SAMPLE_LINES]
    agreeing = [row for row in rows if len(row) == dialect.width > 1 and not row[1].startswith(" ")]
    return len(agreeing) >= max(_FEWEST_ROWS, _AGREEING_SHARE * len(rows))


FORMAT = Format(
    "table", "Table", read, lambda opening: _is_tabbed(opening) or _is_separated(opening), suffixes=_SUFFIXES
)
