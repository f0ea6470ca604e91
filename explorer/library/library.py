"""The library: a user's uploads, corpora, models and maps, in one folder."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any

import pandas as pd
import platformdirs

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.files import Source
from explorer.disk import read_json
from explorer.errors import InputError
from explorer.library import storage
from explorer.library.choices import Choices
from explorer.library.limits import Limits
from explorer.library.shelf import Item, Loans, Shelf, new_id
from explorer.training.replicas import REPLICAS
from explorer.vectors.model import Model

_DAY = 86_400


def default_home() -> Path:
    home = os.environ.get("WORD2VEC_EXPLORER_HOME") or platformdirs.user_data_dir("word2vec-explorer", False)
    return Path(home).expanduser().resolve()


def id_for(*request: Any) -> str:
    """The same id for the same request, so that its result can be found again."""
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:16]


def sample_id(sample: str, dials: dict[str, Any] | None = None) -> str:
    """Of a sample's corpus, so that it is read only once."""
    return id_for("sample", sample, dials or {})


class Library:
    """A student's has `quotas`, and sees what has been published to the `classroom` from the `lender`."""

    def __init__(
        self,
        root: Path | None = None,
        *,
        classroom: Path | None = None,
        lender: Path | None = None,
        quotas: Limits | None = None,
    ) -> None:
        self.root, self.classroom, self.quotas = root or default_home(), classroom, quotas
        self._check_room = partial(quotas.check_disk, self.root) if quotas else None

        def shelf(name: str, noun: str) -> Shelf:
            loans = Loans(lender / name, classroom / "published" / name) if lender and classroom else None
            # Nested, so that a job that outlives its class cannot bring the workspace back.
            return Shelf(
                self.root / name, noun, nested=lender is not None, loans=loans, check_room=self._check_room
            )

        self.uploads, self.corpora, self.models = (
            shelf("uploads", "upload"),
            shelf("corpora", "corpus"),
            shelf("models", "model"),
        )
        self.lists, self.pins, self.lessons = (
            shelf("lists", "list"),
            shelf("pins", "pin"),
            shelf("lessons", "lesson"),
        )
        self.tests = shelf("tests", "test")
        self.choices = Choices(self.root, nested=lender is not None)

    def add_upload(self, files: Iterable[tuple[str, IO[bytes]]]) -> str:
        """Keep files until they have been read. They are stored by number, never under the sender's names."""
        names: list[str] = []
        with self.uploads.adding("Upload", {"names": names}, id := new_id()) as folder:
            for name, stream in files:
                with (folder / str(len(names))).open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
                names.append(name)
            if self.quotas:
                self.quotas.check_upload(sum(path.stat().st_size for path in folder.iterdir()))
        return id

    def sources(self, upload: str) -> list[Source]:
        item = self.uploads.item(upload)
        return [Source(item.folder / str(i), name) for i, name in enumerate(item.manifest["names"])]

    def add_corpus(self, corpus: Corpus, name: str, id: str | None = None, **about: Any) -> str:
        with self.corpora.adding(name, about, id := id or new_id()) as folder:
            about |= storage.save_corpus(corpus, folder)
        return id

    def corpus(self, id: str) -> Corpus:
        return _corpus(self.corpora.item(id).folder)

    def add_model(self, model: Model, name: str, **about: Any) -> str:
        """`about` goes into the manifest; `corpus` there is the id of the corpus that the model came from."""
        with self.models.adding(name, about, id := new_id()) as folder:
            about |= storage.save_model(model, folder)
            for number, replica in enumerate(model.replicas):
                _add_replica(folder, number, replica)
        return id

    def model(self, id: str, side: str = "input") -> Model:
        item = self.models.item(id)
        corpus = self.corpora.find(item.manifest.get("corpus"))
        whole = len(self.missing_replicas(id)) == 0  # intervals would jump about if they came one at a time
        return _model(item.folder, corpus.folder if corpus and not corpus.problem else None, side, whole)

    def trained_with(self, corpus: str, settings: dict[str, Any]) -> Item | None:
        """This library's own newest model of that corpus with exactly those settings."""
        own = (
            item for item in self.models.usable() if item.manifest.get("corpus") == corpus and not item.lent
        )
        return next((item for item in own if item.manifest["training"].get("settings") == settings), None)

    def related_first(self, model: str) -> list[Item]:
        """The other models: first any that it was retrained from or into, then those with the same corpus."""
        own = self.models.item(model).manifest

        def closeness(item: Item) -> tuple[bool, bool]:
            return (
                own.get("retrained_from") == item.id or item.manifest.get("retrained_from") == model,
                item.manifest.get("corpus") == own.get("corpus"),
            )

        return sorted(
            (item for item in self.models.usable() if item.id != model), key=closeness, reverse=True
        )

    def add_replica(self, model: str, number: int, replica: Model) -> None:
        # Never into a lent one.
        _add_replica(self.models.folder / self.models.item(model).id, number, replica)

    def missing_replicas(self, model: str) -> list[int]:
        shelf = _replicas(self.models.item(model).folder)
        found = (shelf.find(id_for(number)) for number in range(REPLICAS))
        return [number for number, item in enumerate(found) if item is None or item.problem]

    def results(self, model: str) -> Shelf:
        """Tables worked out from a model, such as maps. They go when the model does."""
        item = self.models.item(model)
        folder = self.root / f"results-{model}" if item.lent else item.folder / "results"
        return Shelf(folder, "result", nested=True, check_room=self._check_room)

    def add_result(self, model: str, id: str, table: pd.DataFrame) -> None:
        with self.results(model).adding(id, {}, id) as folder:
            table.to_parquet(folder / "table.parquet")

    def result(self, model: str, id: str) -> pd.DataFrame | None:
        shelf = self.results(model)
        if (item := shelf.find(id)) and item.problem:
            shelf.delete(id)  # it can be worked out again
        return table_in(item.folder) if item and not item.problem else None

    def tidy(self) -> None:
        for shelf in (self.uploads, self.corpora, self.models):
            shelf.sweep(older_than=_DAY)
        for item in self.uploads.items():
            if time.time() - item.manifest.get("created", 0) > 7 * _DAY:
                self.uploads.delete(item.id)
        shelves = (self.uploads, self.corpora, self.models, self.lists, self.lessons, self.tests)
        self.choices.tidy(lambda id: any(shelf.find(id) for shelf in shelves))


