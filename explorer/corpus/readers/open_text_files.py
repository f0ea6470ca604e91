"""OpenDocument text, with its footnotes but without comments or deleted text."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.markup import BLOCK_EDGE, paragraphs
from explorer.corpus.readers.whole_texts import articles_or_whole
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.xml_trees import all_named, name_of, root_of

_NOT_TEXT = {
    "annotation",
    "tracked-changes",
    "ruby-text",
    "note-citation",
    "table-of-content",
    "desc",
    "title",
}
_SPACES = {"s", "tab", "line-break"}


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("an OpenDocument text"):
        text = text_in(body_of(file))
    return articles_or_whole(file, text, reading)


def body_of(file: File) -> Element:
    with ZipFile(file.stream) as archive:
        return next(all_named(root_of(archive.read("content.xml")), "body"))


def text_in(element: Element) -> str:
    notes: list[Element] = []  # they follow the text, so as not to cut its sentences
    parts = list(_parts(element, notes))
    for note in notes:  # which may add more
        parts += _parts(note, notes)
    return paragraphs("".join(parts))


def _parts(element: Element, notes: list[Element]) -> Iterator[str]:
    edge = BLOCK_EDGE if name_of(element) in ("p", "h") else ""
    yield edge + (element.text or "")
    for child in element:
        name = name_of(child)
        if name == "note-body":
            notes.append(child)
        elif name in _SPACES:
            yield " "
        elif name not in _NOT_TEXT:
            yield from _parts(child, notes)
        yield child.tail or ""
    yield edge


FORMAT = Format("odt", "OpenDocument text", read, suffixes=(".odt",), package="odt", is_binary=True)
