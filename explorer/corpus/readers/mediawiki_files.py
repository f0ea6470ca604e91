"""A MediaWiki dump. Each article's last revision is a document; redirects and other pages are left out."""

import re
from collections.abc import Iterator
from typing import Any

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, begins
from explorer.corpus.reading import Reading, parsing
from explorer.corpus.tables import record_documents
from explorer.corpus.xml_trees import all_named, each_named, has_root, text_at

_NOT_PROSE = {"ref", "table", "gallery", "math", "timeline", "references", "syntaxhighlight"}
_IN_ANOTHER_SPACE = re.compile(r"[^\s:][^:]{0,30}:\S").match  # a picture, a category or another language
_OPENING_TAG = re.compile(r"<(?!(?:br|hr|li|t[dhr])\b)[a-z]", re.IGNORECASE)  # of those that need an end
_MOST_UNCLOSED = 200
_SWITCH = re.compile(r"__[A-Z]+__|'{2,}")


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(file.name, _articles(file, reading), reading, "text")


def _articles(file: File, reading: Reading) -> Iterator[dict[str, str]]:
    with parsing("a MediaWiki dump"):
        for page in each_named(file.stream, "page"):
            revisions = list(all_named(page, "revision"))
            source = text_at(revisions[-1], "text") if revisions else ""
            is_redirect = page.find("{*}redirect") is not None or source[:9].upper() == "#REDIRECT"
            if is_redirect or not source or text_at(page, "ns") not in ("0", ""):
                reading.tally(1, "page", "other than articles, such as redirects, left out")
                continue
            if _unclosed(source) > _MOST_UNCLOSED:
                reading.tally(1, "page", "of broken markup left out")
                continue
            yield {
                "title": text_at(page, "title"),
                "date": text_at(revisions[-1], "timestamp")[:10],
                "text": _plain(source),
            }


def _unclosed(source: str) -> int:
    """The parser goes to the end of the page and back for each."""
    tags = len(_OPENING_TAG.findall(source)) - source.count("</") - source.count("/>")
    brackets = [source.count(start) - source.count(end) for start, end in (("{{", "}}"), ("[[", "]]"))]
    return max(tags, *brackets)


def _plain(source: str) -> str:
    import mwparserfromhell

    code = mwparserfromhell.parse(source, skip_style_tags=True)
    # One pass, since the library's own `remove` searches the whole page each time.
    code.nodes = [node for node in code.nodes if _is_prose(node)]
    return _SWITCH.sub("", code.strip_code())


def _is_prose(node: Any) -> bool:
    from mwparserfromhell.nodes import Tag, Wikilink

    if isinstance(node, Tag):
        return str(node.tag).lower() not in _NOT_PROSE
    return not (isinstance(node, Wikilink) and _IN_ANOTHER_SPACE(str(node.title)))


FORMAT = Format("mediawiki", "MediaWiki dump", read, begins(has_root("mediawiki"), re.DOTALL))
