"""Reading analogy questions and rated word pairs: the sets that ship inside gensim, and the user's own."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from os import PathLike
from pathlib import Path

import pandas as pd

from explorer.corpus.delimited import sniff
from explorer.corpus.reading import text_of
from explorer.errors import InputError
from explorer.paths import gensim_data
from explorer.phrasing import quoted

SETS = {
    "Google analogies": "questions-words.txt",
    "WordSim-353": "wordsim353.tsv",
    "SimLex-999": "simlex999.txt",
}
MAX_LINES = 200_000
_MAX_COLUMNS = 100
_A_PAIR = "two words and a number"
_EITHER_KIND = f"four words (a, b, c and the answer), or {_A_PAIR}"

_IS_NUMBER = re.compile(r"-?(\d{1,9}([.,]\d+)?|\.\d+)([eE][-+]?\d{1,2})?").fullmatch
_IS_FAILED_NUMBER = re.compile(r"n/?a|nan|null|none|inf(inity)?|[\W\d].*", re.IGNORECASE).fullmatch
_SEPARATING_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_WORD_HEADING = re.compile(
    r"(?:(?:word|term|wort|woord|mot|palabra|palavra|parola|слово)[ _]?)([1-4a-d])|([a-d])", re.IGNORECASE
).fullmatch
_IS_ANSWER_HEADING = re.compile(r"expected|answer|target|solution", re.IGNORECASE).fullmatch
_IS_CATEGORY_HEADING = re.compile(
    r"[ck]at[eé]gor\w+|type|relation|section|group|class", re.IGNORECASE
).fullmatch
_IS_RATING_HEADING = re.compile(r"sim|score|rating|mean|average|human|gold|related", re.IGNORECASE).search
_IS_SPREAD_HEADING = re.compile(r"(?<![a-z])(sd|std|stdev|var)(?![a-z])|deviation", re.IGNORECASE).search

Row = list[str]


@dataclass(frozen=True)
class _Columns:
    """Where a file of analogies has its four words and its category."""

    words: list[int]
    category: int | None = None

    @property
    def last(self) -> int:
        return max(*self.words, self.category or 0)


@cache
def standard_set(name: str) -> pd.DataFrame:
    return read_test_set(gensim_data(SETS[name]))


def read_test_set(path: str | PathLike[str]) -> pd.DataFrame:
    """A row a question: analogies as (a, b, c, d, category), or rated pairs as (a, b, rating)."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(
            f"{quoted(str(path))} cannot be opened ({error.strerror}). Check the name and the folder."
        ) from error
    return parse_test_set(data)


def parse_test_set(data: bytes) -> pd.DataFrame:
    """The same for a file that is in memory. Its columns show which kind of test it is."""
    rows = _rows(data)
    pairs = _rated_pairs(rows)
    return _analogies(rows) if pairs is None else pairs


def _rows(data: bytes) -> list[Row]:
    if data.count(b"\n") > MAX_LINES:
        raise InputError(f"A test set can have at most {MAX_LINES:,} lines.")
    lines = [line for line in text_of(data).split("\n") if line.strip() and not line.startswith("#")]
    dialect, again = sniff(iter(lines))
    if dialect.width >= 3:
        rows = [_stripped(row) for row in dialect.rows(again)]
    else:
        rows = [_split_at_spaces(line) for line in again]
    # An empty cell keeps its place, so that the cells after it stay in their columns.
    used = _used_columns(rows)
    return [_cells(row, used) for row in rows if any(row)]


def _stripped(row: Row) -> Row:
    return [cell.strip() for cell in row[:_MAX_COLUMNS]]


def _split_at_spaces(line: str) -> Row:
    spaced = _SEPARATING_COMMA.sub(" ", line)
    return spaced.split()[:_MAX_COLUMNS]


def _used_columns(rows: list[Row]) -> list[int]:
    used: set[int] = set()
    for row in rows:
        used.update(i for i, cell in enumerate(row) if cell)
    return sorted(used)


