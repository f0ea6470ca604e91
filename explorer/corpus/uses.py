"""Finding a word, a phrase or a pattern in a corpus.

A phrase is words that follow one another in a sentence, whatever signs stand between them. In a pattern, `*` is any
letters within a word, and the words after `except` are left out: `immigra* except immigrate`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.tokeniser import Tokeniser, is_unspaced

STAR = "*"
_EXCEPT = " except "
_BETWEEN_WORDS = re.compile(r"[\s\-\u2010\u2011–—]+")
_AROUND_A_PATTERN = "\"'“”„«».,;:!?()"
_MOST_PIECES = 40  # words or, in an unspaced script, letters
_BLOCK = 1 << 22  # tokens


@dataclass(frozen=True)
class Phrase:
    """A query as it is read, before any text is looked at."""

    words: tuple[str, ...]  # any may be a pattern
    left_out: tuple[str, ...] = ()

    @staticmethod
    def of(query: str, tokeniser: Tokeniser) -> "Phrase":
        if STAR not in query:
            return Phrase(tuple(tokeniser.words(query)))
        pattern, left_out = split_exceptions(tokeniser.normalise(query))
        words: list[str] = []
        for chunk in _BETWEEN_WORDS.split(pattern):
            words += [chunk.strip(_AROUND_A_PATTERN)] if STAR in chunk else tokeniser.words(chunk)
        has_a_letter = any(word.strip(STAR) for word in words)
        return Phrase(tuple(words) if has_a_letter else (), tuple(left_out))

    @property
    def is_pattern(self) -> bool:
        return any(STAR in word for word in self.words)


def split_exceptions(query: str) -> tuple[str, list[str]]:
    """A pattern, and the words that it leaves out."""
    pattern, _, left_out = " ".join(query.split()).partition(_EXCEPT)
    if STAR not in pattern:
        return query, []
    return pattern, left_out.replace(",", " ").split()


def with_exceptions(pattern: str, left_out: Sequence[str]) -> str:
    return f"{pattern}{_EXCEPT}{' '.join(left_out)}" if left_out else pattern


def fitting(pattern: str, words: pa.Array, left_out: Sequence[str] = ()) -> np.ndarray:
    """The places of the words that fit. Arrow's matching takes linear time, however many stars there are."""
    fits = _are_like(words, pattern)
    for exception in left_out:
        fits = pc.and_not(fits, _are_like(words, exception))
    return pc.indices_nonzero(fits).to_numpy().astype(np.int64)


def _are_like(words: pa.Array, pattern: str) -> pa.Array:
    return pc.match_like(words, re.sub(r"[\\%_]", r"\\\g<0>", pattern).replace(STAR, "%"))


@dataclass(frozen=True)
class _Step:
    """Any of these tokens takes a match from one place in the phrase to a later one."""

    start: int
    end: int
    ids: np.ndarray


