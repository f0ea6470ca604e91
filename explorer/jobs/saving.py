"""How long work puts its corpus and model into the library.

A job that has been cancelled starts no save. A save that has started is finished, or undone if it fails.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from explorer.corpus.corpus import Corpus
from explorer.errors import InputError
from explorer.jobs.kept import Kept, announcing, saying_what_was_kept
from explorer.jobs.task import Cancelled, Made
from explorer.library.library import Library
from explorer.vectors.model import Model


@dataclass(frozen=True)
class RunningJob:
    folder: Path
    signature: str  # goes into the manifest of whatever it saves
    is_over: Callable[[], bool]
    staying: threading.Lock  # keeps the worker from ending its own process


_job: ContextVar[RunningJob | None] = ContextVar("job", default=None)  # none on the command line


@contextmanager
def saving_for(job: RunningJob) -> Iterator[None]:
    """Whatever is saved within is this job's."""
    token = _job.set(job)
    try:
        yield
    finally:
        _job.reset(token)


def save_corpus(library: Library, corpus: Corpus, name: str, id: str | None = None, **about: Any) -> str:
    with _saving(Kept("corpus", name)) as origin:
        return library.add_corpus(corpus, name, id, **about, **origin)


def save_model(library: Library, model: Model, name: str, **about: Any) -> str:
    with _saving(Kept("model", name)) as origin:
        return library.add_model(model, name, **about, **origin)


def save_both(
    library: Library,
    model: Model,
    corpus: Corpus,
    name: str,
    *,
    about_corpus: dict[str, Any] | None = None,
    about_model: dict[str, Any] | None = None,
) -> Made:
    """A model and a corpus that is wanted only for its sake: both, or neither."""
    with _saving(Kept("corpus", name), Kept("model", name)) as origin:
        corpus_id = library.add_corpus(corpus, name, **(about_corpus or {}), **origin)
        try:
            model_id = library.add_model(model, name, corpus=corpus_id, **(about_model or {}), **origin)
        except BaseException as error:  # Ctrl+C too
            _take_back(library, corpus_id, error)
            raise
    return Made(corpus_id, model_id)


def add_whole(library: Library, model: Model, name: str) -> str:
    """Add a model along with its corpus, if it has one: both, or neither."""
    if model.corpus is None:
        return save_model(library, model, name, corpus=None)
    already_there = library.copy_of(model.corpus)
    if already_there:
        return save_model(library, model, name, corpus=already_there)
    made = save_both(library, model, model.corpus, name)
    return library.models.item(made.model).id


def _take_back(library: Library, corpus: str, cause: BaseException) -> None:
    try:
        library.corpora.delete(corpus)
    except (OSError, InputError):
        if _job.get() is None:  # a job's message is corrected when it is read
            stuck = Kept("corpus", library.corpora.item(corpus).name)
            raise InputError(saying_what_was_kept(str(cause), [stuck])) from cause


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For writing to the library: the worker does not end itself halfway, which would leave a draft behind."""
    job = _job.get()
    if job is None:
        yield
        return
    with job.staying:
        if job.is_over():
            raise Cancelled
        yield


@contextmanager
def _saving(*items: Kept) -> Iterator[dict[str, Any]]:
    """Gives the manifest's entries that say which job saved these."""
    job = _job.get()
    if job is None:
        yield {}
        return
    with uninterrupted(), announcing(job.folder, list(items)):
        if job.is_over():  # cancelled just before the announcement, and so told that nothing was saved
            raise Cancelled
        yield {"job": job.signature}
