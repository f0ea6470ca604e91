"""Where jobs run: in processes on this machine, or on a Dask cluster. And what a worker does with one."""

import gc
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol

import psutil

from explorer import cache
from explorer.errors import InputError
from explorer.jobs.board import JobBoard, Outcome
from explorer.jobs.lanes import POOLS, Lane
from explorer.jobs.pool import ProcessPool
from explorer.jobs.reporter import Reporter
from explorer.jobs.saving import RunningJob, saving_for
from explorer.jobs.task import Made, Task
from explorer.library.library import Library

_GRACE_SECONDS = 0.6
_SECONDS_BETWEEN_LOOKS = 0.1


class Workers(Protocol):
    def sizes(self) -> dict[Lane, int]:
        """How many jobs each lane can run at once."""

    def submit(self, lane: Lane, work: Callable[..., Any], *arguments: Any) -> Future[Any]: ...

    def close(self) -> None: ...


class Processes:
    def __init__(self) -> None:
        self._pools = {
            lane: ProcessPool(pool.workers, pool.niceness, pool.idle_seconds) for lane, pool in POOLS.items()
        }

    def sizes(self) -> dict[Lane, int]:
        return {lane: pool.workers for lane, pool in POOLS.items()}

    def submit(self, lane: Lane, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._pools[lane].submit(work, *arguments)

    def pids(self, lane: Lane) -> list[int]:
        return self._pools[lane].pids()

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


class Cluster:
    """Every worker must see the library at the same path."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                "A cluster needs Dask. Start the app with: uv run --extra cluster word2vec-explorer"
            ) from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"No Dask scheduler answers at {address}. Start one, or check the address."
            ) from error

    def sizes(self) -> dict[Lane, int]:
        threads = sum(self._client.nthreads().values())
        return dict.fromkeys(POOLS, max(1, threads))

    def submit(self, lane: Lane, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._client.get_executor(pure=False).submit(work, *arguments)

    def close(self) -> None:
        self._client.close()


def run_job(library: Library, id: str, stamp: int | None, task: Task, own_process: bool) -> Made:
    """A job that is cancelled, or over its quota, stops at its next report. If none comes, its process ends itself.

    The server does not do the killing: by the time that it did, the worker might have begun another job.
    """
    board = JobBoard(library.root)
    progress = Reporter(board, id, stamp)
    ended = threading.Event()
    staying = threading.Lock()  # the process does not end itself while this is held
    progress(0, "Starting")

    def watch() -> None:
        try:
            _wait_for_the_end(library, task, progress, ended)
        except InputError as error:
            board.finish(id, Outcome("failed", str(error)))
        ended.wait(_GRACE_SECONDS)
        may_end_process = own_process or library.quotas is not None
        with staying:
            if may_end_process and not ended.is_set():
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        with saving_for(RunningJob(board.folder_of(id), board.signature(id), progress.is_over, staying)):
            return task.run(library, progress)
    finally:
        with staying:
            ended.set()
        cache.clear()  # a worker does not hear of deletions
        if psutil.WINDOWS:
            gc.collect()  # a file that a cycle keeps mapped could not be deleted


def _wait_for_the_end(library: Library, task: Task, progress: Reporter, ended: threading.Event) -> None:
    """Until the job has finished or been cancelled. Raises an InputError if it passes a limit first."""
    started = time.monotonic()
    memory_before = _own_memory()
    while not ended.wait(_SECONDS_BETWEEN_LOOKS) and not progress.is_over():
        if library.quotas:
            seconds = time.monotonic() - started
            library.quotas.check_job(seconds, _own_memory() - memory_before, task.advice)


def _own_memory() -> int:
    memory = psutil.Process().memory_info()
    if psutil.WINDOWS:
        return memory.private
    return memory.rss - getattr(memory, "shared", 0)  # mapped files are everyone's
