"""Lists of words and of pairs: the presets, and reading the ones that users type."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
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


@cache
def presets(kind: str) -> dict[str, Preset]:
    """`kind` is "axes" or "lists"."""
    found = {name: Preset(**preset) for name, preset in published()[kind].items()}
    for test in weat_tests().values() if kind == "lists" else ():
        for name, words in test["lists"]:
            found.setdefault(f"WEAT: {name}", Preset(", ".join(words), test["source"]))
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


def weat_tests() -> dict[str, dict[str, Any]]:
    """Caliskan's ten, by title. Each has its `source`, and as `lists` four (name, words): x, y, a and b."""
    sets = published()["weat"]["sets"]
    return {
        test["title"]: {
            "source": test["source"],
            "lists": [(name, parse_words(sets[key])) for name, key in test["lists"]],
        }
        for test in published()["weat"]["tests"]
    }
