"""What a background job is, on disk: its request, its progress and its outcome, each with one writer."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar

from explorer.disk import read_json, write_json
from explorer.errors import InputError
from explorer.jobs.kept import kept_by, saying_what_was_kept
from explorer.jobs.processes import is_alive, this_process
from explorer.library.shelf import is_id


@dataclass(frozen=True)
class Job:
    id: str
    task: str
    title: str
    arguments: dict[str, Any]
    created: float
    state: str  # waiting, running, done, failed, cancelled or interrupted
    fraction: float = 0
    message: str = "Waiting to start"
    seconds_left: float | None = None
    details: dict[str, Any] = field(default_factory=dict)
    result: dict[str, Any] = field(default_factory=dict)

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")


class JobBoard:
    _unwritten: ClassVar[dict[Path, dict[str, Any]]] = {}  # outcomes that a full disk had no room for
    _tasks: ClassVar[dict[Path, str]] = {}

    def __init__(self, root: Path) -> None:
        self.folder = root / "jobs"

    def post(self, task: str, title: str, arguments: dict[str, Any], id: str) -> None:
        if not is_id(id):
            raise InputError("That is not a job's id.")
        self.remove(id)
        self._unwritten.pop(self.folder / id, None)
        try:
            (self.folder / id).mkdir(parents=True)
        except OSError as error:
            raise InputError(f"The job could not be started: {error.strerror}.") from error
        request = {"task": task, "title": title, "arguments": arguments, "created": time.time()}
        write_json(self.folder / id / "request.json", request | {"server": this_process()})

    def find(self, id: str | None) -> Job | None:
        if id is None or not is_id(id):
            return None
        request = self._read(id, "request")
        if not request:
            return None
        server = request.pop("server")
        outcome = self._read(id, "outcome") or self._unwritten.get(self.folder / id, {})
        if not outcome and not is_alive(server):
            outcome = {"state": "interrupted", "message": "The app was closed before this finished."}
        progress = self._read(id, "progress")
        request["state"] = "running" if progress else "waiting"
        job = Job(id=id, **(request | progress | outcome))
        if job.active or job.state == "done":
            return job
        # Asked of the library each time: whoever wrote the outcome could not know what the worker was saving.
        kept = kept_by(self.folder / id, since=job.created)
        return replace(job, message=saying_what_was_kept(job.message, kept))

    def jobs(self, *tasks: str) -> list[Job]:
        """Newest first."""
        ids = (path.name for path in self.folder.glob("*"))
        found = filter(None, (self.find(id) for id in ids if not tasks or self._task_of(id) in tasks))
        return sorted(found, key=lambda job: -job.created)

    def finish(self, id: str, state: str, message: str, result: dict[str, Any] | None = None) -> None:
        """The first outcome stands."""
        if (self.folder / id).is_dir() and not self._read(id, "outcome"):
            outcome = {"state": state, "message": message, "result": result or {}}
            try:
                write_json(self.folder / id / "outcome.json", outcome)
            except InputError:
                self._unwritten.setdefault(self.folder / id, outcome)

    def stamp(self, id: str) -> int | None:
        """Tells one run of a job from a later one with the same id. None once it has ended."""
        with suppress(OSError):
            if not (self.folder / id / "outcome.json").exists():
                return (self.folder / id / "request.json").stat().st_mtime_ns
        return None

    def remove(self, id: str) -> None:
        if is_id(id):
            shutil.rmtree(self.folder / id, ignore_errors=True)
            self._tasks.pop(self.folder / id, None)

    def tidy(self) -> None:
        for job in self.jobs():
            if job.state in ("done", "cancelled") or (
                not job.active and time.time() - job.created > 7 * 86_400
            ):
                self.remove(job.id)

    def _task_of(self, id: str) -> str | None:
        """Remembered, since most jobs are of no interest to the page that is asking."""
        if self.folder / id not in self._tasks and (request := self._read(id, "request")):
            self._tasks[self.folder / id] = request["task"]
        return self._tasks.get(self.folder / id)

    def _read(self, id: str, name: str) -> dict[str, Any]:
        try:
            return read_json(self.folder / id / f"{name}.json")
        except (OSError, ValueError):
            return {}


class Cancelled(Exception):
    """Raised in a worker whose job has been given an outcome by someone else."""


class Reporter:
    """A job's progress callback: writes to the board a few times a second, and stops a job that has ended."""

    def __init__(self, board: JobBoard, id: str, stamp: int | None) -> None:
        self._folder, self.is_over = board.folder / id, lambda: stamp is None or board.stamp(id) != stamp
        self._details: dict[str, Any] = {}
        self._written = 0.0
        self._marks: list[tuple[float, float]] = []

    def __call__(self, fraction: float, message: str, /, **details: Any) -> None:
        self._details |= details
        if (now := time.monotonic()) - self._written < 0.15:
            return
        self._written = now
        if self.is_over():
            raise Cancelled
        self._marks = [*self._marks[-100:], (now, fraction)]
        # The rate of late, since setting up and compiling say nothing about what is left.
        then, before = next(((t, f) for t, f in self._marks if f > self._marks[0][1]), (now, fraction))
        left = (
            (now - then) * (1 - fraction) / (fraction - before)
            if now - then > 0.5 and fraction > before
            else None
        )
        progress = {"fraction": fraction, "message": message, "seconds_left": left, "details": self._details}
        # Windows will not replace a file that a page is reading; the next report will do.
        with suppress(InputError):
            write_json(self._folder / "progress.json", progress)
