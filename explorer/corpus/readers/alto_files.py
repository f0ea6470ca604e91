"""ALTO, in which libraries publish scanned pages. Their margins are left out."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.scans import text_of_pages
from explorer.corpus.xml_trees import all_named, has_root, root_of


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("ALTO"):
        spaces = all_named(root_of(reading.text(file)), "PrintSpace")
        pages = [
            [list(map(_line, all_named(block, "TextLine"))) for block in all_named(space, "TextBlock")]
            for space in spaces
        ]
    yield Document(file.name, [text_of_pages(pages, reading)])


def _line(line: Element) -> str:
    """The first half of a broken word may hold the whole of it."""
    words = []
    is_mended = False
    for word in all_named(line, "String"):
        half = word.get("SUBS_TYPE") if word.get("SUBS_CONTENT") else None
        is_mended = half == "HypPart1"
        if half != "HypPart2":
            words.append(word.get("SUBS_CONTENT" if is_mended else "CONTENT", ""))
    is_broken = line.find("{*}HYP") is not None and not is_mended
    return " ".join(words).rstrip("-") + "¬" if is_broken else " ".join(words)


FORMAT = Format("alto", "ALTO (OCR)", read, begins(has_root("alto"), re.DOTALL))
