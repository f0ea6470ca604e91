"""Jobs that make a corpus."""

from dataclasses import dataclass
from typing import Any

from explorer.corpus.corpus import Corpus
from explorer.corpus.options import ReadOptions
from explorer.corpus.parts import Rule, selection
from explorer.corpus.reader import read_corpus
from explorer.jobs.saving import save_corpus
from explorer.jobs.task import Cost, Made, Task
from explorer.library.library import Library
from explorer.library.readings import settled_readings
from explorer.progress import Progress, part

_UPLOAD_BYTES_A_SECOND = 2_000_000


@dataclass(frozen=True, kw_only=True)
class ReadUpload(Task):
    kind = "read"

    upload: str
    name: str
    options: ReadOptions

    @property
    def title(self) -> str:
        return self.name

    @property
    def id(self) -> str:
        return self.upload

    def cost(self, library: Library) -> Cost:
        return cost_of_reading(library, self.upload)

    def run(self, library: Library, progress: Progress) -> Made:
        sources = library.sources(self.upload)
        corpus = read_corpus(sources, progress=part(progress, 0, 0.9), **vars(self.options))
        progress(0.9, "Saving")
        id = save_corpus(library, corpus, self.name)
        library.uploads.delete(self.upload)
        return Made(corpus=id)


@dataclass(frozen=True, kw_only=True)
class SavePart(Task):
    kind = "part"

    corpus: str
    rule: Rule
    name: str

    @property
    def title(self) -> str:
        return self.name

    def run(self, library: Library, progress: Progress) -> Made:
        text, about = part_of(library, self.corpus, self.rule)
        return Made(corpus=save_corpus(library, text, self.name, **about))


def cost_of_reading(library: Library, upload: str) -> Cost:
    n_bytes = sum(library.uploads.item(upload).stamp.files.values())
    return Cost(seconds=n_bytes / _UPLOAD_BYTES_A_SECOND)


def part_of(library: Library, corpus: str, rule: Rule) -> tuple[Corpus, dict[str, Any]]:
    """A part of a corpus, and the fields of its manifest that say where it came from."""
    text, sentence = selection(library.corpus(corpus), library.corpora.item(corpus).name, rule)
    return text, {"part_of": sentence, "readings": settled_readings(library, corpus)}
