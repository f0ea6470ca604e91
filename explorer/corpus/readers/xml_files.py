"""XML, with what TEI says about headers, corrections and words broken across lines."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from explorer.corpus.builder import Document
from explorer.corpus.doubts import left_unread
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.markup import BLOCK_EDGE, WORD_JOINT, paragraphs
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.wrapping import closed_up
from explorer.corpus.xml_trees import has_root, name_of, root_of

_NOT_TEXT = {"teiHeader", "fw", "del", "rdg", "script", "style"}  # fw is a running head, rdg a variant
_TEI_ROOTS = {"TEI", "TEI.2", "teiCorpus"}
_SUPERSEDED = {"sic", "orig", "abbr"}  # the uncorrected half of a choice
_BREAKS = {"lb", "pb", "cb"}  # of a line, a page and a column
_SPACED = {"w", "l"}  # a word, and a line of verse
_ALWAYS_INLINE = {"pc", "c", "seg", "hi", "choice", "corr", "reg", "expan", "name", "persName", "placeName"}
_ALWAYS_BLOCKS = {"p", "div", "head"}


def read(file: File, reading: Reading) -> Iterator[Document]:
    source = reading.text(file)
    with parsing("XML"):
        root = root_of(closed_up(source))
        text = paragraphs("".join(_parts(root, inline=False)))
    if name_of(root) not in _TEI_ROOTS:
        reading.doubts += filter(None, [left_unread(file.name, source, text)])
    yield Document(file.name, [text])


def _parts(element: Element, *, inline: bool) -> Iterator[str]:
    """An element among text is part of that text. One among other elements only is a block."""
    name = name_of(element)
    if name in _BREAKS:
        yield WORD_JOINT if element.get("break") == "no" else " "
        return
    edge = _edge(name, inline=inline)
    yield edge
    yield element.text or ""
    is_among_text = inline or _has_own_text(element)
    for child in element:
        child_name = name_of(child)
        is_superseded = name == "choice" and child_name in _SUPERSEDED
        if child_name not in _NOT_TEXT and not is_superseded:
            yield from _parts(child, inline=is_among_text and child_name not in _ALWAYS_BLOCKS)
        yield child.tail or ""
    yield edge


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


FORMAT = Format("xml", "XML", read, begins(rf"<\?xml |{has_root('TEI')}"), suffixes=(".xml", ".tei"))
