"""The user's own sentences around a word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from icu4py.breakers import WordBreaker

from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.tokeniser import Tokeniser

_MARGIN = 130  # characters kept on either side of the marked words
_TITLE_COLUMNS = ("title", "name", "headline", "subject")


@dataclass(frozen=True)
class Passage:
    document: str
    parts: list[tuple[str, bool]]  # the text in order; true where it is one of the words

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)


def passages(corpus: Corpus, word: str, *, limit: int = 5) -> list[Passage]:
    return passages_from(corpus, corpus.sentences_with(word), [word], limit=limit)


def passages_from(
    corpus: Corpus, sentences: np.ndarray, words: Sequence[str], *, limit: int, margin: int = _MARGIN
) -> list[Passage]:
    """A fair sample of the sentences, with the words marked. A larger limit only adds to the end."""
    # Steps of the golden ratio spread evenly over the corpus, however many are taken.
    steps = (np.arange(min(4 * limit, 4 * len(sentences))) * 0.6180339887 % 1 * len(sentences)).astype(int)
    rest = range(min(limit, len(sentences)))
    chosen = sentences[list(dict.fromkeys([*steps.tolist(), *rest]))[:limit]]
    return [
        Passage(
            document_name(corpus, document), _marked(corpus.sentence_text(i), words, corpus.tokeniser, margin)
        )
        for i, document in zip(chosen.tolist(), corpus.document_of(chosen).tolist(), strict=True)
    ]


def document_name(corpus: Corpus, document: int) -> str:
    name = corpus.documents[NAME].iat[document]
    titles = (corpus.documents[c].iat[document] for c in corpus.columns if c.lower() in _TITLE_COLUMNS)
    return f"{title[:80]} ({name})" if (title := next(filter(None, titles), None)) else name


def _marked(text: str, words: Sequence[str], tokeniser: Tokeniser, margin: int) -> list[tuple[str, bool]]:
    segments = [part for segment in WordBreaker(text, "") for part in re.split("(?<=['’])", segment)]
    spellings = _spans(segments, {word.replace("_", "") for word in words}, tokeniser)
    spans, main = list(spellings), words[0].replace("_", "")
    # The passage is around the place where the first word comes closest to one of the others.
    meetings = [(a, b) for a, b in pairwise(spans) if (spellings[a] == main) != (spellings[b] == main)]
    if meetings:
        a, b = min(meetings, key=lambda pair: pair[1][0] - pair[0][1])
        spans = [span for span in spans if a[0] - margin <= span[0] <= b[1] + margin]
    start = max(0, spans[0][0] - margin) if spans else 0
    spans = [span for span in spans if meetings or span[0] < start + 4 * margin]
    end = min(len(text), (spans[-1][1] if spans else margin) + margin)
    if start > 0:
        start = text.find(" ", start, start + 20) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", end - 20, end), 0) or end
    parts, at = [("…" * (start > 0), False)], start
    for first, last in spans:
        parts += [(text[at:first], False), (text[first:last], True)]
        at = last
    parts.append((text[at:end] + "…" * (end < len(text)), False))
    return [part for part in parts if part[0]]


def _spans(segments: Sequence[str], wanted: set[str], tokeniser: Tokeniser) -> dict[tuple[int, int], str]:
    """Where runs of segments spell a wanted word. Runs, since a word may be a phrase or cut another way."""
    forms = [tokeniser.normalise(segment).replace("_", "").strip(" -") for segment in segments]
    offsets = np.cumsum([0, *map(len, segments)]).tolist()
    spans, i = {}, 0
    while i < len(forms):
        spelled, end = "", i
        for j in range(i, len(forms) if forms[i] else i):
            spelled += forms[j]
            if not any(word.startswith(spelled.rstrip("'")) for word in wanted):
                break
            if forms[j] and spelled in wanted:
                end = j + 1
        if end > i:
            spans[offsets[i], offsets[end]] = "".join(forms[i:end])
        i = max(end, i + 1)
    return spans
