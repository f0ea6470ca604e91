"""Vector files to a model. The format is recognised by content, and every row left out is reported."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import IO

import numpy as np

from explorer.corpus.files import DAMAGE, File, Paths, Walk, peek, sources_of
from explorer.corpus.options import ReadOptions
from explorer.corpus.reading import Reading
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted
from explorer.progress import Progress, silent
from explorer.vectors import text_formats
from explorer.vectors.model import Model
from explorer.vectors.rows import Keeping, Rows

_PICKLE = (
    "This is a pickle file, as gensim's save() and PyTorch write. Pickles can run code, so they are not opened. "
    "Export the vectors with save_word2vec_format and bring that."
)
_LOOK_ALIKES = {
    rb"\x80[\x02-\x05]": _PICKLE,
    rb"\xba\x16\x4f\x2f": "This is a fastText model, not a vector file. Use the .vec file that goes with it.",
    rb"version https://git-lfs": (
        "This is a Git LFS pointer, not the vectors. Run git lfs pull, or download the file itself."
    ),
    rb"\x93NUMPY|\x89HDF|PAR1|GGUF|.{4}\0{4}\{\"": (
        "This holds arrays in a format that is not read. Export word2vec text or binary."
    ),
    rb"(?i)\s*<(!doctype html|html)": "This is a web page, not the vectors. The download link probably led to a page.",
}
_BINARY_HEADER = re.compile(rb"([0-9]{1,15}) +([0-9]{1,9}) *\r?\n")
_IS_NUMBER = re.compile(text_formats.NUMBER.encode(), re.IGNORECASE).fullmatch
_LONGEST_WORD = 2000


def read_vectors(
    paths: Paths,
    *,
    limit: int | None = None,
    encoding: str | None = None,
    keep_faulty: bool = False,
    progress: Progress = silent,
) -> Model:
    """Read one vector file, or the Projector's two. `limit` keeps only the first words.

    Rows that are all zero or not finite are left out, unless `keep_faulty`.
    """
    if limit is not None and limit < 1:
        raise InputError(f"Keep at least 1 word, not {limit}.")
    reading, sources = Reading(ReadOptions(encoding=encoding)), sources_of(paths)
    walk = Walk(sources, reading.skip)

    files: list[File] = []
    copied = 0  # bytes

    def tick() -> None:
        done = sum(file.stream.tell() for file in files) / copied if copied else walk.fraction
        progress(done, "Reading the vectors")

    try:
        with ExitStack() as stack:
            for file in stack.enter_context(closing(iter(walk))):
                _refuse_look_alikes(file)
                if len(sources) == 1 and not file.in_archive:  # nothing can follow, so it is read where it is
                    files = [file]
                    break
                if len(files) == 2:
                    raise _too_many([*files, file])
                shutil.copyfileobj(file.stream, copy := stack.enter_context(tempfile.TemporaryFile()))
                copied += copy.tell()
                copy.seek(0)
                files.append(replace(file, stream=copy))
            model = _read(files, reading, Keeping(limit, keep_faulty), tick)
    except DAMAGE as error:
        raise InputError(f"The file is damaged or cut short ({error}). Download it again.") from error
    return replace(model, notes=[*reading.all_notes(), *model.notes])


def _read(files: list[File], reading: Reading, keeping: Keeping, tick: Callable[[], None]) -> Model:
    def lines(file: File) -> Iterator[str]:
        try:
            for number, line in enumerate(reading.lines(file)):
                if number % 2000 == 0:
                    tick()
                yield line
        except InputError as error:
            raise InputError(
                f"{quoted(file.name)} is not a vector file: {str(error).partition('. ')[0]}."
            ) from error

    if not files:
        raise InputError(" ".join(reading.all_notes()) or "There is no file to read.")
    if len(files) == 1:
        head = peek(files[0].stream, 200_000)
        if (header := _BINARY_HEADER.match(head)) and not _is_text(head[header.end() :], int(header[2])):
            return _read_binary(files[0].stream, header, keeping, tick)
        return text_formats.read_lines(lines(files[0]), keeping)
    for tensors, metadata in (files, files[::-1]):
        with closing(reading.pieces(tensors)) as pieces:
            sample = next(pieces, "").split("\n")[:50]
        tensors.stream.seek(0)
        if text_formats.is_bare_numbers(sample):
            return text_formats.read_projector(lines(tensors), lines(metadata), keeping)
    raise _too_many(files)


def _is_text(rows: bytes, dimensions: int) -> bool:
    """In a binary file, the bytes after the first word are not all the characters of numbers."""
    line = rows.lstrip().split(b"\n")[0].split(b"\r")[0]
    return not line or (
        len(line.split()) > min(dimensions, 2) and all(map(_IS_NUMBER, line.split()[-min(dimensions, 2) :]))
    )


def _read_binary(
    stream: IO[bytes], header: re.Match[bytes], keeping: Keeping, tick: Callable[[], None]
) -> Model:
    rows, rest, undecodable = Rows(int(header[2]), keeping), b"", 0
    size = 4 * rows.dimensions
    stream.read(header.end())
    while not rows.cut and (more := stream.read(1 << 20)):
        block, at, names, numbers = rest + more, 0, [], []
        while 0 <= (space := block.find(b" ", at)) < len(block) - size:
            names.append(block[at:space].lstrip(b"\r\n"))
            at = space + 1 + size
            numbers.append(block[space + 1 : at])
        rest = block[at:]
        words = [name.decode(errors="replace") for name in names]
        undecodable += sum("\ufffd" in word for word in words)
        if len(rest) > _LONGEST_WORD + size or undecodable > 0.3 * (rows.seen + len(words)) + 1:
            raise InputError("This is not word2vec binary, or its header has the wrong number of dimensions.")
        rows.add(words, np.frombuffer(b"".join(numbers), "<f4").reshape(-1, rows.dimensions))
        tick()
    if rest.strip() and not rows.cut:
        rows.broken.append("the last is cut short")
    notes = (
        [f"{counted(undecodable, 'word')} had bytes that are not UTF-8, shown as \ufffd."]
        if undecodable
        else []
    )
    return rows.model(notes, declared=int(header[1]))


def _refuse_look_alikes(file: File) -> None:
    head = peek(file.stream, 100)
    if message := next(
        (text for start, text in _LOOK_ALIKES.items() if re.match(start, head, re.DOTALL)), None
    ):
        raise InputError(message)


def _too_many(files: list[File]) -> InputError:
    names = listed([quoted(file.name) for file in files])
    return InputError(
        f"There are several files here ({names}). Bring one vector file, or the Projector's vectors and metadata."
    )
