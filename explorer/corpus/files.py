"""Paths to plain files: folders are walked, compression is undone and archives are opened, within limits.

Nothing is ever extracted to disk under an archive's own names, so no path can escape.
"""

import bz2
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, Any

from explorer.errors import InputError
from explorer.phrasing import quoted, size

MAX_EXPANDED_BYTES = 8_000_000_000
# Text compresses about 5 to 1, so data that grows 200 times, past the first 50 MB, is no corpus.
MAX_EXPANSION, FREE_EXPANSION = 200, 50_000_000
MAX_MEMBERS = 200_000
MAX_NESTING = 4
MAX_OFFICE_PART = 300_000_000  # these are parsed whole

_DECOMPRESSORS: list[tuple[bytes, Callable[[Any], Any]]] = [
    (rb"\x1f\x8b", gzip.open),
    (rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open),
    (rb"\xfd7zXZ\x00", lzma.open),
]
_BAD_ZIP = (
    zipfile.BadZipFile,
    NotImplementedError,
    UnicodeDecodeError,
)  # also for its version, and its names
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, *_BAD_ZIP)
_OFFICE_PARTS = {"word/document.xml": ".docx", "xl/workbook.xml": ".xlsx"}


class LimitError(InputError):
    """Ends the whole read, where another InputError would only skip one file."""


@dataclass(frozen=True)
class Source:
    """A file on disk, and the name that its owner knows it by."""

    path: Path
    name: str


Paths = str | PathLike[str] | Source | Sequence[str | PathLike[str] | Source]


@dataclass(frozen=True)
class File:
    name: str
    kind: str  # a suffix: from the content where that is certain, else from the name
    stream: IO[bytes]
    in_archive: bool = False


def sources_of(paths: Paths) -> list[Source]:
    found = []
    for given in [paths] if isinstance(paths, str | PathLike | Source) else paths:
        source = given if isinstance(given, Source) else Source(Path(given), Path(given).name)
        if source.path.is_dir():
            # By parts, since Windows would sort paths without regard to case, and so train another model.
            inside = (
                Source(p, p.relative_to(source.path).as_posix())
                for p in sorted(source.path.rglob("*"), key=lambda path: path.parts)
            )
            found += [s for s in inside if s.path.is_file() and not is_clutter(s.name)]
        elif source.path.is_file():
            found.append(source)
        else:
            name = (
                source.name if isinstance(given, Source) else str(source.path)
            )  # never the server's own path
            raise InputError(f"There is no file {quoted(name)}. Check the name and the folder.")
    return found


def is_clutter(name: str) -> bool:
    """Files that operating systems and editors leave beside the user's own."""
    parts = [part for part in PurePosixPath(name.replace("\\", "/")).parts if part != ".."]
    return any(
        p.startswith((".", "~$")) or p.lower() in ("__macosx", "thumbs.db", "desktop.ini") for p in parts
    )


def peek(stream: IO[bytes], n: int) -> bytes:
    head = stream.read(n)
    stream.seek(0)
    return head


def decompressed(stream: IO[bytes]) -> IO[bytes] | None:
    head = peek(stream, 10)
    return next((opener(stream) for magic, opener in _DECOMPRESSORS if re.match(magic, head)), None)


class Allowance:
    """How many bytes the packed data that has been read so far may grow into."""

    def __init__(self, packed_bytes: Callable[[], float]) -> None:
        self._packed_bytes, self._limit, self._used = packed_bytes, 0.0, 0

    def spend(self, n: int) -> None:
        self._used += n
        self._limit = max(
            self._limit, min(MAX_EXPANDED_BYTES, FREE_EXPANSION + MAX_EXPANSION * self._packed_bytes())
        )
        if self._used > self._limit:
            raise LimitError(
                f"This unpacks to more than {MAX_EXPANSION} times its size, or more than {size(MAX_EXPANDED_BYTES)}. "
                "Unpack it yourself and bring the part that you need."
            )

    def metered(self, stream: IO[bytes]) -> IO[bytes]:
        return io.BufferedReader(_Metered(stream, self.spend), 1 << 16)


class _Metered(io.RawIOBase):
    """Charges for each byte the first time that it is reached."""

    def __init__(self, stream: IO[bytes], spend: Callable[[int], None]) -> None:
        self._stream, self._spend, self._reached = stream, spend, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), 1 << 20))
        buffer[: len(data)] = data
        if (new := self._stream.tell() - self._reached) > 0:
            self._reached += new
            self._spend(new)
        return len(data)


