"""Items on disk. An item is a folder with a manifest, written beside its place and renamed in.

Its files never change afterwards, so its id is a safe cache key.
"""

import hashlib
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Generic

import msgspec

from explorer import cache, drafts
from explorer.disk import NO_ROOM, read_json, write_json, writing
from explorer.errors import InputError
from explorer.in_use import patiently
from explorer.library.manifests import FORMAT_VERSION, M, Stamp, Version, as_json, from_json
from explorer.phrasing import quoted, told_apart
from explorer.processes import is_alive

_IS_ID = re.compile(r"[0-9a-f]{16}").fullmatch
_LONGEST_NAME = 100
_SETTLED_NANOSECONDS = 3e9  # a file system's clock may tick more slowly than its files can change
_NEWER = "It was saved by a newer version of Word2Vec Explorer. Upgrade to open it."
_DAMAGED = "It is damaged: some of its files are missing or cut short. Delete it and make it again."
_NO_STAMP = Stamp(FORMAT_VERSION, version="", created=0, files={})


@dataclass(frozen=True)
class Item(Generic[M]):
    id: str
    folder: Path
    name: str
    stamp: Stamp
    _manifest: M | None
    problem: str | None = None  # why it cannot be opened
    lent: bool = False  # published by the teacher, and so read-only

    @property
    def manifest(self) -> M:
        if self._manifest is None:
            raise InputError(f"{quoted(self.name)} cannot be opened. {self.problem}")
        return self._manifest

    @property
    def label(self) -> str:
        return f"{self.name} (from your teacher)" if self.lent else self.name


def new_id() -> str:
    return secrets.token_hex(8)


def is_id(text: object) -> bool:
    return isinstance(text, str) and _IS_ID(text) is not None