@dataclass(frozen=True, eq=False)
class Matcher:
    """One phrase can be several runs of tokens: words may have been joined, and an unspaced script cut many ways."""

    steps: tuple[_Step, ...]
    length: int
    n_words: int  # in the corpus

    @property
    def single_tokens(self) -> np.ndarray | None:
        """The tokens that match, if it is never more than one at a time."""
        if len(self.steps) == 1 and (self.steps[0].start, self.steps[0].end) == (0, self.length):
            return self.steps[0].ids
        return None

    def matches(self, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each starts and ends, in order."""
        # Rows of a start, and the next place to look.
        arrived: dict[int, list[np.ndarray]] = defaultdict(list)
        for step in self.steps:
            if step.start == 0:
                starts = self._places(tokens, step.ids)
                arrived[step.end].append(np.column_stack([starts, starts + 1]))
            for partial in arrived[step.start]:
                going = partial[partial[:, 1] < len(tokens)]
                arrived[step.end].append(going[self._are_among(tokens[going[:, 1]], step.ids)] + [0, 1])
        whole = np.concatenate([np.empty((0, 2), np.int64), *arrived[self.length]])
        starts, ends = whole[np.argsort(whole[:, 0], kind="stable")].T
        return starts, ends

    def _places(self, tokens: np.ndarray, ids: np.ndarray) -> np.ndarray:
        offsets = range(0, len(tokens), _BLOCK)
        blocks = [at + np.flatnonzero(self._are_among(tokens[at : at + _BLOCK], ids)) for at in offsets]
        return np.concatenate(blocks)

    def _are_among(self, tokens: np.ndarray, ids: np.ndarray) -> np.ndarray:
        if len(ids) == 1:
            return tokens == int(ids[0])
        is_wanted = np.zeros(self.n_words, bool)
        is_wanted[ids] = True
        return is_wanted[tokens]


@cached
def matcher(corpus: Corpus, query: str) -> Matcher:
    for spelling in (query, corpus.tokeniser.normalise(query).strip()):
        if spelling in corpus.ids:
            return Matcher((_Step(0, 1, np.array([corpus.ids[spelling]])),), 1, len(corpus.words))
    phrase = Phrase.of(query, corpus.tokeniser)
    pieces = _pieces(corpus, phrase)
    steps = []
    for start in range(len(pieces) if len(pieces) <= _MOST_PIECES else 0):
        for end in range(start + 1, len(pieces) + 1):
            ids = _ids_spelling(corpus, pieces[start:end], phrase.left_out)
            if len(ids):
                steps.append(_Step(start, end, ids))
    can_end = any(step.end == len(pieces) for step in steps)
    return Matcher(tuple(steps) if can_end else (), len(pieces), len(corpus.words))


def _pieces(corpus: Corpus, phrase: Phrase) -> list[str]:
    """Without the stop words, as the text is."""
    removed = {corpus.tokeniser.normalise(word) for word in corpus.options.stop_words}
    pieces = []
    for word in phrase.words:
        if word not in removed:
            pieces += list(word) if is_unspaced(word) else [word]
    return pieces


def _ids_spelling(corpus: Corpus, pieces: list[str], left_out: tuple[str, ...]) -> np.ndarray:
    letters = "".join(pieces)
    if STAR in letters:
        return fitting(letters, _words(corpus), left_out) if len(pieces) == 1 else np.empty(0, np.int64)
    ids = list(_joined_words(corpus).get(letters, ())) if len(pieces) > 1 else []
    if letters in corpus.ids and (len(pieces) == 1 or is_unspaced(letters)):
        ids.append(corpus.ids[letters])
    return np.array(ids, np.int64)


@cached
def _words(corpus: Corpus) -> pa.Array:
    return pa.array(corpus.words, pa.large_string())


@cached
def _joined_words(corpus: Corpus) -> dict[str, list[int]]:
    """Such as new_york, by their letters alone."""
    joined = defaultdict(list)
    for id, word in enumerate(corpus.words):
        if "_" in word:
            joined[word.replace("_", "")].append(id)
    return dict(joined)


@dataclass(frozen=True, eq=False)
class Uses:
    """Each is a run of tokens within one sentence."""

    corpus: Corpus
    starts: np.ndarray
    ends: np.ndarray
    sentences: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: np.ndarray | slice) -> "Uses":
        return Uses(self.corpus, self.starts[which], self.ends[which], self.sentences[which])

    @staticmethod
    def at(corpus: Corpus, places: np.ndarray) -> "Uses":
        """Of the single tokens there."""
        return Uses(corpus, places, places + 1, np.searchsorted(corpus.sentence_starts, places, "right") - 1)

    @cached_property
    def documents(self) -> np.ndarray:
        return self.corpus.document_of(self.sentences)

    def at_most(self, most: int) -> "Uses":
        """Spread evenly."""
        return self if len(self) <= most else self[np.arange(most) * len(self) // most]

    def around(self, window: int) -> np.ndarray:
        """A row for each: the tokens before it and after it, with -1 past the ends of its sentence."""
        before = self.starts[:, None] - np.arange(window, 0, -1)
        after = self.ends[:, None] + np.arange(window)
        places = np.hstack([before, after])
        bounds = self.corpus.sentence_starts
        is_inside = (bounds[self.sentences, None] <= places) & (places < bounds[self.sentences + 1, None])
        return np.where(is_inside, self.corpus.tokens.take(places, mode="clip"), -1)

    def context_counts(self, window: int) -> np.ndarray:
        """How often each of the corpus's words is within the window of one."""
        return np.bincount(self.around(window).ravel() + 1, minlength=len(self.corpus.words) + 1)[1:]


@cached
def uses_of(corpus: Corpus, query: str) -> Uses:
    starts, ends = matcher(corpus, query).matches(corpus.tokens)
    sentences = Uses.at(corpus, starts).sentences
    return Uses(corpus, starts, ends, sentences)[ends <= corpus.sentence_starts[sentences + 1]]


@cached
def matched_words(corpus: Corpus, query: str) -> pd.Series:
    """How often each word has stood for a pattern's stars, commonest first. Empty if it is no pattern."""
    phrase = Phrase.of(query, corpus.tokeniser)
    uses = uses_of(corpus, query)
    counts = np.zeros(len(corpus.words), np.int64)
    if len(uses) and query not in corpus.ids:
        patterns = [word for word in phrase.words if STAR in word]
        for pattern in dict.fromkeys(patterns):
            ids = fitting(pattern, _words(corpus), phrase.left_out)
            counts[ids] = _counts_within(uses, phrase.words.index(pattern), len(phrase.words))[ids]
    found = np.flatnonzero(counts)
    return pd.Series(counts[found], [corpus.words[id] for id in found]).sort_values(
        ascending=False, kind="stable"
    )


def _counts_within(uses: Uses, place: int, n_words: int) -> np.ndarray:
    """Of the tokens at that place in the phrase. It is counted from the nearer end, in case words were joined."""
    places = uses.starts + place if 2 * place < n_words else uses.ends - (n_words - place)
    return np.bincount(
        uses.corpus.tokens[places.clip(uses.starts, uses.ends - 1)], minlength=len(uses.corpus.words)
    )


def uses_of_the_commonest(corpus: Corpus, count: int) -> Iterator[tuple[str, Uses]]:
    """Of so many words, up to 65,000, from one pass over the text."""
    by_word = np.argsort(np.minimum(corpus.tokens, count).astype(np.uint16), kind="stable")
    ends = np.cumsum(corpus.frequencies[:count])
    for id in range(count):
        yield corpus.words[id], Uses.at(corpus, by_word[ends[id] - corpus.frequencies[id] : ends[id]])
