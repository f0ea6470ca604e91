"""Lists of words and of pairs: the presets, and reading the ones that users type."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.phrasing import quoted

_BETWEEN_ITEMS = re.compile(r"[,;\t\n\r，、；،؛]")


@dataclass(frozen=True)
class Preset:
    text: str  # as a user would type it
    source: str


@cache
def presets(kind: str) -> dict[str, Preset]:
    """`kind` is "axes" or "lists"."""
    return {name: Preset(**preset) for name, preset in published()[kind].items()}


@cache
def published() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def parse_words(text: str) -> list[str]:
    """Words separated by commas or lines. If there are neither, by spaces."""
    items = _BETWEEN_ITEMS.split(text) if _BETWEEN_ITEMS.search(text.strip()) else text.split()
    return list(dict.fromkeys(item.strip() for item in items if item.strip()))


def parse_pairs(text: str) -> list[tuple[str, str]]:
    """One pair a line, as "he, she", "he she" or "he-she"."""
    pairs = []
    for line in filter(str.strip, text.splitlines()):
        ways = (
            _BETWEEN_ITEMS.split(line),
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
