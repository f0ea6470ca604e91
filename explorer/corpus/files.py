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
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, Any

from backports import zstd

from explorer.corpus import packages
from explorer.errors import InputError
from explorer.phrasing import quoted, size

MAX_EXPANDED_BYTES = 8_000_000_000
# Text compresses about 5 to 1, so data that grows 200 times, past the first 50 MB, is no corpus.
MAX_EXPANSION = 200
FREE_EXPANSION = 50_000_000
MAX_MEMBERS = 200_000
MAX_NESTING = 4
MAX_OFFICE_PART = 300_000_000  # these are parsed whole

_ZSTD_START = rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"  # a frame, or one that is to be skipped
_DECOMPRESSORS: list[tuple[bytes, Callable[[Any], Any]]] = [
    (rb"\x1f\x8b", gzip.open),
    (rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open),
    (rb"\xfd7zXZ\x00", lzma.open),
    # Reddit's dumps declare a window of 2 GB.
    (_ZSTD_START, partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31})),
]
# zipfile raises the last two for a version that it does not know, and for a name that it cannot decode.
_BAD_ZIP = (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError)
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError, tarfile.TarError, *_BAD_ZIP)

_HEAD = 512  # bytes that show what a file is
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_TAR_MARKS = (b"ustar\0", b"ustar ")
_TAR_MARK_PLACE = slice(257, 263)
_HAS_PASSWORD = 0x1  # among a zip member's flags
_CLUTTER_STARTS = (".", "~$")
_CLUTTER_NAMES = ("__macosx", "thumbs.db", "desktop.ini")
_BUFFER = 1 << 16
_LONGEST_READ = 1 << 20  # so that the allowance is checked often
_COPY_IN_MEMORY = 1 << 24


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
    stream: IO[bytes]
    in_archive: bool = False
    package: str = ""  # its kind, if it is a zip that is one document

    @cached_property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def sources_of(paths: Paths) -> list[Source]:
    if isinstance(paths, str | PathLike | Source):
        paths = [paths]
    found: list[Source] = []
    for given in paths:
        if isinstance(given, Source):
            source = given
            shown = given.name  # never the server's own path
        else:
            source = Source(Path(given), Path(given).name)
            shown = str(source.path)
        if source.path.is_dir():
            found += _sources_in(source.path)
        elif source.path.is_file():
            if len(paths) == 1 or not is_clutter(source.name):
                found.append(source)
        else:
            raise InputError(f"There is no file {quoted(shown)}. Check the name and the folder.")
    return found


def _sources_in(folder: Path) -> Iterator[Source]:
    # By parts, since Windows would sort paths without regard to case, and so train another model.
    for path in sorted(folder.rglob("*"), key=lambda path: list(map(_composed, path.parts))):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not is_clutter(name):
            yield Source(path, name)


def _composed(name: str) -> str:
    """macOS often spells é as e and an accent, which sorts elsewhere and is not what anyone types."""
    return unicodedata.normalize("NFC", name)


def is_clutter(name: str) -> bool:
    """Files that operating systems and editors leave beside the user's own."""
    for part in PurePosixPath(name.replace("\\", "/")).parts:
        if part == "..":
            continue
        if part.startswith(_CLUTTER_STARTS) or part.lower() in _CLUTTER_NAMES:
            return True
    return False


def peek(stream: IO[bytes], n: int) -> bytes:
    head = stream.read(n)
    stream.seek(0)
    return head


def decompressed(stream: IO[bytes]) -> IO[bytes] | None:
    head = peek(stream, _HEAD)
    for magic, opener in _DECOMPRESSORS:
        if re.match(magic, head):
            return opener(stream)
    return None


class Allowance:
    """How many bytes the packed data that has been read so far may grow into."""

    def __init__(self, packed_bytes: Callable[[], float]) -> None:
        self._packed_bytes = packed_bytes
        self._limit = 0.0
        self._used = 0

    def spend(self, n: int) -> None:
        self._used += n
        earned = min(MAX_EXPANDED_BYTES, FREE_EXPANSION + MAX_EXPANSION * self._packed_bytes())
        self._limit = max(self._limit, earned)  # going back in a file takes nothing away
        if self._used > self._limit:
            raise LimitError(
                f"This unpacks to more than {MAX_EXPANSION} times its size, or more than {size(MAX_EXPANDED_BYTES)}. "
                "Unpack it yourself and bring the part that you need."
            )

    def metered(self, stream: IO[bytes]) -> IO[bytes]:
        return io.BufferedReader(_Metered(stream, self.spend), _BUFFER)


class _Metered(io.RawIOBase):
    """Charges for each byte the first time that it is reached."""

    def __init__(self, stream: IO[bytes], spend: Callable[[int], None]) -> None:
        self._stream = stream
        self._spend = spend
        self._reached = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), _LONGEST_READ))
        buffer[: len(data)] = data
        new = self._stream.tell() - self._reached
        if new > 0:
            self._reached += new
            self._spend(new)
        return len(data)


