"""EPUB: each chapter is a document, in the order of reading."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.packages import beside
from explorer.corpus.readers.html_files import html_text
from explorer.corpus.reading import Reading, parsing, text_of
from explorer.corpus.splitting import POSITION
from explorer.corpus.xml_trees import all_named, root_of, text_at
from explorer.errors import InputError

_FRONT_AND_BACK = {"cover", "toc", "title-page", "copyright-page", "index"}
_LONGEST_HEADING = 80
# As HTML, these would swallow the rest of the chapter.
_SELF_CLOSED = re.compile(r"<(?:title|script|style)\b[^<>]*/>")


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("an EPUB book"), ZipFile(file.stream) as archive:
        if {"META-INF/rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl"} & set(archive.namelist()):
            raise InputError("the book is locked against copying (DRM). Bring a copy that is not")
        place = next(all_named(root_of(archive.read("META-INF/container.xml")), "rootfile")).get(
            "full-path", ""
        )
        package = root_of(archive.read(place))
        about = {
            "book": text_at(package, "title"),
            "author": text_at(package, "creator"),
            "date": text_at(package, "date")[:10],
        }
        for position, link in enumerate(_chapters(package), 1):
            source = text_of(archive.read(beside(place, link)))
            text = html_text(_SELF_CLOSED.sub("", source))
            heading = text.partition("\n")[0]
            known = {name: value for name, value in about.items() if value}
            name = heading if len(heading) <= _LONGEST_HEADING else f"part {position}"
            yield Document(f"{file.name}: {name}", [text], known | {POSITION: str(position)})


def _chapters(package: Element) -> list[str]:
    """A link into a file may lead to a table of contents that shares it with a chapter, so that file stays."""
    apart = {
        each.get("href", "")
        for each in all_named(package, "reference")
        if each.get("type") in _FRONT_AND_BACK
    }
    links = {}
    for item in all_named(package, "item"):
        is_navigation = "nav" in item.get("properties", "").split()
        if "html" in item.get("media-type", "") and not is_navigation and item.get("href") not in apart:
            links[item.get("id")] = item.get("href", "")
    ids = dict.fromkeys(each.get("idref") for each in all_named(package, "itemref"))
    return list(dict.fromkeys(links[id] for id in ids if id in links))


FORMAT = Format("epub", "EPUB book", read, suffixes=(".epub",), package="epub", is_binary=True)
