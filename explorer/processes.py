"""Knowing whether a process lives, whatever happens to the clock, and how many files it may have open."""

import sys
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import psutil

_BIRTHS = 2**32  # few enough to keep a file's name short
_OPEN_FILES = 10_240  # the most that every macOS allows


class Identity(NamedTuple):
    """A process id alone is not enough: the system reuses them."""

    pid: int
    birth: float


@cache
def this_process() -> Identity:
    return identity_of(psutil.Process())


def identity_of(process: psutil.Process) -> Identity:
    # `create_time` moves when the clock is set. The hash rests on the kernel's own record, which does not.
    return Identity(process.pid, hash(process) % _BIRTHS)


def is_alive(identity: Identity) -> bool:
    if identity == this_process():
        return True
    try:
        process = psutil.Process(identity.pid)
        return identity_of(process) == identity and not _has_exited(process)
    except (psutil.Error, ValueError, OverflowError):
        return False


def allow_many_open_files() -> None:
    """For this process and those that it starts. Each mapped matrix holds a file open, and macOS begins with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _has_exited(process: psutil.Process) -> bool:
    """Its id stays taken until its parent has heard of that."""
    if psutil.WINDOWS:  # where asking for a status lists every process, and each worker asks often
        return not psutil.pid_exists(process.pid)
    return process.status() == psutil.STATUS_ZOMBIE
