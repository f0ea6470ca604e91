"""Counts, lists and durations as a person would write them."""

from collections.abc import Sequence

_LONGEST_QUOTATION = 80


def counted(n: int, noun: str, plural: str | None = None) -> str:
    if n != 1:
        noun = plural or f"{noun}s"
    return f"{n:,} {noun}"


def quoted(text: str) -> str:
    if len(text) > _LONGEST_QUOTATION:
        text = text[:_LONGEST_QUOTATION] + "…"
    return f"“{text}”"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def listed(items: Sequence[str], most: int = 5) -> str:
    shown = ", ".join(items[:most])
    if len(items) <= most:
        return shown
    return f"{shown} and {len(items) - most:,} more"


def joined(items: Sequence[str], most: int = 5) -> str:
    """As `listed`, with "and" before the last."""
    if not 2 <= len(items) <= most:
        return listed(items, most)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def told_apart(names: Sequence[str]) -> list[str]:
    """The names, with a number after each that repeats an earlier one."""
    taken = set(names)
    last_number: dict[str, int] = {}
    distinct = []
    for name in names:
        if name not in last_number:
            last_number[name] = 1
            distinct.append(name)
            continue
        numbered = name
        while numbered in taken:
            last_number[name] += 1
            numbered = f"{name} ({last_number[name]})"
        taken.add(numbered)
        distinct.append(numbered)
    return distinct


def duration(seconds: float) -> str:
    if seconds < 90:
        return counted(max(1, round(seconds)), "second")
    if seconds < 90 * 60:
        return counted(round(seconds / 60), "minute")
    return f"{seconds / 3600:,.1f} hours"


def size(n_bytes: float) -> str:
    if n_bytes >= 1e9:
        return f"{n_bytes / 1e9:.3g} GB"
    if n_bytes >= 1e6:
        return f"{n_bytes / 1e6:.3g} MB"
    return f"{max(1, round(n_bytes / 1e3))} kB"


def first_sentences(sentences: Sequence[str], most: int = 3) -> str:
    shown = " ".join(sentences[:most])
    if len(sentences) <= most:
        return shown
    return f"{shown} And {len(sentences) - most:,} more."
