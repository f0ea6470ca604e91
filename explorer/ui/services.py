"""What all visitors share: the job runner, and the work that a launch sets going."""

import threading

from explorer.corpus.catalogue import FIRST_SAMPLE, catalogue
from explorer.library.jobs import JobBoard
from explorer.library.library import Library, id_for
from explorer.library.runner import Runner

_runner = Runner()  # its workers start when they are first needed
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
        library = Library()
        library.tidy()
        JobBoard(library.root).tidy()
        own_corpora = [
            item for item in library.corpora.items() if item.manifest.get("sample") != FIRST_SAMPLE
        ]
        if not library.models.items() and not own_corpora:
            start_sample(library, FIRST_SAMPLE)
        for lane in ("main", "analysis", "umap"):
            _runner.warm_up(lane)


def start_sample(library: Library, key: str) -> str:
    return _runner.submit(library, "sample", catalogue()[key].title, id=id_for("sample", key), sample=key)
