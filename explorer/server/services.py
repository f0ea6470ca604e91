"""What all visitors share: the job runner, and the work that a launch sets going."""

import threading
import time
from importlib import import_module

from threadpoolctl import threadpool_limits

from explorer.corpus import downloads
from explorer.corpus.catalogue import FIRST_SAMPLE
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.samples import TrainSample
from explorer.jobs.lanes import Lane
from explorer.jobs.runner import Runner
from explorer.library.library import Library
from explorer.server.launch import LAUNCH

_runner = Runner(LAUNCH.workers)
_starting = threading.Lock()
_started = threading.Event()


def runner() -> Runner:
    return _runner


def start() -> None:
    """Once a launch. A page that arrives early waits here, so that it sees the first sample's job."""
    with _starting:
        if _started.is_set():
            return
        _started.set()
        # A page's products are small, and idle BLAS threads spin on the workers' cores.
        threadpool_limits(1, "blas")
        library = LAUNCH.classroom.teacher if LAUNCH.classroom else Library()
        _tidy(library)
        downloads.sweep()
        if LAUNCH.classroom:
            LAUNCH.classroom.sweep()
            for student in LAUNCH.classroom.students():
                _tidy(student)
        own_corpora = [
            item for item in library.corpora.items() if item.problem or item.manifest.sample != FIRST_SAMPLE
        ]
        _runner.warm_up(Lane.MAIN)
        is_new = not library.models.items() and not own_corpora
        first = _runner.submit(library, TrainSample(sample=FIRST_SAMPLE)) if is_new else None
        threading.Thread(target=_warm_up_the_rest, args=(JobBoard(library.root), first), daemon=True).start()


def _tidy(library: Library) -> None:
    library.tidy()
    JobBoard(library.root).tidy()


def _warm_up_the_rest(board: JobBoard, after: str | None) -> None:
    """The first sample has the cores to itself."""
    while (job := board.find(after)) and job.active:
        time.sleep(0.5)
    time.sleep(2)  # and the first page before it
    for module in ("scipy.special", "scipy.sparse.csgraph", "rapidfuzz"):  # so that no click waits for them
        import_module(module)
    _runner.warm_up(Lane.ANALYSIS)
    _runner.warm_up(Lane.UMAP)
