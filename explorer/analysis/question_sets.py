"""Reading analogy questions and rated word pairs: the sets that ship inside gensim, and the user's own."""

import re
from functools import cache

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
_IS_RATING = re.compile(r"-?\d{1,9}([.,]\d+)?").fullmatch
_IS_HEADING = re.compile(r"[abcd]|word ?_?[1-4a-d]|expected|answer|category", re.IGNORECASE).fullmatch


@cache
def standard_set(name: str) -> pd.DataFrame:
    return read_test_set(gensim_data(SETS[name]).read_bytes())


def read_test_set(data: bytes) -> pd.DataFrame:
    """Analogies as (category, a, b, c, d), or rated pairs as (a, b, rating), whichever the rows look like."""
    rows = _rows(data)
    rated = [len(row) == 3 and _IS_RATING(row[2]) is not None for row in rows]
    if sum(rated) > len(rows) / 2:
        body = list(zip(rows, rated, strict=True))[not rated[0] :]
        _refuse([row for row, good in body if not good], "two words and a number")
        return pd.DataFrame(
            [(a, b, float(n.replace(",", "."))) for (a, b, n), _ in body], columns=["a", "b", "rating"]
        )
    questions, category = [], "all"
    for row in rows[bool(rows) and all(map(_IS_HEADING, rows[0])) :]:
        if row[0].startswith(":"):
            category = " ".join(row).lstrip(": ")
        else:
            _refuse(
                [row] * (len(row) not in (4, 5)),
                "four words (a, b, c and the answer), or two words and a number",
            )
            questions.append([category, *row][-5:])
    if not questions:
        raise InputError("The file has no questions. Give four words a line, or two words and a number.")
    return pd.DataFrame(questions, columns=["category", "a", "b", "c", "d"])


def _rows(data: bytes) -> list[list[str]]:
    if data.count(b"\n") > MAX_LINES:
        raise InputError(f"A test set can have at most {MAX_LINES:,} lines.")
    lines = [line for line in text_of(data).split("\n") if line.strip() and not line.startswith("#")]
    dialect, again = sniff(iter(lines))
    rows = dialect.rows(again) if dialect.separator else (line.replace(",", " ").split() for line in again)
    return [cells for row in rows if (cells := [cell.strip() for cell in row if cell.strip()])]


def _refuse(rows: list[list[str]], expected: str) -> None:
    if rows:
        raise InputError(f"The line {quoted(' '.join(rows[0]))} should be {expected}.")
