"""The user's own sentences around a word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from icu4py.breakers import WordBreaker

from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.tokeniser import Tokeniser

_MARGIN = 130  # characters kept on either side of the marked words
_WIDEST_SPREAD = 4  # margins, within which further uses of a word are shown
_LONGEST_CUT_WORD = 20  # characters given up so as to cut at a space
_GOLDEN_STEP = 0.6180339887
_TRIES = 4  # steps for each sentence wanted, since two may land on one
_LONGEST_TITLE = 80
_AFTER_APOSTROPHE = re.compile("(?<=['’])")
_TITLE_COLUMNS = ("title", "name", "headline", "subject")


@dataclass(frozen=True)
class Passage:
    document: str
    parts: list[tuple[str, bool]]  # the text in order; true where it is one of the words

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)


@dataclass(frozen=True)
class _Use:
    """Where a wanted word is in a sentence."""

    start: int
    end: int
    spelling: str


def passages(corpus: Corpus, word: str, *, limit: int = 5) -> list[Passage]:
    return passages_from(corpus, corpus.sentences_with(word), [word], limit=limit)


def passages_from(
    corpus: Corpus, sentences: np.ndarray, words: Sequence[str], *, limit: int, margin: int = _MARGIN
) -> list[Passage]:
    """A fair sample of the sentences, with the words marked. A larger limit only adds to the end."""
    chosen = sentences[_spread(len(sentences), limit)]
    documents = corpus.document_of(chosen)
    found = []
    for sentence, document in zip(chosen.tolist(), documents.tolist(), strict=True):
        parts = _marked(corpus.sentence_text(sentence), words, corpus.tokeniser, margin)
        found.append(Passage(document_name(corpus, document), parts))
    return found


def document_name(corpus: Corpus, document: int) -> str:
    name = corpus.documents[NAME].iat[document]
    for column in corpus.columns:
        if column.lower() in _TITLE_COLUMNS:
            title = corpus.documents[column].iat[document]
            if title:
                return f"{title[:_LONGEST_TITLE]} ({name})"
    return name


def _spread(total: int, limit: int) -> list[int]:
    """Different numbers below `total`. Steps of the golden ratio spread evenly, however many are taken."""
    wanted = min(limit, total)
    shares = np.arange(_TRIES * wanted) * _GOLDEN_STEP % 1
    places = (shares * total).astype(int).tolist()
    places += range(wanted)  # in case the steps found too few
    return list(dict.fromkeys(places))[:limit]


def _marked(text: str, words: Sequence[str], tokeniser: Tokeniser, margin: int) -> list[tuple[str, bool]]:
    spellings = [word.replace("_", "") for word in words]
    uses = _uses(_segments(text), set(spellings), tokeniser)
    shown = _uses_to_show(uses, spellings[0], margin)
    start, end = _excerpt(text, shown, margin)

    parts = []
    if start > 0:
        parts.append(("…", False))
    at = start
    for use in shown:
        parts.append((text[at : use.start], False))
        parts.append((text[use.start : use.end], True))
        at = use.end
    ending = text[at:end]
    if end < len(text):
        ending += "…"
    parts.append((ending, False))
    return [(part, is_marked) for part, is_marked in parts if part]


def _uses_to_show(uses: list[_Use], main: str, margin: int) -> list[_Use]:
    """Those around the place where the main word comes closest to one of the others; or else the first few."""
    if not uses:
        return []
    meetings = [(a, b) for a, b in pairwise(uses) if (a.spelling == main) != (b.spelling == main)]
    if meetings:
        left, right = min(meetings, key=_gap)
        return [use for use in uses if left.start - margin <= use.start <= right.end + margin]
    start = max(0, uses[0].start - margin)
    return [use for use in uses if use.start < start + _WIDEST_SPREAD * margin]


def _gap(meeting: tuple[_Use, _Use]) -> int:
    left, right = meeting
    return right.start - left.end


def _excerpt(text: str, uses: list[_Use], margin: int) -> tuple[int, int]:
    """Its start and end: a margin around the uses, cut at spaces where there are any."""
    if uses:
        start = max(0, uses[0].start - margin)
        end = min(len(text), uses[-1].end + margin)
    else:
        start = 0
        end = min(len(text), 2 * margin)
    if start > 0:
        space = text.find(" ", start, start + _LONGEST_CUT_WORD)
        if space >= 0:
            start = space + 1
    if end < len(text):
        space = text.rfind(" ", end - _LONGEST_CUT_WORD, end)
        if space > 0:
            end = space
    return start, end


def _segments(text: str) -> list[str]:
    """Also cut after apostrophes, since l'homme holds the word homme."""
    segments = []
    for segment in WordBreaker(text, ""):
        segments += _AFTER_APOSTROPHE.split(segment)
    return segments


def _uses(segments: Sequence[str], wanted: set[str], tokeniser: Tokeniser) -> list[_Use]:
    """Where runs of segments spell a wanted word. Runs, since a word may be a phrase or cut another way."""
    forms = [tokeniser.normalise(segment).replace("_", "").strip(" -") for segment in segments]
    offsets = list(accumulate(map(len, segments), initial=0))
    uses = []
    first = 0
    while first < len(forms):
        end = _end_of_longest_run(forms, first, wanted)
        if end is None:
            first += 1
        else:
            uses.append(_Use(offsets[first], offsets[end], "".join(forms[first:end])))
            first = end
    return uses


def _end_of_longest_run(forms: list[str], first: int, wanted: set[str]) -> int | None:
    if not forms[first]:
        return None
    spelled = ""
    end = None
    for last in range(first, len(forms)):
        spelled += forms[last]
        if not any(word.startswith(spelled.rstrip("'")) for word in wanted):
            break
        if forms[last] and spelled in wanted:
            end = last + 1
    return end
