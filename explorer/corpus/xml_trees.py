"""What the readers of XML share. Namespaces are passed over, since they change between a format's versions."""

import html.entities
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from explorer.corpus.reading import check_length
from explorer.errors import InputError

_ENTITIES = "it defines XML entities, which are not expanded. Save it with its entities resolved"


def root_of(source: str | bytes) -> Element:
    parser = ElementTree.DefusedXMLParser()
    parser.entity.update(html.entities.entitydefs)  # such as &eacute;, which an external DTD would define
    try:
        parser.feed(source.lstrip())
        return parser.close()
    except DefusedXmlException:
        raise InputError(_ENTITIES) from None


@dataclass
class _Counted:
    """So that one endless element cannot fill the memory."""

    stream: IO[bytes]
    held: int = 0  # bytes

    def read(self, size: int) -> bytes:
        check_length(self.held)
        data = self.stream.read(size)
        self.held += len(data)
        return data


def each_named(stream: IO[bytes], name: str) -> Iterator[Element]:
    """One at a time, for a file that may be too large to hold."""
    try:
        source = _Counted(stream)
        events = ElementTree.iterparse(source, ("start", "end"))
        _, root = next(events)
        for event, element in events:
            if event == "end" and name_of(element) == name:
                yield element
                root.clear()
                source.held = 0
    except DefusedXmlException:
        raise InputError(_ENTITIES) from None


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Element, name: str, default: str = "") -> str:
    return next((value for key, value in element.attrib.items() if key.rpartition("}")[2] == name), default)


def text_at(element: Element, path: str) -> str:
    """Of the first element on a path such as "revision/text", at any depth."""
    found = element.find("./" + "".join(f"/{{*}}{step}" for step in path.split("/")))
    return "" if found is None else "".join(found.itertext()).strip()


def all_named(element: Element, name: str) -> Iterator[Element]:
    return element.iterfind(f".//{{*}}{name}")


def has_root(*names: str) -> str:
    """A pattern for the opening of a file whose outermost element is one of these."""
    prologue = r"(?:<\?[^>]*+>\s*+|<!--(?s:.*?)-->\s*+|<!(?i:DOCTYPE)[^>]*+>\s*+)*+"
    return rf"{prologue}<(?:\w+:)?(?:{'|'.join(names)})[\s>]"
