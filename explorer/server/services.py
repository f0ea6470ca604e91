"""What all visitors share: the job runner, and the work that a launch sets going."""

import gc
import os
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module

from threadpoolctl import threadpool_limits

from explorer import drafts
from explorer.corpus import downloads
from explorer.corpus.catalogue import FIRST_SAMPLE
from explorer.disk import WriteError, check_writable
from explorer.errors import InputError
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.samples import TrainSample
from explorer.jobs.lanes import Lane
from explorer.jobs.runner import Runner
from explorer.library.library import Library
from explorer.server.launch import LAUNCH

_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_FOR_THE_FIRST_PAGE = 2
_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # Python's 700 means several in every page
_SLOW_IMPORTS = ("scipy.special", "scipy.sparse.csgraph", "rapidfuzz")

_runner = Runner(LAUNCH.workers)
_starting = threading.Lock()
_started = threading.Event()


def runner() -> Runner:
    return _runner


def expect(*lanes: Lane) -> None:
    """A visitor is on a page from which such work is likely to be asked for."""
    if _started.is_set() and os.environ.get("WORD2VEC_EXPLORER_WARM_UPS") != "off":
        for lane in lanes:
            _runner.warm_up(lane)


def start() -> None:
    """Once a launch. A page that arrives early waits here, so that it sees the first sample's job."""
    with _starting:
        if _started.is_set():
            return
        _started.set()
        # A page's products are small, and idle BLAS threads spin on the workers' cores.
        threadpool_limits(1, "blas")
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        library = LAUNCH.classroom.teacher if LAUNCH.classroom else Library()
        _tidy_everything(library)
        first_job = _start_the_first_sample(library)
        threading.Thread(target=_prepare_the_rest, args=(library, first_job), daemon=True).start()


def _tidy_everything(library: Library) -> None:
    _tidy(library)
    downloads.sweep()
    if LAUNCH.classroom:
        LAUNCH.classroom.sweep()
        for student in LAUNCH.classroom.students():
            _tidy(student)


def _tidy(library: Library) -> None:
    with suppress(WriteError):  # a read-only library stays as it is
        library.tidy()
    JobBoard(library.root).tidy()


def _start_the_first_sample(library: Library) -> str | None:
    """Its job, if the library is new. If nothing can be saved, the terminal says so, once."""
    try:
        check_writable(library.root)
        if _is_new(library):
            _runner.warm_up(Lane.MAIN)  # one worker compiles the kernel while another reads the text
            return _runner.submit(library, TrainSample(sample=FIRST_SAMPLE))
    except InputError as error:
        print(error, file=sys.stderr, flush=True)
    return None


def _is_new(library: Library) -> bool:
    if library.models.items():
        return False
    corpora = library.corpora.items()
    return all(not item.problem and item.manifest.sample == FIRST_SAMPLE for item in corpora)


def _prepare_the_rest(library: Library, first_job: str | None) -> None:
    """The first sample has the cores to itself, and so has the first page."""
    _wait_for(JobBoard(library.root), first_job)
    time.sleep(_SECONDS_FOR_THE_FIRST_PAGE)
    for module in _SLOW_IMPORTS:  # so that no click waits for them
        import_module(module)
    expect(Lane.SKETCH)
    drafts.remove_abandoned(library.root)


def _wait_for(board: JobBoard, id: str | None) -> None:
    job = board.find(id)
    while job is not None and job.active:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        job = board.find(id)
