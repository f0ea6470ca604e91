"""Items on disk. An item is a folder with a manifest, written beside its place and renamed in.

Its files never change afterwards, so its id is a safe cache key.
"""

import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from explorer import cache
from explorer.cache import cached
from explorer.disk import read_json, write_json
from explorer.errors import InputError
from explorer.phrasing import quoted

FORMAT_VERSION = 1
_IS_ID = re.compile(r"[0-9a-f]{16}").fullmatch
_LONGEST_NAME, _DELETED = 100, "deleted"


@dataclass(frozen=True)
class Item:
    id: str
    folder: Path
    name: str
    manifest: dict[str, Any]
    problem: str | None = None  # why it cannot be opened
    lent: bool = False  # published by the teacher, and so read-only

    @property
    def label(self) -> str:
        return self.name + " (from your teacher)" * self.lent


def new_id() -> str:
    return secrets.token_hex(8)


def is_id(text: object) -> bool:
    return isinstance(text, str) and _IS_ID(text) is not None


def clean_name(name: str) -> str:
    if not (name := " ".join(name.split())[:_LONGEST_NAME]):
        raise InputError("A name cannot be empty. Type a few words that you will recognise.")
    return name


@dataclass(frozen=True)
class Loans:
    """Another library's items that may be read: those that have a file of their name in `markers`."""

    folder: Path
    markers: Path


@dataclass(frozen=True)
class Shelf:
    """The items of one kind. Every id from outside comes through `find`, so nothing else can be reached."""

    folder: Path
    noun: str
    nested: bool = False  # inside another item
    loans: Loans | None = None
    check_room: Callable[[], None] | None = None

    def items(self) -> list[Item]:
        """Newest first, with those that cannot be opened."""
        places = [self.folder, *([self.loans.markers] if self.loans else [])]
        found = map(self.find, {path.name for place in places for path in place.glob("*")})
        return sorted(filter(None, found), key=lambda item: -item.manifest.get("created", 0))

    def usable(self) -> list[Item]:
        return [item for item in self.items() if item.problem is None]

    def find(self, id: str | None) -> Item | None:
        if id is None or not is_id(id):
            return None
        folder, lent = self.folder / id, False
        if self.loans and not folder.is_dir() and (self.loans.markers / id).exists():
            folder, lent = self.loans.folder / id, True
        try:
            changed = folder.stat().st_mtime_ns  # a rename, too, changes the folder
        except OSError:
            return None
        # A clock ticks more slowly than files can change, so a fresh look is not kept.
        inspect = _inspect if time.time_ns() - changed > 3e9 else _inspect.__wrapped__  # type: ignore[attr-defined]
        if (found := inspect(folder, changed)) is None:
            return None
        name, manifest, problem = found
        return Item(id, folder, name or f"Unnamed {self.noun}", manifest, problem, lent)

    def item(self, id: str) -> Item:
        """An item that can be opened."""
        if (item := self.find(id)) is None:
            raise InputError(f"That {self.noun} is no longer in the library. Choose another.")
        if item.problem:
            raise InputError(f"{quoted(item.name)} cannot be opened. {item.problem}")
        return item

    def named(self, name: str) -> Item:
        items = self.items()
        for item in items:
            if item.id == name or item.name == name:
                return self.item(item.id)
        names = ", ".join(quoted(item.name) for item in items) or "none yet"
        raise InputError(f"There is no {self.noun} called {quoted(name)}. In the library: {names}.")

    def add(self, name: str, manifest: dict[str, Any]) -> str:
        """An item that is all in its manifest."""
        with self.adding(name, manifest, id := new_id()):
            return id

    @contextmanager
    def adding(self, name: str, manifest: dict[str, Any], id: str) -> Iterator[Path]:
        """A folder to fill. It becomes an item only if the block ends well; the block may add to the manifest."""
        name = clean_name(name)
        if self.check_room:
            self.check_room()
        draft = self.folder / f".draft-{new_id()}"
        try:
            if self.nested:  # it must not bring back an item that has been deleted meanwhile
                self.folder.mkdir(exist_ok=True)
            draft.mkdir(parents=not self.nested)
            yield draft
            sizes = {path.name: path.stat().st_size for path in draft.iterdir() if path.is_file()}
            stamp = {
                "format": FORMAT_VERSION,
                "version": version("word2vec-explorer"),
                "created": time.time(),
            }
            write_json(draft / "manifest.json", manifest | stamp | {"files": sizes})
            write_json(draft / "name.json", self._free_name(name, id))
            if (self.folder / id / _DELETED).exists():
                shutil.rmtree(self.folder / id)
            if not (self.folder / id).exists():  # else another worker has just made the same thing
                draft.rename(self.folder / id)
        except OSError as error:
            raise InputError(
                f"The {self.noun} could not be saved: {error.strerror or error}. Nothing was changed."
            ) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def rename(self, id: str, name: str) -> None:
        write_json(self._own(self.item(id)).folder / "name.json", self._free_name(clean_name(name), id))

    def amend(self, id: str, **changes: Any) -> None:
        """Edit an item that is all in its manifest, such as a word list. It keeps its id, so links to it hold."""
        item = self._own(self.item(id))
        if item.manifest["files"]:
            raise ValueError("an item with files is cached by its id, and cannot change")
        write_json(item.folder / "manifest.json", item.manifest | changes)

    def delete(self, id: str) -> None:
        if item := self.find(id):
            # The marker makes it vanish whole. Windows will not remove files that are mapped; `sweep` does later.
            (self._own(item).folder / _DELETED).touch()
            cache.forget(item.folder)
            with suppress(OSError):
                shutil.rmtree(item.folder.rename(self.folder / f".deleted-{new_id()}"))

    def sweep(self, older_than: float) -> None:
        """Remove what a killed process left half written."""
        for marker in self.folder.glob(f"*/{_DELETED}"):
            shutil.rmtree(marker.parent, ignore_errors=True)
        for path in self.folder.glob(".*"):
            if time.time() - path.stat().st_mtime > older_than:
                shutil.rmtree(path, ignore_errors=True)

    def _own(self, item: Item) -> Item:
        if item.lent:
            raise InputError(f"{quoted(item.name)} is your teacher's, so you cannot change it.")
        return item

    def _free_name(self, name: str, id: str) -> str:
        taken = {item.name for item in self.items() if item.id != id}
        return next(
            n for i in range(1, len(taken) + 2) if (n := name if i == 1 else f"{name} ({i})") not in taken
        )


@cached
def _inspect(folder: Path, changed: int) -> tuple[str, dict[str, Any], str | None] | None:
    if (folder / _DELETED).exists():
        return None
    name = ""
    with suppress(OSError, ValueError):
        name = str(read_json(folder / "name.json"))
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        manifest = read_json(folder / "manifest.json")
        if manifest["format"] > FORMAT_VERSION:
            return name, {}, "It was saved by a newer version of Word2Vec Explorer. Upgrade to open it."
        sizes = manifest["files"].items()
        if isinstance(manifest["created"], float) and all(
            (folder / file).stat().st_size == size for file, size in sizes
        ):
            return name, manifest, None
    return name, {}, "It is damaged: some of its files are missing or cut short. Delete it and make it again."
