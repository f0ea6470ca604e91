"""PDF: the text of its pages, with its lines joined up again."""

import re
import threading
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.readers.whole_texts import articles_or_whole
from explorer.corpus.reading import Reading, parsing, well_formed
from explorer.corpus.running_heads import without_running_heads
from explorer.errors import InputError
from explorer.phrasing import counted, quoted

_PDFIUM = threading.Lock()  # it is not safe on two threads
_LINE_END_HYPHEN = re.compile("[\x02\ufffe](\r\n)?")  # as PDFium marks it


def read(file: File, reading: Reading) -> Iterator[Document]:
    import pypdfium2

    with _PDFIUM, parsing("a PDF"), pypdfium2.PdfDocument(file.stream.read()) as pdf:
        pages = [page.get_textpage().get_text_bounded().strip() for page in pdf]
    if not any(pages):
        raise InputError(
            "the PDF has no text, only pictures of pages. Run text recognition (OCR) on it first"
        )
    empty = pages.count("")
    if empty:
        reading.notes.append(
            f"In {quoted(file.name)}, {counted(empty, 'page')} with no text left out (scanned, perhaps)."
        )
    pages = [_LINE_END_HYPHEN.sub("-\n", page).replace("\r\n", "\n") for page in pages]
    if reading.options.repairs:
        pages, count = without_running_heads(pages)
        reading.tally(count, "running head", "left out, counting page numbers")
    return articles_or_whole(file, well_formed("\n".join(pages)), reading, is_typeset=True)


FORMAT = Format(
    "pdf",
    "PDF",
    read,
    recognises_bytes=lambda head: head.startswith(b"%PDF-"),
    suffixes=(".pdf",),
    is_binary=True,
)
