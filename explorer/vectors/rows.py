"""Collecting the rows of a vector file, and accounting for every one that is left out."""

import math
from array import array
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from explorer.corpus.tokeniser import Tokeniser, is_persian
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.model import Model

MAX_DIMENSIONS = 10_000
_EXAMPLES = 3  # of each fault, in a note
_SAMPLE_WORDS = 5000
_CAPITALISED_SHARE = 0.01  # with more words capitalised than this, case matters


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
        self.dimensions = dimensions
        self._keeping = keeping
        self.seen = 0
        self.cut = False  # whether the limit has left rows unread
        self.broken: list[str] = []
        self._words: dict[str, int] = {}  # each with its row in the file
        self._numbers = array("f")
        self._left_out: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, words: list[str], vectors: np.ndarray) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            squares = np.einsum("ij,ij->i", vectors, vectors)
        keep = np.zeros(len(words), bool)
        for i, (word, square) in enumerate(zip(words, squares.tolist(), strict=True)):
            if len(self._words) == self._keeping.limit:
                self.cut = True
                break
            fault = self._fault(word, square)
            if fault:
                self._left_out[fault].append(word)
            else:
                self._words[word] = self.seen + i
                keep[i] = True
        self.seen += len(words)
        if not keep.all():
            vectors = vectors[keep]
        self._numbers.frombytes(vectors.astype(np.float32, copy=False).tobytes())

    def model(
        self, notes: list[str], *, declared: int | None = None, counts: np.ndarray | None = None
    ) -> Model:
        """`declared` is the header's number of words, and `counts` has an entry for each row of the file."""
        notes = notes + self._notes_on_faults()
        is_mostly_broken = len(self.broken) > max(1, self.seen)
        if not self._words or is_mostly_broken:
            raise InputError(" ".join(["The file does not hold usable word vectors.", *notes]))
        if self.cut:
            notes.append(f"Only the first {counted(len(self._words), 'word')} were kept, as you asked.")
        elif declared is not None and declared != self.seen + len(self.broken):
            notes.append(f"The header says {counted(declared, 'word')}, but {self.seen:,} were found.")
        if counts is not None:
            counts = counts[list(self._words.values())]
        words = list(self._words)
        return Model(
            words=words,
            vectors=np.frombuffer(self._numbers, np.float32).reshape(len(words), self.dimensions),
            counts=counts,
            notes=notes,
            tokeniser=tokeniser_for(words),
        )

    def _fault(self, word: str, squared_length: float) -> str | None:
        """Why a row is left out, if it is."""
        if not self._keeping.faulty:
            if not math.isfinite(squared_length):
                return "non-finite"
            if squared_length == 0:
                return "all-zero"
        if not word:
            return "nameless"
        if word in self._words:
            return "duplicate"
        return None

    def _notes_on_faults(self) -> list[str]:
        notes = []
        for fault, words in self._left_out.items():
            how_many = counted(len(words), f"{fault} row")
            examples = listed([quoted(word) for word in words], _EXAMPLES)
            ending = "; the first was kept." if fault == "duplicate" else "."
            notes.append(f"{how_many} left out ({examples}){ending}")
        if self.broken:
            how_many = counted(len(self.broken), "broken row")
            notes.append(f"{how_many} left out: {listed(self.broken, _EXAMPLES)}.")
        return notes


def tokeniser_for(words: list[str]) -> Tokeniser:
    """One that spells queries as these words are spelt."""
    step = len(words) // _SAMPLE_WORDS + 1
    sample = words[::step]
    capitalised = sum(word != word.lower() for word in sample)
    return Tokeniser(
        keep_case=capitalised > _CAPITALISED_SHARE * len(sample), persian=is_persian("".join(sample))
    )
