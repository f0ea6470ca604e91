"""What a background job is, on disk: its request, its progress and its outcome, each with one writer."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar

import msgspec

from explorer.cache import cached
from explorer.disk import WriteError, read_json, write_json, writing
from explorer.errors import InputError
from explorer.in_use import patiently
from explorer.jobs.kept import kept_by, saying_what_was_kept
from explorer.jobs.task import Made, Task, task_from
from explorer.library.shelf import is_id, new_id
from explorer.paths import stand_in_for
from explorer.processes import Identity, is_alive, this_process

T = TypeVar("T")
Ending = Literal["done", "failed", "cancelled", "interrupted"]
_WEEK = 7 * 86_400
_LEFT_BY_AN_ATTEMPT = ("progress.json", "outcome.json")


@dataclass(frozen=True)
class Request:
    task: str  # its kind
    title: str
    arguments: dict[str, Any]
    created: float
    server: Identity  # the process that will run it
    attempt: str = ""  # tells it from earlier jobs with the same id


@dataclass(frozen=True)
class Status:
    fraction: float = 0
    message: str = "Waiting to start"
    seconds_left: float | None = None
    details: dict[str, Any] = field(default_factory=dict)  # for a live display, such as the losses so far


@dataclass(frozen=True)
class Outcome:
    state: Ending
    message: str
    result: Made = field(default_factory=Made)


@dataclass(frozen=True)
class Job:
    """The three files together."""

    id: str
    task: Task
    title: str
    created: float
    status: Status | None  # None until a worker has begun
    outcome: Outcome | None

    @property
    def active(self) -> bool:
        return self.outcome is None

    @property
    def state(self) -> Ending | Literal["waiting", "running"]:
        if self.outcome:
            return self.outcome.state
        return "running" if self.status else "waiting"

    @property
    def progress(self) -> Status:
        return self.status or Status()

    @property
    def message(self) -> str:
        return self.outcome.message if self.outcome else self.progress.message

    @property
    def made(self) -> Made:
        return self.outcome.result if self.outcome else Made()


class JobBoard:
    _unwritten: ClassVar[dict[Path, Outcome]] = {}  # outcomes that a full disk had no room for

    def __init__(self, root: Path) -> None:
        self.folder = root / "jobs"
        stand_in = stand_in_for(root)
        self._aside = stand_in / "jobs" if stand_in else None

    def folder_of(self, id: str) -> Path:
        if self._aside and (self._aside / id).is_dir():
            return self._aside / id
        return self.folder / id

    def post(self, task: Task, id: str, *, only_reads: bool = False) -> None:
        """Work that `only_reads` the library can be done even if that is read-only."""
        if not is_id(id):
            raise InputError("That is not a job's id.")
        board = self._aside if only_reads and self._aside else self.folder
        folder = board / id
        arguments = msgspec.to_builtins(task)
        request = Request(task.kind, task.title, arguments, time.time(), this_process(), attempt=new_id())
        with writing(board, "The job could not be started"):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                write_json(folder / "request.json", msgspec.to_builtins(request))
            except WriteError:
                with suppress(OSError):
                    folder.rmdir()  # unless it holds an earlier attempt, which stays
                raise
        for name in _LEFT_BY_AN_ATTEMPT:
            with suppress(OSError):
                patiently((folder / name).unlink)
        self._unwritten.pop(folder, None)

    def find(self, id: str | None, *kinds: type[Task]) -> Job | None:
        """With `kinds`, only if it is one of those."""
        if id is None or not is_id(id):
            return None
        folder = self.folder_of(id)
        posted = _posted(folder)
        if posted is None:
            return None
        request, task = posted
        if kinds and not isinstance(task, kinds):
            return None
        outcome = self._outcome(folder, request)
        status = _read(folder / "progress.json", Status)
        return Job(id, task, request.title, request.created, status, outcome)

    def _outcome(self, folder: Path, request: Request) -> Outcome | None:
        outcome = _read(folder / "outcome.json", Outcome) or self._unwritten.get(folder)
        if outcome is None and not is_alive(request.server):
            outcome = Outcome("interrupted", "The app was closed before this finished.")
        if outcome is None or outcome.state == "done":
            return outcome
        # Asked of the library each time: whoever wrote the outcome could not know what the worker was saving.
        kept = kept_by(folder, folder.name + request.attempt)
        return replace(outcome, message=saying_what_was_kept(outcome.message, kept))

    def jobs(self, *kinds: type[Task]) -> list[Job]:
        """Newest first."""
        ids = {path.name for path in self.folder.glob("*")}
        if self._aside:
            ids |= {path.name for path in self._aside.glob("*")}
        found = [self.find(id, *kinds) for id in ids]
        return sorted(filter(None, found), key=lambda job: -job.created)

    def report(self, id: str, status: Status) -> None:
        with suppress(InputError):  # the next report will do
            write_json(self.folder_of(id) / "progress.json", vars(status))

    def finish(self, id: str, outcome: Outcome) -> None:
        """The first outcome stands."""
        folder = self.folder_of(id)
        if not folder.is_dir() or _read(folder / "outcome.json", Outcome) is not None:
            return
        try:
            write_json(folder / "outcome.json", msgspec.to_builtins(outcome))
        except InputError:
            self._unwritten.setdefault(folder, outcome)
            with suppress(OSError):
                (folder / "outcome.json").touch()  # an empty file needs no room, and stops the worker

    def signature(self, id: str) -> str:
        """Marks what this attempt at a job has saved."""
        request = _read(self.folder_of(id) / "request.json", Request)
        return id + request.attempt if request else id

    def stamp(self, id: str) -> int | None:
        """Tells one run of a job from a later one with the same id. None once it has ended."""
        with suppress(OSError):
            if not (self.folder_of(id) / "outcome.json").exists():
                return (self.folder_of(id) / "request.json").stat().st_mtime_ns
        return None

    def remove(self, id: str) -> None:
        if is_id(id):
            folder = self.folder_of(id)
            with suppress(OSError):
                _withdraw_request(folder)
            shutil.rmtree(folder, ignore_errors=True)
            self._unwritten.pop(folder, None)

    def dismiss(self, id: str) -> None:
        """As `remove`, but says so if the disk refuses."""
        if is_id(id):
            with writing(self.folder_of(id), "The job could not be dismissed"):
                _withdraw_request(self.folder_of(id))
            self.remove(id)

    def tidy(self) -> None:
        """At a launch. Failed and interrupted jobs stay for a week, to be started again."""
        for folder in self.folder.glob("*"):
            with suppress(OSError):  # another server has just removed it
                if self._is_spent(folder):
                    self.remove(folder.name)

    def _is_spent(self, folder: Path) -> bool:
        job = self.find(folder.name)
        if job is None:
            return time.time() - folder.stat().st_mtime > _WEEK
        if job.active:
            return False
        return job.state in ("done", "cancelled") or time.time() - job.created > _WEEK


def _withdraw_request(folder: Path) -> None:
    """Before the job's other files go: a request that was left alone would seem to wait for ever."""
    patiently(lambda: (folder / "request.json").unlink(missing_ok=True))


def _posted(folder: Path) -> tuple[Request, Task] | None:
    try:
        file = (folder / "request.json").stat()
    except OSError:
        return None
    return _posted_once(folder, file.st_mtime_ns, file.st_ino)


@cached
def _posted_once(folder: Path, changed: int, inode: int) -> tuple[Request, Task] | None:
    """Remembered, since every page looks at every job, and a map's request can hold 50,000 words."""
    request = _read(folder / "request.json", Request)
    if request is None:
        return None
    try:
        return request, task_from(request.task, request.arguments)
    except ValueError:
        return None


def _read(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.convert(read_json(path), kind)
    except (OSError, ValueError, msgspec.ValidationError):
        return None
