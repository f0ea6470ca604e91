"""What a saved web page brings with it, which would otherwise be read as plain text."""

from collections.abc import Iterator

from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading
from explorer.errors import InputError


def read(file: File, reading: Reading) -> Iterator[Document]:
    raise InputError("it is a web page's style, script or drawing. To read it even so, end its name in .txt")


FORMAT = Format("web-asset", "Style or script", read, suffixes=(".css", ".js", ".svg"))
