"""Token tables: the first layer of a language model, which has a vector for each piece of a word.

Any word is the mean of its pieces, so a table is a start for training in every language that its tokenizer knows.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from explorer.cache import cached
from explorer.corpus.files import Source
from explorer.errors import InputError
from explorer.progress import Progress, part
from explorer.vectors.model import Model
from explorer.vectors.rows import MAX_DIMENSIONS, tokeniser_for
from explorer.vectors.splitter import CARRIES_ON, Splitter
from explorer.vectors.token_files import table_files

DIMENSIONS = 100
# A tokenizer spells out a language that it does not know in tiny pieces. Bytes, and not letters, put the
# scripts on one scale: a Chinese character takes three.
_BYTES_A_PIECE = 4
_NUMBERS_AT_ONCE = 2_000_000
_LARGEST_VALUE = 1e12  # so that sums of squares are finite too
_LARGEST_TOKENIZER = 100_000_000  # bytes
_READABLE_TYPES = ("F16", "F32", "F64")
_WHAT_IT_IS = "A token table, with pieces of words such as ##ing. Choose it under Start from, on Train."
_NAMES_OF_THE_TABLE = ("word_embeddings.weight", "word_embeddings")


@dataclass(frozen=True)
class _Tensor:
    """The table as it lies in its file."""

    stored: Any  # safetensors' slice, which reads only the rows that are asked of it
    height: int
    width: int

    def blocks(self, ids: np.ndarray, progress: Progress) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The rows with these ids, a few megabytes at a time, each block with its places in `ids`."""
        step = _NUMBERS_AT_ONCE // self.width
        for start in range(0, self.height, step):
            progress(start / self.height, "Reading the token table")
            end = min(start + step, self.height)
            places = np.flatnonzero((start <= ids) & (ids < end))
            rows = self.stored[start:end][ids[places] - start]
            if not (np.abs(rows) < np.float64(_LARGEST_VALUE)).all():
                raise InputError("Some word embeddings are not usable numbers. Download the model again.")
            yield places, rows.astype(np.float32, copy=False)


def token_table_from(sources: list[Source], progress: Progress) -> Model:
    """From tokenizer.json and model.safetensors, in a folder or a zip."""
    progress(0, "Reading the token table")
    with table_files(sources) as files, _word_embeddings(files.weights) as tensor:
        json = _text_of(files.tokenizer)
        pieces = Splitter(json).pieces()
        if not pieces or max(pieces.values()) >= tensor.height:
            raise InputError(
                "The tokenizer's pieces do not match the word embeddings. Bring both files from one model."
            )
        words = sorted(pieces, key=_rank)
        ids = np.array([pieces[word] for word in words])
        if tensor.width <= DIMENSIONS:
            vectors = _as_they_are(tensor, ids, progress)
            notes = [_WHAT_IT_IS]
        else:
            vectors = _reduced(tensor, ids, _fitted_on(words), progress)
            notes = [_WHAT_IT_IS, f"Its {tensor.width:,} dimensions were reduced to {DIMENSIONS} by PCA."]
    return Model(words=words, vectors=vectors, notes=notes, tokeniser=tokeniser_for(words), splitter=json)


def _text_of(tokenizer: Path) -> str:
    if tokenizer.stat().st_size > _LARGEST_TOKENIZER:
        raise InputError("The file tokenizer.json is too large to be a tokenizer.")
    return tokenizer.read_text("utf-8-sig", errors="replace")


@contextmanager
def _word_embeddings(weights: list[Path]) -> Iterator[_Tensor]:
    from safetensors import SafetensorError, safe_open

    with ExitStack() as stack:
        for path in weights:
            try:
                file = stack.enter_context(safe_open(path, framework="numpy"))
            except SafetensorError as error:
                raise InputError(
                    "The safetensors file is damaged or cut short, or is only a Git LFS pointer. Download it again."
                ) from error
            names = [name for name in file.keys() if name.endswith(_NAMES_OF_THE_TABLE)]  # noqa: SIM118
            if names:
                yield _checked(file.get_slice(names[0]))
                return
    raise InputError(
        "These weights hold no word embeddings (a tensor named word_embeddings). "
        "Bring a model of BERT's kind, such as one from sentence-transformers."
    )


