"""HTML: the running text of a page, without its navigation and code."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from explorer.corpus.builder import Document
from explorer.corpus.doubts import left_unread
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.markup import BLOCK_EDGE, paragraphs
from explorer.corpus.readers import gutenberg_files
from explorer.corpus.readers.whole_texts import articles_or_whole
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import table_documents
from explorer.corpus.wrapping import closed_up
from explorer.corpus.xml_trees import has_root

_NOT_TEXT = (
    "head,script,style,noscript,template,svg,rt,rp,pre > code,"
    "#pg-header,#pg-footer,.pagenum,[role=doc-pagebreak],[role=doc-noteref],[epub\\:type=noteref],"
    ".main_text .notes,.bibliographical_information,.notation_notes,"  # Aozora Bunko's
    "nav,[role=navigation],[role=banner],[role=contentinfo],#banner,"
    "body .navbar,.docnav,.navheader,.navfooter,.breadcrumb,.breadcrumbs"
)
_SUFFIXES = (".html", ".htm", ".xhtml")
_HAS_A_TABLE = re.compile("<table", re.IGNORECASE).search
_NEARLY_ALL = 0.9
_BLOCKS = "p,div,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,br,blockquote,pre,section,article,header,footer,figcaption"


def read(file: File, reading: Reading) -> Iterator[Document]:
    source = reading.text(file)
    with parsing("HTML"):
        text = html_text(source)
        rows = _only_table(source, text, is_a_page=file.suffix in _SUFFIXES)
    if rows:
        reading.read_as(file, "HTML table")
        return table_documents(file, rows, reading)
    if gutenberg_files.has_a_start(text):  # older books do not mark their notices up
        return gutenberg_files.books_in(file.name, text, reading)
    reading.doubts += filter(None, [left_unread(file.name, source, text)])
    return articles_or_whole(file, text, reading)


def _only_table(source: str, text: str, *, is_a_page: bool) -> list[list[str]]:
    """Its rows, if there is hardly anything else. A page may be laid out as a table, so it must have headings."""
    if not _HAS_A_TABLE(source):
        return []
    tables = LexborHTMLParser(source).css("table")
    if len(tables) != 1 or (is_a_page and tables[0].css_first("th") is None):
        return []
    for line_break in tables[0].css("br, p"):
        line_break.insert_after(" ")
    rows = [[" ".join(cell.text().split()) for cell in row.css("th, td")] for row in tables[0].css("tr")]
    letters = sum(len(cell) + 2 for row in rows for cell in row)
    return rows if len(rows) > 2 and len(rows[-1]) > 1 and letters > _NEARLY_ALL * len(text) else []


def html_text(source: str) -> str:
    source = closed_up(source)
    has_preformatted_text = re.search("<pre", source, re.IGNORECASE)
    if not has_preformatted_text:
        source = " ".join(source.split())
    tree = LexborHTMLParser(source)
    for node in reversed(tree.css(_NOT_TEXT)):
        node.decompose()
    for node in reversed(tree.css("pre")):
        node.replace_with(BLOCK_EDGE + node.text().replace("\n\n", BLOCK_EDGE) + BLOCK_EDGE)
    for node in tree.css(_BLOCKS):
        node.insert_before(BLOCK_EDGE)
        node.insert_after(BLOCK_EDGE)
    return paragraphs(tree.text())


_BEGINS_AS_HTML = begins(
    rf"<!doctype html|{has_root('html', 'head', 'body', 'meta', 'table', 'div', 'p', 'h1')}", re.I | re.DOTALL
)
FORMAT = Format("html", "HTML", read, _BEGINS_AS_HTML, suffixes=_SUFFIXES)
