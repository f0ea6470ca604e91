"""Models to vector files."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.disk import replacing
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.progress import Progress, silent
from explorer.spreadsheet import as_text
from explorer.vectors.model import Model

_SPACE = re.compile(r"\s")
_BREAK = re.compile(r"[\t\n\r]")
_BLOCK_ROWS = 10_000


@dataclass(frozen=True)
class Format:
    label: str
    suffix: str
    # Returns notes on anything that it had to change.
    write: Callable[[Model, IO[bytes], Progress], list[str]]


def write_vectors(model: Model, path: str | PathLike[str], *, progress: Progress = silent) -> list[str]:
    """Write in the format that the suffix names, and return notes on anything that had to change."""
    return write_as(model, Path(path), FORMATS, progress)


def write_as(model: Model, path: Path, formats: dict[str, Format], progress: Progress = silent) -> list[str]:
    by_suffix = {known.suffix: known for known in formats.values()}
    by_suffix[".vec"] = formats["text"]
    format = by_suffix.get(path.suffix.lower())
    if format is None:
        raise InputError(
            f"The format of {quoted(path.name)} is unclear. End its name with {', '.join(by_suffix)}."
        )
    with replacing(path) as stream:
        notes = format.write(model, stream, progress)
    return notes + _left_out(model, format)


def _without_spaces(model: Model, space: re.Pattern[str] = _SPACE) -> tuple[list[str], list[str]]:
    """The word2vec formats end a word at a space."""
    words = list(model.words)
    taken = set(model.words)
    changed = 0
    for i, word in enumerate(words):
        if space.search(word):
            word = space.sub("_", word)
            while word in taken:
                word += "_"
            words[i] = word
            taken.add(word)
            changed += 1
    notes = []
    if changed:
        notes.append(f"Spaces became _ in {counted(changed, 'word')}.")
    return words, notes


def export_notes(model: Model, format: str) -> list[str]:
    """What writing in this format will change or leave out."""
    if format not in FORMATS:
        return []
    changes: list[str] = []
    if format in ("text", "binary"):
        _, changes = _without_spaces(model)
    return changes + _left_out(model, FORMATS[format])


def _left_out(model: Model, format: Format) -> list[str]:
    notes = []
    if model.start and format in FORMATS.values():
        notes.append(
            f"These vectors started from {model.start.in_words}. The file cannot tell what was inherited from what "
            "the text added, and the start's licence may apply to it. A bundle keeps the two apart."
        )
    if model.subwords is not None and format in FORMATS.values():
        notes.append(
            "Subwords are left out, so words that training never saw will have no vector. A bundle keeps them."
        )
    if model.counts is not None and format in (FORMATS["text"], FORMATS["binary"], FORMATS["csv"]):
        notes.append(
            "Counts are left out, so rare words will no longer be hidden from lists of neighbours. A bundle keeps them."
        )
    return notes


def _number_rows(vectors: np.ndarray, separator: str, progress: Progress) -> Iterator[str]:
    """Arrow prints the shortest digits that read back as the same float32."""
    for start in range(0, len(vectors), _BLOCK_ROWS):
        progress(start / len(vectors), "Writing the vectors")
        block = np.ascontiguousarray(vectors[start : start + _BLOCK_ROWS])
        numbers = pa.array(block.ravel()).cast(pa.string())
        row_starts = np.arange(0, block.size + 1, block.shape[1], dtype=np.int32)
        rows = pa.ListArray.from_arrays(row_starts, numbers)
        yield from pc.binary_join(rows, separator).to_pylist()


def _text(model: Model, stream: IO[bytes], progress: Progress) -> list[str]:
    words, notes = _without_spaces(model)
    stream.write(f"{len(words)} {model.dimensions}\n".encode())
    for word, row in zip(words, _number_rows(model.vectors, " ", progress), strict=True):
        stream.write(f"{word} {row}\n".encode())
    return notes


def _binary(model: Model, stream: IO[bytes], progress: Progress) -> list[str]:
    words, notes = _without_spaces(model)
    stream.write(f"{len(words)} {model.dimensions}\n".encode())
    for word, row in zip(words, np.asarray(model.vectors, "<f4"), strict=True):
        stream.write(b"%s %s\n" % (word.encode(), row.tobytes()))
    return notes


def _projector(model: Model, stream: IO[bytes], progress: Progress) -> list[str]:
    words, notes = _without_spaces(model, _BREAK)
    labels = words
    if model.counts is not None:
        labels = ["word\tcount"]
        labels += [f"{word}\t{count}" for word, count in zip(words, model.counts.tolist(), strict=True)]
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        _add_lines(archive, "tensors.tsv", _number_rows(model.vectors, "\t", progress))
        _add_lines(archive, "metadata.tsv", labels)
    return notes


def _add_lines(archive: zipfile.ZipFile, name: str, lines: Iterable[str]) -> None:
    with archive.open(name, "w", force_zip64=True) as member:
        member.writelines(f"{line}\n".encode() for line in lines)


def _csv(model: Model, stream: IO[bytes], progress: Progress) -> list[str]:
    columns = ",".join(f"d{i + 1}" for i in range(model.dimensions))
    stream.write(f"word,{columns}\n".encode("utf-8-sig"))
    for word, row in zip(model.words, _number_rows(model.vectors, ",", progress), strict=True):
        cell = str(as_text(word)).replace('"', '""')
        stream.write(f'"{cell}",{row}\n'.encode())
    return []


FORMATS = {
    "text": Format("word2vec text", ".txt", _text),
    "binary": Format("word2vec binary", ".bin", _binary),
    "projector": Format("Embedding Projector (two TSV files, zipped)", ".zip", _projector),
    "csv": Format("CSV", ".csv", _csv),
}
