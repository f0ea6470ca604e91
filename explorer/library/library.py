"""The library: a user's uploads, corpora, models, lists and pins, in one folder."""

import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any

import pandas as pd

from explorer.cache import cached
from explorer.corpus.added_columns import with_columns
from explorer.corpus.corpus import Corpus
from explorer.corpus.files import Source
from explorer.disk import read_json
from explorer.errors import InputError
from explorer.library import manifests, storage
from explorer.library.choices import Choices
from explorer.library.limits import Limits
from explorer.library.manifests import ColumnsManifest, CorpusManifest, M, ModelManifest, ResultManifest
from explorer.library.retrainings import Retrainings, Stage
from explorer.library.shelf import Item, Loans, Shelf, id_for, new_id
from explorer.paths import default_home
from explorer.phrasing import quoted
from explorer.training.settings import Settings
from explorer.vectors.model import Model

_DAY = 86_400
_UPLOAD_DAYS = 7  # for which one that has not been saved is kept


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
        self.root = root or default_home()
        self.classroom = classroom
        self.quotas = quotas
        self._lender = lender
        self._check_room = partial(quotas.check_disk, self.root) if quotas else None

        self.uploads = self._shelf("uploads", "upload", manifests.UploadManifest)
        self.corpora = self._shelf("corpora", "corpus", CorpusManifest)
        self.models = self._shelf("models", "model", ModelManifest)
        self.lists = self._shelf("lists", "list", manifests.ListManifest)
        self.tests = self._shelf("tests", "test", manifests.QuestionsManifest)
        self.pins = self._shelf("pins", "pin", manifests.PinManifest)
        self.lessons = self._shelf("lessons", "lesson", manifests.LessonManifest)
        self.choices = Choices(self.root, nested=lender is not None)

    def _shelf(self, name: str, noun: str, kind: type[M]) -> Shelf[M]:
        loans = None
        if self._lender and self.classroom:
            loans = Loans(self._lender / name, self.classroom / "published" / name)
        # Nested, so that a job that outlives its class cannot bring the workspace back.
        nested = self._lender is not None
        return Shelf(self.root / name, noun, kind, nested, loans, self._check_room)

    def add_upload(self, files: Iterable[tuple[str, IO[bytes]]]) -> str:
        """Keep files until they have been read. They are stored by number, never under the sender's names."""
        id = new_id()
        names: list[str] = []
        with self.uploads.adding("Upload", manifests.UploadManifest(names=names), id) as folder:
            for name, stream in files:
                with (folder / str(len(names))).open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
                names.append(name)
            if self.quotas:
                self.quotas.check_upload(sum(path.stat().st_size for path in folder.iterdir()))
        return id

    def sources(self, upload: str) -> list[Source]:
        item = self.uploads.item(upload)
        return [Source(item.folder / str(i), name) for i, name in enumerate(item.manifest.names)]

    def add_corpus(self, corpus: Corpus, name: str, id: str | None = None, **about: Any) -> str:
        """`about` holds further fields of `CorpusManifest`."""
        id = id or new_id()
        manifest = replace(storage.corpus_manifest(corpus), **about)
        with self.corpora.adding(name, manifest, id) as folder:
            storage.save_corpus(corpus, folder)
        return id

    def corpus(self, id: str) -> Corpus:
        return _corpus(self._folders_of(id))

    def _folders_of(self, corpus: str) -> tuple[Path, ...]:
        """Its own, then those of its added columns, oldest first."""
        added = reversed(self.added_columns(corpus).usable())
        return self.corpora.item(corpus).folder, *(item.folder for item in added)

    def added_columns(self, corpus: str) -> Shelf[ColumnsManifest]:
        """They are inside the corpus, so that its models have them at once. A lent one's are only to look at."""
        folder = self.corpora.item(corpus).folder / "columns"
        return Shelf(folder, "set of columns", ColumnsManifest, nested=True, check_room=self._check_room)

    def add_columns(self, corpus: str, columns: pd.DataFrame, name: str) -> None:
        item = self.corpora.item(corpus)
        if item.lent:
            raise InputError(f"{quoted(item.name)} is your teacher's, so you cannot change it.")
        before = self.corpus(corpus)
        added = with_columns(before, columns).documents.drop(columns=before.documents.columns)
        manifest = ColumnsManifest(columns=list(added), filled=int((added != "").any(axis="columns").sum()))
        with self.added_columns(corpus).adding(name, manifest, new_id()) as folder:
            added.to_parquet(folder / storage.TABLE)

    def remove_columns(self, corpus: str, id: str) -> None:
        shelf = self.added_columns(corpus)
        columns = shelf.item(id).manifest.columns
        for model in self.models.usable():
            training = model.manifest.training
            if model.manifest.corpus == corpus and training and training.together in columns:
                raise InputError(
                    f"The model {quoted(model.name)} needs one of these columns. Delete it first."
                )
        shelf.delete(id)

    def copy_of(self, corpus: Corpus) -> str | None:
        """The id of this library's own copy of that corpus, if it has one."""
        for item in self.corpora.usable():
            if item.lent or item.manifest.hash != corpus.fingerprint:
                continue
            with suppress(InputError):  # a damaged copy is no copy
                if self.corpus(item.id).is_same_as(corpus):
                    return item.id
        return None

    def add_model(self, model: Model, name: str, **about: Any) -> str:
        """`about` holds further fields of `ModelManifest`, such as the id of its `corpus`."""
        id = new_id()
        single = model.single or model
        manifest = replace(storage.model_manifest(single), **about)
        with self.models.adding(name, manifest, id) as folder:
            storage.save_model(single, folder)
            Retrainings(folder).add_all_of(model)
        return id

    def model(self, id: str, side: str = "pooled") -> Model:
        """Where it has no pooled vectors, or none yet, its own stand in for them."""
        item = self.models.item(id)
        corpus = self.corpora.get(item.manifest.corpus)
        return _model(
            item.folder, self._folders_of(corpus.id) if corpus else (), side, Retrainings(item.folder).stage
        )

    def trained_with(self, corpus: str, settings: Settings) -> Item[ModelManifest] | None:
        """This library's own newest model of that corpus with exactly those settings, and no start."""
        for item in self.models.usable():
            training = item.manifest.training
            if item.lent or item.manifest.corpus != corpus or training is None:
                continue
            if training.settings == settings and training.start is None:
                return item
        return None

    def related_first(self, model: str) -> list[Item[ModelManifest]]:
        """The other models: first any that it was retrained from or into, then those with the same corpus."""
        own = self.models.item(model).manifest

        def closeness(item: Item[ModelManifest]) -> tuple[bool, bool]:
            is_kin = own.retrained_from == item.id or item.manifest.retrained_from == model
            return is_kin, item.manifest.corpus == own.corpus

        others = [item for item in self.models.usable() if item.id != model]
        return sorted(others, key=closeness, reverse=True)

    def retrainings(self, model: str) -> Retrainings:
        """To look at. A lent model's must not be added to."""
        return Retrainings(self.models.item(model).folder)

    def own_retrainings(self, model: str) -> Retrainings:
        return Retrainings(self.models.folder / self.models.item(model).id)  # never a lent model's

    def results(self, model: str) -> Shelf[ResultManifest]:
        """Tables worked out from a model, such as maps. They go when the model does."""
        item = self.models.item(model)
        folder = self.root / f"results-{model}" if item.lent else item.folder / "results"
        return Shelf(folder, "result", ResultManifest, nested=True, check_room=self._check_room)

    def add_result(self, model: str, id: str, table: pd.DataFrame) -> None:
        with self.results(model).adding(id, ResultManifest(), id) as folder:
            table.to_parquet(folder / storage.TABLE)

    def result(self, model: str, id: str) -> pd.DataFrame | None:
        shelf = self.results(model)
        item = shelf.find(id)
        if item is None:
            return None
        if item.problem:
            shelf.delete(id)  # it can be worked out again
            return None
        return table_in(item.folder)

    def tidy(self) -> None:
        shelves: list[Shelf[Any]] = [
            self.uploads,
            self.corpora,
            self.models,
            self.lists,
            self.lessons,
            self.tests,
        ]
        for shelf in shelves:
            shelf.sweep(older_than=_DAY)
        for item in self.uploads.items():
            if time.time() - item.stamp.created > _UPLOAD_DAYS * _DAY:
                self.uploads.delete(item.id)
        self.choices.tidy(lambda id: any(shelf.find(id) for shelf in shelves))


