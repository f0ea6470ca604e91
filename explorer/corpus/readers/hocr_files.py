"""hOCR, the HTML that Tesseract writes."""

import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.scans import text_of_pages

_LINES = ".ocr_line, .ocrx_line, .ocr_caption, .ocr_header, .ocr_textfloat"
_HAS_A_PAGE = re.compile(r"""<div[^<>]* class=['"]ocr_page['"]""").search


def read(file: File, reading: Reading) -> Iterator[Document]:
    pages = []
    with parsing("hOCR"):
        for page in LexborHTMLParser(reading.text(file).replace("<title/>", "")).css(".ocr_page"):
            blocks = page.css(".ocr_par") or [page]
            pages.append([list(map(_line, block.css(_LINES) or [block])) for block in blocks])
    yield Document(file.name, [text_of_pages(pages, reading)])


def _line(line: Any) -> str:
    """With a box for each letter, a word has white space inside it."""
    words = ["".join(word.text().split()) for word in line.css(".ocrx_word")]
    return " ".join(words or line.text().split())


FORMAT = Format(
    "hocr", "hOCR", read, lambda opening: opening.lstrip().startswith("<") and bool(_HAS_A_PAGE(opening))
)
