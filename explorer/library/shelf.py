"""Items on disk. An item is a folder with a manifest, written beside its place and renamed in.

It never changes afterwards, apart from its name, so its id is a safe cache key.
"""

import json
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.vectors.writer import replacing

FORMAT_VERSION = 1
_IS_ID = re.compile(r"[0-9a-f]{16}").fullmatch
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Item:
    id: str
    folder: Path
    name: str
    manifest: dict[str, Any]
    problem: str | None = None  # why it cannot be opened


def new_id() -> str:
    return secrets.token_hex(8)


def is_id(text: object) -> bool:
    return isinstance(text, str) and _IS_ID(text) is not None


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: Any) -> None:
    with replacing(path) as stream:
        stream.write(json.dumps(value).encode())


def clean_name(name: str) -> str:
    if not (name := " ".join(name.split())[:_LONGEST_NAME]):
        raise InputError("A name cannot be empty. Type a few words that you will recognise.")
    return name


class Shelf:
    """The items of one kind."""

    def __init__(self, folder: Path, noun: str, *, nested: bool = False) -> None:
        self.folder, self.noun, self.nested = folder, noun, nested

    def items(self) -> list[Item]:
        """Newest first, with those that cannot be opened."""
        found = (self.find(path.name) for path in self.folder.glob("*"))
        return sorted(filter(None, found), key=lambda item: -item.manifest.get("created", 0))

    def usable(self) -> list[Item]:
        return [item for item in self.items() if item.problem is None]

    def find(self, id: str | None) -> Item | None:
        if id is None or not is_id(id) or not (folder := self.folder / id).is_dir():
            return None
        try:
            name = str(read_json(folder / "name.json"))
        except (OSError, ValueError):
            name = f"Unnamed {self.noun}"
        try:
            written = (folder / "manifest.json").stat().st_mtime_ns
        except OSError:
            written = 0
        return Item(id, folder, name, *_inspect(folder, written))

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

    @contextmanager
    def adding(self, name: str, manifest: dict[str, Any], id: str) -> Iterator[Path]:
        """A folder to fill. It becomes an item only if the block ends well; the block may add to the manifest."""
        name = clean_name(name)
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
            if not (self.folder / id).exists():  # else another worker has just made the same thing
                draft.rename(self.folder / id)
        except OSError as error:
            raise InputError(
                f"The {self.noun} could not be saved: {error.strerror or error}. Nothing was changed."
            ) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def rename(self, id: str, name: str) -> None:
        write_json(self.item(id).folder / "name.json", self._free_name(clean_name(name), id))

    def delete(self, id: str) -> None:
        if item := self.find(id):
            # Renaming first makes it vanish whole, even if its files cannot all be removed yet.
            shutil.rmtree(item.folder.rename(self.folder / f".deleted-{new_id()}"), ignore_errors=True)

    def sweep(self, older_than: float) -> None:
        """Remove what a killed process left half written."""
        for path in self.folder.glob(".*"):
            if time.time() - path.stat().st_mtime > older_than:
                shutil.rmtree(path, ignore_errors=True)

    def _free_name(self, name: str, id: str) -> str:
        taken = {item.name for item in self.items() if item.id != id}
        return next(
            n for i in range(1, len(taken) + 2) if (n := name if i == 1 else f"{name} ({i})") not in taken
        )


@lru_cache(maxsize=4096)
def _inspect(folder: Path, written: int) -> tuple[dict[str, Any], str | None]:
    try:
        manifest = read_json(folder / "manifest.json")
        if manifest["format"] > FORMAT_VERSION:
            return {}, "It was saved by a newer version of Word2Vec Explorer. Upgrade to open it."
        if isinstance(manifest["created"], float) and all(
            (folder / name).stat().st_size == size for name, size in manifest["files"].items()
        ):
            return manifest, None
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        pass
    return {}, "It is damaged: some of its files are missing or cut short. Delete it and make it again."
