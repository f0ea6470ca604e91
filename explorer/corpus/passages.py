"""The user's own sentences around a word."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.spans import written
from explorer.corpus.uses import matcher, uses_of

_MARGIN = 130  # characters kept on either side of the marked words
_WIDEST_SPREAD = 4  # margins, within which further uses of a word are shown
_LONGEST_CUT_WORD = 20  # characters given up so as to cut at a space
_GOLDEN_STEP = 0.6180339887
_TRIES = 4  # steps for each sentence wanted, since two may land on one
_LONGEST_TITLE = 80
_IS_TITLE_COLUMN = re.compile("title|name|headline|subject", re.IGNORECASE).fullmatch
_IS_DATE_COLUMN = re.compile(
    "date|year|published|created(_at|_utc)?|datum|jahr|année|fecha|año", re.IGNORECASE
).fullmatch
_ROW_NUMBER = re.compile(r", (row|record) \d+")
_IS_A_ROW = _ROW_NUMBER.search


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
    query: str


def passages(corpus: Corpus, word: str, *, limit: int = 5) -> list[Passage]:
    """Of a word, a phrase or a pattern."""
    sentences = (
        corpus.sentences_with(word) if word in corpus.ids else np.unique(uses_of(corpus, word).sentences)
    )
    return passages_from(corpus, sentences, [word], limit=limit)


def passages_from(
    corpus: Corpus, sentences: np.ndarray, words: Sequence[str], *, limit: int, margin: int = _MARGIN
) -> list[Passage]:
    """A fair sample of the sentences, with the words marked. A larger limit only adds to the end."""
    chosen = sentences[_spread(len(sentences), limit)]
    documents = corpus.document_of(chosen)
    found = []
    for sentence, document in zip(chosen.tolist(), documents.tolist(), strict=True):
        parts = _marked(corpus, sentence, words, margin)
        found.append(Passage(document_name(corpus, document), parts))
    return found


def document_name(corpus: Corpus, document: int, *, dated: bool = True) -> str:
    """With its title, if it has one. A row's number says nothing of it, so a row also has its date."""
    name = corpus.cells[NAME][document].as_py()
    date = _first_cell(corpus, document, _IS_DATE_COLUMN) if dated and _IS_A_ROW(name) else ""
    if date:
        name = f"{date}, {name}"
    title = _first_cell(corpus, document, _IS_TITLE_COLUMN)
    return f"{title} ({name})" if title else name


def cited_with(corpus: Corpus, document: int, column: str) -> str:
    """Its name and its value in a column, unless the name has that already."""
    name = document_name(corpus, document)
    value = corpus.cells[column][document].as_py()
    is_in_the_name = re.search(rf"(?<![^\W_]){re.escape(value)}(?![^\W_])", _ROW_NUMBER.sub("", name))
    return name if not value or is_in_the_name else f"{name} ({value})"


def _first_cell(corpus: Corpus, document: int, is_wanted: Callable[[str], object]) -> str:
    for column, cells in corpus.cells.items():
        cell = cells[document].as_py() if is_wanted(column) else ""
        if cell:
            return cell[:_LONGEST_TITLE]
    return ""


def _spread(total: int, limit: int) -> list[int]:
    """Different numbers below `total`. Steps of the golden ratio spread evenly, however many are taken."""
    wanted = min(limit, total)
    shares = np.arange(_TRIES * wanted) * _GOLDEN_STEP % 1
    places = (shares * total).astype(int).tolist()
    places += range(wanted)  # in case the steps found too few
    return list(dict.fromkeys(places))[:limit]


def _marked(corpus: Corpus, sentence: int, words: Sequence[str], margin: int) -> list[tuple[str, bool]]:
    text, uses = _uses(corpus, sentence, words)
    shown = _uses_to_show(uses, words[0], margin) if uses else []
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
    meetings = [(a, b) for a, b in pairwise(uses) if (a.query == main) != (b.query == main)]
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


def _uses(corpus: Corpus, sentence: int, words: Sequence[str]) -> tuple[str, list[_Use]]:
    """The sentence's text, and the uses in it, in order. Of two that overlap, the first is kept."""
    place = written(corpus, sentence)
    tokens = corpus.tokens[corpus.sentence_starts[sentence] : corpus.sentence_starts[sentence + 1]]
    found = []
    for word in words:
        starts, ends = matcher(corpus, word).matches(tokens)
        found += [
            _Use(place.starts[start], place.ends[end - 1], word)
            for start, end in zip(starts, ends, strict=True)
        ]
    uses: list[_Use] = []
    for use in sorted(found, key=lambda use: use.start):
        if not uses or use.start >= uses[-1].end:
            uses.append(use)
    return place.text, uses
