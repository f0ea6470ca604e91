"""A job's progress callback: it writes to the board a few times a second, and stops a job that has ended."""

import time
from collections import deque
from typing import Any, NamedTuple

from explorer.jobs.board import JobBoard, Status
from explorer.jobs.task import Cancelled

_SECONDS_BETWEEN_REPORTS = 0.15
_SECONDS_TO_JUDGE_THE_PACE = 0.5
_MARKS_KEPT = 100


class _Mark(NamedTuple):
    at: float
    fraction: float


class Reporter:
    def __init__(self, board: JobBoard, id: str, stamp: int | None) -> None:
        self._board = board
        self._id = id
        self._stamp = stamp
        self._details: dict[str, Any] = {}
        self._marks: deque[_Mark] = deque(maxlen=_MARKS_KEPT)

    def is_over(self) -> bool:
        return self._stamp is None or self._board.stamp(self._id) != self._stamp

    def __call__(self, fraction: float, message: str, /, **details: Any) -> None:
        self._details |= details
        now = time.monotonic()
        if self._marks and now - self._marks[-1].at < _SECONDS_BETWEEN_REPORTS:
            return
        if self.is_over():
            raise Cancelled
        self._marks.append(_Mark(now, fraction))
        self._board.report(self._id, Status(fraction, message, self._seconds_left(), self._details))

    def _seconds_left(self) -> float | None:
        """By the pace since the work began to move, as setting up and compiling say nothing about what is left."""
        latest = self._marks[-1]
        moving = (mark for mark in self._marks if mark.fraction > self._marks[0].fraction)
        first = next(moving, latest)
        elapsed = latest.at - first.at
        gained = latest.fraction - first.fraction
        if elapsed <= _SECONDS_TO_JUDGE_THE_PACE or gained <= 0:
            return None
        return elapsed * (1 - latest.fraction) / gained
