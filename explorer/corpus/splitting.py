"""Cutting long documents into parts: at their headings, at lines that fit a pattern, or into equal lengths."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd

from explorer.corpus.corpus import NAME, Corpus
from explorer.errors import InputError
from explorer.phrasing import counted, quoted, told_apart

MOST_PARTS = 5000
POSITION = "position"
_SOURCE = "source"
_OPENING = "Opening"
_NOTE_OPENING = "Split "
_LONGEST_HEADING = 100  # characters
_LONGEST_NAME = 80
_LONGEST_PATTERN = 200
_FEWEST_IN_CONTENTS = 3  # headings in a row
_FEWEST_HEADINGS = 2
_WORDS_IN_A_TITLE = 10
_WORDS_UNDER_A_TITLE = 100

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety first second third fourth fifth sixth "
    "seventh eighth ninth tenth last premier première erstes zweites primero primo"
).split()
_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_SPELT = rf"(?:the\s)?(?:{'|'.join(_NUMBER_WORDS)})"
_NUMBER = rf"(?:\d+|[〇零一二三四五六七八九十百千两]+|(?:{_ROMAN}|{_SPELT})\b(?<=\w))"
_DIVISIONS = (
    "chapter book part volume section act scene canto letter stave lecture episode interview session "
    "kapitel buch teil chapitre livre partie capítulo capitulo capitolo libro parte hoofdstuk rozdział kapitola luku "
    "bölüm глава часть розділ κεφάλαιο الفصل فصل פרק अध्याय บทที่ chương"
).split()
_NUMBERED_HEADING = re.compile(
    rf"(?:{'|'.join(_DIVISIONS)})\s*{_NUMBER}"
    rf"|[第제]\s*{_NUMBER}\s*[章回节節话話卷部장]"
    rf"|(?:\d{{1,3}}|{_ROMAN})\.?$"
    r"|\d{1,3}\.\s(?:kapitel|teil|fejezet|luku|bölüm)\b"
    r"|(?:prologue|epilogue|preface|introduction|conclusion)\.?$"
    r"|#{1,3}\s",
    re.IGNORECASE,
)
_ENDS_AS_PROSE = re.compile(r"[.,;:!?…—–\-\"'”’»)。，！？」؟،]$")


@dataclass(frozen=True, kw_only=True)
class Split:
    """In a `pattern`, # is any number and | separates alternatives. It is looked for at the start of each line."""

    at: Literal["headings", "pattern", "equal"] = "headings"
    pattern: str = ""
    parts: int = 20

    @property
    def in_words(self) -> str:
        if self.at == "pattern":
            return f"at lines that begin with {quoted(self.pattern)}"
        return "at its headings" if self.at == "headings" else "into equal lengths"


@dataclass(frozen=True)
class _Line:
    sentence: int  # its first
    text: str  # cut just past the longest heading
    words: int


def split_documents(corpus: Corpus, pattern: str | None = None, *, parts: int | None = None) -> Corpus:
    """At headings; or at lines that begin with the `pattern`; or into so many equal `parts`."""
    if pattern is not None:
        return in_parts(corpus, Split(at="pattern", pattern=pattern))
    return in_parts(corpus, Split() if parts is None else Split(at="equal", parts=parts))


def in_parts(corpus: Corpus, split: Split) -> Corpus:
    """The same text, with a document for each part. A new column numbers them, so that it can serve as time."""
    names = _with_titles_joined(corpus, _names_by_sentence(corpus, split))
    starts = np.union1d(corpus.document_starts[:-1], list(names)).astype(np.int64)
    if len(starts) == corpus.n_documents:
        raise InputError(_nothing_found(split))
    if len(starts) > MOST_PARTS:
        raise InputError(
            f"That makes {len(starts):,} parts, and the most is {MOST_PARTS:,}. Try a longer pattern."
        )
    note = f"{_NOTE_OPENING}{split.in_words}, which made {counted(len(starts), 'part')}."
    return replace(
        corpus,
        document_starts=np.append(starts, corpus.n_sentences),
        documents=_described(corpus, starts, names),
        notes=[*corpus.notes, note],
    )


def was_split(notes: list[str]) -> bool:
    """Going by a corpus's notes."""
    return any(note.startswith(_NOTE_OPENING) for note in notes)


def _with_titles_joined(corpus: Corpus, names: dict[int, str]) -> dict[int, str]:
    """A few words before a document's first heading, such as its title, go with that part."""
    joined = dict(names)
    for heading in sorted(names):
        opening = int(corpus.document_starts[corpus.document_of(np.array(heading))])
        words_before = corpus.sentence_starts[heading] - corpus.sentence_starts[opening]
        if opening not in joined and words_before <= _WORDS_IN_A_TITLE:
            joined[opening] = joined.pop(heading)
    return joined


def _nothing_found(split: Split) -> str:
    if split.at == "pattern":
        return f"No line within a document begins with {quoted(split.pattern)}. Check the spelling."
    if split.at == "headings":
        return (
            "No headings were found. Give the words that begin each part, or cut the text into equal lengths."
        )
    return "The text has too few sentences for that many parts, or is in that many already."


