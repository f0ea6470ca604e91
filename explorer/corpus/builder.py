"""Documents to a Corpus, a batch of sentences at a time.

No word spans a space, so each different space-separated chunk of a batch is tokenised only once,
and Arrow does the splitting and counting. That is most of the reader's speed.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.corpus.corpus import NAME, Corpus, starts_of
from explorer.corpus.options import ReadOptions
from explorer.corpus.sentences import split_sentences
from explorer.corpus.tokeniser import Tokeniser, is_persian

_BATCH_CHARACTERS = 8_000_000
_NEVER_IN_A_WORD = '.,;:!?"()[]“”'  # at its edges; trimming them halves the number of different chunks


@dataclass(frozen=True)
class Document:
    name: str
    pieces: Iterable[str]  # a long text arrives in pieces, so that it is never in memory twice
    metadata: dict[str, str] = field(default_factory=dict)


class CorpusBuilder:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.tokeniser = Tokeniser(
            keep_case=options.keep_case, numbers=options.numbers, sudachi=options.sudachi
        )
        self._ids: defaultdict[str, int] = defaultdict(count().__next__)
        self._ids["\n"]  # id 0 ends a chunk
        self._stop_ids = [self._ids[self.tokeniser.normalise(word)] for word in options.stop_words]
        self._batch: list[str] = []
        self._batch_characters = 0
        self._segmented = False
        self._tokens, self._lengths, self._text_lengths = array("i"), array("i"), array("i")
        self._text = bytearray()
        self._sentences_in: list[int] = []
        self._documents: list[dict[str, str]] = []

    @property
    def n_documents(self) -> int:
        return len(self._documents)

    def start_document(self, document: Document) -> None:
        metadata = {
            f"{key} (column)" if key == NAME else key: value for key, value in document.metadata.items()
        }
        self._documents.append({NAME: document.name, **metadata})
        self._sentences_in.append(0)

    def add_text(self, text: str, *, segmented: bool) -> None:
        if segmented != self._segmented or self._batch_characters > _BATCH_CHARACTERS:
            self._flush()
            self._segmented = segmented
        sentences = split_sentences(text)
        self._batch += sentences
        self._batch_characters += len(text)
        self._sentences_in[-1] += len(sentences)

    def _flush(self) -> None:
        if not self._batch:
            return
        sentences = pa.array(self._batch, pa.large_string())
        self._batch, self._batch_characters = [], 0
        chunks = pc.utf8_split_whitespace(sentences)
        encoded = pc.dictionary_encode(pc.utf8_trim(chunks.flatten(), _NEVER_IN_A_WORD))
        pieces = self.tokeniser.pieces(
            "\n".join([*encoded.dictionary.to_pylist(), ""]), segmented=self._segmented
        )
        ids = np.fromiter(map(self._ids.__getitem__, pieces), np.int32, len(pieces))
        is_word = (ids > 0) & ~np.isin(ids, self._stop_ids)
        offsets = np.concatenate([[0], np.cumsum(is_word)[ids == 0]])
        words_of_chunks = pa.LargeListArray.from_arrays(offsets, ids[is_word]).take(encoded.indices)
        lengths = np.diff(words_of_chunks.offsets.to_numpy()[chunks.offsets.to_numpy()])
        self._tokens.frombytes(words_of_chunks.flatten().to_numpy().tobytes())
        self._lengths.frombytes(lengths.astype(np.int32).tobytes())
        text_lengths = pc.binary_length(sentences).to_numpy()
        self._text_lengths.frombytes(text_lengths.astype(np.int32).tobytes())
        self._text += memoryview(sentences.buffers()[2]).cast("B")[: text_lengths.sum()]

    def finish(self, notes: list[str]) -> Corpus | None:
        """The corpus, without sentences and documents that hold no word; None if none does."""
        self._flush()
        if not self._tokens:
            return None
        lengths = np.frombuffer(self._lengths, np.int32)
        keep = lengths > 0
        text_starts = starts_of(np.frombuffer(self._text_lengths, np.int32))
        per_document = np.diff(starts_of(keep)[starts_of(np.array(self._sentences_in))])
        documents = pd.DataFrame(self._documents, dtype="str").fillna("")
        corpus = Corpus(
            words=[],
            frequencies=np.empty(0),
            tokens=np.empty(0),
            sentence_starts=starts_of(lengths[keep]),
            document_starts=starts_of(per_document[per_document > 0]),
            text=np.frombuffer(self._text, np.uint8),
            text_spans=np.column_stack([text_starts[:-1][keep], text_starts[1:][keep]]),
            documents=documents[per_document > 0].reset_index(drop=True),
            tokeniser=self.tokeniser,
            options=self.options,
            notes=notes,
        ).with_tokens(list(self._ids), np.frombuffer(self._tokens, np.int32))
        return _with_persian_letters(corpus)


def _with_persian_letters(corpus: Corpus) -> Corpus:
    """Merge Arabic spellings into Persian ones, once the whole text has shown which language it is in."""
    sample = "".join(corpus.words[t] for t in corpus.tokens[:: corpus.n_tokens // 20_000 + 1].tolist())
    if not is_persian(sample):
        return corpus
    tokeniser = replace(corpus.tokeniser, persian=True)
    merged, words = pd.factorize(np.array([tokeniser.normalise(word) for word in corpus.words], object))
    return replace(corpus, tokeniser=tokeniser).with_tokens(
        list(words), merged.astype(np.int32)[corpus.tokens]
    )
