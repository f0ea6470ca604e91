"""xls and doc, which are refused with a way out."""

from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.reading import Reading
from explorer.errors import InputError


def read(file: File, reading: Reading) -> Iterator[Document]:
    raise InputError("it is in an old Office format. Save it as xlsx or docx")
