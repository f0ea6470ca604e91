"""Takes jobs in, hands them to the workers in fair order, and records how they end."""

import logging
import math
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from explorer import drafts
from explorer.disk import message_for
from explorer.errors import InputError
from explorer.jobs.board import Job, JobBoard, Outcome
from explorer.jobs.kinds.analyses import Analysis
from explorer.jobs.kinds.training import PoolReplicas, Replica
from explorer.jobs.lanes import POOLS, Lane
from explorer.jobs.pool import NoWorker, WorkerDied
from explorer.jobs.task import Cancelled, Made, Task
from explorer.jobs.turns import Ticket, Turns
from explorer.jobs.workers import Processes, Workers, run_job
from explorer.library.library import Library
from explorer.library.shelf import new_id

AUTOMATIC_REPLICAS = 20_000_000  # words; above this, the user is asked first
_SECONDS_BETWEEN_WARM_UPS = 10
_log = logging.getLogger(__name__)
_JobKey = tuple[Path, str]  # a library's root, and the job's id


class Runner:
    def __init__(self, workers: Workers | None = None) -> None:
        self._workers = workers or Processes()
        self._turns = Turns()
        self._waiting: dict[_JobKey, tuple[Library, Task]] = {}
        self._futures: dict[_JobKey, Future[Made]] = {}
        self._warmed: dict[Lane, float] = {}
        self._warming: dict[Lane, Future[object]] = {}
        self._lock = threading.RLock()
        self._closed = False

    def warm_up(self, lane: Lane) -> None:
        """For work that is likely to come: have a worker start, or stay, and load what it will need."""
        with self._lock:
            is_recent = time.monotonic() - self._warmed.get(lane, -math.inf) < _SECONDS_BETWEEN_WARM_UPS
            is_busy = any(ticket.lane == lane for ticket in self._turns.running)
            is_warming = lane in self._warming and not self._warming[lane].done()
            if self._closed or is_recent or is_busy or is_warming:
                return
            self._warmed[lane] = time.monotonic()
            self._warming[lane] = self._workers.submit(lane, POOLS[lane].warm_up)

    def submit(self, library: Library, task: Task, id: str | None = None) -> str:
        """Queue a job and return its id. A job with the same id that is still going is left to finish."""
        id = id or task.id or new_id()
        board = JobBoard(library.root)
        with self._lock:
            job = board.find(id)
            if job and job.active:
                return id
            ticket = _admitted(library, task, id)
            self._turns.check_room(ticket)
            board.post(task, id, only_reads=isinstance(task, Analysis))
            self._futures.pop((library.root, id), None)  # an earlier run, cancelled but not yet stopped
            self._waiting[library.root, id] = library, task
            self._turns.waiting.append(ticket)
            self._dispatch()
        return id

    def restart(self, library: Library, id: str) -> None:
        job = JobBoard(library.root).find(id)
        if job is not None:
            self.submit(library, job.task, id)

    def cancel(self, library: Library, id: str, message: str = "Nothing was saved.") -> None:
        """If the job has saved anything, or is saving it now, the board corrects the message to say so."""
        board = JobBoard(library.root)
        with self._lock:
            job = board.find(id)
            if job is None or not job.active:
                return
            board.finish(id, Outcome("cancelled", message))
            self._turns.withdraw(library.root, id)
            self._waiting.pop((library.root, id), None)
            self._dispatch()

    def place(self, library: Library, id: str) -> int | None:
        """1 for a waiting job that is next in its lane."""
        with self._lock:
            return self._turns.place(library.root, id)

    def start_replicas(self, library: Library, model: str, *, asked: bool = False) -> list[Job]:
        """The jobs for the replicas that a model lacks or, once it has them all, for their pooling.

        Unless the user has `asked`, these wait: stopped jobs, a large corpus, and a model with unpaired replicas.
        """
        item = library.models.item(model)
        training = item.manifest.training
        if item.lent or training is None or library.corpora.get(item.manifest.corpus) is None:
            return []
        stage = library.retrainings(model).stage
        is_small = training.corpus_words <= AUTOMATIC_REPLICAS
        is_automatic = is_small or stage == "paired"
        board = JobBoard(library.root)
        jobs = []
        for task in _retraining_tasks(library, model):
            job = board.find(task.id)
            is_untried = stage != "unpaired" if job is None else job.state == "interrupted"
            is_due = asked or (is_automatic and is_untried)
            if is_due and task in _retraining_tasks(library, model):  # it may have just finished
                try:
                    job = board.find(self.submit(library, task))
                except InputError:
                    if asked:
                        raise
                    break  # the model can be explored without them
            if job is not None:
                jobs.append(job)
        return jobs

    def close(self) -> None:
        with self._lock:
            self._closed = True  # so that unfinished jobs show as interrupted
        self._workers.close()

    def _dispatch(self) -> None:
        if self._closed or not self._turns.waiting:
            return
        sizes = self._workers.sizes()
        ticket = self._turns.take(sizes)
        while ticket is not None:
            self._start(ticket)
            ticket = self._turns.take(sizes)

    def _start(self, ticket: Ticket) -> None:
        key = ticket.owner, ticket.id
        library, task = self._waiting.pop(key)
        stamp = JobBoard(library.root).stamp(ticket.id)
        own_process = isinstance(self._workers, Processes)
        future = self._workers.submit(ticket.lane, run_job, library, ticket.id, stamp, task, own_process)
        self._futures[key] = future
        # On a thread of its own, since a cluster calls back on a loop that must not be kept waiting.
        finishing = threading.Thread(target=self._finish, args=(library, ticket, task, future), daemon=True)
        future.add_done_callback(lambda _: finishing.start())

    def _finish(self, library: Library, ticket: Ticket, task: Task, future: Future[Made]) -> None:
        key = ticket.owner, ticket.id
        if _has_lost_its_worker(future):
            _remove_drafts(library)
        with self._lock:
            self._turns.running.remove(ticket)
            try:
                if not self._closed and self._futures.get(key) is future:
                    del self._futures[key]
                    with suppress(InputError):  # its model has been deleted
                        self._record(library, ticket.id, task, future)
            finally:
                self._dispatch()

    def _record(self, library: Library, id: str, task: Task, future: Future[Made]) -> None:
        board = JobBoard(library.root)
        error = Cancelled() if future.cancelled() else future.exception()
        if error is not None and not _has_its_table(library, task):
            # A cancelled job's own outcome stands.
            board.finish(id, Outcome("failed", _explained(error, task)))
        elif task.is_derived:
            board.remove(id)
            if isinstance(task, Replica) and not library.retrainings(task.model).missing():
                self.start_replicas(library, task.model)
        else:
            made = future.result()
            board.finish(id, Outcome("done", "Finished", made))
            if made.model:
                self.start_replicas(library, made.model)