def _cells(row: Row, columns: list[int]) -> Row:
    return [row[i] if i < len(row) else "" for i in columns]


def _column(rows: list[Row], i: int) -> list[str]:
    return [row[i] for row in rows if row[i]]


def _filled_columns(rows: list[Row]) -> list[int]:
    return [i for i in range(len(rows[0])) if len(_column(rows, i)) > len(rows) / 2]


def _holds_numbers(rows: list[Row], i: int) -> bool:
    return sum(1 for row in rows if _IS_NUMBER(row[i])) > len(rows) / 2


def _rated_pairs(rows: list[Row]) -> pd.DataFrame | None:
    """None if the rows are not two words and a rating, among any other columns."""
    if not rows:
        return None
    has_header = len(rows) > 1 and _is_pairs_header(rows[0])
    header = rows[0] if has_header else [""] * len(rows[0])
    body = rows[1:] if has_header else rows
    filled = _filled_columns(body)
    numbers = [i for i in filled if _holds_numbers(body, i)]
    texts = [i for i in filled if i not in numbers]
    words = _pair_columns(header, body, texts)
    if words is None or not numbers:
        return None
    rating = _rating_column(header, numbers, words)
    if len(texts) >= 4 and not _is_rating(header, body, rating, texts):
        return None
    if has_header and _lacks_only_its_rating(header, rating):
        raise _refusal(header, _A_PAIR)
    pairs = [_pair(row, words, rating) for row in body]
    return pd.DataFrame(pairs, columns=["a", "b", "rating"])


def _pair(row: Row, words: tuple[int, int], rating: int) -> tuple[str, str, float]:
    a, b = words
    if not (row[a] and row[b] and _IS_NUMBER(row[rating])):
        raise _refusal(row, _A_PAIR)
    return row[a], row[b], float(row[rating].replace(",", "."))


def _names_a_word_column(cell: str) -> bool:
    """A lone letter may be a word."""
    return len(cell) > 1 and _WORD_HEADING(cell) is not None


def _is_pairs_header(row: Row) -> bool:
    """WordSim-353 heads each rater's column with a number."""
    names_both_words = sum(map(_names_a_word_column, row)) >= 2
    return names_both_words or not any(map(_IS_NUMBER, row))


def _lacks_only_its_rating(first_row: Row, rating: int) -> bool:
    """With no number in it, such a row would pass for a header."""
    if any(map(_names_a_word_column, first_row)):
        return False
    if not first_row[rating]:
        return sum(map(bool, first_row)) >= 3
    return bool(_IS_FAILED_NUMBER(first_row[rating]))


def _pair_columns(header: Row, body: list[Row], texts: list[int]) -> tuple[int, int] | None:
    named = [i for i in texts if _WORD_HEADING(header[i])]
    if len(named) == 2:
        named.sort(key=lambda i: header[i].casefold())
        return named[0], named[1]
    if len(named) > 2:
        return None

    def variety(i: int) -> int:
        """A part of speech or a relation repeats itself, and an id holds digits."""
        return len({cell for cell in _column(body, i) if not any(map(str.isdigit, cell))})

    side_by_side = [(a, b) for a, b in pairwise(texts) if b == a + 1]
    return max(side_by_side, key=lambda pair: min(map(variety, pair)), default=None)


def _rating_column(header: Row, numbers: list[int], words: tuple[int, int]) -> int:
    """The one that is named so, else the first after the words: what comes before them is often an id."""
    candidates = [i for i in numbers if not _IS_SPREAD_HEADING(header[i])] or numbers
    named = [i for i in candidates if _IS_RATING_HEADING(header[i])]
    if named:
        return named[0]
    after = [i for i in candidates if i > words[1]]
    if after:
        return after[0]
    return candidates[-1]


def _is_rating(header: Row, body: list[Row], column: int, texts: list[int]) -> bool:
    """Beside four columns of text, whole numbers may only be counting or grouping analogies."""
    is_among_texts = texts[0] < column < texts[-1]
    has_fractions = any("." in cell or "," in cell for cell in _column(body, column))
    return is_among_texts or has_fractions or bool(_IS_RATING_HEADING(header[column]))


def _analogies(rows: list[Row]) -> pd.DataFrame:
    header = None
    if rows and _is_analogy_header(rows[0]):
        header = rows[0]
        rows = rows[1:]
    body = [row for row in rows if not _starts_section(row)]
    if not body:
        raise InputError("The file has no questions. Give four words a line, or two words and a number.")
    columns = _named_columns(header) or _guessed_columns(body)
    questions = []
    section = "all"
    for row in rows:
        if _starts_section(row):
            section = " ".join(filter(None, row)).lstrip(": ")
        else:
            words, category = _question(row, columns, has_header=header is not None)
            questions.append([*words, category or section])
    return pd.DataFrame(questions, columns=["a", "b", "c", "d", "category"])


def _question(row: Row, columns: _Columns, *, has_header: bool) -> tuple[list[str], str]:
    """Its four words, and its category if it has one."""
    words = [row[i] for i in columns.words]
    category = "" if columns.category is None else row[columns.category]
    if not has_header:
        if any(row[columns.last + 1 :]):
            raise _refusal(row, _EITHER_KIND)
        cells = [cell for cell in row if cell]
        if columns.category == 0 and len(cells) == 4 and not row[-1]:
            return cells, ""  # a line with no category, among lines that start with one
    if not all(words):
        raise _refusal(row, _EITHER_KIND)
    return words, category


def _starts_section(row: Row) -> bool:
    return row[0].startswith(":")


def _is_analogy_header(row: Row) -> bool:
    known = [cell for cell in row if _place_in_question(cell) is not None or _IS_CATEGORY_HEADING(cell)]
    return len(known) >= 4


def _place_in_question(heading: str) -> int | None:
    if _IS_ANSWER_HEADING(heading):
        return 3
    match = _WORD_HEADING(heading)
    if match is None:
        return None
    mark = (match[1] or match[2]).lower()
    if mark.isdigit():
        return int(mark) - 1
    return "abcd".index(mark)


def _named_columns(header: Row | None) -> _Columns | None:
    """The columns of the four words and of the category, if the header names all four words."""
    if header is None:
        return None
    places = [_place_in_question(cell) for cell in header]
    if not {0, 1, 2, 3} <= set(places):
        return None
    words = [places.index(place) for place in range(4)]
    categories = (i for i, cell in enumerate(header) if _IS_CATEGORY_HEADING(cell))
    return _Columns(words, next(categories, None))


def _guessed_columns(body: list[Row]) -> _Columns:
    """A fifth column, first or last, is the category. Row numbers may come before them all."""
    columns = [i for i in range(len(body[0])) if _column(body, i)]
    if len(columns) < 4:
        raise _refusal(body[0], _EITHER_KIND)
    if len(columns) > 4 and _is_numbering(_column(body, columns[0])):
        columns = columns[1:]
    if len(columns) == 4:
        return _Columns(columns)
    first, *middle, last = columns[:5]
    full_rows = [row for row in body if row[last]]
    vocabulary = {cell for i in middle for cell in _column(body, i)}

    def likeness_to_words(i: int) -> tuple[bool, int]:
        cells = set(_column(full_rows, i))
        is_mostly_words = len(cells & vocabulary) > len(cells) / 2
        return is_mostly_words, len(cells)

    if likeness_to_words(last) < likeness_to_words(first):
        return _Columns([first, *middle], category=last)
    return _Columns([*middle, last], category=first)


def _is_numbering(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)


def _refusal(row: Row, expected: str) -> InputError:
    line = " ".join(filter(None, row))
    return InputError(f"The line {quoted(line)} should be {expected}.")