def _described(corpus: Corpus, starts: np.ndarray, names: dict[int, str]) -> pd.DataFrame:
    documents = corpus.documents.iloc[corpus.document_of(starts)].reset_index(drop=True)
    wholes = documents[NAME]
    titles = [names.get(start, _OPENING)[:_LONGEST_NAME] for start in starts.tolist()]
    *_, position, source = told_apart([*documents.columns, POSITION, _SOURCE])
    if corpus.n_documents > 1:
        titles = [f"{whole}: {title}" for whole, title in zip(wholes, titles, strict=True)]
        documents[source] = wholes
    documents[NAME] = told_apart(titles)
    first = 1 if 0 in names else 0  # an opening is number 0, so that chapter 4 is number 4
    documents[position] = [str(first + number) for number in range(len(starts))]
    return documents.astype("str")


def _names_by_sentence(corpus: Corpus, split: Split) -> dict[int, str]:
    if split.at == "equal":
        return _equal_lengths(corpus, split.parts)
    lines = _lines(corpus)
    if split.at == "pattern":
        begins = _compiled(split.pattern, corpus)
        fits = [bool(begins.match(corpus.tokeniser.normalise(line.text))) for line in lines]
        return _at_a_pattern(lines, fits)
    numbered = _without_contents(lines, [_is_numbered_heading(line) for line in lines])
    return numbered if len(numbered) >= _FEWEST_HEADINGS else _titles(lines)


def _equal_lengths(corpus: Corpus, parts: int) -> dict[int, str]:
    if not 2 <= parts <= MOST_PARTS:
        raise InputError(f"Ask for 2 to {MOST_PARTS:,} parts, not {parts}.")
    places = np.arange(parts) * corpus.n_tokens // parts
    sentences = np.unique(np.searchsorted(corpus.sentence_starts[:-1], places, side="right") - 1)
    return {sentence: f"Part {number}" for number, sentence in enumerate(sentences.tolist(), 1)}


def _lines(corpus: Corpus) -> list[_Line]:
    """A sentence begins a line if it follows a line break, or begins a document."""
    starts, ends = corpus.text_spans.T
    is_first = corpus.text[starts - 1] == ord("\n")
    is_first[1:] |= corpus.text[ends[:-1] - 1] == ord("\n")
    is_first[corpus.document_starts[:-1]] = True
    firsts = np.flatnonzero(is_first)
    afters = np.append(firsts[1:], corpus.n_sentences)
    sizes = corpus.sentence_starts[afters] - corpus.sentence_starts[firsts]
    lines = []
    for first, after, size in zip(firsts.tolist(), afters.tolist(), sizes.tolist(), strict=True):
        end = min(ends[after - 1], starts[first] + 4 * (_LONGEST_HEADING + 1))  # up to four bytes to a letter
        text = corpus.text[starts[first] : end].tobytes().decode(errors="ignore")
        lines.append(_Line(first, " ".join(text.split())[: _LONGEST_HEADING + 1], size))
    return lines


def _compiled(pattern: str, corpus: Corpus) -> re.Pattern[str]:
    if len(pattern) > _LONGEST_PATTERN:
        raise InputError(f"A pattern can have at most {_LONGEST_PATTERN} characters.")
    alternatives = []
    for beginning in corpus.tokeniser.normalise(pattern).split("|"):
        pieces = re.split("#+", " ".join(beginning.split()))
        if any(pieces) or len(pieces) > 1:
            alternatives.append(f"(?>{_NUMBER})".join(map(re.escape, pieces)))
    if not alternatives:
        raise InputError("Type the words that begin each part, such as: Chapter #")
    return re.compile("|".join(alternatives), re.IGNORECASE)


def _at_a_pattern(lines: list[_Line], fits: list[bool]) -> dict[int, str]:
    """Where most such lines follow another, they are a transcript's turns and not its headings."""
    fitting = {line.sentence: line.text for line, does in zip(lines, fits, strict=True) if does}
    in_a_row = sum(before and this for before, this in pairwise(fits))
    return fitting if 2 * in_a_row > len(fitting) else _without_contents(lines, fits)


def _is_numbered_heading(line: _Line) -> bool:
    return len(line.text) <= _LONGEST_HEADING and _NUMBERED_HEADING.match(line.text) is not None


def _without_contents(lines: list[_Line], is_heading: list[bool]) -> dict[int, str]:
    """Two headings in a row, as for a book and its first chapter, make one name. More are a table of contents."""
    names = {}
    run: list[_Line] = []
    for line, is_one in zip(lines, is_heading, strict=True):
        if is_one and not any(_begin_alike(line, earlier) for earlier in run):
            run.append(line)
            continue
        if 0 < len(run) < _FEWEST_IN_CONTENTS and not is_one:
            names[run[0].sentence] = ", ".join(each.text.lstrip("# ") for each in run)
        run = [line] if is_one else []  # a heading that comes round again ends the contents
    return names


def _begin_alike(one: _Line, other: _Line) -> bool:
    first, second = (re.findall(r"\w+", line.text.casefold())[:2] for line in (one, other))
    return first == second


def _titles(lines: list[_Line]) -> dict[int, str]:
    """Where no heading is numbered: short lines that do not end as a sentence does, each with prose below it."""
    names = {}
    below = 0
    for line in reversed(lines):
        is_short = line.words <= _WORDS_IN_A_TITLE and len(line.text) <= _LONGEST_HEADING
        if not is_short or _ENDS_AS_PROSE.search(line.text) or line.text[0].islower():
            below += line.words
            continue
        if below >= _WORDS_UNDER_A_TITLE:
            names[line.sentence] = line.text
        below = 0
    return names if len(names) >= _FEWEST_HEADINGS else {}
