"""Plain text: one document, or one on each line."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading, lines_of
from explorer.corpus.running_heads import without_running_heads

# The underscore comes first, for a quick search.
_ITALICS = re.compile(r"_(?<!\w_)([^\W_][^_]{0,200})_(?!\w)")


def read(file: File, reading: Reading) -> Iterator[Document]:
    pieces = reading.pieces(file)
    if reading.options.repairs:
        pieces = (_without_italics(_without_page_furniture(piece, reading), reading) for piece in pieces)
    if reading.options.line_documents:
        for number, line in enumerate(lines_of(pieces), 1):
            yield Document(f"{file.name}, line {number}", [line])
    else:
        yield Document(file.name, pieces)


def _without_page_furniture(text: str, reading: Reading) -> str:
    """Text that was taken from a PDF has a form feed between its pages."""
    if "\f" not in text:
        return text
    pages, count = without_running_heads(text.split("\f"))
    reading.tally(count, "running head", "left out, counting page numbers")
    return "\n".join([*pages, ""]) if count else text


def _without_italics(text: str, reading: Reading) -> str:
    """Otherwise _never_ and never would be two words."""
    text, count = _ITALICS.subn(r"\1", text)
    reading.tally(count, "pair", "of underscores around italics left out")
    return text


FORMAT = Format("text", "Plain text", read)
