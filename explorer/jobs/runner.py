"""Takes jobs in, hands them to the workers in fair order, and records how they end."""

import logging
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.jobs.admission import ticket_for
from explorer.jobs.board import Cancelled, Job, JobBoard
from explorer.jobs.lanes import LANES, TASKS
from explorer.jobs.tasks import AUTOMATIC_REPLICAS
from explorer.jobs.turns import Ticket, Turns
from explorer.jobs.workers import Processes, Workers, run_job
from explorer.library.library import Library, id_for

_log = logging.getLogger(__name__)


class Runner:
    def __init__(self, workers: Workers | None = None) -> None:
        self._workers, self._turns = workers or Processes(), Turns()
        self._requests: dict[tuple[Path, str], tuple[Library, str, dict[str, Any]]] = {}
        self._futures: dict[tuple[Path, str], Future[dict[str, Any]]] = {}
        self._lock, self._closed = threading.RLock(), False

    def warm_up(self, lane: str) -> None:
        """Start a lane's workers, and have one of them load or compile what its jobs will need."""
        with self._lock:
            if not self._closed:
                self._workers.submit(lane, LANES[lane].warm_up)

    def submit(
        self, library: Library, task: str, title: str, *, id: str | None = None, **arguments: Any
    ) -> str:
        """Queue a job and return its id. A job with the same id that is still going is left to finish."""
        board = JobBoard(library.root)
        with self._lock:
            if (job := board.find(id)) and job.active:
                return job.id
            self._turns.check_room(ticket := ticket_for(library, id, task, arguments))
            board.post(task, title, arguments, ticket.id)
            # An earlier run, cancelled but not yet stopped.
            self._futures.pop((library.root, ticket.id), None)
            self._requests[library.root, ticket.id] = library, task, arguments
            self._turns.waiting.append(ticket)
            self._dispatch()
        return ticket.id

    def restart(self, library: Library, id: str) -> None:
        if job := JobBoard(library.root).find(id):
            self.submit(library, job.task, job.title, id=id, **job.arguments)

    def cancel(self, library: Library, id: str, message: str = "Nothing was saved.") -> None:
        """If the job has saved anything, or is saving it now, the board corrects the message to say so."""
        board = JobBoard(library.root)
        with self._lock:
            job = board.find(id)
            if job is None or not job.active:
                return
            board.finish(id, "cancelled", message)
            self._turns.waiting = [
                each for each in self._turns.waiting if (each.owner, each.id) != (library.root, id)
            ]
            self._requests.pop((library.root, id), None)
            self._dispatch()

    def place(self, library: Library, id: str) -> int | None:
        """1 for a waiting job that is next in its lane."""
        with self._lock:
            return self._turns.place(library.root, id)

    def start_replicas(self, library: Library, model: str, *, asked: bool = False) -> list[Job]:
        """The jobs for the replicas that a model lacks. Unless the user has `asked`, large or stopped ones wait."""
        item, board = library.models.item(model), JobBoard(library.root)
        if (
            item.lent
            or not item.manifest["training"]
            or not library.corpora.find(item.manifest.get("corpus"))
        ):
            return []
        is_small, jobs = item.manifest["training"]["corpus_words"] <= AUTOMATIC_REPLICAS, []
        for number in library.missing_replicas(model):
            job = board.find(id := id_for("replica", model, number))
            is_due = asked or (is_small and (job is None or job.state == "interrupted"))
            if is_due and number in library.missing_replicas(model):  # it may have just finished
                job = board.find(
                    self.submit(library, "replica", item.name, id=id, model=model, number=number)
                )
            jobs += [job] if job else []
        return jobs

    def close(self) -> None:
        with self._lock:
            self._closed = True  # so that unfinished jobs show as interrupted
        self._workers.close()

    def _dispatch(self) -> None:
        sizes = self._workers.sizes() if self._turns.waiting and not self._closed else {}
        while ticket := self._turns.take(sizes):
            library, task, arguments = self._requests.pop(key := (ticket.owner, ticket.id))
            stamp, local = JobBoard(library.root).stamp(ticket.id), isinstance(self._workers, Processes)
            future = self._workers.submit(
                ticket.lane, run_job, library, ticket.id, stamp, task, arguments, local
            )
            self._futures[key] = future
            # On a thread of its own, since a cluster calls back on a loop that must not be kept waiting.
            finishing = threading.Thread(
                target=self._finish, args=(library, ticket, task, future), daemon=True
            )
            future.add_done_callback(lambda _, thread=finishing: thread.start())  # type: ignore[misc]

    def _finish(self, library: Library, ticket: Ticket, task: str, future: Future[dict[str, Any]]) -> None:
        with self._lock:
            self._turns.running.remove(ticket)
            try:
                if not self._closed and self._futures.get((ticket.owner, ticket.id)) is future:
                    del self._futures[ticket.owner, ticket.id]
                    # Its model has been deleted, or a quota leaves no room for replicas.
                    with suppress(InputError):
                        self._record(library, ticket.id, task, future)
            finally:
                self._dispatch()

    def _record(self, library: Library, id: str, task: str, future: Future[dict[str, Any]]) -> None:
        board = JobBoard(library.root)
        if future.cancelled() or isinstance(error := future.exception(), Cancelled):
            # A job that the user cancelled has its outcome already, and that one stands.
            board.finish(id, "failed", "The workers dropped this job. Nothing was saved.")
        elif error is not None:
            board.finish(id, "failed", _explained(error))
        elif TASKS[task].derived:
            board.remove(id)
        else:
            board.finish(id, "done", "Finished", future.result())
            if model := future.result().get("model"):
                self.start_replicas(library, model)


def _explained(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if type(error).__name__ in ("ProcessExpired", "KilledWorker") or isinstance(error, MemoryError):
        return "The work stopped suddenly, most likely for lack of memory. Nothing was saved. Try less text or fewer words."
    _log.error("A job failed\n%s", getattr(error, "traceback", ""), exc_info=error)
    return "This failed through a fault in the app. Nothing was saved. The details are in the app's terminal."
