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
from explorer.corpus.tokeniser import VOWEL_MARK, Tokeniser, is_persian, is_turkish

_BATCH_CHARACTERS = 8_000_000
_END_OF_CHUNK = 0  # the id of a line break
_LANGUAGE_SAMPLE = 20_000  # words
_SENTENCES_SAMPLED = 1000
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
            keep_case=options.keep_case,
            numbers=options.numbers,
            sudachi=options.sudachi,
            unpointed=options.repairs,
        )
        next_id = count(_END_OF_CHUNK + 1).__next__
        self._ids: defaultdict[str, int] = defaultdict(next_id)
        self._ids["\n"] = _END_OF_CHUNK
        self.vowel_marks = 0
        self._batch: list[str] = []
        self._batch_characters = 0
        self._segmented = False
        self._tokens = array("i")
        self._lengths = array("i")  # of each sentence, in words
        self._text_lengths = array("i")  # and in bytes
        self._text = bytearray()
        self._sentences_in: list[int] = []  # each document
        self._documents: list[dict[str, str]] = []

    @property
    def n_documents(self) -> int:
        return len(self._documents)

    def start_document(self, name: str, metadata: dict[str, str]) -> None:
        row = {NAME: name}
        for key, value in metadata.items():
            column = f"{key} (column)" if key == NAME else key
            row[column] = value
        self._documents.append(row)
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
        if not self._lengths:  # the first batch shows the language
            sample = "".join(self._batch[:: len(self._batch) // _SENTENCES_SAMPLED + 1])
            self.tokeniser = replace(self.tokeniser, turkish=is_turkish(sample))
        sentences = pa.array(self._batch, pa.large_string())
        self._batch = []
        self._batch_characters = 0
        self._add_tokens(sentences)
        self._add_original_text(sentences)

    def _add_tokens(self, sentences: pa.Array) -> None:
        chunks = pc.utf8_split_whitespace(sentences)
        trimmed = pc.utf8_trim(chunks.flatten(), _NEVER_IN_A_WORD)
        encoded = pc.dictionary_encode(trimmed)
        words_of_distinct = self._word_ids(encoded.dictionary.to_pylist())
        if self.tokeniser.unpointed:
            marks = pc.count_substring_regex(encoded.dictionary, VOWEL_MARK.pattern).to_numpy()
            self.vowel_marks += int(marks[encoded.indices].sum()) if marks.any() else 0
        words_of_chunks = words_of_distinct.take(encoded.indices)
        chunk_starts = words_of_chunks.offsets.to_numpy()
        sentence_starts = chunk_starts[chunks.offsets.to_numpy()]
        self._tokens.frombytes(words_of_chunks.flatten().to_numpy().tobytes())
        self._lengths.frombytes(np.diff(sentence_starts).astype(np.int32).tobytes())

    def _word_ids(self, chunks: list[str]) -> pa.LargeListArray:
        """A list for each chunk. They are tokenised in one call, one on each line."""
        lines = "\n".join([*chunks, ""])
        pieces = self.tokeniser.pieces(lines, segmented=self._segmented)
        ids = np.fromiter(map(self._ids.__getitem__, pieces), np.int32, len(pieces))
        ends_chunk = ids == _END_OF_CHUNK
        stop_ids = [self._ids[self.tokeniser.normalise(word)] for word in self.options.stop_words]
        is_word = ~ends_chunk & ~np.isin(ids, stop_ids)
        offsets = np.concatenate([[0], np.cumsum(is_word)[ends_chunk]])
        return pa.LargeListArray.from_arrays(offsets, ids[is_word])

    def _add_original_text(self, sentences: pa.Array) -> None:
        lengths = pc.binary_length(sentences).to_numpy()
        self._text_lengths.frombytes(lengths.astype(np.int32).tobytes())
        _validity, _offsets, utf8 = sentences.buffers()
        self._text += memoryview(utf8).cast("B")[: lengths.sum()]

    def finish(self, notes: list[str]) -> Corpus | None:
        """The corpus, without sentences and documents that hold no word; None if none does."""
        self._flush()
        if not self._tokens:
            return None
        lengths = np.frombuffer(self._lengths, np.int32)
        keep = lengths > 0
        text_starts = starts_of(np.frombuffer(self._text_lengths, np.int32))
        kept_before = starts_of(keep)
        first_sentences = starts_of(np.array(self._sentences_in))
        per_document = np.diff(kept_before[first_sentences])
        documents = pd.DataFrame(self._documents, dtype="str").fillna("")
        wordless = Corpus(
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
        )
        corpus = wordless.with_tokens(list(self._ids), np.frombuffer(self._tokens, np.int32))
        return _with_persian_letters(corpus)


def _with_persian_letters(corpus: Corpus) -> Corpus:
    """Merge Arabic spellings into Persian ones, once the whole text has shown which language it is in."""
    step = corpus.n_tokens // _LANGUAGE_SAMPLE + 1
    sample = "".join(corpus.words[token] for token in corpus.tokens[::step].tolist())
    if not is_persian(sample):
        return corpus
    tokeniser = replace(corpus.tokeniser, persian=True)
    spellings = np.array(
        [word if word.isascii() else tokeniser.normalise(word) for word in corpus.words], object
    )
    merged_ids, words = pd.factorize(spellings)
    tokens = merged_ids.astype(np.int32)[corpus.tokens]
    return replace(corpus, tokeniser=tokeniser).with_tokens(list(words), tokens)
