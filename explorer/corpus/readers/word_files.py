"""The text of a Word file as it would be with every tracked change accepted: the body, then its notes."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.packages import beside
from explorer.corpus.readers import mail_files
from explorer.corpus.readers.html_files import html_text
from explorer.corpus.readers.whole_texts import articles_or_whole
from explorer.corpus.reading import Reading, parsing, text_of
from explorer.corpus.xml_trees import all_named, attribute, name_of, root_of

# Deleted and moved text, a text box's second copy, and the reading printed above a Japanese word.
_NOT_TEXT = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr"}
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read(file: File, reading: Reading) -> Iterator[Document]:
    with parsing("a Word file"), ZipFile(file.stream) as archive:
        main = _linked(archive, "").get("officeDocument", "word/document.xml")
        links = _linked(archive, main)
        body = root_of(archive.read(main))
        paragraphs = list(_paragraphs(body, lambda id: _embedded(archive.read(links[id]), reading)))
        for kind in ("footnote", "endnote"):
            if f"{kind}s" in links:
                for note in _notes(body, root_of(archive.read(links[f"{kind}s"])), kind):
                    paragraphs += _paragraphs(note, str)
    return articles_or_whole(file, "\n\n".join(paragraphs), reading)


def _linked(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that one links to and that are there, by the link's id and by its kind."""
    name = part.rpartition("/")[2]
    listing = beside(part, f"_rels/{name}.rels")
    present = set(archive.namelist())
    links = {}
    for link in root_of(archive.read(listing)) if listing in present else ():
        target = beside(part, link.get("Target", ""))
        if target in present:
            links[link.get("Id", "")] = links[link.get("Type", "").rpartition("/")[2]] = target
    return links


def _notes(body: Element, notes: Element, kind: str) -> Iterator[Element]:
    mark = f"{kind}Reference"
    removed = {attribute(each, "id") for each in all_named(body, mark)}
    removed -= {attribute(each, "id") for each in _kept(body) if name_of(each) == mark}
    for note in notes:
        if attribute(note, "type", "normal") == "normal" and attribute(note, "id") not in removed:
            yield note


def _kept(element: Element, until: str = "") -> Iterator[Element]:
    """Everything inside that is text, but not what is inside an element named `until`."""
    for child in element:
        if name_of(child) not in _NOT_TEXT:
            yield child
            if name_of(child) != until:
                yield from _kept(child, until)


def _paragraphs(block: Element, embedded: Callable[[str], str]) -> Iterator[str]:
    """Tables, text boxes, links and tracked insertions count too."""
    for element in _kept(block):
        if name_of(element) == "altChunk":
            yield embedded(attribute(element, "id"))
        elif name_of(element) == "p":
            own = _kept(element, until="p")
            yield "".join(
                (each.text or "") if name_of(each) == "t" else _SIGNS.get(name_of(each), "") for each in own
            )


def _embedded(data: bytes, reading: Reading) -> str:
    """Some programs put a web page inside a Word file, for Word to convert."""
    if mail_files.is_a_message(data):
        return mail_files.body_of(mail_files.message_in(data), reading)
    return html_text(text_of(data))


FORMAT = Format("docx", "Word", read, suffixes=(".docx",), package="docx", is_binary=True)
