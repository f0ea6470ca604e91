"""A corpus in memory: token ids with sentence and document boundaries, beside the original text."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from explorer.corpus.metadata import Column, chosen_reading, readings_of
from explorer.corpus.options import ReadOptions
from explorer.corpus.tokeniser import Tokeniser
from explorer.errors import InputError
from explorer.phrasing import quoted

NAME = "document"  # the column of `Corpus.documents` that names each one; the rest are the user's


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Words are numbered by falling frequency, so "seen at least n times" is "id below some size"."""

    words: list[str]
    frequencies: np.ndarray
    tokens: np.ndarray
    sentence_starts: np.ndarray  # into tokens, with the end as the last entry
    document_starts: np.ndarray  # into sentences, likewise
    text: np.ndarray  # UTF-8
    text_spans: np.ndarray  # each sentence's start and end in text
    documents: pd.DataFrame
    tokeniser: Tokeniser = field(default_factory=Tokeniser)
    options: ReadOptions = field(default_factory=ReadOptions)
    notes: list[str] = field(default_factory=list)
    stored_index: np.ndarray | None = None

    def __repr__(self) -> str:
        return f"<Corpus: {self.n_documents:,} documents, {self.n_tokens:,} words, {len(self.words):,} different>"

    @property
    def n_documents(self) -> int:
        return len(self.document_starts) - 1

    @property
    def n_sentences(self) -> int:
        return len(self.sentence_starts) - 1

    @property
    def n_tokens(self) -> int:
        return len(self.tokens)

    @property
    def columns(self) -> list[str]:
        """The names of the documents' metadata."""
        return [column for column in self.documents.columns if column != NAME]

    def column(self, name: str, reading: str | None = None) -> Column:
        """A column as labels, numbers or dates. If it can be read two ways, `reading` must say which."""
        return chosen_reading(self.readings(name), reading)

    def readings(self, name: str) -> tuple[Column, ...]:
        """Every way in which a whole column can be read. Most have only one."""
        if name not in self.documents:
            raise InputError(f"This corpus has no column {quoted(name)}.")
        if name not in self._readings:
            self._readings[name] = readings_of(name, self.documents[name])
        return self._readings[name]

    @cached_property
    def _readings(self) -> dict[str, tuple[Column, ...]]:
        return {}

    @cached_property
    def counts(self) -> dict[str, int]:
        return dict(zip(self.words, self.frequencies.tolist(), strict=True))

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def fingerprint(self) -> str:
        """A hash of everything that training sees."""
        digest = hashlib.sha256("\n".join(self.words).encode())
        for array in (self.tokens, self.sentence_starts, self.document_starts):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def vocabulary_size(self, min_count: int) -> int:
        return int(np.count_nonzero(self.frequencies >= min_count))

    def sentence(self, i: int) -> list[str]:
        return [
            self.words[t] for t in self.tokens[self.sentence_starts[i] : self.sentence_starts[i + 1]].tolist()
        ]

    def sentences(self) -> Iterator[list[str]]:
        return map(self.sentence, range(self.n_sentences))

    def sentence_text(self, i: int) -> str:
        start, end = self.text_spans[i]
        return " ".join(self.text[start:end].tobytes().decode(errors="replace").split())

    def sentence_documents(self) -> np.ndarray:
        return np.repeat(np.arange(self.n_documents), np.diff(self.document_starts))

    @property
    def document_bounds(self) -> np.ndarray:
        """Where each document starts in the tokens, with the end as the last entry."""
        return self.sentence_starts[self.document_starts]

    def document_of(self, sentences: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.document_starts, sentences, side="right") - 1

    @cached_property
    def index(self) -> np.ndarray:
        """The sentence of every token, grouped by word."""
        if self.stored_index is not None:
            return self.stored_index
        from scipy.sparse import csr_array

        # Transposing a sparse matrix is a counting sort: linear, where argsort is not.
        starts = self.sentence_starts.astype(np.int32 if self.n_tokens < 2**31 else np.int64)
        by_sentence = (np.ones(self.n_tokens, np.int8), self.tokens, starts)
        return csr_array(by_sentence, shape=(self.n_sentences, len(self.words))).tocsc().indices

    def sentences_with(self, word: str) -> np.ndarray:
        if (i := self.ids.get(word)) is None:
            return np.empty(0, np.int64)
        start = int(self.frequencies[:i].sum())
        found = np.asarray(self.index[start : start + self.frequencies[i]], np.int64)
        return found[np.diff(found, prepend=-1) > 0]

    @cached_property
    def first_copy(self) -> np.ndarray:
        """For each document, the first one with the same words: itself, unless it is a duplicate."""
        seen: dict[bytes, int] = {}
        tokens = np.asarray(self.tokens)
        bounds = pairwise(self.document_bounds.tolist())
        digests = (hashlib.blake2b(tokens[a:b].data, digest_size=16).digest() for a, b in bounds)
        return np.array([seen.setdefault(digest, i) for i, digest in enumerate(digests)])

    def select(self, documents: np.ndarray) -> "Corpus":
        """The corpus of the documents where the mask is true."""
        return self.select_sentences(np.repeat(documents, np.diff(self.document_starts)))

    def select_sentences(self, keep: np.ndarray) -> "Corpus":
        if not keep.any():
            raise InputError("No text is left after that selection. Choose more documents.")
        lengths = np.diff(self.sentence_starts)
        per_document = np.add.reduceat(keep, self.document_starts[:-1], dtype=np.int64)
        return replace(
            self,
            sentence_starts=starts_of(lengths[keep]),
            document_starts=starts_of(per_document[per_document > 0]),
            text_spans=self.text_spans[keep],
            documents=self.documents[per_document > 0].reset_index(drop=True),
        ).with_tokens(self.words, self.tokens[np.repeat(keep, lengths)])

    def compacted(self) -> "Corpus":
        """Without the text of sentences that a selection has left behind."""
        runs = np.diff(self.text_spans.ravel(), prepend=0, append=len(self.text))  # gap, sentence, gap, ...
        starts = starts_of(runs[1::2])
        text = (
            self.text[np.repeat(np.arange(len(runs)) % 2 == 1, runs)]
            if starts[-1] < len(self.text)
            else self.text
        )
        return replace(self, text=text, text_spans=np.column_stack([starts[:-1], starts[1:]]))

    def with_tokens(self, words: list[str], tokens: np.ndarray) -> "Corpus":
        """The same sentences with other tokens, which are renumbered in place by falling frequency."""
        frequencies = count_ids(tokens, len(words))
        order = np.argsort(-frequencies, kind="stable")[: np.count_nonzero(frequencies)]
        rank = np.zeros(len(words), np.int32)
        rank[order] = np.arange(len(order))
        for block in _blocks(tokens):
            block[:] = rank[block]
        ranked = [words[i] for i in order.tolist()]
        return replace(self, words=ranked, frequencies=frequencies[order], tokens=tokens, stored_index=None)


def starts_of(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def count_ids(tokens: np.ndarray, size: int) -> np.ndarray:
    return sum((np.bincount(block, minlength=size) for block in _blocks(tokens)), np.zeros(size, np.int64))


def _blocks(tokens: np.ndarray) -> Iterator[np.ndarray]:
    """NumPy widens indices to 64 bits; a block at a time, that copy stays small."""
    step = 1 << 22
    return (tokens[start : start + step] for start in range(0, len(tokens), step))
