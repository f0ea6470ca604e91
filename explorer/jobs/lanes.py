"""Which pool of workers each task runs in."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explorer.analysis import layouts
from explorer.jobs import tasks
from explorer.jobs.turns import BACKGROUND


@dataclass(frozen=True)
class Lane:
    """A pool of workers. Lanes keep one kind of work from waiting behind another."""

    workers: int
    niceness: int
    warm_up: Callable[[], object] = os.getpid


@dataclass(frozen=True)
class Task:
    run: Callable[..., tasks.Ids]
    lane: Callable[[dict[str, Any]], str] = lambda _: "main"
    derived: bool = False  # its result is found through its model, so the job is forgotten once done


def _compile_trainer() -> None:
    from explorer.training import kernels

    kernels.compile_for(100)


def _analysis_lane(arguments: dict[str, Any]) -> str:
    if arguments["analysis"] in ("placebo", "classification"):
        return "main"
    return "umap" if arguments["request"].get("method") == "umap" else "analysis"


_CORES = os.cpu_count() or 1
LANES = {
    "main": Lane(max(2, min(4, _CORES)), 8, _compile_trainer),
    "analysis": Lane(2, 7, layouts.load_tsne),
    "umap": Lane(1, 12, layouts.compile_umap),
    BACKGROUND: Lane(min(5, _CORES), 19),
}
TASKS = {
    "read": Task(tasks.read_upload),
    "part": Task(tasks.save_part),
    "train": Task(tasks.train_model),
    "sample": Task(tasks.add_sample),
    "import": Task(tasks.import_upload),
    "fetch": Task(tasks.fetch_vectors),
    "debias": Task(tasks.debias),
    "sweep": Task(tasks.sweep),
    "replica": Task(tasks.retrain, lambda _: BACKGROUND, derived=True),
    "analyse": Task(tasks.analyse, _analysis_lane, derived=True),
}
