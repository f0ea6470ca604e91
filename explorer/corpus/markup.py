"""The running text of HTML, Markdown and XML, with a blank line between blocks."""

import html.entities
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from explorer.corpus.wrapping import closed_up
from explorer.errors import InputError

_HTML_NOT_TEXT = (
    "head,script,style,noscript,template,svg,rt,pre > code,"
    "nav,[role=navigation],[role=banner],[role=contentinfo],#banner,"
    "body .navbar,.docnav,.navheader,.navfooter,.breadcrumb,.breadcrumbs"
)
_HTML_BLOCKS = (
    "p,div,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,br,blockquote,pre,section,article,header,footer,figcaption"
)
# TEI: the header, running heads, deletions, and the uncorrected half of a choice.
_XML_NOT_TEXT = {"teiHeader", "fw", "del", "rdg", "script", "style"}
_XML_SUPERSEDED = {"sic", "orig", "abbr"}
_XML_WORDS = {"w", "pc", "c", "seg", "hi", "choice", "corr", "reg", "expan", "name", "persName", "placeName"}


def html_text(source: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    source = closed_up(source)
    tree = LexborHTMLParser(source if re.search("<pre", source, re.IGNORECASE) else " ".join(source.split()))
    for node in reversed(tree.css(_HTML_NOT_TEXT)):
        node.decompose()
    for node in tree.css(_HTML_BLOCKS):
        node.insert_before("\u2029")
        node.insert_after("\u2029")
    return _paragraphs(tree.text())


def markdown_text(source: str) -> str:
    from markdown_it import MarkdownIt

    without_front_matter = re.sub(r"\A---\n.*?\n---\n", "", source, flags=re.DOTALL)
    return html_text(MarkdownIt("commonmark").enable("table").render(without_front_matter))


def xml_text(source: str) -> str:
    from defusedxml import DefusedXmlException, ElementTree

    parser = ElementTree.DefusedXMLParser()
    parser.entity.update(html.entities.entitydefs)  # such as &eacute;, which an external DTD would define
    try:
        parser.feed(closed_up(source.lstrip()))
        return _paragraphs("".join(_xml_parts(parser.close(), inline=False)))
    except DefusedXmlException:
        raise InputError(
            "it defines XML entities, which are not expanded. Save it with its entities resolved"
        ) from None


def _xml_parts(element: Element, *, inline: bool) -> Iterator[str]:
    """An element among text is part of that text. One among other elements only is a block."""
    name = element.tag.rpartition("}")[2]
    if name in ("lb", "pb", "cb"):
        yield "\0" if element.get("break") == "no" else " "
        return
    edge = " " if name in ("w", "l") else "" if inline or name in _XML_WORDS else "\u2029"
    yield "\u2029" if name == "note" else edge
    yield element.text or ""
    mixed = inline or any((text or "").strip() for text in (element.text, *(child.tail for child in element)))
    for child in element:
        child_name = child.tag.rpartition("}")[2]
        if child_name not in _XML_NOT_TEXT and not (name == "choice" and child_name in _XML_SUPERSEDED):
            yield from _xml_parts(child, inline=mixed and child_name not in ("p", "div", "head"))
        yield child.tail or ""
    yield "\u2029" if name == "note" else edge


def _paragraphs(text: str) -> str:
    """U+2029 ends a block, and NUL joins the halves of a word."""
    blocks = (re.sub("-? ?\0 ?", "", " ".join(block.split())) for block in text.split("\u2029"))
    return "\n\n".join(filter(None, blocks))
