"""The pools of workers. Lanes keep one kind of work from waiting behind another."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from importlib import import_module

from explorer.analysis import layouts


class Lane(StrEnum):
    MAIN = "main"
    ANALYSIS = "analysis"
    PREVIEW = "preview"  # a page is waiting to show a text
    SKETCH = "sketch"  # a page is waiting to show a small PCA map
    UMAP = "umap"  # which takes minutes to compile
    BACKGROUND = "background"  # starts only when no other work is waiting


@dataclass(frozen=True)
class Pool:
    workers: int
    niceness: int
    warm_up: Callable[[], object]
    idle_seconds: float = 45  # after which a worker leaves


def _compile_trainer() -> None:
    from explorer.training.builtin_engine import compile_the_usual

    _load(*_FOR_ANY_JOB, "explorer.jobs.kinds.training")
    compile_the_usual()


def _load(*modules: str) -> None:
    for module in modules:
        import_module(module)


_FOR_ANY_JOB = ("explorer.jobs.workers", "pyarrow.parquet")
_load_for_sketches = partial(_load, *_FOR_ANY_JOB, "explorer.jobs.kinds.analyses")
_load_for_previews = partial(_load, *_FOR_ANY_JOB, "explorer.jobs.kinds.previews", "scipy.sparse")
_CORES = os.cpu_count() or 1
POOLS = {
    Lane.MAIN: Pool(workers=max(2, min(4, _CORES)), niceness=8, warm_up=_compile_trainer),
    Lane.ANALYSIS: Pool(workers=2, niceness=7, warm_up=layouts.load_tsne),
    Lane.PREVIEW: Pool(workers=2, niceness=3, warm_up=_load_for_previews),
    Lane.SKETCH: Pool(workers=1, niceness=2, warm_up=_load_for_sketches, idle_seconds=120),
    Lane.UMAP: Pool(workers=1, niceness=15, warm_up=layouts.compile_umap, idle_seconds=600),
    Lane.BACKGROUND: Pool(workers=min(5, _CORES), niceness=19, warm_up=_compile_trainer, idle_seconds=20),
}
