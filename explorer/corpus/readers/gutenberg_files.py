"""A Project Gutenberg book, without the notices around it."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, holds
from explorer.corpus.reading import Reading

_START = r"\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*{3}|\*END\* ?THE SMALL PRINT.*"
_END = r"\*{3} ?END OF (?:THE|THIS) PROJECT GUTENBERG|End of (?:[Tt]he |[Tt]his )?Project Gutenberg"
_CREDIT = re.compile(
    r"\A\s*(?:Produced by|E-?text prepared by|This e-?(?:book|text) was produced by)(?:.+\n)+", re.IGNORECASE
)
# Underscores mark italics.
_NOT_TEXT = re.compile(r"\[Illustration(?::[^\[\]]{0,2000})?\]|(?<![^\W_])_|_(?![^\W_])")


def read(file: File, reading: Reading) -> Iterator[Document]:
    return books_in(file.name, reading.text(file), reading)


def books_in(file: str, source: str, reading: Reading) -> Iterator[Document]:
    """Several may have been joined in one file."""
    before, *books = re.split(f"(?m)^(?:{_START})", source)
    for number, rest in enumerate(books, 1):
        text, *after = re.split(f"(?m)^(?:{_END})", rest, maxsplit=1)
        about = {
            found[1].lower(): found[2].strip()
            for found in re.finditer(r"^(Title|Author): (.+)", before, re.MULTILINE)
        }
        before = "".join(after)
        reading.tally(1 + len(after), "notice", "of Project Gutenberg's left out")
        name = file if len(books) == 1 else f"{file}, book {number}"
        yield Document(name, [_NOT_TEXT.sub("", _CREDIT.sub("", text))], about)


has_a_start = holds("*", _START)
FORMAT = Format(
    "gutenberg",
    "Project Gutenberg book",
    read,
    lambda opening: has_a_start(opening) and not opening.startswith("<"),
)
