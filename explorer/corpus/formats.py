"""One reader for each kind of file: from an open file to its documents."""

import json
import re
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from itertools import chain, islice
from typing import Any

from explorer.corpus import markup
from explorer.corpus.builder import Document
from explorer.corpus.delimited import Dialect, sniff
from explorer.corpus.files import File, LimitError
from explorer.corpus.reading import Reading, joined, lines_of, well_formed
from explorer.corpus.records import fields_of, records_in
from explorer.corpus.tables import record_documents, table_documents
from explorer.corpus.wrapping import unwrapped
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted

_MAX_COLUMNS = 1000
_PDFIUM = threading.Lock()  # it is not safe on two threads, and each visitor has one


def documents_in(file: File, reading: Reading) -> Iterator[Document]:
    return _READERS.get(file.kind, _text)(file, reading)


@contextmanager
def _parsing(kind: str) -> Iterator[None]:
    """Each library has errors of its own for a broken file."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"it cannot be opened as {kind} ({str(error)[:150] or type(error).__name__})"
        ) from error


def _text(file: File, reading: Reading) -> Iterator[Document]:
    pieces: Iterator[str] = reading.pieces(file)
    first = next(pieces, "")
    pieces = chain([first], pieces)
    if first.startswith("{\\rtf"):
        raise InputError("it is rich text (RTF). Save it as plain text or docx")
    opening = first.split("\n", 200)[:200]
    # Excel's "Unicode Text" is a table with the suffix .txt.
    if len(opening) > 2 and sum("\t" in line.strip() for line in opening) > 0.8 * sum(map(bool, opening)):
        yield from _rows(file, reading, *sniff(lines_of(pieces), "\t"))
    elif reading.options.line_documents:
        for number, line in enumerate(lines_of(pieces), 1):
            yield Document(f"{file.name}, line {number}", [line])
    else:
        yield Document(file.name, pieces)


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


def _workbook(file: File, reading: Reading) -> Iterator[Document]:
    from openpyxl import load_workbook

    def rows(sheet: Any) -> Iterator[list[str]]:
        sheet.reset_dimensions()  # one stray cell far away would pad every row out to it
        with _parsing("a spreadsheet"):
            for row in sheet.iter_rows(values_only=True):
                yield [_cell(value) for value in row[:_MAX_COLUMNS]]

    # openpyxl warns about styles, which do not matter here.
    with _parsing("a spreadsheet"), warnings.catch_warnings(action="ignore"):
        sheets = load_workbook(file.stream, read_only=True, data_only=True).worksheets
    for sheet in sheets:
        name = file.name if len(sheets) == 1 else f"{file.name}, {sheet.title}"
        try:
            yield from table_documents(name, rows(sheet), reading)
        except LimitError:
            raise
        except InputError as error:
            reading.skip(name, str(error))


def _cell(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else str(value)


def _old_office(file: File, reading: Reading) -> Iterator[Document]:
    raise InputError("it is in an old Office format. Save it as xlsx or docx")


def _web_asset(file: File, reading: Reading) -> Iterator[Document]:
    raise InputError("it is a web page's style, script or drawing. To read it even so, end its name in .txt")


def _json(file: File, reading: Reading) -> Iterator[Document]:
    """One JSON value, or one on each line: the suffix is no guide to which."""
    lines = (line for line in reading.lines(file) if line.strip())
    opening = list(islice(lines, 2))
    if not opening:
        return
    all_lines = chain(opening, lines)
    if len(opening) == 2 and (file.kind != ".json" or _parsed(opening[0]) is not None):
        yield from record_documents(file.name, map(fields_of, _json_lines(file, reading, all_lines)), reading)
        return
    with _parsing("JSON"):
        found = records_in(json.loads(joined(all_lines, "\n"), strict=False))
    if found.left_out:
        parts = listed([quoted(part) for part in found.left_out])
        reading.notes.append(
            f"In {quoted(file.name)}, the text under {parts} was left out: it is unlike the other records."
        )
    yield from record_documents(file.name, found.records, reading)


def _parsed(line: str) -> Any:
    try:
        return json.loads(line, strict=False)
    except (ValueError, RecursionError):
        return None


def _json_lines(file: File, reading: Reading, lines: Iterator[str]) -> Iterator[Any]:
    broken = []
    for number, line in enumerate(lines, 1):
        if (value := _parsed(line)) is None:
            broken.append(number)
        yield value
    if broken:
        where = f"from record {broken[0]:,}"
        reading.notes.append(
            f"In {quoted(file.name)}, {counted(len(broken), 'line')} left out as broken JSON ({where})."
        )


def _markup(to_text: Callable[[str], str], kind: str) -> Callable[[File, Reading], Iterator[Document]]:
    def read(file: File, reading: Reading) -> Iterator[Document]:
        with _parsing(kind):
            text = to_text(joined(reading.pieces(file)))
        yield Document(file.name, [text])

    return read


def _word(file: File, reading: Reading) -> Iterator[Document]:
    from explorer.corpus.word_files import word_text

    with _parsing("a Word file"):
        text = word_text(file.stream)
    yield Document(file.name, [text])


def _pdf(file: File, reading: Reading) -> Iterator[Document]:
    import pypdfium2

    with _PDFIUM, _parsing("a PDF"), pypdfium2.PdfDocument(file.stream.read()) as pdf:
        pages = [page.get_textpage().get_text_bounded().strip() for page in pdf]
    if not any(pages):
        raise InputError(
            "the PDF has no text, only pictures of pages. Run text recognition (OCR) on it first"
        )
    if empty := sum(not page for page in pages):
        reading.notes.append(
            f"In {quoted(file.name)}, {counted(empty, 'page')} with no text left out (scanned, perhaps)."
        )
    # PDFium marks a hyphen at the end of a line with one of these.
    text = re.sub("[\x02\ufffe](\r\n)?", "-\n", "\n".join(pages)).replace("\r\n", "\n")
    yield Document(file.name, [well_formed(unwrapped(text, typeset=True))])


_READERS: dict[str, Callable[[File, Reading], Iterator[Document]]] = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], _delimited),
    **dict.fromkeys([".xls", ".doc"], _old_office),
    **dict.fromkeys([".css", ".js", ".svg"], _web_asset),
    ".xlsx": _workbook,
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], _json),
    **dict.fromkeys([".html", ".htm", ".xhtml"], _markup(markup.html_text, "HTML")),
    **dict.fromkeys([".md", ".markdown"], _markup(markup.markdown_text, "Markdown")),
    **dict.fromkeys([".xml", ".tei"], _markup(markup.xml_text, "XML")),
    ".docx": _word,
    ".pdf": _pdf,
}
