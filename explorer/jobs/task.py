"""A kind of job: one frozen class holds its arguments, lane, title, cost and work. The kinds are in `kinds/`."""

import pkgutil
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, ClassVar

import msgspec

from explorer.jobs.lanes import Lane
from explorer.library.library import Library
from explorer.progress import Progress

_KINDS_PACKAGE = "explorer.jobs.kinds"
_kinds: dict[str, type["Task"]] = {}


class Cancelled(Exception):
    """Raised within a job that has been given an outcome from outside."""


@dataclass(frozen=True)
class Cost:
    """As far as it can be foreseen."""

    seconds: float = 0
    memory: float = 0  # bytes


@dataclass(frozen=True)
class Made:
    """The ids of what a job has made or used, for the page to go on with."""

    corpus: str | None = None
    model: str | None = None


@dataclass(frozen=True, kw_only=True)
class Task:
    """Its fields are its arguments. They are stored as JSON, and checked against their types when read."""

    kind: ClassVar[str]  # names it on disk
    # Its result is found through its model, so the job is forgotten once done.
    is_derived: ClassVar[bool] = False
    # What to do when it needs too much time or memory.
    advice: ClassVar[str] = "Try less text, fewer dimensions or fewer epochs."

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _kinds[cls.kind] = cls

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def lane(self) -> Lane:
        return Lane.MAIN

    @property
    def id(self) -> str | None:
        """For work of which a library should only ever run one. Otherwise each job gets a new id."""
        return None

    def cost(self, library: Library) -> Cost:
        """Asked before the job is queued. An InputError refuses it."""
        return Cost()

    def shared_key(self, library: Library) -> str | None:
        """Equal for identical requests in a class, so that the later ones wait and reuse the first's result."""
        return None

    def run(self, library: Library, progress: Progress) -> Made:
        """In a worker. Whatever goes into the library goes through `saving.py`."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class NamingTask(Task):
    """It makes an item, whose name is its title."""

    name: str

    @property
    def title(self) -> str:
        return self.name


def task_from(kind: str, arguments: dict[str, Any]) -> Task:
    """Raises a ValueError if there is no such kind, or these are not its arguments."""
    _import_every_kind()
    if kind not in _kinds:
        raise ValueError(f"there is no kind of job called {kind!r}")
    try:
        return msgspec.convert(arguments, _kinds[kind])
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error


@cache
def _import_every_kind() -> None:
    for module in pkgutil.iter_modules(import_module(_KINDS_PACKAGE).__path__):
        import_module(f"{_KINDS_PACKAGE}.{module.name}")
