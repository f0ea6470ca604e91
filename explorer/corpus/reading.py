"""What one read of a corpus has guessed, skipped and repaired so far; and bytes to text."""

import codecs
import io
import re
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field

import chardet

from explorer.corpus.files import File, LimitError, peek
from explorer.corpus.options import ReadOptions
from explorer.corpus.skipped import Skipped, reasons, remaining_names
from explorer.corpus.text_columns import TextColumns
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted

MAX_RECORD_CHARACTERS = 100_000_000
_ENCODING_SAMPLE = 16_000_000
_PIECE = 500_000
_UNREADABLE = "\udcff"  # stands for one byte that the encoding has no letter for
codecs.register_error("mark-unreadable", lambda e: (_UNREADABLE * (e.end - e.start), e.end))
_SURROGATE = re.compile("[\ud800-\udfff]")


def guess_encoding(data: bytes) -> str | None:
    """None for data that is not text."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    # chardet widens ASCII to Windows-1252. Whatever follows the sample is far likelier to be UTF-8.
    return "utf-8" if encoding == "Windows-1252" and data.isascii() else encoding


def well_formed(text: str) -> str:
    """JSON escapes and file names can hold half a surrogate pair, which no encoding can store."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


@dataclass
class Reading:
    options: ReadOptions
    notes: list[str] = field(default_factory=list)
    skipped: Skipped = field(default_factory=list)
    encodings: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    has_undecoded: bool = False  # a file that did not look like text
    columns: dict[str, None] = field(default_factory=dict)  # of every table met, in order
    headers: set[tuple[str, ...]] = field(default_factory=set)  # the first rows that were names
    text_columns: TextColumns = field(default_factory=TextColumns)

    def skip(self, name: str, reason: str) -> None:
        self.skipped.append((well_formed(name), well_formed(reason)))

    def all_notes(self, later: Iterable[str] = ()) -> list[str]:
        """`later` are the notes of the steps after reading. Long lists of skipped files come last of all."""
        notes = reasons(self.skipped)
        for encoding, names in self.encodings.items():
            if self.options.encoding is None and not encoding.startswith("utf-"):
                files = listed([quoted(name) for name in names], 3)
                notes.append(f"The encoding of {files} was guessed: {encoding}.")
        notes += [*self.text_columns.notes(), *self.notes, *later]
        return [well_formed(note) for note in dict.fromkeys(notes)] + remaining_names(self.skipped)

    def pieces(self, file: File) -> Generator[str, None, None]:
        """The file's text, in pieces that end at a paragraph, line or word where they can."""
        encoding = self.options.encoding or guess_encoding(peek(file.stream, _ENCODING_SAMPLE))
        # A chosen encoding applies to every file, and must not turn the pictures among them into words.
        if encoding is None or (
            self.options.encoding and "\0" in peek(file.stream, 32).decode(encoding, "ignore")
        ):
            self.has_undecoded = True
            raise InputError(
                "it is not text, or its encoding must be chosen. Bring text, a table, a Word file or a PDF"
            )
        encoding = codecs.lookup(encoding).name
        self.encodings[encoding].append(file.name)
        reader = io.TextIOWrapper(file.stream, encoding, errors="mark-unreadable")
        unreadable, lines, first_bad_line = 0, 1, 0
        try:
            rest = reader.read(1).lstrip("\ufeff")
            while piece := rest + (more := reader.read(_PIECE)):
                cut = _last_break(piece) if len(more) == _PIECE else len(piece)
                piece, rest = piece[:cut], piece[cut:]
                if (at := piece.find(_UNREADABLE)) >= 0:
                    first_bad_line = first_bad_line or lines + piece.count("\n", 0, at)
                    unreadable += piece.count(_UNREADABLE)
                    piece = piece.replace(_UNREADABLE, "\ufffd")
                lines += piece.count("\n")
                yield piece
        except UnicodeError as error:
            raise InputError(f"it cannot be read as {encoding} ({error}). Choose another encoding") from None
        finally:
            if not reader.closed:
                reader.detach()
            if unreadable:
                self.notes.append(
                    f"In {quoted(file.name)}, {counted(unreadable, 'byte')} could not be read as {encoding} "
                    f"({'' if unreadable == 1 else 'from '}line {first_bad_line:,})."
                )

    def lines(self, file: File) -> Iterator[str]:
        return lines_of(self.pieces(file))


def text_of(data: bytes) -> str:
    """A small file that is all in memory."""
    try:
        return joined(Reading(ReadOptions()).pieces(File("the file", "", io.BytesIO(data))))
    except InputError:
        raise InputError("The file is not text. Save it as plain text or CSV.") from None


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """Only a line feed ends a line: `splitlines` would also cut at separators inside a cell."""
    start: list[str] = []
    for piece in pieces:
        *whole, rest = piece.split("\n")
        if whole:
            whole[0], start = "".join([*start, whole[0]]), []
        start.append(rest)
        _check_length(sum(map(len, start)))
        yield from whole
    if any(start):
        yield "".join(start)


def joined(pieces: Iterable[str], between: str = "") -> str:
    kept, length = [], 0
    for piece in pieces:
        kept.append(piece)
        _check_length(length := length + len(piece))
    return between.join(kept)


def _check_length(characters: int) -> None:
    if characters > MAX_RECORD_CHARACTERS:
        raise LimitError(
            f"One row, or one JSON, HTML or XML file, holds over {MAX_RECORD_CHARACTERS:,} characters. "
            "Save it as plain text, CSV or JSON Lines."
        )


def _last_break(piece: str) -> int:
    found = (piece.rfind(mark, len(piece) // 2) + len(mark) for mark in ("\n\n", "\n", ". ", "。", " "))
    return next((at for at in found if at > len(piece) // 2), len(piece))
