"""Jobs that train: a model, a sweep of models, and a model's replicas, which are then pooled."""

from dataclasses import dataclass, replace
from typing import Any

from explorer.analysis.suggestions import words_to_watch
from explorer.corpus.catalogue import catalogue
from explorer.corpus.corpus import Corpus
from explorer.corpus.halves import check_together
from explorer.corpus.parts import Rule
from explorer.errors import InputError
from explorer.jobs import commons
from explorer.jobs.kinds.corpora import part_of
from explorer.jobs.lanes import Lane
from explorer.jobs.saving import save_both, save_model, uninterrupted
from explorer.jobs.task import Cost, Made, NamingTask, Task
from explorer.library.library import Library
from explorer.library.shelf import id_for
from explorer.progress import Progress, part
from explorer.training.cost import estimated_bytes, estimated_seconds
from explorer.training.defaults import settings_for
from explorer.training.pooling import pooled
from explorer.training.replicas import Retraining
from explorer.training.settings import SETTINGS, Settings
from explorer.training.start import Start
from explorer.training.trainer import train
from explorer.vectors.model import Model

SWEEPS: dict[str, list[Any]] = {
    "architecture": ["skip-gram", "cbow"],
    "window": [2, 5, 10],
    "dimensions": [25, 50, 100, 200],
    "subsample": [0, 1e-3, 1e-4, 1e-5],
    "objective": ["negative-sampling", "hierarchical-softmax"],
}


def start_in(library: Library, id: str) -> Start:
    item = library.models.get(id)
    if item is None:
        raise InputError("The model to start from is no longer in the library. Choose another start.")
    entry = catalogue().get(item.manifest.sample)
    return Start(library.model(id), item.name, entry.source if entry and entry.vectors else "")


@dataclass(frozen=True, kw_only=True)
class Train(NamingTask):
    kind = "train"

    corpus: str
    settings: dict[str, Any]  # those that are given; the rest are chosen for the corpus
    start: str | None = None  # a model to start from
    same_start_as: str | None = None  # or one whose own start is to be used again
    together: str | None = None  # the column whose documents stay in one half
    watch: list[str] | None = None  # None leaves the choice to the corpus
    rule: Rule | None = None  # train on the documents that match, and save them as a corpus of their own
    retrained_from: str | None = None  # this and the next two go into the model's manifest
    first_model: str | None = None
    sample: str = ""

    def cost(self, library: Library) -> Cost:
        corpus = library.corpus(self.corpus)
        settings = self._settings_for(corpus, self._start(library))
        return Cost(estimated_seconds(corpus, settings), estimated_bytes(corpus, settings))

    def shared_key(self, library: Library) -> str:
        text = library.corpora.item(self.corpus).manifest.hash
        return id_for(text, self.settings, self._start_key, self.together, self.rule)

    def run(self, library: Library, progress: Progress) -> Made:
        about = {
            "retrained_from": self.retrained_from,
            "first_model": self.first_model,
            "sample": self.sample,
        }
        if self.rule is None:
            model = self._trained(library, library.corpus(self.corpus), progress)
            return Made(self.corpus, save_model(library, model, self.name, corpus=self.corpus, **about))
        text, about_text = part_of(library, self.corpus, self.rule)
        model = self._trained(library, text, progress)
        return save_both(library, model, text, self.name, about_corpus=about_text, about_model=about)

    @property
    def _start_key(self) -> tuple[str | None, str | None]:
        return self.start, self.same_start_as

    def _start(self, library: Library) -> Start | None:
        if self.same_start_as:
            return Start.of(library.model(self.same_start_as, "single"))
        return start_in(library, self.start) if self.start else None

    def _settings_for(self, corpus: Corpus, start: Start | None) -> Settings:
        return settings_for(
            corpus, start_dimensions=start.model.dimensions if start else None, **self.settings
        )

    def _trained(self, library: Library, text: Corpus, progress: Progress) -> Model:
        watch = words_to_watch(text) if self.watch is None else self.watch
        start = self._start(library)
        settings = self._settings_for(text, start)
        check_together(text, self.together)

        def make() -> Model:
            return train(
                text,
                start_from=start,
                together=self.together,
                watch=watch,
                progress=progress,
                **vars(settings),
            )

        key = id_for(
            "model",
            text.fingerprint,
            text.tokeniser,
            text.options,
            settings,
            self._start_key,
            self.together,
            watch,
        )
        model = commons.model(library, key, make)
        progress(1, "Saving")
        return model


