"""Vector files to a model. The format is recognised by content, and every row left out is reported."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import PurePosixPath
from typing import IO

import numpy as np

from explorer.corpus.encodings import UnsureEncoding
from explorer.corpus.files import DAMAGE, File, Paths, Source, Walk, peek, sources_of
from explorer.corpus.options import ReadOptions
from explorer.corpus.reading import Reading
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted
from explorer.progress import Progress, silent
from explorer.vectors import numpy_files, text_formats
from explorer.vectors.keys import with_plain_keys
from explorer.vectors.model import Model
from explorer.vectors.rows import Keeping, Rows
from explorer.vectors.token_files import is_token_table
from explorer.vectors.token_tables import token_table_from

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
    rb"\x89HDF|PAR1|GGUF|.{4}\0{4}\{\"": (
        "This holds arrays in a format that is not read. Export word2vec text or binary."
    ),
    rb"(?i)\s*<(!doctype html|html)": "This is a web page, not the vectors. The download link probably led to a page.",
}
_IS_ABOUT_THE_MODEL = re.compile(r"(readme|licen[cs]e)(\.\w+)?|meta\.json", re.IGNORECASE).fullmatch
_BINARY_HEADER = re.compile(rb"([0-9]{1,15}) +([0-9]{1,9}) *\r?\n")
_IS_NUMBER = re.compile(text_formats.NUMBER.encode(), re.IGNORECASE).fullmatch
_LONGEST_WORD = 2000  # bytes
_MOST_UNDECODABLE = 0.3  # the share of words beyond which the bytes were never words
_SIGNATURE_BYTES = 100
_HEAD_BYTES = 200_000  # enough for a whole line of text
_BLOCK_BYTES = 1 << 20
_LINES_A_TICK = 2000


@dataclass(frozen=True)
class _Header:
    words: int
    dimensions: int
    n_bytes: int


def read_vectors(
    paths: Paths,
    *,
    limit: int | None = None,
    encoding: str | None = None,
    keep_faulty: bool = False,
    progress: Progress = silent,
) -> Model:
    """Read one vector file, the Projector's two, or a token table. `limit` keeps only the first words.

    Rows that are all zero or not finite are left out, unless `keep_faulty`.
    """
    if limit is not None and limit < 1:
        raise InputError(f"Keep at least 1 word, not {limit}.")
    sources = sources_of(paths)
    try:
        if is_token_table(sources):
            return _whole_token_table(sources, limit, progress)
        reading = Reading(ReadOptions(encoding=encoding))
        walk = Walk(sources, reading.skip)
        with ExitStack() as stack:
            files, copied_bytes = _open(walk, stack, is_one_source=len(sources) == 1)

            def tick() -> None:
                done = walk.fraction
                if copied_bytes:
                    done = sum(file.stream.tell() for file in files) / copied_bytes
                progress(done, "Reading the vectors")

            model = _read(files, reading, Keeping(limit, keep_faulty), tick)
    except DAMAGE as error:
        raise InputError(f"The file is damaged or cut short ({error}). Download it again.") from error
    return with_plain_keys(replace(model, notes=[*reading.all_notes(), *model.notes]))


def _whole_token_table(sources: list[Source], limit: int | None, progress: Progress) -> Model:
    table = token_table_from(sources, progress)
    if limit is None or limit >= len(table.words):
        return table
    return replace(table, notes=[*table.notes, "Every piece was kept, since a word may need any of them."])


def _open(walk: Walk, stack: ExitStack, *, is_one_source: bool) -> tuple[list[File], int]:
    """Up to two files, open until the stack closes, and how many bytes were copied to keep them so."""
    files: list[File] = []
    copied_bytes = 0
    for file in stack.enter_context(closing(iter(walk))):
        _refuse_look_alikes(file)
        if is_one_source and not file.in_archive:  # nothing can follow, so it is read where it is
            return [file], 0
        if _IS_ABOUT_THE_MODEL(PurePosixPath(file.name).name):
            continue
        if len(files) == 2:
            raise _too_many([*files, file])
        copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(file.stream, copy)
        copied_bytes += copy.tell()
        copy.seek(0)
        files.append(replace(file, stream=copy))
    return files, copied_bytes


def _read(files: list[File], reading: Reading, keeping: Keeping, tick: Callable[[], None]) -> Model:
    if not files:
        raise InputError(" ".join(reading.all_notes()) or "There is no file to read.")
    matrices = [file for file in files if numpy_files.is_a_matrix(file)]
    if matrices:
        lists = [reading.text(file) for file in files if file not in matrices]
        return numpy_files.read(matrices[0].stream, lists, keeping)
    if len({PurePosixPath(file.name).stem for file in files}) == 1 and any(map(_binary_header, files)):
        files = [file for file in files if _binary_header(file)][:1]  # the same model, saved both ways
    if len(files) == 1:
        header = _binary_header(files[0])
        if header:
            return _read_binary(files[0].stream, header, keeping, tick)
        return text_formats.read_lines(_lines(files[0], reading, tick), keeping)
    for tensors, metadata in permutations(files):
        if _is_bare_numbers(tensors, reading):
            return text_formats.read_projector(
                _lines(tensors, reading, tick), _lines(metadata, reading, tick), keeping
            )
    raise _too_many(files)


def _lines(file: File, reading: Reading, tick: Callable[[], None]) -> Iterator[str]:
    try:
        for number, line in enumerate(reading.lines(file)):
            if number % _LINES_A_TICK == 0:
                tick()
            yield line
    except UnsureEncoding:
        raise
    except InputError as error:
        first_sentence = str(error).partition(". ")[0]
        raise InputError(f"{quoted(file.name)} is not a vector file: {first_sentence}.") from error


def _is_bare_numbers(file: File, reading: Reading) -> bool:
    with closing(reading.pieces(file)) as pieces:
        lines = next(pieces, "").split("\n")
    file.stream.seek(0)
    return text_formats.is_bare_numbers(lines[: text_formats.SAMPLE_LINES])


def _binary_header(file: File) -> _Header | None:
    """None if the file is not word2vec binary."""
    head = peek(file.stream, _HEAD_BYTES)
    match = _BINARY_HEADER.match(head)
    if not match:
        return None
    header = _Header(words=int(match[1]), dimensions=int(match[2]), n_bytes=match.end())
    if _is_text(head[header.n_bytes :], header.dimensions):
        return None
    return header


def _is_text(rows: bytes, dimensions: int) -> bool:
    """In a binary file, the bytes after the first word are not all the characters of numbers."""
    line = rows.lstrip().split(b"\n")[0].split(b"\r")[0]
    if not line:
        return True
    fields = line.split()
    n_checked = min(dimensions, 2)
    return len(fields) > n_checked and all(map(_IS_NUMBER, fields[-n_checked:]))


def _read_binary(stream: IO[bytes], header: _Header, keeping: Keeping, tick: Callable[[], None]) -> Model:
    rows = Rows(header.dimensions, keeping)
    vector_bytes = 4 * header.dimensions
    rest = b""
    undecodable = 0
    stream.read(header.n_bytes)
    while not rows.cut and (block := stream.read(_BLOCK_BYTES)):
        words, numbers, rest = _whole_records(rest + block, vector_bytes)
        undecodable += sum("\ufffd" in word for word in words)
        has_endless_word = len(rest) > _LONGEST_WORD + vector_bytes
        is_garbled = undecodable > _MOST_UNDECODABLE * (rows.seen + len(words)) + 1
        if has_endless_word or is_garbled:
            raise InputError("This is not word2vec binary, or its header has the wrong number of dimensions.")
        rows.add(words, np.frombuffer(numbers, "<f4").reshape(-1, header.dimensions))
        tick()
    if rest.strip() and not rows.cut:
        rows.broken.append("the last is cut short")
    notes = []
    if undecodable:
        notes.append(f"{counted(undecodable, 'word')} had bytes that are not UTF-8, shown as \ufffd.")
    return rows.model(notes, declared=header.words)


def _whole_records(block: bytes, vector_bytes: int) -> tuple[list[str], bytes, bytes]:
    """The words, their vectors' bytes, and what is left over. A record is a word, a space and a vector."""
    words: list[str] = []
    vectors: list[bytes] = []
    start = 0
    while True:
        space = block.find(b" ", start)
        end = space + 1 + vector_bytes
        if space < 0 or end > len(block):
            return words, b"".join(vectors), block[start:]
        name = block[start:space].lstrip(b"\r\n")
        words.append(name.decode(errors="replace"))
        vectors.append(block[space + 1 : end])
        start = end


def _refuse_look_alikes(file: File) -> None:
    head = peek(file.stream, _SIGNATURE_BYTES)
    for signature, message in _LOOK_ALIKES.items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(message)


def _too_many(files: list[File]) -> InputError:
    names = listed([quoted(file.name) for file in files])
    return InputError(
        f"There are several files here ({names}). Bring one vector file, or the Projector's vectors and metadata."
    )
