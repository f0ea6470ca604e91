"""Warm processes that may die at any moment.

Each has a pipe and a thread of its own. They share no lock, so the death of one cannot hold up another.
"""

import atexit
import multiprocessing.util  # noqa: F401 (its exit handler must be registered before ours, so that it runs after)
import os
import queue
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from explorer.jobs.worker_process import Answer, Call, serve
from explorer.processes import this_process

_TRIES = 5  # to start a worker, and to find one that lives to begin a call
_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_TO_END = 10
_starting = threading.Lock()  # so that no process inherits the pipe of another

# Left to themselves, OpenMP's and OpenBLAS's threads spin while they wait for one another.
# Where another process has one of the cores, that makes a small t-SNE twenty times as slow.
NO_SPINNING = {"OMP_WAIT_POLICY": "passive", "OPENBLAS_THREAD_TIMEOUT": "18"}  # 2 ** 18 cycles


class WorkerDied(Exception):
    """It had begun the call."""


class NoWorker(Exception):
    """None could be started, so the call was never begun."""


@dataclass(frozen=True)
class _Order:
    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    future: Future[Any]


class _Worker:
    """One process."""

    def __init__(self, niceness: int) -> None:
        from loky.backend.context import get_context

        # Unlike "spawn", loky's way of starting a process does not run the main script again,
        # which under Streamlit is the app itself.
        context = get_context("loky")
        environment = {name: os.environ.get(name, value) for name, value in NO_SPINNING.items()}
        with _starting:
            self._connection, its_end = context.Pipe()
            with its_end:
                arguments = (its_end, niceness, this_process())
                self.process = context.Process(target=serve, args=arguments, daemon=True, env=environment)
                self.process.start()

    def send(self, call: Call) -> None:
        try:
            self._connection.send(call)
        except OSError as error:
            raise WorkerDied from error

    def receive(self) -> Any:
        try:
            while not self._connection.poll(_SECONDS_BETWEEN_LOOKS):
                if not self.process.is_alive() and not self._connection.poll():
                    raise WorkerDied
            return self._connection.recv()
        except (EOFError, OSError) as error:
            raise WorkerDied from error

    def end(self) -> None:
        self.process.terminate()
        self.process.join(_SECONDS_TO_END)
        self._connection.close()


class _Seat:
    """Keeps one worker alive, and takes orders to it."""

    def __init__(
        self, niceness: int, orders: queue.SimpleQueue[_Order | None], closed: threading.Event
    ) -> None:
        self._niceness = niceness
        self._orders = orders
        self._closed = closed
        self.worker: _Worker | None = None
        self.thread = threading.Thread(target=self._attend, daemon=True)

    def _attend(self) -> None:
        self._replace_worker()
        while not self._closed.is_set():
            order = self._next_order()
            if order is not None:
                self._fulfil(order)
            if self.worker is not None and not self.worker.process.is_alive():
                self._replace_worker()
        self._end_worker()

    def _next_order(self) -> _Order | None:
        try:
            return self._orders.get(timeout=_SECONDS_BETWEEN_LOOKS)
        except queue.Empty:
            return None

    def _fulfil(self, order: _Order) -> None:
        if not order.future.set_running_or_notify_cancel():
            return
        try:
            with _scratch_folder() as scratch:
                answer = self._answer_to(Call(order.work, order.arguments, scratch))
        except Exception as error:
            answer = Answer(error=error)
        if answer.error is None:
            order.future.set_result(answer.result)
        else:
            order.future.set_exception(answer.error)

    def _answer_to(self, call: Call) -> Answer:
        worker = self._hand_over(call)
        try:
            return worker.receive()
        except WorkerDied:
            worker.end()  # so that it is wholly gone before anyone tidies up after it
            raise

    def _hand_over(self, call: Call) -> _Worker:
        """The worker that has begun the call. One that died before that did none of it, so another is tried."""
        for _ in range(_TRIES):
            if self.worker is None:
                self._replace_worker()
            if self.worker is None:
                break
            try:
                self.worker.send(call)
                self.worker.receive()
                return self.worker
            except WorkerDied:
                self._end_worker()
        raise NoWorker

    def _replace_worker(self) -> None:
        """If none will start, the seat stays empty until the next order."""
        for _ in range(_TRIES):
            self._end_worker()
            if self._closed.is_set():
                return
            with suppress(OSError, WorkerDied):
                self.worker = _Worker(self._niceness)
                if not self._closed.is_set():  # else `close` may have missed it
                    self.worker.receive()
                    return
        self._end_worker()

    def _end_worker(self) -> None:
        if self.worker is not None:
            self.worker.end()
            self.worker = None


class ProcessPool:
    """Its processes start when it is first used."""

    def __init__(self, size: int, niceness: int) -> None:
        self._orders: queue.SimpleQueue[_Order | None] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._seats = [_Seat(niceness, self._orders, self._closed) for _ in range(size)]
        self._has_started = False
        self._lock = threading.Lock()

    def submit(self, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        future: Future[Any] = Future()
        with self._lock:
            if self._closed.is_set():
                future.cancel()
                return future
            if not self._has_started:
                self._start()
            self._orders.put(_Order(work, arguments, future))
        return future

    def pids(self) -> list[int]:
        return [worker.process.pid for worker in self._workers()]

    def close(self) -> None:
        """Ends this pool's processes, and no others."""
        with self._lock:
            self._closed.set()
        if not self._has_started:
            return
        atexit.unregister(self.close)
        for worker in self._workers():
            worker.process.terminate()
        for _ in self._seats:
            self._orders.put(None)  # wakes it
        for seat in self._seats:
            seat.thread.join(_SECONDS_TO_END)
        self._cancel_the_waiting()

    def _start(self) -> None:
        self._has_started = True
        atexit.register(self.close)
        for seat in self._seats:
            seat.thread.start()

    def _workers(self) -> list[_Worker]:
        workers = [seat.worker for seat in self._seats]
        return [worker for worker in workers if worker is not None]

    def _cancel_the_waiting(self) -> None:
        with suppress(queue.Empty):
            while True:
                order = self._orders.get_nowait()
                if order is not None:
                    order.future.cancel()


@contextmanager
def _scratch_folder() -> Iterator[str | None]:
    with ExitStack() as stack:
        folder = None
        with suppress(OSError):  # most work needs none
            temporary = tempfile.TemporaryDirectory(prefix="word2vec-explorer-", ignore_cleanup_errors=True)
            folder = stack.enter_context(temporary)
        yield folder
