"""Collecting the rows of a vector file, and accounting for every one that is left out."""

from array import array
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from explorer.corpus.tokeniser import Tokeniser, is_persian
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.model import Model

MAX_DIMENSIONS = 10_000


@dataclass(frozen=True)
class Keeping:
    limit: int | None = None  # only this many of the first words
    faulty: bool = False  # also rows that are all zero or not finite


class Rows:
    """Grows with what is really there: a header's word count is never used to allocate."""

    def __init__(self, dimensions: int, keeping: Keeping) -> None:
        if not 1 <= dimensions <= MAX_DIMENSIONS:
            raise InputError(
                f"The vectors have {dimensions:,} dimensions; from 1 to {MAX_DIMENSIONS:,} can be read."
            )
        self.dimensions, self._keeping = dimensions, keeping
        self.seen, self.cut = 0, False
        self.broken: list[str] = []
        self._words: dict[str, int] = {}  # each with its row in the file
        self._numbers = array("f")
        self._left_out: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, words: list[str], vectors: np.ndarray) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            squares = np.einsum("ij,ij->i", vectors, vectors)
        keep = np.zeros(len(words), bool)
        for i, (word, finite, zero) in enumerate(
            zip(words, np.isfinite(squares).tolist(), (squares == 0).tolist(), strict=True)
        ):
            if len(self._words) == self._keeping.limit:
                self.cut = True
                break
            if ((not finite or zero) and not self._keeping.faulty) or not word or word in self._words:
                faults = {"non-finite": not finite, "all-zero": zero, "duplicate": word, "nameless": True}
                self._left_out[next(fault for fault, found in faults.items() if found)].append(word)
            else:
                self._words[word], keep[i] = self.seen + i, True
        self.seen += len(words)
        self._numbers.frombytes(
            (vectors if keep.all() else vectors[keep]).astype(np.float32, copy=False).tobytes()
        )

    def model(
        self, notes: list[str], *, declared: int | None = None, counts: np.ndarray | None = None
    ) -> Model:
        for fault, words in self._left_out.items():
            kept = "; the first was kept" if fault == "duplicate" else ""
            notes.append(
                f"{counted(len(words), f'{fault} row')} left out ({listed([quoted(w) for w in words], 3)}){kept}."
            )
        if self.broken:
            notes.append(f"{counted(len(self.broken), 'broken row')} left out: {listed(self.broken, 3)}.")
        if not self._words or len(self.broken) > max(1, self.seen):
            raise InputError(" ".join(["The file does not hold usable word vectors.", *notes]))
        if self.cut:
            notes.append(f"Only the first {counted(len(self._words), 'word')} were kept, as you asked.")
        elif declared is not None and declared != self.seen + len(self.broken):
            notes.append(f"The header says {counted(declared, 'word')}, but {self.seen:,} were found.")
        words = list(self._words)
        sample = words[:: len(words) // 5000 + 1]
        cased = sum(word != word.lower() for word in sample) > 0.01 * len(sample)
        return Model(
            words=words,
            vectors=np.frombuffer(self._numbers, np.float32).reshape(len(words), self.dimensions),
            counts=None if counts is None else counts[list(self._words.values())],
            notes=notes,
            tokeniser=Tokeniser(keep_case=cased, persian=is_persian("".join(sample))),
        )
