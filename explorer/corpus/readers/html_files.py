"""HTML: the running text of a page, without its navigation and code."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.markup import BLOCK_EDGE, paragraphs
from explorer.corpus.reading import Reading, joined, parsing
from explorer.corpus.wrapping import closed_up

_NOT_TEXT = (
    "head,script,style,noscript,template,svg,rt,pre > code,"
    "nav,[role=navigation],[role=banner],[role=contentinfo],#banner,"
    "body .navbar,.docnav,.navheader,.navfooter,.breadcrumb,.breadcrumbs"
)
_BLOCKS = "p,div,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,br,blockquote,pre,section,article,header,footer,figcaption"


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("HTML"):
        text = html_text(joined(reading.pieces(file)))
    yield Document(file.name, [text])


def html_text(source: str) -> str:
    source = closed_up(source)
    has_preformatted_text = re.search("<pre", source, re.IGNORECASE)
    if not has_preformatted_text:
        source = " ".join(source.split())
    tree = LexborHTMLParser(source)
    for node in reversed(tree.css(_NOT_TEXT)):
        node.decompose()
    for node in tree.css(_BLOCKS):
        node.insert_before(BLOCK_EDGE)
        node.insert_after(BLOCK_EDGE)
    return paragraphs(tree.text())
