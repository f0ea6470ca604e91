"""Reading the start of an upload. The preview is kept inside the upload's folder, and so goes when that does."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from explorer.analysis.corpus_overview import Survey, survey_table
from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.doubts import Doubt
from explorer.corpus.encodings import EncodingQuestion
from explorer.corpus.options import ReadOptions
from explorer.corpus.reader import Preview, preview_corpus
from explorer.disk import read_json, write_json
from explorer.errors import InputError
from explorer.jobs.lanes import Lane
from explorer.jobs.saving import uninterrupted
from explorer.jobs.task import Made, Task
from explorer.library import storage
from explorer.library.library import Library
from explorer.library.manifests import CorpusManifest, ResultManifest, as_json, from_json
from explorer.library.shelf import Shelf, id_for
from explorer.progress import Progress

_RECORD = "preview.json"
_MOST_KEPT = 10  # for one upload; its page needs up to five at once


@dataclass(frozen=True)
class Guesses:
    """What the reader worked out for itself, which the user may want to change."""

    encodings: tuple[str, ...] = ()
    has_undecoded: bool = False
    columns: tuple[str, ...] = ()
    text_columns: tuple[str, ...] = ()
    formats: tuple[str, ...] = ()  # their titles
    has_lemmas: bool = False
    doubts: tuple[Doubt, ...] = ()
    question: EncodingQuestion | None = None


@dataclass(frozen=True)
class Opening:
    """The start of the text, or all of it."""

    corpus: Corpus
    survey: Survey
    is_complete: bool


@dataclass(frozen=True)
class StoredPreview:
    guesses: Guesses
    opening: Opening | None
    problem: str = ""  # why there is no opening


@dataclass(frozen=True)
class _Record:
    guesses: Guesses
    corpus: CorpusManifest | None
    is_complete: bool
    problem: str


@dataclass(frozen=True, kw_only=True)
class PreviewUpload(Task):
    kind = "preview"
    advice = "Bring a smaller part of the text, or save it as plain text."
    is_derived = True

    upload: str
    options: ReadOptions

    @property
    def title(self) -> str:
        return "Preview"

    @property
    def lane(self) -> Lane:
        return Lane.PREVIEW

    @property
    def id(self) -> str:
        return id_for(self.kind, self.upload, self.options)

    def stored(self, library: Library) -> StoredPreview | None:
        item = previews_of(library, self.upload).get(self.id)
        if item is None:
            return None
        with suppress(OSError):  # it has just been cleared away
            return _load(item.folder)
        return None

    def run(self, library: Library, progress: Progress) -> Made:
        preview = preview_corpus(library.sources(self.upload), self.options)
        survey = survey_table(preview.corpus) if preview.corpus else None
        shelf = previews_of(library, self.upload)
        with uninterrupted():
            shelf.delete(self.id)  # a damaged one
            with shelf.adding(self.id, ResultManifest(), self.id) as folder:
                _save(preview, survey, folder)
            with suppress(OSError, InputError):  # another worker is doing the same
                for item in shelf.items()[_MOST_KEPT:]:
                    shelf.delete(item.id)
        return Made()


def previews_of(library: Library, upload: str) -> Shelf[ResultManifest]:
    folder = library.uploads.item(upload).folder / "previews"
    return Shelf(folder, "preview", ResultManifest, nested=True)


def _save(preview: Preview, survey: pd.DataFrame | None, folder: Path) -> None:
    manifest = None
    if preview.corpus is not None and survey is not None:
        manifest = storage.corpus_manifest(preview.corpus)
        storage.save_corpus(preview.corpus, folder)
        survey.to_parquet(folder / storage.TABLE)
    reading = preview.reading
    guesses = Guesses(
        encodings=tuple(reading.encodings),
        has_undecoded=reading.has_undecoded,
        columns=tuple(reading.columns),
        text_columns=tuple(reading.text_columns.used),
        formats=tuple(title for title, _ in reading.titles.most_common()),
        has_lemmas=reading.has_lemmas,
        doubts=tuple(reading.doubts),
        question=preview.question,
    )
    record = _Record(guesses, manifest, preview.complete, preview.problem or "")
    write_json(folder / _RECORD, as_json(record))


@cached
def _load(folder: Path) -> StoredPreview:
    record = from_json(read_json(folder / _RECORD), _Record)
    if record.corpus is None:
        return StoredPreview(record.guesses, None, record.problem)
    # Not mapped, or Windows would keep the text of an upload that has been discarded.
    corpus = storage.load_corpus(folder, record.corpus, mapped=False)
    survey = Survey.of(pd.read_parquet(folder / storage.TABLE))
    return StoredPreview(record.guesses, Opening(corpus, survey, record.is_complete))
