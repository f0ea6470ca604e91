"""Lists of words and of pairs: the presets, and reading the ones that users type."""

import csv
import re
import tomllib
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


def parse_words(text: str) -> list[str]:
    """Words separated by commas or lines. If there are neither, by spaces."""
    items = _BETWEEN_ITEMS.split(text) if _BETWEEN_ITEMS.search(text.strip()) else text.split()
    unquoted = (
        item[1:-1] if len(item) > 2 and item[0] == item[-1] == '"' else item for item in map(str.strip, items)
    )
    return list(dict.fromkeys(filter(None, unquoted)))


def parse_pairs(text: str) -> list[tuple[str, str]]:
    """One pair a line, as "he, she", "he she" or "he-she". With a comma, each pole may be an expression."""
    pairs = []
    for line in filter(str.strip, text.splitlines()):
        outside_brackets = re.split(r"[,;\t，、；،؛](?![^()]*\))", line)  # a pole may be mean(a, b)
        ways = (
            outside_brackets,
            re.split(r"\s[-–/:]\s", line),
            line.split(),
            re.split("[-–/:]", line),
        )
        halves = ([half.strip() for half in way if half.strip()] for way in ways)
        if (pair := next((found for found in halves if len(found) == 2), None)) is None:
            raise InputError(
                f"{quoted(line.strip())} is not a pair. Put two words on each line, such as: he, she"
            )
        pairs.append((pair[0], pair[1]))
    if not pairs:
        raise InputError("An axis needs at least one pair of words, such as: he, she")
    return pairs


def parse_groups(text: str) -> dict[str, list[str]]:
    """One group a line, as "animals: cat, dog". A line with no name is named by its first word."""
    lines = (re.split("[:：]", line, maxsplit=1) for line in text.splitlines())
    return {
        (line[0].strip() if len(line) > 1 else "") or words[0]: words
        for line in lines
        if (words := parse_words(line[-1]))
    }


def text_of_list(data: bytes) -> str:
    """An uploaded list, as if it had been typed."""
    if len(data) > MAX_LIST_BYTES:
        raise InputError(f"A word list can be at most {size(MAX_LIST_BYTES)}.")
    return text_of(data)


def weat_tests() -> dict[str, WeatTest]:
    """Caliskan's ten, by title."""
    sets, tests = published()["weat"]["sets"], {}
    for test in published()["weat"]["tests"]:
        lists = tuple(NamedList(name, parse_words(sets[key])) for name, key in test["lists"])
        tests[test["title"]] = WeatTest(lists, test["source"])
    return tests


def parse_named_list(text: str, default_name: str) -> NamedList:
    """As "work: office, salary", or only the words."""
    *name, words = re.split("[:：]", text, maxsplit=1)
    return NamedList("".join(name).strip() or default_name, parse_words(words))


def weat_lines(text: str) -> list[str]:
    """The four lists of a test, each as a line for `parse_named_list`.

    The text has one list a line, or is a table with one list a column, under its name.
    """
    lines = [line for line in map(str.strip, text.splitlines()) if line.strip(",;\t")]
    if len(lines) == 4:
        return lines
    delimiter = next((mark for mark in "\t;" if lines and mark in lines[0]), ",")
    try:
        rows = list(csv.reader(filter(str.strip, text.splitlines()), delimiter=delimiter))
    except csv.Error:  # a cell of over 128 kB
        rows = []
    if len(rows) < 2 or len(rows[0]) != 4 or max(map(len, rows)) > 4:
        raise InputError(
            "A test is four lists: two groups, then two qualities. Put each on a line, as "
            "“work: office, salary”, or in a column under its name."
        )
    columns = zip_longest(*rows, fillvalue="")
    return [f"{name.strip()}: {', '.join(filter(None, map(str.strip, words)))}" for name, *words in columns]
