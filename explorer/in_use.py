"""Waiting for a file that another process has open for a moment.

Windows will not replace or remove an open file, nor rename the folder that holds one, nor open a file while it is
being replaced. Pages poll a job's files, and a virus scanner opens every new one.
"""

import os
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

OPEN_FILES_ARE_LOCKED = os.name == "nt"
_PAUSES = [0.002 * 2**n for n in range(9)]  # a second in all


def patiently(action: Callable[[], T]) -> T:
    """Windows gives the same error for a file in use as for a forbidden one, so both are tried again."""
    if OPEN_FILES_ARE_LOCKED:
        for pause in _PAUSES:
            try:
                return action()
            except PermissionError:
                time.sleep(pause)
    return action()
