"""Saying which files were not read, and why. Every one is named: a few at once, and the rest further down."""

from collections import defaultdict
from math import ceil

from explorer.phrasing import listed

_NAMES_IN_A_NOTE = 10
_MOST_LISTS = 500  # past this, the lists grow longer and not more
_REASONS_AT_ONCE = 3

Skipped = list[tuple[str, str]]  # each file's name, and the reason


def reasons(skipped: Skipped, verb: str = "skipped") -> list[str]:
    """Files skipped for one reason share a note, and the odd ones out come first."""
    notes = []
    for reason, names in _by_reason(skipped):
        if len(names) == 1:
            notes.append(f"{names[0]} was {verb}: {reason}.")
            continue
        named = listed(names, _NAMES_IN_A_NOTE)
        if len(names) > _NAMES_IN_A_NOTE:
            named += ", named below"
        notes.append(f"{len(names):,} files were {verb} ({named}). In each case {reason}.")
    return notes


def remaining_names(skipped: Skipped) -> list[str]:
    """The names that `reasons` had no room for."""
    step = max(_NAMES_IN_A_NOTE, ceil(len(skipped) / _MOST_LISTS))
    notes = []
    for reason, names in _by_reason(skipped):
        cause = reason.split(". ")[0]
        for start in range(_NAMES_IN_A_NOTE, len(names), step):
            named = ", ".join(names[start : start + step])
            notes.append(f"Also skipped, because {cause}: {named}.")
    return notes


def nothing_read(skipped: Skipped) -> str:
    """The first line is the gist, and any more lines name the other files."""
    notes = reasons(skipped, "not read")
    gist = " ".join(notes[:_REASONS_AT_ONCE])
    return "\n".join([gist, *notes[_REASONS_AT_ONCE:], *remaining_names(skipped)])


def _by_reason(skipped: Skipped) -> list[tuple[str, list[str]]]:
    names = defaultdict[str, list[str]](list)
    for name, reason in skipped:
        # Never shortened: long paths differ at their ends.
        names[reason].append(f"“{name}”")
    return sorted(names.items(), key=lambda pair: len(pair[1]))