@dataclass(frozen=True, kw_only=True)
class Sweep(Task):
    """The models are trained one after another, so that their times can be compared."""

    kind = "sweep"

    corpus: str
    settings: Settings
    setting: str  # one of SWEEPS
    together: str | None = None

    @property
    def title(self) -> str:
        return f"Varying {SETTINGS[self.setting].label.lower()}"

    @property
    def variations(self) -> dict[Any, Settings]:
        """By the value of the setting that is varied."""
        return {value: replace(self.settings, **{self.setting: value}) for value in SWEEPS[self.setting]}

    def missing(self, library: Library) -> list[Train]:
        corpus_name = library.corpora.item(self.corpus).name[:60]
        return [
            Train(
                corpus=self.corpus,
                name=f"{corpus_name}, {self.setting} {value}",
                settings=vars(settings),
                together=self.together,
                watch=[],
            )
            for value, settings in self.variations.items()
            if library.trained_with(self.corpus, settings) is None
        ]

    def cost(self, library: Library) -> Cost:
        costs = [training.cost(library) for training in self.missing(library)]
        return Cost(sum(cost.seconds for cost in costs), max((cost.memory for cost in costs), default=0))

    def run(self, library: Library, progress: Progress) -> Made:
        trainings = self.missing(library)
        for i, training in enumerate(trainings):
            training.run(library, part(progress, i / len(trainings), (i + 1) / len(trainings)))
        return Made()


@dataclass(frozen=True, kw_only=True)
class Replica(Task):
    kind = "replica"
    is_derived = True

    model: str
    number: int

    @property
    def title(self) -> str:
        return f"Retraining {self.number + 1}"

    @property
    def lane(self) -> Lane:
        return Lane.BACKGROUND

    @property
    def id(self) -> str:
        return id_for("replica", self.model, self.number)

    def shared_key(self, library: Library) -> str:
        manifest = library.models.item(self.model).manifest
        corpus = library.corpora.item(manifest.corpus)
        record = manifest.training
        if record is None or record.start:  # nothing here says which vectors it began from
            return self.id
        text = corpus.manifest.hash  # the library's own, since a bundle could claim any
        # The fingerprint leaves out the metadata, so two corpora may share it and still be grouped differently.
        groups = library.corpus(corpus.id).documents[record.together].tolist() if record.together else None
        request = (manifest.tokeniser, record.settings, record.held_out_sentences, groups, self.number)
        return id_for("paired replica", text, *request)

    def run(self, library: Library, progress: Progress) -> Made:
        def retrain() -> Model:
            return Retraining.of(library.model(self.model)).replica(self.number, progress)

        replica = commons.model(library, self.shared_key(library), retrain)
        with uninterrupted():
            library.own_retrainings(self.model).add_replica(self.number, replica)
        return Made()


@dataclass(frozen=True, kw_only=True)
class PoolReplicas(Task):
    """It follows a model's last replica."""

    kind = "pool"
    is_derived = True

    model: str

    @property
    def title(self) -> str:
        return "Pooling the retrainings"

    @property
    def lane(self) -> Lane:
        return Lane.ANALYSIS  # it takes moments, and should not wait for other models' replicas

    @property
    def id(self) -> str:
        return id_for("pool", self.model)

    def run(self, library: Library, progress: Progress) -> Made:
        retrainings = library.own_retrainings(self.model)
        if retrainings.stage == "paired":
            model = pooled(library.model(self.model, "single"), progress)
            with uninterrupted():
                retrainings.add_pooled(model)
        return Made()
