"""Which reader a file goes to. A reader, and the library behind it, is imported when a file first needs it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.corpus.builder import Document
    from explorer.corpus.files import File
    from explorer.corpus.reading import Reading


@dataclass(frozen=True)
class Format:
    """A file's content decides where it can, and otherwise its name. Content gives it the first suffix."""

    module: str  # in this package
    suffixes: tuple[str, ...]
    starts_with: bytes | None = None
    zip_member: str | None = None  # for a format that is a zip file inside


FORMATS = (
    Format("text_files", (".txt",)),
    Format("csv_files", (".csv", ".tsv", ".tab")),
    Format("json_files", (".json", ".jsonl", ".ndjson")),
    Format("html_files", (".html", ".htm", ".xhtml")),
    Format("markdown_files", (".md", ".markdown")),
    Format("xml_files", (".xml", ".tei")),
    Format("word_files", (".docx",), zip_member="word/document.xml"),
    Format("excel_files", (".xlsx",), zip_member="xl/workbook.xml"),
    Format("pdf_files", (".pdf",), starts_with=b"%PDF-"),
    Format("old_office_files", (".xls", ".doc")),
    Format("web_assets", (".css", ".js", ".svg")),
)
_BY_SUFFIX = {suffix: known for known in FORMATS for suffix in known.suffixes}


def documents_in(file: "File", reading: "Reading") -> Iterator["Document"]:
    """A file of no known kind is tried as plain text."""
    chosen = _BY_SUFFIX.get(file.kind, _BY_SUFFIX[".txt"])
    reader = import_module(f"{__package__}.{chosen.module}")
    return reader.read(file, reading)


def kind_of(name: str, head: bytes) -> str:
    for known in FORMATS:
        if known.starts_with and head.startswith(known.starts_with):
            return known.suffixes[0]
    return PurePosixPath(name).suffix.lower()


def kind_of_zip(members: Collection[str]) -> str | None:
    """None for an ordinary archive."""
    for known in FORMATS:
        if known.zip_member and known.zip_member in members:
            return known.suffixes[0]
    return None
