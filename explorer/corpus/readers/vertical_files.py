"""Vertical text, with a token on each line, as TreeTagger, CWB and Sketch Engine have it."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from explorer.corpus.annotated import Token, sentence_of
from explorer.corpus.builder import Document
from explorer.corpus.files import File
from explorer.corpus.formats import Format
from explorer.corpus.reading import Reading

_STRUCTURE = re.compile(r"<(/?)([A-Za-z][\w:.-]*)((?:\s[^<>]*)?)/?>\s*").fullmatch
_ATTRIBUTE = re.compile(r"""\s([\w-]+)=(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_DOCUMENTS = ("doc", "text", "article")
_BREAKS = ("s", "p", "head", "u")
_STOPS = (".", "!", "?", "。")
_SAMPLE = 300  # lines
_FEWEST_TOKENS = 8
_LONGEST_SENTENCE = 500  # tokens
# Shares.
_MOSTLY = 0.6
_NEARLY_ALL_ROWS = 0.9
_NEARLY_ALL_CELLS = 0.95
_FEWEST_STOPS = 0.01
_MOST_STOPS = 0.3


def read(file: File, reading: Reading) -> Iterator[Document]:
    lemma_column = _lemma_column(_sample(reading.opening(file)))
    number = 0
    about: dict[str, str] = {}
    text: list[str] = []
    sentence: list[Token] = []

    def document() -> Document:
        name = f"{file.name}, {about.pop('id', f'document {number}')}" if number else file.name
        return Document(name, ["".join(text)], about)

    for line in chain(reading.lines(file), [""]):
        tag = _STRUCTURE(line)
        cells = [] if tag or line.startswith("-DOCSTART-") else _cells(line)
        if cells:
            sentence.append((cells[0], _lemma(cells, lemma_column)))
        is_a_break = not line.strip() or (tag and tag[2] in (*_BREAKS, *_DOCUMENTS))
        if sentence and (is_a_break or sentence[-1][0] in _STOPS or len(sentence) > _LONGEST_SENTENCE):
            text.append(sentence_of(sentence, reading))
            sentence = []
        if tag and not tag[1] and tag[2] in _DOCUMENTS:
            if text:
                yield document()
                text, about = [], {}
                number += 1
            number = max(number, 1)
            about |= {name: html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(tag[3])}
    yield document()


def _cells(line: str) -> list[str]:
    return line.strip().split("\t") if "\t" in line else line.split()


def _lemma(cells: list[str], column: int | None) -> str:
    """Sketch Engine adds the part of speech, as in walk-v."""
    return re.sub(r"(?<=.)-[a-z]$", "", cells[column]) if column and column < len(cells) else ""


def _sample(opening: str) -> list[list[str]]:
    lines = opening.split("\n", _SAMPLE)[:-1]
    return [_cells(line) for line in lines if line.strip() and not _STRUCTURE(line)]


def _lemma_column(rows: list[list[str]]) -> int | None:
    """The first whose cells mostly begin as the words do."""
    for column in range(1, min(map(len, rows), default=0)):
        alike = sum(row[column][:2].lower() == row[0][:2].lower() for row in rows)
        if alike > _MOSTLY * len(rows):
            return column
    return None


def _is_vertical(opening: str) -> bool:
    """Unlike a table or a word list, it has full stops among its words."""
    if "\n." not in opening and "\n。" not in opening:
        return False
    rows = _sample(opening)
    words = [row[0] for row in rows]
    widths = Counter(map(len, rows))
    if len(rows) < _FEWEST_TOKENS or max(widths.values()) < _NEARLY_ALL_ROWS * len(rows):
        return False
    cells = list(chain.from_iterable(rows))
    are_tokens = sum(" " not in cell for cell in cells) >= _NEARLY_ALL_CELLS * len(cells)
    is_annotated = max(widths, key=widths.__getitem__) > 1 or "<s>" in opening
    stops = sum(word in _STOPS for word in words) / len(words)
    return are_tokens and is_annotated and _FEWEST_STOPS < stops < _MOST_STOPS


FORMAT = Format("vertical", "Vertical text", read, _is_vertical)
