"""Processes that start when they are needed, leave when they are not, and may die at any moment.

Each has a pipe and a thread of its own. They share no lock, so the death of one cannot hold up another.
"""

import atexit
import multiprocessing.util  # noqa: F401 (its exit handler must be registered before ours, so that it runs after)
import os
import queue
import tempfile
import threading
from collections import deque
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
    """Takes orders to one worker, which it starts and ends."""

    def __init__(self, pool: "ProcessPool") -> None:
        self._pool = pool
        self._closed = pool.closed
        self.orders: queue.SimpleQueue[_Order | None] = queue.SimpleQueue()
        self.worker: _Worker | None = None
        self.thread = threading.Thread(target=self._attend, daemon=True)

    def _attend(self) -> None:
        while not self._closed.is_set():
            try:
                order = self.orders.get(timeout=self._pool.idle_seconds if self.worker else None)
            except queue.Empty:
                self._end_worker()
                continue
            if order is not None:
                self._fulfil(order)
        self._end_worker()

    def _fulfil(self, order: _Order) -> None:
        if not order.future.set_running_or_notify_cancel():
            self._pool.release(self)
            return
        try:
            with _scratch_folder() as scratch:
                answer = self._answer_to(Call(order.work, order.arguments, scratch))
        except Exception as error:
            answer = Answer(error=error)
        self._pool.release(self)  # first, so that work which follows from this finds the same warm worker
        if answer.error is None:
            order.future.set_result(answer.result)
        else:
            order.future.set_exception(answer.error)

    def _answer_to(self, call: Call) -> Answer:
        worker = self._hand_over(call)
        try:
            return worker.receive()
        except WorkerDied:
            self._end_worker()  # so that it is wholly gone before anyone tidies up after it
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
                self.worker = _Worker(self._pool.niceness)
                if not self._closed.is_set():  # else `close` may have missed it
                    self.worker.receive()
                    return
        self._end_worker()

    def _end_worker(self) -> None:
        if self.worker is not None:
            self.worker.end()
            self.worker = None


class ProcessPool:
    def __init__(self, size: int, niceness: int, idle_seconds: float = 60) -> None:
        self.niceness = niceness
        self.idle_seconds = idle_seconds  # after which a worker leaves
        self.closed = threading.Event()
        self._seats = [_Seat(self) for _ in range(size)]
        self._free = list(self._seats)  # the last was used most lately
        self._waiting: deque[_Order] = deque()
        self._has_started = False
        self._lock = threading.Lock()

    def submit(self, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        order = _Order(work, arguments, Future())
        with self._lock:
            if self.closed.is_set():
                order.future.cancel()
                return order.future
            if not self._has_started:
                self._start()
            if self._free:
                self._free.pop().orders.put(order)
            else:
                self._waiting.append(order)
        return order.future

    def release(self, seat: _Seat) -> None:
        """It has done its order."""
        with self._lock:
            if self._waiting:
                seat.orders.put(self._waiting.popleft())
            elif seat.worker is None:
                self._free.insert(0, seat)
            else:
                self._free.append(seat)

    def pids(self) -> list[int]:
        return [worker.process.pid for worker in self._workers()]

    def close(self) -> None:
        """Ends this pool's processes, and no others."""
        with self._lock:
            self.closed.set()
        if not self._has_started:
            return
        atexit.unregister(self.close)
        for worker in self._workers():
            worker.process.terminate()
        for seat in self._seats:
            seat.orders.put(None)  # wakes it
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
        orders: list[_Order | None] = list(self._waiting)
        for seat in self._seats:
            while not seat.orders.empty():
                orders.append(seat.orders.get())
        for order in filter(None, orders):
            order.future.cancel()


@contextmanager
def _scratch_folder() -> Iterator[str | None]:
    with ExitStack() as stack:
        folder = None
        with suppress(OSError):  # most work needs none
            temporary = tempfile.TemporaryDirectory(prefix="word2vec-explorer-", ignore_cleanup_errors=True)
            folder = stack.enter_context(temporary)
        yield folder
