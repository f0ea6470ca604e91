"""Knowing whether a process lives. This imports little, so that a new worker lowers its priority at once."""

import os
import threading
import time
from functools import cache

import psutil


@cache
def this_process() -> list[float]:
    """A process id alone is not enough: the system reuses them."""
    process = psutil.Process()
    return [process.pid, process.create_time()]


def is_alive(identity: list[float]) -> bool:
    if identity == this_process():
        return True
    try:
        process = psutil.Process(int(identity[0]))
        return abs(process.create_time() - identity[1]) < 2 and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def start_worker(niceness: int, server: list[float]) -> None:
    def end_with_server() -> None:
        while is_alive(server):
            time.sleep(0.3)
        os._exit(1)

    threading.Thread(target=end_with_server, daemon=True).start()
    process = psutil.Process()
    if psutil.WINDOWS:
        process.nice(psutil.IDLE_PRIORITY_CLASS if niceness > 10 else psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(max(niceness, process.nice()))
