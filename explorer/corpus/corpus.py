"""A corpus in memory: token ids with sentence and document boundaries, beside the original text."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.corpus.metadata import Column, as_labels, chosen_reading, readings_of
from explorer.corpus.options import ReadOptions
from explorer.corpus.tokeniser import Tokeniser
from explorer.errors import InputError
from explorer.phrasing import quoted

NAME = "document"  # the column of `Corpus.documents` that names each one; the rest are the user's
_BLOCK = 1 << 22  # tokens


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
        return [column for column in self.documents.columns.tolist() if column != NAME]

    @cached_property
    def cells(self) -> dict[str, pa.Array]:
        """The same as `documents`, in a form in which one cell is quick to reach."""
        return {name: pa.array(column) for name, column in self.documents.items()}

    def column(self, name: str, reading: str | None = None) -> Column:
        """A column as labels, numbers or dates. If it can be read two ways, `reading` must say which."""
        return chosen_reading(self.readings(name), reading)

    def labels(self, name: str) -> pd.Series:
        """A column as it is written, whatever it could be read as. A blank cell is missing."""
        if name not in self.documents:
            raise InputError(f"This corpus has no column {quoted(name)}.")
        return as_labels(self.documents[name])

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

    def is_same_as(self, other: "Corpus") -> bool:
        """In all that a user could see: the words, the passages, the labels and how they were read."""
        return (
            self.fingerprint == other.fingerprint
            and self.tokeniser == other.tokeniser
            and self.options == other.options
            and np.array_equal(self.text, other.text)
            and np.array_equal(self.text_spans, other.text_spans)
            and self.documents.equals(other.documents)
        )

    def vocabulary_size(self, min_count: int) -> int:
        return int(np.count_nonzero(self.frequencies >= min_count))

    def sentence(self, i: int) -> list[str]:
        start = self.sentence_starts[i]
        end = self.sentence_starts[i + 1]
        return [self.words[token] for token in self.tokens[start:end].tolist()]

    def sentences(self) -> Iterator[list[str]]:
        return map(self.sentence, range(self.n_sentences))

    def sentence_text(self, i: int) -> str:
        start, end = self.text_spans[i]
        text = self.text[start:end].tobytes().decode(errors="replace")
        return " ".join(text.split())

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
        index_type = np.int32 if self.n_tokens < 2**31 else np.int64
        starts = self.sentence_starts.astype(index_type)
        ones = np.ones(self.n_tokens, np.int8)
        by_sentence = csr_array((ones, self.tokens, starts), shape=(self.n_sentences, len(self.words)))
        return by_sentence.tocsc().indices

    def sentences_with(self, word: str) -> np.ndarray:
        i = self.ids.get(word)
        if i is None:
            return np.empty(0, np.int64)
        start = int(self.frequencies[:i].sum())
        found = np.asarray(self.index[start : start + self.frequencies[i]], np.int64)
        is_new = np.diff(found, prepend=-1) > 0
        return found[is_new]

    @cached_property
    def first_copy(self) -> np.ndarray:
        """For each document, the first one with the same words: itself, unless it is a duplicate."""
        seen: dict[bytes, int] = {}
        tokens = np.asarray(self.tokens)
        firsts = []
        for document, (start, end) in enumerate(pairwise(self.document_bounds.tolist())):
            digest = hashlib.blake2b(tokens[start:end].data, digest_size=16).digest()
            firsts.append(seen.setdefault(digest, document))
        return np.array(firsts)

    def select(self, documents: np.ndarray) -> "Corpus":
        """The corpus of the documents where the mask is true."""
        return self.select_sentences(np.repeat(documents, np.diff(self.document_starts)))

    def select_sentences(self, keep: np.ndarray) -> "Corpus":
        if not keep.any():
            raise InputError("No text is left after that selection. Choose more documents.")
        lengths = np.diff(self.sentence_starts)
        per_document = np.add.reduceat(keep, self.document_starts[:-1], dtype=np.int64)
        has_text = per_document > 0
        selection = replace(
            self,
            sentence_starts=starts_of(lengths[keep]),
            document_starts=starts_of(per_document[has_text]),
            text_spans=self.text_spans[keep],
            documents=self.documents[has_text].reset_index(drop=True),
        )
        return selection.with_tokens(self.words, self.tokens[np.repeat(keep, lengths)])

    def compacted(self) -> "Corpus":
        """Without the text of sentences that a selection has left behind."""
        runs = np.diff(self.text_spans.ravel(), prepend=0, append=len(self.text))  # gap, sentence, gap, ...
        starts = starts_of(runs[1::2])
        text = self.text
        if starts[-1] < len(text):
            is_sentence = np.arange(len(runs)) % 2 == 1
            text = text[np.repeat(is_sentence, runs)]
        return replace(self, text=text, text_spans=np.column_stack([starts[:-1], starts[1:]]))

    def with_tokens(self, words: list[str], tokens: np.ndarray) -> "Corpus":
        """The same sentences with other tokens, which are renumbered in place by falling frequency."""
        frequencies = count_ids(tokens, len(words))
        n_used = np.count_nonzero(frequencies)
        order = np.argsort(-frequencies, kind="stable")[:n_used]
        rank = np.zeros(len(words), np.int32)
        rank[order] = np.arange(len(order))
        for block in _blocks(tokens):
            block[:] = rank[block]
        ranked = [words[i] for i in order.tolist()]
        return replace(self, words=ranked, frequencies=frequencies[order], tokens=tokens, stored_index=None)


def starts_of(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def count_ids(tokens: np.ndarray, size: int) -> np.ndarray:
    counts = np.zeros(size, np.int64)
    for block in _blocks(tokens):
        counts += np.bincount(block, minlength=size)
    return counts


def _blocks(tokens: np.ndarray) -> Iterator[np.ndarray]:
    """NumPy widens indices to 64 bits; a block at a time, that copy stays small."""
    for start in range(0, len(tokens), _BLOCK):
        yield tokens[start : start + _BLOCK]
