"""WikiExtractor's output: each article between <doc> tags is a document."""

import html
import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.line_records import blocks
from explorer.corpus.reading import Reading
from explorer.corpus.tables import record_documents

_OPENS = r'<doc( \w+="[^\n]*")>[ \t]*'
_ATTRIBUTE = re.compile(r' (\w+)="(.{0,2000}?)"(?= \w+="|$)')  # a title's own quote marks are not escaped
_LINK = re.compile(r"&lt;(?:a href=[^&]{0,500}|/a)&gt;")


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(file.name, _articles(reading.lines(file)), reading, "text")


def _articles(lines: Iterator[str]) -> Iterator[dict[str, str]]:
    for tag, body in blocks(lines, re.compile(_OPENS).fullmatch):
        about = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(tag[1])}
        if body and html.unescape(body[0].strip()) == about.get("title"):
            del body[0]
        text = "\n".join(line for line in body if line.strip() != "</doc>")
        yield about | {"text": _LINK.sub("", text)}


FORMAT = Format("wikiextractor", "WikiExtractor output", read, begins(rf"{_OPENS}\n"))
