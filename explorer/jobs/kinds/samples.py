"""Jobs that take something from the catalogue: a sample corpus to train on, or public vectors."""

from dataclasses import dataclass, field, replace
from typing import Any

from explorer.corpus import downloads, hub
from explorer.corpus.catalogue import catalogue, read_sample
from explorer.errors import InputError
from explorer.jobs.kinds.training import Train
from explorer.jobs.saving import save_corpus, save_model
from explorer.jobs.task import Cost, Made, Task
from explorer.library.library import Library, sample_id
from explorer.library.shelf import id_for
from explorer.progress import Progress, part
from explorer.vectors.reader import read_vectors

_DOWNLOAD = Cost(seconds=60)
_SHARE_SPENT_FETCHING = 0.9


@dataclass(frozen=True, kw_only=True)
class TrainSample(Task):
    """The corpus stays even if the training does not finish: it may have been downloaded, and others may share it."""

    kind = "sample"

    sample: str
    dials: dict[str, Any] = field(default_factory=dict)
    name: str | None = None  # None for the sample's own model, which the catalogue offers to explore
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.name or catalogue()[self.sample].title

    @property
    def id(self) -> str:
        return id_for(self.kind, self)

    def cost(self, library: Library) -> Cost:
        if not catalogue()[self.sample].download:
            return Cost()
        if library.corpora.find(sample_id(self.sample)) is None:
            _check_may_download(library, self.sample)
        return _DOWNLOAD

    def shared_key(self, library: Library) -> str:
        return id_for(self.sample, self.dials, self.settings)

    def run(self, library: Library, progress: Progress) -> Made:
        corpus = sample_id(self.sample, self.dials)
        reading_share = 0.5 if catalogue()[self.sample].download else 0.1
        if library.corpora.get(corpus) is None:
            self._read(library, corpus, part(progress, 0, reading_share))
        own_sample = "" if self.name else self.sample
        training = Train(corpus=corpus, name=self.title, settings=self.settings, sample=own_sample)
        return training.run(library, part(progress, reading_share, 1))

    def _read(self, library: Library, id: str, progress: Progress) -> None:
        library.corpora.delete(id)  # a damaged one
        dials = [f"{dial} {value}" for dial, value in self.dials.items()]
        name = ", ".join([catalogue()[self.sample].title, *dials])
        text = read_sample(self.sample, progress=progress, **self.dials)
        save_corpus(library, text, name, id, sample=self.sample)


@dataclass(frozen=True, kw_only=True)
class FetchVectors(Task):
    kind = "fetch"
    advice = "Keep fewer of its words."

    sample: str
    limit: int | None = None

    @property
    def title(self) -> str:
        return catalogue()[self.sample].title

    @property
    def id(self) -> str:
        return id_for(self.sample)

    def cost(self, library: Library) -> Cost:
        _check_may_download(library, self.sample)
        return _DOWNLOAD

    def run(self, library: Library, progress: Progress) -> Made:
        fetch = hub.fetch_model if catalogue()[self.sample].hub else downloads.fetch
        path = fetch(self.sample, part(progress, 0, 0.8))
        model = read_vectors(path, limit=self.limit, progress=part(progress, 0.8, 1))
        return Made(model=save_model(library, model, self.title, sample=self.sample))


@dataclass(frozen=True, kw_only=True)
class FetchAndTrain(Task):
    """Train from a start that is still to be downloaded. The start stays even if the training does not finish."""

    kind = "fetch and train"

    sample: str
    training: Train

    @property
    def title(self) -> str:
        return self.training.title

    def cost(self, library: Library) -> Cost:
        return FetchVectors(sample=self.sample).cost(library)

    def run(self, library: Library, progress: Progress) -> Made:
        start = self._start(library, part(progress, 0, _SHARE_SPENT_FETCHING))
        return replace(self.training, start=start).run(library, part(progress, _SHARE_SPENT_FETCHING, 1))

    def _start(self, library: Library, progress: Progress) -> str | None:
        for item in library.models.usable():
            if item.manifest.sample == self.sample:  # another job has fetched it meanwhile
                return item.id
        try:
            return FetchVectors(sample=self.sample).run(library, progress).model
        except InputError as error:
            raise InputError(f"{error} Or choose another under “Start from”.") from error


def _check_may_download(library: Library, sample: str) -> None:
    if library.quotas:
        title = catalogue()[sample].title
        raise InputError(
            f"Students cannot start downloads. Ask your teacher to download {title} and publish it."
        )