@contextmanager
def _opening(noun: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"This {noun} is damaged and cannot be opened. Delete it and make it again."
        ) from error


@cached
def _corpus(folder: Path) -> Corpus:
    with _opening("corpus"):
        return storage.load_corpus(folder, read_json(folder / "manifest.json"))


@cached
def _model(folder: Path, corpus: Path | None, side: str, with_replicas: bool) -> Model:
    if side != "input":
        return _model(folder, corpus, "input", with_replicas).using(side)
    with _opening("model"):
        model = storage.load_model(
            folder, read_json(folder / "manifest.json"), _corpus(corpus) if corpus else None
        )
        items = [_replicas(folder).item(id_for(number)) for number in range(REPLICAS * with_replicas)]
        return replace(
            model, replicas=tuple(storage.load_model(item.folder, item.manifest, None) for item in items)
        )


def _replicas(model: Path) -> Shelf:
    return Shelf(model / "replicas", "retraining", nested=True)


def _add_replica(model: Path, number: int, replica: Model) -> None:
    manifest: dict[str, Any] = {}
    _replicas(model).delete(id_for(number))
    with _replicas(model).adding(str(number), manifest, id_for(number)) as folder:
        manifest |= storage.save_model(replica, folder)


@cached
def table_in(folder: Path) -> pd.DataFrame:
    with _opening("result"):
        return pd.read_parquet(folder / "table.parquet")
