"""Rich text (RTF), which names its own encoding."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.readers.whole_texts import articles_or_whole
from explorer.corpus.reading import Reading, joined, parsing

_BLOCK = 1 << 20
# The library would write a bar, and run the cells together.
_END_OF_CELL = re.compile(r"(?<!\\)\\(?:nest)?cell\b")


def read(file: File, reading: Reading) -> Iterator[Document]:
    from striprtf.striprtf import rtf_to_text

    source = joined(iter(lambda: file.stream.read(_BLOCK).decode("cp1252", "replace"), ""))
    with parsing("rich text (RTF)"):
        text = rtf_to_text(_END_OF_CELL.sub(r"\\par", source), errors="replace")
    # An emoji is written as two halves.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return articles_or_whole(file, whole.replace("\n", "\n\n"), reading)


FORMAT = Format(
    "rtf", "Rich text (RTF)", read, recognises_bytes=re.compile(rb"(\xef\xbb\xbf)?\s*\{\\rtf\d").match
)
