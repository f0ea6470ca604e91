"""Where a sentence's tokens are in the text as it was written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from icu4py.breakers import WordBreaker

from explorer.corpus.corpus import Corpus
from explorer.corpus.tokeniser import NUMBER, Tokeniser, is_unspaced, without_addresses

_A_NUMBER = re.compile(r"\d+(?:[.,'٫٬]\d+)*")


@dataclass(frozen=True)
class Written:
    """A sentence, and where each of its tokens starts and ends in it."""

    text: str
    starts: list[int]
    ends: list[int]


def written(corpus: Corpus, sentence: int) -> Written:
    text = corpus.sentence_text(sentence)
    folded, origins = _folded(text, corpus.tokeniser)
    folded = without_addresses(folded)
    has_gaps = bool(corpus.options.stop_words) or corpus.tokeniser.numbers != "keep"
    starts, ends = [], []
    end = 0
    for word in corpus.sentence(sentence):
        start, end = _place(word, folded, end, has_gaps)
        starts.append(origins[start])
        ends.append(origins[end])
    return Written(text, starts, ends)


def _folded(text: str, tokeniser: Tokeniser) -> tuple[str, Sequence[int]]:
    """The text as tokens are spelt, and for each place in that, the place in the original."""
    folded = tokeniser.normalise(text)
    if text.isascii() or (
        len(folded) == len(text) and all(_stays_one(letter, tokeniser) for letter in set(text))
    ):
        return folded, range(len(text) + 1)
    forms, origins = [], []
    at = 0
    for segment in WordBreaker(text, ""):
        forms.append(tokeniser.normalise(segment))
        origins += [at + min(offset, len(segment) - 1) for offset in range(len(forms[-1]))]
        at += len(segment)
    return "".join(forms), [*origins, at]


@lru_cache(maxsize=20_000)
def _stays_one(letter: str, tokeniser: Tokeniser) -> bool:
    return len(tokeniser.normalise(letter)) == 1


def _place(word: str, folded: str, at: int, has_gaps: bool) -> tuple[int, int]:
    """The next place of a token. With gaps, it might also be found inside a word that was left out."""
    if word == NUMBER:
        number = _A_NUMBER.search(folded, at)
        return number.span() if number else (at, at)
    if "_" in word and word.strip("_"):  # it may be a phrase that was joined
        parts = [part for part in word.split("_") if part]
        start, end = _place(parts[0], folded, at, has_gaps)
        for part in parts[1:]:
            _, end = _place(part, folded, end, has_gaps)
        return start, end
    first = folded.find(word, at)
    start = first
    while has_gaps and start >= 0 and (_is_glued(folded, start) or _is_glued(folded, start + len(word))):
        start = folded.find(word, start + 1)
    if start < 0:
        start = first
    return (start, start + len(word)) if start >= 0 else (at, at)


def _is_glued(text: str, place: int) -> bool:
    pair = text[max(0, place - 1) : place + 1]
    return len(pair) == 2 and pair.isalnum() and not any(map(is_unspaced, pair))
