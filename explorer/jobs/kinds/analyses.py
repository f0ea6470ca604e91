"""Jobs that work out a table from a model, and keep it with the model."""

from dataclasses import dataclass
from typing import ClassVar

import msgspec
import pandas as pd
from threadpoolctl import threadpool_limits

from explorer.analysis import contrasts
from explorer.analysis.axes import Pairs
from explorer.analysis.classification import classify
from explorer.analysis.debiasing import what_remains
from explorer.analysis.designs import Comparison
from explorer.analysis.map_plan import sketch
from explorer.analysis.placebo import placebo_scores
from explorer.analysis.projection import METHODS, project
from explorer.jobs import commons
from explorer.jobs.lanes import Lane
from explorer.jobs.saving import uninterrupted
from explorer.jobs.task import Cost, Made, Task
from explorer.library.library import Library
from explorer.library.shelf import id_for
from explorer.library.storage import stored_side
from explorer.progress import Progress
from explorer.report.site import USUAL_WORDS, site_table
from explorer.vectors.model import Model

_MAPPED_WORDS_A_SECOND = 900
_SKETCHED_NUMBERS_A_SECOND = 5_000_000
_MOST_NUMBERS_IN_A_QUICK_SKETCH = 10_000_000
_TRAININGS_IN_A_PLACEBO = 6  # the model and its replicas, in the time of the model alone


@dataclass(frozen=True, kw_only=True)
class Analysis(Task):
    is_derived = True
    version: ClassVar[int] = 1  # raise it when the method changes, so that stored tables are worked out again

    model: str
    side: str = "single"

    @property
    def lane(self) -> Lane:
        return Lane.ANALYSIS

    @property
    def result_id(self) -> str:
        """Of its table, among the model's results."""
        method = self.kind if self.version == 1 else f"{self.kind} {self.version}"
        request = msgspec.to_builtins(self)
        del request["model"], request["side"]
        return id_for(method, stored_side(self.side), request)

    @property
    def id(self) -> str:
        return id_for(self.model, self.result_id)

    def shared_key(self, library: Library) -> str:
        return self.id

    def stored(self, library: Library) -> pd.DataFrame | None:
        """The table, if it has been worked out here or by anyone in the class."""
        table = library.result(self.model, self.result_id)
        return commons.shared_table(library, self.id) if table is None else table

    def run(self, library: Library, progress: Progress) -> Made:
        model = library.model(self.model, self.side)
        table = commons.table(library, self.id, lambda: self.work_out(model, progress))
        with uninterrupted():
            library.add_result(self.model, self.result_id, table)
        return Made()

    def work_out(self, model: Model, progress: Progress) -> pd.DataFrame:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class SketchMap(Analysis):
    """A PCA map with its clusters, which every map's page waits for."""

    kind = "sketch"
    version = 3
    advice = "Choose fewer under Words."

    words: int | tuple[str, ...]
    components: tuple[int, ...]
    n_numbers: int  # in those words' vectors

    @property
    def title(self) -> str:
        return "Map"

    @property
    def lane(self) -> Lane:
        return Lane.SKETCH if self.n_numbers <= _MOST_NUMBERS_IN_A_QUICK_SKETCH else Lane.ANALYSIS

    def cost(self, library: Library) -> Cost:
        return Cost(seconds=self.n_numbers / _SKETCHED_NUMBERS_A_SECOND)

    def work_out(self, model: Model, progress: Progress) -> pd.DataFrame:
        # For so little work, more threads would only wait for one another.
        with threadpool_limits(1 if self.lane == Lane.SKETCH else None, "blas"):
            return sketch(model, self.words, self.components)


@dataclass(frozen=True, kw_only=True)
class LayOutMap(Analysis):
    kind = "map"
    advice = "Choose fewer under Words."

    method: str
    words: int | tuple[str, ...]
    dimensions: int
    seed: int

    @property
    def title(self) -> str:
        return f"{METHODS[self.method]} map"

    @property
    def lane(self) -> Lane:
        return Lane.UMAP if self.method == "umap" else Lane.ANALYSIS

    def cost(self, library: Library) -> Cost:
        n_words = self.words if isinstance(self.words, int) else len(self.words)
        return Cost(seconds=n_words / _MAPPED_WORDS_A_SECOND)

    def work_out(self, model: Model, progress: Progress) -> pd.DataFrame:
        return project(
            model, self.method, self.words, dimensions=self.dimensions, seed=self.seed, progress=progress
        )


@dataclass(frozen=True, kw_only=True)
class Placebo(Analysis):
    kind = "placebo"
    version = 2

    pairs: Pairs
    method: str

    @property
    def title(self) -> str:
        return "Placebo"

    @property
    def lane(self) -> Lane:
        return Lane.MAIN

    def cost(self, library: Library) -> Cost:
        training = library.models.item(self.model).manifest.training
        if training is None:
            return Cost()
        return Cost(seconds=_TRAININGS_IN_A_PLACEBO * training.seconds)

    def work_out(self, model: Model, progress: Progress) -> pd.DataFrame:
        return placebo_scores(model, self.pairs, method=self.method, progress=progress)


@dataclass(frozen=True, kw_only=True)
class Classify(Analysis):
    kind = "classification"

    column: str
    cells: str = ""  # their hash, since an added column might be replaced

    @property
    def title(self) -> str:
        return "Classification"

    @property
    def lane(self) -> Lane:
        return Lane.MAIN

    def work_out(self, model: Model, progress: Progress) -> pd.DataFrame:
        return classify(model, self.column, progress=progress)


@dataclass(frozen=True, kw_only=True)
class ScanContrasts(Analysis):
    kind = "contrasts"

    comparison: Comparison
    design: str  # its fingerprint, since an added column might be replaced

    @property
    def title(self) -> str:
        return "Scan for differences"

    def work_out(self, model: Model, progress: Progress) -> pd.DataFrame:
        return contrasts.scan(model, self.comparison, progress)


@dataclass(frozen=True, kw_only=True)
class WhatRemains(Analysis):
    kind = "remains"

    pairs: Pairs
    method: str
    axis_method: str

    @property
    def title(self) -> str:
        return "What remains of the direction"

    def work_out(self, model: Model, progress: Progress) -> pd.DataFrame:
        return what_remains(model, self.pairs, self.method, axis_method=self.axis_method, progress=progress)


@dataclass(frozen=True, kw_only=True)
class MakeSite(Analysis):
    kind = "site"
    advice = "Leave the passages out."

    with_passages: bool

    @property
    def title(self) -> str:
        return "Site"

    def work_out(self, model: Model, progress: Progress) -> pd.DataFrame:
        return site_table(model, USUAL_WORDS, with_passages=self.with_passages, progress=progress)