class Walk:
    """Iterates over the plain files inside the sources. Each is open only until the next is asked for."""

    def __init__(self, sources: list[Source], skip: Callable[[str, str], None]) -> None:
        self._sources = sources
        self._skip = skip
        self._total = sum(source.path.stat().st_size for source in sources)
        if self._total > MAX_EXPANDED_BYTES:
            raise LimitError(
                f"That is {size(self._total)}; the limit is {size(MAX_EXPANDED_BYTES)}. Bring a part."
            )
        self._allowance = Allowance(lambda: self.fraction * self._total)
        # A table can also name one long cell many times over.
        self.text_allowance = Allowance(lambda: self._total)
        self._members = 0
        self._done = 0  # bytes
        self._current: IO[bytes] = io.BytesIO()

    @property
    def fraction(self) -> float:
        position = self._done
        if not self._current.closed:
            position += self._current.tell()
        return min(1.0, position / max(1, self._total))

    def __iter__(self) -> Generator[File, None, None]:
        for source in self._sources:
            with self._skipping(source.name), source.path.open("rb") as stream:
                self._current = stream
                yield from self._open(source.name, stream, 0)
            self._done += source.path.stat().st_size

    @contextmanager
    def _skipping(self, name: str) -> Iterator[None]:
        try:
            yield
        except DAMAGE as error:
            self._skip(name, f"it is damaged or cannot be opened ({error})")

    def _open(self, name: str, stream: IO[bytes], depth: int) -> Iterator[File]:
        name = _composed(name)
        if depth > MAX_NESTING:
            raise LimitError(
                f"{quoted(name)} is packed more than {MAX_NESTING} levels deep. Unpack it first."
            )
        head = peek(stream, _HEAD)
        inner = decompressed(stream)
        if inner is not None:
            unpacked = re.sub(r"\.(gz|bz2|xz|zstd?)$", "", name, flags=re.IGNORECASE)
            yield from self._open(unpacked, self._allowance.metered(inner), depth + 1)
        elif head.startswith(_ZIP_STARTS):
            with rewindable(stream, is_packed=depth > 0) as copy:
                yield from self._zip(name, copy, depth)
        elif head[_TAR_MARK_PLACE] in _TAR_MARKS:
            yield from self._tar(stream, depth)
        else:
            yield File(name, stream, in_archive=self._members > 0)

    def _count(self, members: int) -> None:
        self._members += members
        if self._members > MAX_MEMBERS:
            raise LimitError(
                f"The archive holds more than {MAX_MEMBERS:,} files. Join them into one CSV file."
            )

    def _zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[File]:
        with zipfile.ZipFile(stream) as archive:
            sizes = [member.file_size for member in archive.infolist()]
            self._count(len(sizes))
            # zipfile never yields more than a member declares, so the declared sizes are a safe bound.
            self._allowance.spend(sum(sizes))
            package = packages.package_of(archive)
            if package == packages.OTHER:
                self._skip(name, "this kind of office file is not read. Save it as docx, xlsx or PDF")
            elif package:
                if max(sizes) > MAX_OFFICE_PART:
                    raise LimitError(
                        f"{quoted(name)} unpacks to over {size(MAX_OFFICE_PART)}. Save it as CSV or plain text."
                    )
                stream.seek(0)
                yield File(name, stream, package=package)
            else:
                yield from self._zip_members(archive, depth)

    def _zip_members(self, archive: zipfile.ZipFile, depth: int) -> Iterator[File]:
        for member in archive.infolist():
            name = packages.name_of(member)
            if member.is_dir() or is_clutter(name):
                continue
            if member.flag_bits & _HAS_PASSWORD:
                self._skip(name, "it has a password. Unpack it first")
                continue
            with self._skipping(name), archive.open(member) as inner:
                yield from self._open(name, inner, depth + 1)

    def _tar(self, stream: IO[bytes], depth: int) -> Iterator[File]:
        with tarfile.open(fileobj=stream, mode="r|", errors="replace") as archive:
            for member in archive:
                self._count(1)
                if member.issparse():
                    self._allowance.spend(member.size)
                if not member.isfile() or is_clutter(member.name):
                    continue
                inner = archive.extractfile(member)
                if inner is not None:
                    with self._skipping(member.name), rewindable(inner, is_packed=True) as copy:
                        yield from self._open(member.name.removeprefix("./"), copy, depth + 1)


@contextmanager
def rewindable(stream: IO[bytes], *, is_packed: bool) -> Iterator[IO[bytes]]:
    """Going back in a packed stream means unpacking it again from the start, so work on a copy."""
    if not is_packed:
        yield stream
        return
    with tempfile.SpooledTemporaryFile(_COPY_IN_MEMORY) as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy
