"""Lists of words and of pairs: the presets, and reading the ones that users type."""

import csv
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from explorer.corpus.reading import text_of
from explorer.errors import InputError
from explorer.phrasing import quoted, size

MAX_LIST_BYTES = 200_000
_BETWEEN_ITEMS = re.compile(r"[,;\t\n\r，、；،؛]")
_BETWEEN_POLES = (  # tried in this order
    re.compile(r"[,;\t，、；،؛](?![^()]*\))"),  # not inside brackets, since a pole may be mean(a, b)
    re.compile(r"\s[-–/:]\s"),
    re.compile(r"\s+"),
    re.compile(r"[-–/:]"),
)
_AFTER_A_NAME = re.compile("[:：]")
_LISTS_IN_A_TEST = 4


@dataclass(frozen=True)
class Preset:
    text: str  # as a user would type it
    source: str


@dataclass(frozen=True)
class NamedList:
    name: str
    words: list[str]


@dataclass(frozen=True)
class WeatTest:
    lists: tuple[NamedList, ...]  # x, y, a and b
    source: str = ""


@cache
def presets(kind: str) -> dict[str, Preset]:
    """`kind` is "axes" or "lists"."""
    found = {name: Preset(**preset) for name, preset in published()[kind].items()}
    if kind == "lists":
        for test in weat_tests().values():
            for each in test.lists:
                found.setdefault(f"WEAT: {each.name}", Preset(", ".join(each.words), test.source))
    return found


@cache
def published() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def gendered_words() -> list[str]:
    """The English ones of Bolukbasi et al. (2016)."""
    return parse_words(published()["debiasing"]["specific"])


def has_a_gendered_word(pairs: Iterable[tuple[str, str]]) -> bool:
    gendered = {word.lower() for word in gendered_words()}
    return any(a.lower() in gendered or b.lower() in gendered for a, b in pairs)


def parse_words(text: str) -> list[str]:
    """Words separated by commas or lines. If there are neither, by spaces."""
    has_separators = _BETWEEN_ITEMS.search(text.strip())
    items = _BETWEEN_ITEMS.split(text) if has_separators else text.split()
    words = [_unquoted(item) for item in _stripped(items)]
    return list(dict.fromkeys(words))


def as_typed(words: list[str]) -> str:
    """What `parse_words` reads as these."""
    if len(words) == 1 and " " in words[0]:
        return f"{words[0]},"  # or the phrase would be read as its words
    return ", ".join(words)


def _stripped(items: Iterable[str]) -> list[str]:
    """And without those that are blank."""
    return [item.strip() for item in items if item.strip()]


def _unquoted(item: str) -> str:
    if len(item) > 2 and item.startswith('"') and item.endswith('"'):
        return item[1:-1]
    return item


def parse_pairs(text: str) -> list[tuple[str, str]]:
    """One pair a line, as "he, she", "he she" or "he-she". With a comma, each pole may be an expression."""
    pairs = [_parse_pair(line) for line in text.splitlines() if line.strip()]
    if not pairs:
        raise InputError("An axis needs at least one pair of words, such as: he, she")
    return pairs


def _parse_pair(line: str) -> tuple[str, str]:
    for separator in _BETWEEN_POLES:
        poles = _stripped(separator.split(line))
        if len(poles) == 2:
            return poles[0], poles[1]
    raise InputError(f"{quoted(line.strip())} is not a pair. Put two words on each line, such as: he, she")


def parse_groups(text: str) -> dict[str, list[str]]:
    """One group a line, as "animals: cat, dog". A line with no name is named by its first word."""
    groups = {}
    for line in text.splitlines():
        group = parse_named_list(line, default_name="")
        if group.words:
            groups[group.name or group.words[0]] = group.words
    return groups


def text_of_list(data: bytes) -> str:
    """An uploaded list, as if it had been typed."""
    if len(data) > MAX_LIST_BYTES:
        raise InputError(f"A word list can be at most {size(MAX_LIST_BYTES)}.")
    return text_of(data)


@cache
def weat_tests() -> dict[str, WeatTest]:
    """Caliskan's ten, by title."""
    sets = published()["weat"]["sets"]
    tests = {}
    for test in published()["weat"]["tests"]:
        lists = tuple(NamedList(name, parse_words(sets[key])) for name, key in test["lists"])
        tests[test["title"]] = WeatTest(lists, test["source"])
    return tests


def parse_named_list(text: str, default_name: str) -> NamedList:
    """As "work: office, salary", or only the words."""
    parts = _AFTER_A_NAME.split(text, maxsplit=1)
    if len(parts) == 1:
        return NamedList(default_name, parse_words(text))
    name, words = parts
    return NamedList(name.strip() or default_name, parse_words(words))


def weat_lines(text: str) -> list[str]:
    """The four lists of a test, each as a line for `parse_named_list`.

    The text has one list a line, or is a table with one list a column, under its name.
    """
    lines = [line for line in _stripped(text.splitlines()) if line.strip(",;\t")]
    if len(lines) == _LISTS_IN_A_TEST:
        return lines
    rows = _rows(text, _delimiter(lines[0])) if lines else []
    widths = [len(row) for row in rows]
    is_a_table_of_lists = len(rows) > 1 and widths[0] == max(widths) == _LISTS_IN_A_TEST
    if not is_a_table_of_lists:
        raise InputError(
            "A test is four lists: two groups, then two qualities. Put each on a line, as "
            "“work: office, salary”, or in a column under its name."
        )
    columns = zip_longest(*rows, fillvalue="")
    return [f"{name.strip()}: {', '.join(_stripped(words))}" for name, *words in columns]


def _delimiter(heading: str) -> str:
    for mark in "\t;":
        if mark in heading:
            return mark
    return ","


def _rows(text: str, delimiter: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.strip()]
    try:
        return list(csv.reader(lines, delimiter=delimiter))
    except csv.Error:  # a cell of over 128 kB
        return []
