"""PDF: the text of its pages, with its lines joined up again."""

import re
import threading
from collections.abc import Iterator

import pypdfium2

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.reading import Reading, parsing, well_formed
from explorer.corpus.wrapping import unwrapped
from explorer.errors import InputError
from explorer.phrasing import counted, quoted

_PDFIUM = threading.Lock()  # it is not safe on two threads
_LINE_END_HYPHEN = re.compile("[\x02\ufffe](\r\n)?")  # as PDFium marks it


def read(file: File, reading: Reading) -> Iterator[Document]:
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
    text = _LINE_END_HYPHEN.sub("-\n", "\n".join(pages))
    text = unwrapped(text.replace("\r\n", "\n"), typeset=True)
    yield Document(file.name, [well_formed(text)])
