"""What one read of a corpus has guessed, skipped and repaired so far; and bytes to text."""

import codecs
import io
import re
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from explorer.corpus.doubts import Doubt
from explorer.corpus.encodings import UnsureEncoding, encoding_of
from explorer.corpus.files import File, LimitError, peek
from explorer.corpus.options import ReadOptions
from explorer.corpus.skipped import Skipped, reasons, remaining_names
from explorer.corpus.text_columns import TextColumns
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted

MAX_RECORD_CHARACTERS = 100_000_000
_ENCODING_SAMPLE = 16_000_000
_PIECE = 500_000
_OPENING = 40_000  # bytes, from which a format is recognised
_USUAL_FORMATS = ("Plain text", "Table", "JSON", "HTML", "XML", "Markdown", "Word", "Excel", "PDF")
_GLANCE = 32  # bytes, which show a NUL in nearly every binary format
_BREAKS = ("\n\n", "\n", ". ", "。", " ")  # where a piece may end, best first
_UNREADABLE = "\udcff"  # stands for one byte that the encoding has no letter for
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_DETAIL = 150  # characters of a library's own error


def _mark_unreadable(error: Any) -> tuple[str, int]:
    return _UNREADABLE * (error.end - error.start), error.end


codecs.register_error("mark-unreadable", _mark_unreadable)


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Each library has errors of its own for a broken file."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        detail = str(error)[:_LONGEST_DETAIL] or type(error).__name__
        raise InputError(f"it cannot be opened as {kind} ({detail})") from error


def well_formed(text: str) -> str:
    """JSON escapes and file names can hold half a surrogate pair, which no encoding can store."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def read_as_note(titles: Sequence[str]) -> str:
    return f"Read as: {listed(titles)}."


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
    formats: dict[str, str] = field(default_factory=dict)  # each file's title, by its name
    tallies: Counter[tuple[str, str]] = field(default_factory=Counter)  # of what was repaired or left out
    doubts: list[Doubt] = field(default_factory=list)
    has_lemmas: bool = False
    _last_decoded: tuple[File, str] | None = None

    def read_as(self, file: File, title: str) -> None:
        """A reader may say so again, once it knows more."""
        self.formats[file.name] = title

    @property
    def titles(self) -> Counter[str]:
        """Of the formats that gave text, with the number of files."""
        skipped = {name for name, _ in self.skipped}
        return Counter(title for name, title in self.formats.items() if name not in skipped)

    def tally(self, count: int, noun: str, fate: str = "left out") -> None:
        """For a note such as "3 notices left out"."""
        if count:
            self.tallies[noun, fate] += count

    def skip(self, name: str, reason: str) -> None:
        self.skipped.append((well_formed(name), well_formed(reason)))

    def skip_as_empty(self, file: File) -> None:
        """It may only have been taken for the wrong format."""
        title = self.formats[file.name]
        as_what = "" if title in _USUAL_FORMATS else f" when it is read as {quoted(title)}"
        self.skip(file.name, f"the file has no text{as_what}")

    def all_notes(self, later: Iterable[str] = ()) -> list[str]:
        """`later` are the notes of the steps after reading. Long lists of skipped files come last of all."""
        notes = [doubt.text for doubt in self.doubts] + reasons(self.skipped)
        titles = [title for title, _ in self.titles.most_common()]
        if set(titles) - set(_USUAL_FORMATS):
            notes.append(read_as_note(titles))
        notes += self._encoding_notes()
        notes += self._column_notes()
        notes += self.notes
        notes += [f"{counted(count, noun)} {fate}." for (noun, fate), count in self.tallies.items()]
        notes += later
        distinct = [well_formed(note) for note in dict.fromkeys(notes)]
        return distinct + remaining_names(self.skipped)

    def _encoding_notes(self) -> Iterator[str]:
        answer = self.options.encoding_if_unsure
        for encoding, names in self.encodings.items():
            files = listed([quoted(name) for name in names], 3)
            if self.options.encoding or encoding.startswith("utf-"):
                continue
            if answer and codecs.lookup(answer).name == encoding:
                yield f"The encoding of {files} was taken to be {encoding}."
            else:
                yield f"The encoding of {files} was guessed: {encoding}."

    def _column_notes(self) -> Iterator[str]:
        """A chat or a mailbox has no columns that its owner knows of."""
        is_our_own_name = self.text_columns.used == ["text"] and not set(self.titles) & set(_USUAL_FORMATS)
        if not is_our_own_name:
            yield from self.text_columns.notes()
        for column in self.options.more_columns:
            if column in self.columns:
                yield f"The column {quoted(column)} was read too."
            else:
                yield f"There is no column {quoted(column)} to read too."

    def pieces(self, file: File) -> Generator[str, None, None]:
        """The file's text, in pieces that end at a paragraph, line or word where they can."""
        encoding = self._encoding_of(file)
        self.encodings[encoding].append(file.name)
        reader = io.TextIOWrapper(file.stream, encoding, errors="mark-unreadable")
        unreadable = _UnreadableBytes()
        try:
            for piece in _pieces_from(reader):
                yield unreadable.replaced_in(piece)
        except UnicodeError as error:
            raise InputError(f"it cannot be read as {encoding} ({error}). Choose another encoding") from None
        finally:
            if not reader.closed:
                reader.detach()
            if unreadable.count:
                self.notes.append(unreadable.note(file.name, encoding))

    def lines(self, file: File) -> Iterator[str]:
        return lines_of(self.pieces(file))

    def text(self, file: File) -> str:
        """For a format that must be parsed whole."""
        return joined(self.pieces(file))

    def opening(self, file: File) -> str:
        try:
            text = peek(file.stream, _OPENING).decode(self._encoding_of(file), "ignore")
        except UnicodeError:  # reading it says why
            return ""
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _encoding_of(self, file: File) -> str:
        if self._last_decoded is None or self._last_decoded[0] is not file:
            self._last_decoded = file, self._chosen_encoding(file)
        return self._last_decoded[1]

    def _chosen_encoding(self, file: File) -> str:
        encoding = self.options.encoding
        if not encoding:
            encoding = encoding_of(
                peek(file.stream, _ENCODING_SAMPLE), file.name, self.options.encoding_if_unsure
            )
        elif "\0" in peek(file.stream, _GLANCE).decode(encoding, "ignore"):
            # A chosen encoding applies to every file, and must not turn the pictures among them into words.
            encoding = None
        if encoding is None:
            self.has_undecoded = True
            raise InputError(
                "it is not text, or its encoding must be chosen. Bring text, a table, a Word file or a PDF"
            )
        return codecs.lookup(encoding).name


