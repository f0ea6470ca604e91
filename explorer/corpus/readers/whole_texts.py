"""A Word file, a PDF or the like is one document, unless it is a news database's export of many."""

from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.readers import factiva_files, nexis_files
from explorer.corpus.reading import Reading
from explorer.corpus.tables import record_documents
from explorer.corpus.wrapping import unwrapped

_OPENING = 100_000  # characters, since a list of contents may come first


def articles_or_whole(
    file: File, text: str, reading: Reading, *, is_typeset: bool = False
) -> Iterator[Document]:
    text = text.replace("\u00a0", " ")
    for database in (nexis_files, factiva_files):
        is_recognised = reading.options.read_as is None and database.is_an_export(text[:_OPENING])
        if is_recognised or reading.options.read_as == database.FORMAT.key:
            reading.read_as(file, database.FORMAT.title)
            articles = (
                each | {"text": _joined_up(each["text"], is_typeset)} for each in database.articles(text)
            )
            return record_documents(file.name, articles, reading, "text")
    return iter([Document(file.name, [_joined_up(text, is_typeset)])])


def _joined_up(text: str, is_typeset: bool) -> str:
    return unwrapped(text, typeset=True) if is_typeset else text
