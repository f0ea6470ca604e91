"""What a reader says of itself. The readers are in `readers/`, and `readers/registry.py` chooses among them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.corpus.builder import Document
    from explorer.corpus.files import File
    from explorer.corpus.reading import Reading

Sign = Callable[[str], bool]


@dataclass(frozen=True)
class Format:
    """A file's content decides where it can, and otherwise its suffix."""

    key: str  # for the option `read_as`
    title: str
    read: "Callable[[File, Reading], Iterator[Document]]"
    recognises: Sign | None = None  # from the opening of its text
    recognises_bytes: Callable[[bytes], object] | None = None  # for one that needs no encoding to be guessed
    suffixes: tuple[str, ...] = ()
    package: str = ""  # for one that is a zip inside: as `packages.py` names it
    is_binary: bool = False  # and so can be read in no other way


def begins(pattern: str, flags: int = 0) -> Sign:
    """After any white space."""
    match = re.compile(rf"\s*+(?:{pattern})", flags).match
    return lambda opening: match(opening) is not None


def holds(clue: str, pattern: str) -> Sign:
    """At the start of some line. The clue is a piece of any match, and spares most files the search."""
    search = re.compile(rf"^(?:{pattern})", re.MULTILINE).search
    return lambda opening: clue in opening and search(opening) is not None