@contextmanager
def _opening(noun: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(
            f"This {noun} is damaged and cannot be opened. Delete it and make it again."
        ) from error


def _manifest_in(folder: Path, kind: type[M]) -> M:
    return manifests.from_json(read_json(folder / "manifest.json"), kind)


@cached
def _corpus(folders: tuple[Path, ...]) -> Corpus:
    *earlier, last = folders
    if earlier:
        return with_columns(_corpus(tuple(earlier)), table_in(last))
    with _opening("corpus"):
        return storage.load_corpus(last, _manifest_in(last, CorpusManifest))


@cached
def _model(folder: Path, corpus_folders: tuple[Path, ...], side: str, stage: Stage) -> Model:
    retrainings = Retrainings(folder)
    if side == "single":
        corpus = _corpus(corpus_folders) if corpus_folders else None
        with _opening("model"):
            stored = storage.load_model(folder, _manifest_in(folder, ModelManifest), corpus)
            return retrainings.added_to(stored, stage)
    single = _model(folder, corpus_folders, "single", stage)
    if side not in ("pooled", "input"):
        return single.using(side)
    if stage != "pooled":
        return single
    with _opening("model"):
        return retrainings.pooled(single)


@cached
def table_in(folder: Path) -> pd.DataFrame:
    with _opening("result"):
        return pd.read_parquet(folder / storage.TABLE)
