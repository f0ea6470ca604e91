"""The life of a worker's process. This imports little, so that a new worker lowers its priority at once."""

import os
import pickle
import shutil
import signal
import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import psutil
from tqdm import tqdm

from explorer.errors import InputError
from explorer.processes import Identity, is_alive

READY = "ready"  # sent once, when the process is up
BEGUN = "begun"  # sent for each call, before any of its work is done
_SECONDS_BETWEEN_LOOKS = 0.3
_NICEST_BELOW_NORMAL = 10  # Windows has classes of priority, and no numbers

_scratch: str | None = None  # the temporary folder of the call in hand


@dataclass(frozen=True)
class Call:
    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    scratch: str | None  # for its temporary files; the server removes it, even if the worker is killed


@dataclass(frozen=True)
class Answer:
    result: Any = None
    error: Exception | None = None


def serve(connection: Connection, niceness: int, server: Identity) -> None:
    # Ctrl+C reaches every process, and is the server's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _lower_priority(niceness)
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which an ended worker would leave behind
    threading.Thread(target=_end_with, args=(server,), daemon=True).start()
    with suppress(EOFError, OSError):  # the server has gone
        connection.send(READY)
        while True:
            _answer_next_call(connection)
    _leave()


def _answer_next_call(connection: Connection) -> None:
    message = connection.recv_bytes()
    try:
        call = pickle.loads(message)  # which may import for seconds, and changes nothing
    except Exception as error:
        connection.send(BEGUN)
        connection.send(Answer(error=_portable(error)))
        return
    connection.send(BEGUN)
    connection.send_bytes(_pickled_answer_to(call))


def _pickled_answer_to(call: Call) -> bytes:
    global _scratch
    _scratch = call.scratch
    tempfile.tempdir = call.scratch
    try:
        return pickle.dumps(Answer(result=call.work(*call.arguments)))
    except Exception as error:
        return pickle.dumps(Answer(error=_portable(error)))
    finally:
        tempfile.tempdir = None


def _portable(error: Exception) -> Exception:
    """A copy that the server can rebuild, with its traceback as a note."""
    if isinstance(error, InputError):
        return InputError(str(error))
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(repr(error))
    copy.add_note("".join(traceback.format_exception(error)))
    return copy


def _lower_priority(niceness: int) -> None:
    process = psutil.Process()
    if not psutil.WINDOWS:
        process.nice(max(niceness, process.nice()))
    elif niceness > _NICEST_BELOW_NORMAL:
        process.nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def _end_with(server: Identity) -> None:
    while is_alive(server):
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    _leave()


def _leave() -> None:
    if _scratch:
        shutil.rmtree(_scratch, ignore_errors=True)
    os._exit(1)
