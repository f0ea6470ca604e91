"""Markdown, read as the web page that it describes."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.readers.html_files import html_text
from explorer.corpus.reading import Reading, parsing

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def read(file: File, reading: Reading) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    with parsing("Markdown"):
        source = _FRONT_MATTER.sub("", reading.text(file))
        page = MarkdownIt("commonmark").enable("table").render(source)
        text = html_text(page)
    yield Document(file.name, [text])


FORMAT = Format("markdown", "Markdown", read, suffixes=(".md", ".markdown"))