def _checked(stored: Any) -> _Tensor:
    shape = stored.get_shape()
    if len(shape) != 2 or not 1 <= shape[1] <= MAX_DIMENSIONS:
        raise InputError(f"The word embeddings are not a table of 1 to {MAX_DIMENSIONS:,} dimensions.")
    if stored.get_dtype() not in _READABLE_TYPES:
        raise InputError(
            f"The word embeddings are stored as {stored.get_dtype()}, which cannot be read. "
            "Bring the model in float32 or float16."
        )
    return _Tensor(stored, height=shape[0], width=shape[1])


def _is_like_a_word(piece: str) -> bool:
    """Not an ending, a number, a sign or one letter by itself."""
    return piece[0].isalpha() and len(piece) > 1


def _rank(piece: str) -> tuple[bool, bool]:
    """Pages take a model's first words for its commonest, so the pieces that are most like words go first."""
    return piece.startswith(CARRIES_ON), not _is_like_a_word(piece)


def _fitted_on(pieces: list[str]) -> np.ndarray:
    """Which pieces choose the dimensions that are kept: those like words, unless they are too few."""
    like_words = np.array([_is_like_a_word(piece) for piece in pieces])
    return like_words if like_words.sum() > DIMENSIONS else np.ones_like(like_words)


def _as_they_are(tensor: _Tensor, ids: np.ndarray, progress: Progress) -> np.ndarray:
    vectors = np.empty((len(ids), tensor.width), np.float32)
    for places, rows in tensor.blocks(ids, progress):
        vectors[places] = rows
    return vectors


def _reduced(tensor: _Tensor, ids: np.ndarray, is_fitted_on: np.ndarray, progress: Progress) -> np.ndarray:
    mean, axes = _principal_axes(tensor, ids[is_fitted_on], part(progress, 0, 0.5))
    vectors = np.empty((len(ids), DIMENSIONS), np.float32)
    for places, rows in tensor.blocks(ids, part(progress, 0.5, 1)):
        vectors[places] = (rows - mean) @ axes
    return vectors


def _principal_axes(tensor: _Tensor, ids: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """These rows' mean, and as columns the directions in which they vary most."""
    total = np.zeros(tensor.width)
    products = np.zeros((tensor.width, tensor.width))
    for _, rows in tensor.blocks(ids, progress):
        exact = rows.astype(np.float64)
        total += exact.sum(axis=0)
        products += exact.T @ exact
    mean = total / len(ids)
    covariance = products / len(ids) - np.outer(mean, mean)
    least_first = np.linalg.eigh(covariance).eigenvectors
    axes = least_first[:, ::-1][:, :DIMENSIONS]
    # An axis can point either way. Choosing one gives the same table on every computer.
    largest = axes[np.abs(axes).argmax(axis=0), np.arange(DIMENSIONS)]
    return mean.astype(np.float32), (axes * np.sign(largest)).astype(np.float32)


def rows_for(model: Model, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each word's vector, and whether the table covers the word.

    The vector is the mean of its pieces' rows, or zeros if it has an unknown piece or none. A word is covered
    if it has a vector, and is one piece or a few long ones.
    """
    from scipy.sparse import csr_array

    rows_of_words = [_rows_of(pieces, model) for pieces in _splitter_of(model).split(words)]
    n_pieces = np.array([len(rows) for rows in rows_of_words], int)
    all_rows = np.array([row for rows in rows_of_words for row in rows], int)
    needed, columns = np.unique(all_rows, return_inverse=True)
    owners = np.repeat(np.arange(len(words)), n_pieces)
    shares = (1 / n_pieces[owners]).astype(np.float32)
    averaging = csr_array((shares, (owners, columns)), shape=(len(words), len(needed)))
    vectors = averaging @ model.vectors[needed].astype(np.float32, copy=False)

    n_bytes = np.array([len(word.encode()) for word in words], int)
    most_pieces = np.maximum(1, n_bytes // _BYTES_A_PIECE)
    return vectors, (n_pieces > 0) & (n_pieces <= most_pieces)


def _rows_of(pieces: list[str | None], model: Model) -> list[int]:
    """Empty if any piece is unknown."""
    rows = [model.ids[piece] for piece in pieces if piece is not None and piece in model.ids]
    return rows if len(rows) == len(pieces) else []


@cached
def _splitter_of(model: Model) -> Splitter:
    if model.splitter is None:
        raise InputError("This model is not a token table, so it cannot split words into pieces.")
    return Splitter(model.splitter)