def _retraining_tasks(library: Library, model: str) -> Sequence[Replica | PoolReplicas]:
    retrainings = library.retrainings(model)
    if retrainings.stage == "paired":
        return [PoolReplicas(model=model)]
    return [Replica(model=model, number=number) for number in retrainings.missing()]


def _admitted(library: Library, task: Task, id: str) -> Ticket:
    """Raises an InputError if this library may not run the job."""
    cost = task.cost(library)
    if library.quotas:
        library.quotas.check_job(cost.seconds, cost.memory, task.advice)
        library.quotas.check_disk(library.root, cost.memory)
    shared_key = task.shared_key(library) if library.classroom else None
    return Ticket(library.root, id, task.lane, cost.seconds, shared_key)


def _has_its_table(library: Library, task: Task) -> bool:
    """It may have, though its worker died afterwards or a read-only library would not keep a copy."""
    with suppress(InputError):
        return isinstance(task, Analysis) and task.stored(library) is not None
    return False


def _has_lost_its_worker(future: Future[Made]) -> bool:
    return not future.cancelled() and isinstance(future.exception(), WorkerDied)


def _remove_drafts(library: Library) -> None:
    drafts.remove_abandoned(library.root)
    if library.classroom:
        drafts.remove_abandoned(library.classroom / "commons")


def _explained(error: BaseException, task: Task) -> str:
    message = message_for(error)
    if message is not None:
        return message
    if isinstance(error, Cancelled):
        return "The workers dropped this job. Nothing was saved."
    if isinstance(error, NoWorker):
        return (
            "No worker could be started for this job. Nothing was saved. Close other programs, and try again."
        )
    died_on_a_cluster = type(error).__name__ == "KilledWorker"
    if died_on_a_cluster or isinstance(error, WorkerDied | MemoryError):
        return f"The work stopped suddenly, most likely for lack of memory. Nothing was saved. {task.advice}"
    _log.error("A job failed", exc_info=error)
    return "This failed through a fault in the app. Nothing was saved. The details are in the app's terminal."
