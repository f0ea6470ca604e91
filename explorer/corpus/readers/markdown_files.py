"""Markdown, read as the web page that it describes."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.readers.html_files import html_text
from explorer.corpus.reading import Reading, joined, parsing

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("Markdown"):
        source = _FRONT_MATTER.sub("", joined(reading.pieces(file)))
        page = MarkdownIt("commonmark").enable("table").render(source)
        text = html_text(page)
    yield Document(file.name, [text])
