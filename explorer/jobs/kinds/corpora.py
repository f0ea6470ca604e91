"""Jobs that make a corpus, or look through one."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from explorer.analysis.corpus_overview import survey_table
from explorer.corpus.added_columns import from_table
from explorer.corpus.corpus import Corpus
from explorer.corpus.options import ReadOptions
from explorer.corpus.parts import Rule, selection
from explorer.corpus.reader import read_corpus
from explorer.corpus.splitting import Split, in_parts
from explorer.jobs.lanes import Lane
from explorer.jobs.saving import save_corpus, uninterrupted
from explorer.jobs.task import Cost, Made, NamingTask, Task
from explorer.library import storage
from explorer.library.library import Library, table_in
from explorer.library.manifests import ResultManifest
from explorer.library.readings import settled_readings
from explorer.library.shelf import Shelf, id_for
from explorer.progress import Progress, part

_UPLOAD_BYTES_A_SECOND = 2_000_000
_SHARE_SPENT_READING = 0.9


@dataclass(frozen=True, kw_only=True)
class UploadTask(Task):
    """It uses up an upload, and has its id, so that a link to either leads to what was made."""

    upload: str

    @property
    def id(self) -> str:
        return self.upload

    def cost(self, library: Library) -> Cost:
        return cost_of_reading(library, self.upload)


@dataclass(frozen=True, kw_only=True)
class ReadUpload(UploadTask, NamingTask):
    kind = "read"
    advice = "Bring a smaller part of the text, or save it as plain text."

    options: ReadOptions

    def run(self, library: Library, progress: Progress) -> Made:
        sources = library.sources(self.upload)
        reading = part(progress, 0, _SHARE_SPENT_READING)
        corpus = read_corpus(sources, progress=reading, **vars(self.options))
        progress(_SHARE_SPENT_READING, "Saving")
        id = save_corpus(library, corpus, self.name)
        library.uploads.delete(self.upload)
        return Made(corpus=id)


@dataclass(frozen=True, kw_only=True)
class SavePart(NamingTask):
    kind = "part"
    advice = "Choose a smaller part."

    corpus: str
    rule: Rule

    def run(self, library: Library, progress: Progress) -> Made:
        text, about = part_of(library, self.corpus, self.rule)
        return Made(corpus=save_corpus(library, text, self.name, **about))


@dataclass(frozen=True, kw_only=True)
class SaveInParts(NamingTask):
    kind = "split"
    advice = "Split a shorter text."

    corpus: str
    split: Split

    def run(self, library: Library, progress: Progress) -> Made:
        text = in_parts(library.corpus(self.corpus), self.split)
        whole = library.corpora.item(self.corpus).manifest
        how = f"The text was split {self.split.in_words}, into {text.n_documents:,} documents."
        part_of = f"{whole.part_of} {how}".strip()
        readings = settled_readings(library, self.corpus)
        return Made(corpus=save_corpus(library, text, self.name, part_of=part_of, readings=readings))


@dataclass(frozen=True, kw_only=True)
class AddColumns(UploadTask):
    kind = "columns"
    advice = "Bring a smaller table."

    corpus: str

    @property
    def title(self) -> str:
        return "Columns from a table"

    def run(self, library: Library, progress: Progress) -> Made:
        sources = library.sources(self.upload)
        columns = from_table(library.corpus(self.corpus), sources)
        with uninterrupted():
            library.add_columns(self.corpus, columns, sources[0].name)
            library.uploads.delete(self.upload)
        return Made(corpus=self.corpus)


@dataclass(frozen=True, kw_only=True)
class SurveyCorpus(Task):
    kind = "survey"
    advice = "You can still train on this corpus."
    is_derived = True

    corpus: str

    @property
    def title(self) -> str:
        return "Search for repeated text"

    @property
    def lane(self) -> Lane:
        return Lane.PREVIEW

    @property
    def id(self) -> str:
        return id_for(self.kind, self.corpus)

    def stored(self, library: Library) -> pd.DataFrame | None:
        item = self._shelf(library).get(self.id)
        return None if item is None else table_in(item.folder)

    def run(self, library: Library, progress: Progress) -> Made:
        table = survey_table(library.corpus(self.corpus))
        shelf = self._shelf(library)
        with uninterrupted():
            shelf.delete(self.id)  # a damaged one
            with shelf.adding(self.id, ResultManifest(), self.id) as folder:
                table.to_parquet(folder / storage.TABLE)
        return Made()

    def _shelf(self, library: Library) -> Shelf[ResultManifest]:
        """Inside the corpus, so that it goes when that does; but a student cannot write in the teacher's."""
        item = library.corpora.item(self.corpus)
        folder = library.root / f"results-{item.id}" if item.lent else item.folder / "results"
        return Shelf(folder, "result", ResultManifest, nested=True)


def cost_of_reading(library: Library, upload: str) -> Cost:
    n_bytes = sum(library.uploads.item(upload).stamp.files.values())
    return Cost(seconds=n_bytes / _UPLOAD_BYTES_A_SECOND)


def part_of(library: Library, corpus: str, rule: Rule) -> tuple[Corpus, dict[str, Any]]:
    """A part of a corpus, and the fields of its manifest that say where it came from."""
    text, sentence = selection(library.corpus(corpus), library.corpora.item(corpus).name, rule)
    return text, {"part_of": sentence, "readings": settled_readings(library, corpus)}
