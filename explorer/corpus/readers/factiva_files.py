"""Factiva: many articles in one file, with or without its field tags."""

import re
from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format, holds
from explorer.corpus.line_records import blocks
from explorer.corpus.reading import Reading
from explorer.corpus.tables import record_documents

_END = r"(?:AN\s+)?(?:Document|Dokument|Documento) [A-Za-z0-9]{25}[ \t]*$"
_LENGTH = re.compile(r"[\d,. ]+ (?:words|Wörter|mots|palabras|parole)").fullmatch
_NOTICE = re.compile(r"©|copyright|\(c\)|all rights reserved", re.IGNORECASE).search
_TAGGED = re.compile(
    r"(HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|NGC|GC|LA|CY|SE|CLM|LP|TD|RF|ART|CT|CO|IN|NS|RE|IPC|IPD|PUB|AN)(?:\s+(.*))?"
).fullmatch
_MOST_LINES_BEFORE_THE_NOTICE = 10
_HAS_AN_END = holds("umen", _END)


def read(file: File, reading: Reading) -> Iterator[Document]:
    return record_documents(file.name, articles(reading.text(file)), reading, "text")


def is_an_export(opening: str) -> bool:
    return _HAS_AN_END(opening) and any(
        _LENGTH(line.strip().removeprefix("WC").strip()) for line in opening.split("\n")
    )


def articles(text: str) -> Iterator[dict[str, str]]:
    for article in re.split(f"(?m)^[ \t]*{_END}", text):
        lines = [line.strip() for line in article.split("\n") if line.strip()]
        length = next((at for at, line in enumerate(lines) if _LENGTH(line)), None)
        if {"HD", "LP"} <= {line.split()[0] for line in lines}:
            yield _tagged(lines)
        elif length is not None:  # what has none is the summary of the search
            yield _untagged(lines, length)


def _untagged(lines: list[str], length: int) -> dict[str, str]:
    """A headline and perhaps an author; then the length, the date, the source, some codes and a notice."""
    head = lines[length + 1 : length + _MOST_LINES_BEFORE_THE_NOTICE]
    notice = next((at for at, line in enumerate(head) if _NOTICE(line)), min(3, len(head) - 1))
    date, source = [*(line for line in head if not re.match(r"\d\d?:\d\d", line)), "", ""][:2]
    above = ["", *lines[:length]]
    author = above.pop() if re.match(r"(?:By|Von|Par|Por) ", above[-1]) else ""
    title = max(above[-2:], key=len)
    text = "\n".join(lines[length + notice + 2 :])
    return {"title": title, "author": author.partition(" ")[2], "date": date, "source": source, "text": text}


def _tagged(lines: list[str]) -> dict[str, str]:
    fields = {found[1]: "\n".join(filter(None, [found[2], *rest])) for found, rest in blocks(lines, _TAGGED)}
    about = {
        name: fields.get(tag, "")
        for name, tag in (("title", "HD"), ("author", "BY"), ("date", "PD"), ("source", "SN"))
    }
    return about | {"text": f"{fields.get('LP', '')}\n{fields.get('TD', '')}"}


FORMAT = Format("factiva", "Factiva export", read, is_an_export)