class Walk:
    """Iterates over the plain files inside the sources. Each is open only until the next is asked for."""

    def __init__(self, sources: list[Source], skip: Callable[[str, str], None]) -> None:
        self._sources, self._skip = sources, skip
        self._total = sum(source.path.stat().st_size for source in sources)
        if self._total > MAX_EXPANDED_BYTES:
            raise LimitError(
                f"That is {size(self._total)}; the limit is {size(MAX_EXPANDED_BYTES)}. Bring a part."
            )
        self._allowance = Allowance(lambda: self.fraction * self._total)
        self._members = self._done = 0
        self._current: IO[bytes] = io.BytesIO()

    @property
    def fraction(self) -> float:
        return min(
            1.0, (self._done + (0 if self._current.closed else self._current.tell())) / max(1, self._total)
        )

    def __iter__(self) -> Generator[File, None, None]:
        for source in self._sources:
            with self._skipping(source.name), source.path.open("rb") as self._current:
                yield from self._open(source.name, self._current, 0)
            self._done += source.path.stat().st_size

    @contextmanager
    def _skipping(self, name: str) -> Iterator[None]:
        try:
            yield
        except DAMAGE as error:
            self._skip(name, f"it is damaged or cannot be opened ({error})")

    def _open(self, name: str, stream: IO[bytes], depth: int) -> Iterator[File]:
        if depth > MAX_NESTING:
            raise LimitError(
                f"{quoted(name)} is packed more than {MAX_NESTING} levels deep. Unpack it first."
            )
        head = peek(stream, 512)
        if inner := decompressed(stream):
            unpacked = re.sub(r"\.(gz|bz2|xz)$", "", name, flags=re.IGNORECASE)
            yield from self._open(unpacked, self._allowance.metered(inner), depth + 1)
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with _rewindable(stream, depth) as copy:
                yield from self._zip(name, copy, depth)
        elif head[257:263] in (b"ustar\0", b"ustar "):
            yield from self._tar(stream, depth)
        else:
            kind = ".pdf" if head.startswith(b"%PDF-") else PurePosixPath(name).suffix.lower()
            yield File(name, kind, stream, in_archive=self._members > 0)

    def _count(self, members: int) -> None:
        self._members += members
        if self._members > MAX_MEMBERS:
            raise LimitError(
                f"The archive holds more than {MAX_MEMBERS:,} files. Join them into one CSV file."
            )

    def _zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[File]:
        with zipfile.ZipFile(stream) as archive:
            self._count(len(archive.infolist()))
            # zipfile never yields more than a member declares, so the declared sizes are a safe bound.
            self._allowance.spend(sum(member.file_size for member in archive.infolist()))
            names = set(archive.namelist())
            if kind := next((kind for part, kind in _OFFICE_PARTS.items() if part in names), None):
                if any(member.file_size > MAX_OFFICE_PART for member in archive.infolist()):
                    raise LimitError(
                        f"{quoted(name)} unpacks to over {size(MAX_OFFICE_PART)}. Save it as CSV or plain text."
                    )
                stream.seek(0)
                yield File(name, kind, stream)
                return
            if names & {"[Content_Types].xml", "META-INF/manifest.xml"}:
                self._skip(name, "this kind of office file is not read. Save it as docx, xlsx or PDF")
                return
            for member in archive.infolist():
                if member.is_dir() or is_clutter(member.filename):
                    continue
                if member.flag_bits & 1:
                    self._skip(member.filename, "it has a password. Unpack it first")
                    continue
                with self._skipping(member.filename), archive.open(member) as inner:
                    yield from self._open(member.filename, inner, depth + 1)

    def _tar(self, stream: IO[bytes], depth: int) -> Iterator[File]:
        with tarfile.open(fileobj=stream, mode="r|", errors="replace") as archive:
            for member in archive:
                self._count(1)
                if member.issparse():
                    self._allowance.spend(member.size)
                if member.isfile() and not is_clutter(member.name) and (inner := archive.extractfile(member)):
                    with self._skipping(member.name), _rewindable(inner, depth + 1) as copy:
                        yield from self._open(member.name.removeprefix("./"), copy, depth + 1)


@contextmanager
def _rewindable(stream: IO[bytes], depth: int) -> Iterator[IO[bytes]]:
    """Going back in a packed stream means unpacking it again from the start, so work on a copy."""
    if depth == 0:
        yield stream
        return
    with tempfile.SpooledTemporaryFile(1 << 24) as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy
