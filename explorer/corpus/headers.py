"""The top of a table: its title rows, and whether the first row names the columns or is data."""

import re
from statistics import median, mode

IS_VALUE = re.compile(r"[-+$€£]?\s?\d[\d\s.,:/TZ+%€'-]*").fullmatch  # a number or a date
_IS_TEXT_NAME = re.compile(
    r"(.*[_ ])?(text|body|content|abstract|review|comment|tweet|message|answer|response|sentence)s?",
    re.IGNORECASE,
).fullmatch
_IS_OTHER_NAME = re.compile(
    r"(\w+[_ ])?id|name|author|user|speaker|participant|respondent|title|label|category|source|url",
    re.IGNORECASE,
).fullmatch
_STOPS = (".", "!", "。", "！")
_CERTAIN = 2  # votes
_FAR_TOO_LONG = -3  # votes, which outweigh another column's certainty
_LONGEST_NAME = 200
_LONGEST_ID = 64
_MOST_TITLE_ROWS = 10
_MOSTLY = 0.8


def padded(row: list[str], width: int) -> list[str]:
    return [cell.strip() for cell in row[:width]] + [""] * (width - len(row))


def title_rows(rows: list[list[str]], header: bool | None) -> int:
    """Rows above the header. They fill fewer cells than it does; so may data, but no header follows data."""
    first = _first_full_row(rows)
    if first == 0 or header is False:
        return 0
    below = [padded(row, len(rows[first])) for row in rows[first:]]
    if header or has_header(below):
        return first
    return 0


def _first_full_row(rows: list[list[str]]) -> int:
    filled = [_filled_cells(row) for row in rows]
    usual = mode(filled)
    for number, n_cells in enumerate(filled[:_MOST_TITLE_ROWS]):
        if n_cells >= max(2, usual):
            return number
    return 0


def _filled_cells(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def has_header(rows: list[list[str]]) -> bool:
    """Each column votes on whether its first cell is unlike the cells below it."""
    top = rows[0]
    if len(rows) < 2:
        return any(map(_IS_TEXT_NAME, top)) and all(len(cell.split()) <= 2 for cell in top)
    fills_only_the_first_cell = len(top) > 1 and not any(top[1:])
    is_line_of_prose = fills_only_the_first_cell and len(top[0].split()) > 2
    if is_line_of_prose:
        return False
    votes = 0
    for first, *below in zip(*rows, strict=True):
        filled = [cell for cell in below if cell]
        if first and filled:
            votes += _vote(first, filled)
    return votes > 0


def _vote(first: str, below: list[str]) -> int:
    """Above zero if `first` looks like a name for the cells below it, and under zero if like one of them."""
    if _is_one_of_a_series(first, below):
        return -_CERTAIN
    n_values = sum(1 for cell in below if IS_VALUE(cell))
    if n_values >= _MOSTLY * len(below):
        return -1 if IS_VALUE(first) else _CERTAIN
    is_speaker = first.endswith(":") and below[0].endswith(":")
    if is_speaker or first in below:
        return -_CERTAIN
    if len(first) > _LONGEST_NAME:
        return _FAR_TOO_LONG
    words = first.split()
    if len(words) <= 2 and (_IS_TEXT_NAME(first) or _IS_OTHER_NAME(first)):
        return _CERTAIN
    are_labels = len(set(below)) <= len(below) / 3
    if are_labels:
        return 1
    if first.endswith(_STOPS):
        return -1 if any(cell.endswith(_STOPS) for cell in below) else 0
    is_short = len(first) < 0.5 * median(map(len, below))
    if is_short and len(words) <= 2:
        return 1
    # Three words are as likely to be a short text, unless they ask or name something.
    is_heading = first.endswith(("?", ":", ")")) or first.istitle() or any(map(_IS_TEXT_NAME, words))
    return 1 if is_short and len(words) == 3 and is_heading else 0


def _is_one_of_a_series(first: str, below: list[str]) -> bool:
    """Such as r001 above r002 and r003, or a hash above other hashes."""
    if len(first) > _LONGEST_ID or not any(map(str.isdigit, first)):
        return False
    following = below[:5]
    alike = sum(_shape(cell) == _shape(first) for cell in following)
    return alike > len(following) / 2


def _shape(cell: str) -> str:
    is_random_id = len(cell) >= 8 and cell.isascii() and " " not in cell and any(map(str.isdigit, cell))
    if is_random_id and not IS_VALUE(cell):
        return re.sub("[a-zA-Z0-9]", "x", cell)
    return re.sub(r"\d", "9", cell[:100])
