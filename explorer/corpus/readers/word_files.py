"""The text of a Word file as it would be with every tracked change accepted: the body, then its notes."""

from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.reading import Reading, parsing

_NOTES = {"footnote": RELATIONSHIP_TYPE.FOOTNOTES, "endnote": RELATIONSHIP_TYPE.ENDNOTES}
_PARAGRAPH = qn("w:p")
_RUN = qn("w:r")
_ID = qn("w:id")
_REMOVED = (qn("w:del"), qn("w:moveFrom"))
_SECOND_COPY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # of a text box


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("a Word file"):
        document = docx.Document(file.stream)
        paragraphs = list(_paragraphs(document.element.body))
        for kind in _NOTES:
            for note in _notes(document, kind):
                paragraphs += _paragraphs(note)
    yield Document(file.name, ["\n\n".join(paragraphs)])


def _notes(document: Any, kind: str) -> Iterator[Any]:
    references = list(document.element.body.iter(qn(f"w:{kind}Reference")))
    removed = {mark.get(_ID) for mark in references if _is_gone(mark)}
    removed -= {mark.get(_ID) for mark in references if not _is_gone(mark)}
    for link in document.part.rels.values():
        if link.reltype != _NOTES[kind] or link.is_external:
            continue
        for note in parse_xml(link.target_part.blob).iterchildren(qn(f"w:{kind}")):
            is_separator = note.get(qn("w:type"), "normal") != "normal"
            if not is_separator and note.get(_ID) not in removed:
                yield note


def _paragraphs(block: Any) -> Iterator[str]:
    """Every run, so that tables, text boxes, links and tracked insertions count too."""
    for paragraph in block.iter(_PARAGRAPH):
        own_runs = (run for run in paragraph.iter(_RUN) if next(run.iterancestors(_PARAGRAPH)) is paragraph)
        yield "".join(run.text for run in own_runs if not _is_gone(run))


def _is_gone(element: Any) -> bool:
    return next(element.iterancestors(*_REMOVED, _SECOND_COPY), None) is not None