class _UnreadableBytes:
    """A tally of them over one file's pieces."""

    def __init__(self) -> None:
        self.count = 0
        self._first_line = 0
        self._line = 1  # where the next piece starts

    def replaced_in(self, piece: str) -> str:
        at = piece.find(_UNREADABLE)
        if at >= 0:
            if not self.count:
                self._first_line = self._line + piece.count("\n", 0, at)
            self.count += piece.count(_UNREADABLE)
            piece = piece.replace(_UNREADABLE, "\ufffd")
        self._line += piece.count("\n")
        return piece

    def note(self, name: str, encoding: str) -> str:
        where = f"line {self._first_line:,}"
        if self.count > 1:
            where = f"from {where}"
        return f"In {quoted(name)}, {counted(self.count, 'byte')} could not be read as {encoding} ({where})."


def _pieces_from(reader: io.TextIOWrapper) -> Iterator[str]:
    rest = reader.read(1).lstrip("\ufeff")
    while True:
        more = reader.read(_PIECE)
        text = rest + more
        if not text:
            return
        is_last = len(more) < _PIECE
        cut = len(text) if is_last else _last_break(text)
        rest = text[cut:]
        yield text[:cut]


def text_of(data: bytes) -> str:
    """A small file that is all in memory."""
    file = File("the file", io.BytesIO(data))
    try:
        return Reading(ReadOptions()).text(file)
    except UnsureEncoding:
        raise InputError("The file's encoding is unclear. Save it again as UTF-8.") from None
    except InputError:
        raise InputError("The file is not text. Save it as plain text or CSV.") from None


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """Only a line feed ends a line: `splitlines` would also cut at separators inside a cell."""
    unfinished: list[str] = []  # the parts of a line that spans pieces
    for piece in pieces:
        *whole, rest = piece.split("\n")
        if whole:
            whole[0] = "".join(unfinished) + whole[0]
            unfinished = []
        unfinished.append(rest)
        check_length(sum(map(len, unfinished)))
        yield from whole
    if any(unfinished):
        yield "".join(unfinished)


def joined(pieces: Iterable[str], between: str = "") -> str:
    kept = []
    length = 0
    for piece in pieces:
        kept.append(piece)
        length += len(piece)
        check_length(length)
    return between.join(kept)


def check_length(characters: int) -> None:
    if characters > MAX_RECORD_CHARACTERS:
        raise LimitError(
            f"One row, or one JSON, HTML or XML file, holds over {MAX_RECORD_CHARACTERS:,} characters. "
            "Save it as plain text, CSV or JSON Lines."
        )


def _last_break(piece: str) -> int:
    """Just after the best break in the second half."""
    middle = len(piece) // 2
    for mark in _BREAKS:
        at = piece.rfind(mark, middle)
        if at >= 0:
            return at + len(mark)
    return len(piece)
