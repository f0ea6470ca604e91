"""Which reader a file goes to. The library behind a reader is imported only when a file needs it."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from explorer.corpus.builder import Document
from explorer.corpus.files import File, peek
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading
from explorer.errors import InputError
from explorer.phrasing import quoted

# In the order in which they are asked, so each comes before any that it is a special case of.
READERS = """
    word excel old_office open_text open_sheet epub pdf parquet rtf mail
    twitter web_assets gutenberg aozora subtitle whatsapp nexis factiva ris web_of_science pubmed bibtex
    telegram messenger reddit json conllu vertical wikiextractor mediawiki alto page_xml hocr excel_xml
    markdown html xml tagged csv text
""".split()
_HEAD = 4096  # bytes


@cache
def formats() -> dict[str, Format]:
    found = [import_module(f"{__package__}.{name}_files").FORMAT for name in READERS]
    return {each.key: each for each in found}


def documents_in(file: File, reading: Reading) -> Iterator[Document]:
    chosen = _format_of(file, reading)
    reading.read_as(file, chosen.title)
    return chosen.read(file, reading)


def _format_of(file: File, reading: Reading) -> Format:
    known = formats().values()
    by_bytes = _told_by_bytes(file)
    if by_bytes and by_bytes.is_binary:
        return by_bytes
    if reading.options.read_as:
        return formats()[reading.options.read_as]
    if by_bytes:
        return by_bytes
    by_suffix = next((each for each in known if file.suffix in each.suffixes), formats()["text"])
    try:
        opening = reading.opening(file)
    except InputError:
        if by_suffix.is_binary:  # it may be a damaged one, and its own reader says so best
            return by_suffix
        raise
    for each in known:
        is_named = each is by_suffix and each.recognises is None and each.key != "text" and not each.is_binary
        if is_named or (each.recognises and each.recognises(opening)):
            return each
    return by_suffix


def _told_by_bytes(file: File) -> Format | None:
    known = formats().values()
    if file.package:
        return next(each for each in known if each.package == file.package)
    head = peek(file.stream, _HEAD)
    return next((each for each in known if each.recognises_bytes and each.recognises_bytes(head)), None)


def choosable() -> dict[str, str]:
    """The titles of the formats that a text file can be read as, by key."""
    return {key: each.title for key, each in formats().items() if not each.is_binary and key != "web-asset"}


def check_choice(read_as: str | None) -> None:
    if read_as is not None and read_as not in choosable():
        raise InputError(
            f"Text cannot be read as {quoted(str(read_as))}. Choose from {', '.join(choosable())}."
        )
