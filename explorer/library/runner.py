"""Runs jobs in warm worker processes, so that they outlive clicks, page switches and reloads."""

import logging
import os
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from loky.backend.context import get_context
from pebble import ProcessExpired, ProcessPool

from explorer.errors import InputError
from explorer.library.jobs import Cancelled, Job, JobBoard, Reporter, is_alive, this_process
from explorer.library.library import Library, id_for
from explorer.library.tasks import AUTOMATIC_REPLICAS, LANES, TASKS

_log = logging.getLogger(__name__)


class Runner:
    def __init__(self) -> None:
        # Unlike "spawn", loky's way of starting a process does not run the main script again,
        # which under Streamlit is the app itself.
        self._pools = {
            name: ProcessPool(lane.workers, 0, _start_worker, (name, this_process()), get_context("loky"))
            for name, lane in LANES.items()
        }
        self._futures: dict[tuple[Path, str], Future[dict[str, Any]]] = {}
        self._lock = threading.RLock()

    def warm_up(self, lane: str) -> None:
        """Start a lane's workers, and have one of them load or compile what its jobs will need."""
        self._pools[lane].schedule(LANES[lane].warm_up)

    def submit(
        self, library: Library, task: str, title: str, *, id: str | None = None, **arguments: Any
    ) -> str:
        """Start a job and return its id. A job with the same id that is still going is left to finish."""
        board = JobBoard(library.root)
        with self._lock:
            if (job := board.find(id)) and job.active:
                return job.id
            id = board.post(task, title, arguments, id)
            pool = self._pools[TASKS[task].lane(arguments)]
            future = self._futures[library.root, id] = pool.schedule(_run, (library, id))
        future.add_done_callback(lambda _: self._finish(library, id, future))
        return id

    def restart(self, library: Library, id: str) -> None:
        if job := JobBoard(library.root).find(id):
            self.submit(library, job.task, job.title, id=id, **job.arguments)

    def cancel(self, library: Library, id: str) -> None:
        if (job := JobBoard(library.root).find(id)) and job.active:
            JobBoard(library.root).finish(id, "cancelled", "Cancelled. Nothing was saved.")
            if future := self._futures.get((library.root, id)):
                # Most work stops at its next report, which keeps the worker warm. The rest is killed.
                killer = threading.Timer(0.6, future.cancel)
                killer.daemon = True
                killer.start()

    def start_replicas(self, library: Library, model: str, *, asked: bool = False) -> list[Job]:
        """The jobs for the replicas that a model lacks. Unless the user has `asked`, large or stopped ones wait."""
        item, board = library.models.item(model), JobBoard(library.root)
        if not item.manifest["training"] or not library.corpora.find(item.manifest.get("corpus")):
            return []
        jobs = []
        for number in library.missing_replicas(model):
            job = board.find(id := id_for("replica", model, number))
            is_due = (job is None or job.state == "interrupted") and item.manifest["training"][
                "corpus_words"
            ] <= AUTOMATIC_REPLICAS
            if (asked or is_due) and number in library.missing_replicas(model):  # it may have just finished
                job = board.find(
                    self.submit(library, "replica", item.name, id=id, model=model, number=number)
                )
            jobs += [job] if job else []
        return jobs

    def close(self) -> None:
        self._futures.clear()  # so that unfinished jobs show as interrupted
        for pool in self._pools.values():
            pool.stop()
        for pool in self._pools.values():
            pool.join()

    def _finish(self, library: Library, id: str, future: Future[dict[str, Any]]) -> None:
        with self._lock:
            if self._futures.get((library.root, id)) is not future:
                return
            del self._futures[library.root, id]
        if future.cancelled() or isinstance(error := future.exception(), Cancelled):
            return
        board = JobBoard(library.root)
        if error is not None:
            board.finish(id, "failed", _explained(error))
        elif (job := board.find(id)) and TASKS[job.task].derived:
            board.remove(id)
        else:
            board.finish(id, "done", "Finished", future.result())
            if model := future.result().get("model"):
                with suppress(InputError):  # deleted already
                    self.start_replicas(library, model)


def _explained(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, ProcessExpired | MemoryError):
        return "The work stopped suddenly, most likely for lack of memory. Nothing was saved. Try less text or fewer words."
    _log.error("A job failed\n%s", getattr(error, "traceback", ""), exc_info=error)
    return "This failed through a fault in the app. Nothing was saved. The details are in the app's terminal."


def _run(library: Library, id: str) -> dict[str, Any]:
    board = JobBoard(library.root)
    if (job := board.find(id)) is None or not job.active:
        raise Cancelled
    progress = Reporter(board, id)
    progress(0, "Starting")
    return TASKS[job.task].run(library, progress, **job.arguments)


def _start_worker(lane: str, server: list[float]) -> None:
    def end_with_server() -> None:
        while is_alive(server):
            time.sleep(0.3)
        os._exit(1)

    threading.Thread(target=end_with_server, daemon=True).start()
    process, niceness = psutil.Process(), LANES[lane].niceness
    if psutil.WINDOWS:
        process.nice(psutil.IDLE_PRIORITY_CLASS if niceness > 10 else psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(max(niceness, process.nice()))
