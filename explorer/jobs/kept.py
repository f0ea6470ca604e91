"""What a job that did not finish has left in the library, and how its message says so.

Whatever a job saves has the job's signature in its manifest, so the answer is true even of a worker that was killed.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from explorer.disk import read_json, write_json
from explorer.in_use import patiently
from explorer.library.library import Library
from explorer.library.shelf import Shelf
from explorer.phrasing import joined, quoted
from explorer.processes import Identity, is_alive, this_process

_SAVING = "saving.json"
_HAS_SAVED = "has-saved.json"
_DENIALS = ("Nothing was saved.", "Nothing was changed.")


@dataclass(frozen=True)
class Kept:
    noun: str  # corpus or model
    name: str


@dataclass(frozen=True)
class _Announcement:
    worker: Identity
    items: list[Kept]


@contextmanager
def announcing(job_folder: Path, items: list[Kept]) -> Iterator[None]:
    """Say what is being saved, so that someone who cancels meanwhile is told of it before it appears."""
    write_json(job_folder / _SAVING, msgspec.to_builtins(_Announcement(this_process(), items)))
    try:
        yield
    finally:
        with suppress(OSError):  # the job has been dismissed
            # A rename needs no room on the disk.
            patiently(lambda: (job_folder / _SAVING).replace(job_folder / _HAS_SAVED))


def kept_by(job_folder: Path, signature: str) -> list[Kept]:
    """Oldest first."""
    if not (job_folder / _SAVING).exists() and not (job_folder / _HAS_SAVED).exists():
        return []
    # First, or an item that arrived between the two looks would be missed.
    on_its_way = _being_saved(job_folder)
    library = Library(job_folder.parent.parent)
    saved = []
    shelves: list[Shelf[Any]] = [library.corpora, library.models]
    for shelf in shelves:
        for item in reversed(shelf.usable()):
            if item.manifest.job == signature:
                saved.append(Kept(shelf.noun, item.name))
    return list(dict.fromkeys([*saved, *on_its_way]))


def _being_saved(job_folder: Path) -> list[Kept]:
    try:
        announced = msgspec.convert(read_json(job_folder / _SAVING), _Announcement)
    except (OSError, ValueError, msgspec.ValidationError):
        return []
    return announced.items if is_alive(announced.worker) else []


def saying_what_was_kept(message: str, kept: list[Kept]) -> str:
    """The message of a step that knew only of itself, made true of the whole."""
    if not kept:
        return message
    for denial in _DENIALS:
        message = message.replace(denial, "")
    names = [f"the {item.noun} {quoted(item.name)}" for item in kept]
    verb = "was" if len(names) == 1 else "were"
    return " ".join([*message.split(), f"Only {joined(names, len(names))} {verb} kept."])
