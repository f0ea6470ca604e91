"""XML, with what TEI says about headers, corrections and words broken across lines."""

import html.entities
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.markup import BLOCK_EDGE, WORD_JOINT, paragraphs
from explorer.corpus.reading import Reading, joined, parsing
from explorer.corpus.wrapping import closed_up
from explorer.errors import InputError

_NOT_TEXT = {"teiHeader", "fw", "del", "rdg", "script", "style"}  # fw is a running head, rdg a variant
_SUPERSEDED = {"sic", "orig", "abbr"}  # the uncorrected half of a choice
_BREAKS = {"lb", "pb", "cb"}  # of a line, a page and a column
_SPACED = {"w", "l"}  # a word, and a line of verse
_ALWAYS_INLINE = {"pc", "c", "seg", "hi", "choice", "corr", "reg", "expan", "name", "persName", "placeName"}
_ALWAYS_BLOCKS = {"p", "div", "head"}


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("XML"):
        root = _root(joined(reading.pieces(file)))
        text = paragraphs("".join(_parts(root, inline=False)))
    yield Document(file.name, [text])


def _root(source: str) -> Element:
    parser = ElementTree.DefusedXMLParser()
    parser.entity.update(html.entities.entitydefs)  # such as &eacute;, which an external DTD would define
    try:
        parser.feed(closed_up(source.lstrip()))
        return parser.close()
    except DefusedXmlException:
        raise InputError(
            "it defines XML entities, which are not expanded. Save it with its entities resolved"
        ) from None


def _parts(element: Element, *, inline: bool) -> Iterator[str]:
    """An element among text is part of that text. One among other elements only is a block."""
    name = _name(element)
    if name in _BREAKS:
        yield WORD_JOINT if element.get("break") == "no" else " "
        return
    edge = _edge(name, inline=inline)
    yield edge
    yield element.text or ""
    is_among_text = inline or _has_own_text(element)
    for child in element:
        child_name = _name(child)
        is_superseded = name == "choice" and child_name in _SUPERSEDED
        if child_name not in _NOT_TEXT and not is_superseded:
            yield from _parts(child, inline=is_among_text and child_name not in _ALWAYS_BLOCKS)
        yield child.tail or ""
    yield edge


def _name(element: Element) -> str:
    """Without its namespace."""
    return element.tag.rpartition("}")[2]


def _edge(name: str, *, inline: bool) -> str:
    """What stands between an element's text and its neighbours'."""
    if name == "note":
        return BLOCK_EDGE
    if name in _SPACED:
        return " "
    if inline or name in _ALWAYS_INLINE:
        return ""
    return BLOCK_EDGE


def _has_own_text(element: Element) -> bool:
    texts = [element.text] + [child.tail for child in element]
    return any(text and text.strip() for text in texts)
