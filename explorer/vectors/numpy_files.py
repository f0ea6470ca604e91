"""A NumPy matrix (.npy) with its words in another file. Nothing is ever unpickled."""

import json
import math
from contextlib import suppress
from tokenize import TokenError
from typing import IO

import numpy as np
from numpy.lib import format as npy

from explorer.corpus.files import File, peek
from explorer.errors import InputError
from explorer.phrasing import counted
from explorer.vectors.model import Model
from explorer.vectors.rows import Keeping, Rows

_BLOCK = 1 << 22  # bytes


def is_a_matrix(file: File) -> bool:
    return peek(file.stream, len(npy.MAGIC_PREFIX)) == npy.MAGIC_PREFIX


def read(stream: IO[bytes], lists: list[str], keeping: Keeping) -> Model:
    matrix = _matrix(stream)
    if not lists:
        raise InputError("This matrix has no words. Bring a text file of them, one a line, with it.")
    words = _words(lists[0])
    if len(words) != len(matrix):
        raise InputError(
            f"There are {counted(len(matrix), 'vector')} but {counted(len(words), 'word')}, so they cannot be matched."
        )
    rows = Rows(matrix.shape[1], keeping)
    with np.errstate(over="ignore"):
        rows.add(words, matrix.astype(np.float32, copy=False))
    return rows.model([])


def _matrix(stream: IO[bytes]) -> np.ndarray:
    """The header's size is never used to allocate."""
    try:
        is_first_version = npy.read_magic(stream) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, is_by_column, dtype = read_header(stream)
    except (ValueError, TypeError, SyntaxError, TokenError) as error:
        raise InputError("This NumPy file is damaged. Save it again.") from error
    if dtype.kind not in "fiu" or len(shape) != 2 or min(shape) < 1:
        raise InputError(
            "This NumPy file is not a matrix of numbers with a row for each word. Pickled objects are not opened."
        )
    data = b"".join(iter(lambda: stream.read(_BLOCK), b""))
    if len(data) != math.prod(shape) * dtype.itemsize:
        raise InputError("This NumPy file is damaged or cut short. Save it again.")
    return np.frombuffer(data, dtype).reshape(shape, order="F" if is_by_column else "C")


def _words(text: str) -> list[str]:
    """One a line, perhaps with its count; or JSON, as a list or with each word's row."""
    with suppress(ValueError, RecursionError, TypeError):
        value = json.loads(text)
        if isinstance(value, dict):
            return sorted(value, key=value.__getitem__)
        if isinstance(value, list):
            return list(map(str, value))
    lines = text.removesuffix("\n").split("\n")
    pairs = [line.rsplit(maxsplit=1) for line in lines]
    have_counts = all(len(pair) == 2 and pair[1].isdigit() for pair in pairs)
    return [pair[0] for pair in pairs] if have_counts else lines