def id_for(*request: Any) -> str:
    """The same id for the same request, so that its result can be found again."""
    text = json.dumps(msgspec.to_builtins(request), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def clean_name(name: str) -> str:
    name = " ".join(name.split())[:_LONGEST_NAME]
    if not name:
        raise InputError("A name cannot be empty. Type a few words that you will recognise.")
    return name


@dataclass(frozen=True)
class Loans:
    """Another library's items that may be read: those that have a file of their name in `markers`."""

    folder: Path
    markers: Path


@dataclass(frozen=True)
class Shelf(Generic[M]):
    """The items of one kind. Every id from outside comes through `find`, so nothing else can be reached."""

    folder: Path
    noun: str
    kind: type[M]
    nested: bool = False  # inside another item
    loans: Loans | None = None
    check_room: Callable[[], None] | None = None

    def items(self) -> list[Item[M]]:
        """Newest first, with those that cannot be opened."""
        ids = {path.name for path in self.folder.glob("*")}
        if self.loans:
            ids |= {path.name for path in self.loans.markers.glob("*")}
        found = [self.find(id) for id in ids]
        return sorted(filter(None, found), key=lambda item: -item.stamp.created)

    def usable(self) -> list[Item[M]]:
        return [item for item in self.items() if item.problem is None]

    def find(self, id: str | None) -> Item[M] | None:
        """It may be one that cannot be opened."""
        if id is None or not is_id(id):
            return None
        folder = self.folder / id
        if self.loans and not folder.is_dir() and (self.loans.markers / id).exists():
            item = _look_at(self.loans.folder / id, self.noun, self.kind)
            return None if item is None else replace(item, lent=True)
        return _look_at(folder, self.noun, self.kind)

    def get(self, id: str | None) -> Item[M] | None:
        """None unless it is there and can be opened."""
        item = self.find(id)
        return None if item is None or item.problem else item

    def item(self, id: str | None) -> Item[M]:
        """As `get`, but says what is wrong."""
        item = self.find(id)
        if item is None:
            raise InputError(f"That {self.noun} is no longer in the library. Choose another.")
        if item.problem:
            raise InputError(f"{quoted(item.name)} cannot be opened. {item.problem}")
        return item

    def named(self, name: str) -> Item[M]:
        items = self.items()
        for item in items:
            if name in (item.id, item.name):
                return self.item(item.id)
        names = ", ".join(quoted(item.name) for item in items) or "none yet"
        raise InputError(f"There is no {self.noun} called {quoted(name)}. In the library: {names}.")

    def add(self, name: str, manifest: M, id: str | None = None) -> str:
        """An item that is all in its manifest."""
        id = id or new_id()
        with self.adding(name, manifest, id):
            return id

    @contextmanager
    def adding(self, name: str, manifest: M, id: str) -> Iterator[Path]:
        """A folder to fill. It becomes an item only if the block ends well, and there is none with this id."""
        name = clean_name(name)
        self._remove_the_deleted()
        if self.check_room:
            self.check_room()
        draft = drafts.new_draft(self.folder)
        try:
            with writing(self.folder, f"The {self.noun} could not be saved"):
                # A nested shelf must not bring back an item that has been deleted meanwhile.
                self.folder.mkdir(parents=not self.nested, exist_ok=True)
                draft.mkdir()
                yield draft
                self._put_in_place(draft, name, manifest, id)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _put_in_place(self, draft: Path, name: str, manifest: M, id: str) -> None:
        sizes = {path.name: path.stat().st_size for path in draft.iterdir() if path.is_file()}
        stamp = Stamp(FORMAT_VERSION, version("word2vec-explorer"), time.time(), sizes)
        write_json(draft / "manifest.json", as_json(manifest) | as_json(stamp))
        write_json(draft / "name.json", self._free_name(name, id))
        place = self.folder / id
        if (place / drafts.DELETED).exists():
            cache.forget(place)  # this process may be the one that has it mapped
            drafts.remove(patiently(lambda: place.rename(drafts.new_draft(self.folder))))
        if not place.exists():  # else another worker has just made the same thing
            patiently(lambda: draft.rename(place))

    def rename(self, id: str, name: str) -> None:
        item = self._own(self.item(id))
        write_json(item.folder / "name.json", self._free_name(clean_name(name), id))

    def amend(self, id: str, **changes: Any) -> None:
        """Edit an item that is all in its manifest, such as a word list. It keeps its id, so links to it hold."""
        item = self._own(self.item(id))
        if item.stamp.files:
            raise ValueError("an item with files is cached by its id, and cannot change")
        write_json(item.folder / "manifest.json", as_json(item.manifest) | changes | as_json(item.stamp))

    def delete(self, id: str) -> None:
        item = self.find(id)
        if item is None:
            return
        folder = self._own(item).folder
        with writing(folder, f"The {self.noun} could not be deleted"):
            _mark_as_deleted(folder)
        cache.forget(folder)
        self._remove_the_deleted()

    def _remove_the_deleted(self) -> None:
        """Windows will not remove files that are mapped, so those wait for the shelf's next change."""
        with suppress(OSError):
            for marker in list(self.folder.glob(f"[!.]*/{drafts.DELETED}")):
                drafts.remove(marker.parent)  # whole or not at all: without its marker, it would be back

    def sweep(self, older_than: float) -> None:
        """Remove what could not be deleted at the time, and what a killed process left half written."""
        self._remove_the_deleted()
        for path in self.folder.glob(".*"):
            with suppress(OSError):  # it has just been put in place
                if _is_abandoned(path, older_than):
                    drafts.remove(path)

    def _own(self, item: Item[M]) -> Item[M]:
        if item.lent:
            raise InputError(f"{quoted(item.name)} is your teacher's, so you cannot change it.")
        return item

    def _free_name(self, name: str, id: str) -> str:
        taken = {item.name for item in self.items() if item.id != id}
        return told_apart([*taken, name])[-1]


def _mark_as_deleted(folder: Path) -> None:
    """The marker makes an item vanish whole."""
    try:
        (folder / drafts.DELETED).touch()
    except FileNotFoundError:
        return  # someone else has just deleted it
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        shutil.rmtree(folder)  # deleting is the way out of a full disk, so it must need no room


def _is_abandoned(draft: Path, older_than: float) -> bool:
    """Age is asked only of a draft whose writer cannot be."""
    writer = drafts.writer_of(draft.name)
    if writer is not None:
        return not is_alive(writer)
    return time.time() - draft.stat().st_mtime > older_than


def settled_at(folder: Path) -> int | None:
    """When it last changed, as a key for what is known of it. None if that was only just now, or it is not there."""
    try:
        changed = folder.stat().st_mtime_ns  # a rename, too, changes the folder
    except OSError:
        return None
    return None if time.time_ns() - changed < _SETTLED_NANOSECONDS else changed


def _look_at(folder: Path, noun: str, kind: type[M]) -> Item[M] | None:
    changed = settled_at(folder)
    if changed is not None:
        return _inspect_once(folder, noun, kind, changed)
    return _inspect(folder, noun, kind) if os.path.isdir(folder) else None  # noqa: PTH112 (Path.is_dir can raise)


@cache.cached
def _inspect_once(folder: Path, noun: str, kind: type[M], changed: int) -> Item[M] | None:
    return _inspect(folder, noun, kind)


def _inspect(folder: Path, noun: str, kind: type[M]) -> Item[M] | None:
    if (folder / drafts.DELETED).exists():
        return None
    name = f"Unnamed {noun}"
    with suppress(OSError, ValueError):
        name = str(read_json(folder / "name.json"))
    with suppress(OSError, ValueError):
        values = read_json(folder / "manifest.json")
        if from_json(values, Version).format > FORMAT_VERSION:
            return Item(folder.name, folder, name, _NO_STAMP, None, _NEWER)
        stamp = from_json(values, Stamp)
        sizes = {file: (folder / file).stat().st_size for file in stamp.files}
        if sizes == stamp.files:
            return Item(folder.name, folder, name, stamp, from_json(values, kind))
    return Item(folder.name, folder, name, _NO_STAMP, None, _DAMAGED)
