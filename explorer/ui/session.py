"""One visitor's view: their library, their jobs and the model that they are looking at."""

import threading
import time
from dataclasses import dataclass
from typing import NoReturn

import streamlit as st

from explorer.jobs.board import JobBoard
from explorer.jobs.task import Task
from explorer.library.library import Library
from explorer.library.shelf import Item, id_for
from explorer.server import services
from explorer.server.launch import COOKIE, LAUNCH
from explorer.ui import url
from explorer.vectors.model import SIDES, Model

_REPEAT_SECONDS = 3
_submitting = threading.Lock()


@dataclass(frozen=True)
class Current:
    id: str
    name: str
    side: str
    model: Model

    @property
    def corpus_id(self) -> str:
        return library().corpora.item(library().models.item(self.id).manifest.corpus).id


class PageEnd(Exception):
    """In place of `st.stop`, after which the server keeps the values of widgets that the browser has forgotten."""


def open_library() -> bool:
    """At every run, so that a class that has been cleared is shut at once. False if this visitor has none."""
    if LAUNCH.classroom:
        st.session_state["library"] = LAUNCH.classroom.library_for(token())
    elif st.session_state.get("library") is None:
        st.session_state["library"] = Library()
    return st.session_state["library"] is not None


def token() -> str:
    return st.context.cookies.get(COOKIE) or ""


def library() -> Library:
    return st.session_state["library"]


def is_teacher() -> bool:
    return LAUNCH.classroom is not None and library() is LAUNCH.classroom.teacher


def board() -> JobBoard:
    return JobBoard(library().root)


def submit(task: Task) -> str:
    """Start a job. Asking for the same again, as a double click does, gives the same job."""
    with _submitting:
        for job in board().jobs(type(task)):
            is_recent = 0 <= time.time() - job.created < _REPEAT_SECONDS
            is_fresh = job.active or (job.state == "done" and is_recent)
            if is_fresh and id_for(job.task) == id_for(task):
                return job.id
        id = services.runner().submit(library(), task)
    _dismiss_failures_of(task)
    return id


def _dismiss_failures_of(task: Task) -> None:
    """A new attempt on a corpus takes the place of one that failed."""
    corpus = getattr(task, "corpus", None)
    if corpus is None:
        return
    for job in board().jobs(type(task)):
        is_of_this_corpus = getattr(job.task, "corpus", None) == corpus
        if job.state == "failed" and is_of_this_corpus and job.task != task:
            board().remove(job.id)


def choose_model(id: str, side: str | None = None) -> None:
    st.session_state["model"] = id
    url.choose(model=id, side=side)


def chosen_model(models: list[Item]) -> Item | None:
    """The one that the URL names, else the last one looked at, else the newest."""
    by_id = {item.id: item for item in models}
    in_the_address = by_id.get(url.read("model", ""))
    last_looked_at = by_id.get(st.session_state.get("model", ""))
    newest = next(iter(models), None)
    item = in_the_address or last_looked_at or newest
    st.session_state["model"] = item.id if item else None
    return item


def current() -> Current | None:
    item = library().models.find(st.session_state.get("model"))
    if item is None:
        return None
    return opened(item, side_of(item))


def opened(item: Item, side: str) -> Current:
    """`side` is one that `available` has given."""
    return Current(item.id, item.name, side, library().model(item.id, side))


def likely_corpus(corpora: dict[str, Item]) -> str:
    """The newest or else a teacher's, if nothing has been trained on it yet; otherwise the current model's."""
    corpus_of = {item.id: item.manifest.corpus for item in library().models.usable()}
    newest = next(iter(corpora))
    published = [id for id, item in corpora.items() if item.lent]
    for id in (newest, *published):
        if id not in corpus_of.values():
            return id
    own = corpus_of.get(st.session_state.get("model", ""))
    return own if own in corpora else newest


def sides_of(item: Item) -> list[str]:
    """Those of SIDES that can be chosen. Pooled vectors may be still to come."""
    sides = ["pooled", "single"] if item.manifest.training else ["single"]
    if "output_vectors.npy" in item.stamp.files:
        sides += ["output", "mean"]
    return sides


def available(item: Item, side: str) -> str:
    """That side if the model has it, and otherwise the single run.

    Pooled vectors that come while a page is being drawn wait for the next run, so that all its parts agree.
    """
    if side not in sides_of(item):
        return "single"
    if side != "pooled":
        return side
    if library().retrainings(item.id).stage != "pooled":
        _awaited().add(item.id)
    return "single" if is_awaiting_pooling(item.id) else "pooled"


def chosen_side() -> str:
    return url.read("side", "pooled", SIDES)


def side_of(item: Item) -> str:
    """Which of a model's vectors are being looked at."""
    if item.id != st.session_state.get("model"):
        return available(item, "pooled")
    side = chosen_side() if chosen_side() in sides_of(item) else "pooled"
    if side == "pooled" and is_holding_the_single_run():
        return "single"
    return available(item, side)


def _awaited() -> set[str]:
    """The models that this visitor has been shown without the pooled vectors that were wanted."""
    return st.session_state.setdefault("awaiting_pooling", set())


def is_awaiting_pooling(model: str) -> bool:
    return model in _awaited()


def take_newly_pooled() -> set[str]:
    """At the start of a run: the awaited models whose pooled vectors have come. Each is given only once."""
    arrived = set()
    for model in _awaited():
        if library().models.get(model) and library().retrainings(model).stage == "pooled":
            arrived.add(model)
    _awaited().difference_update(arrived)
    return arrived


def hold_the_single_run() -> None:
    """For a page where work would be lost if the vectors changed. It holds until another page or model is chosen."""
    st.session_state["held"] = url.page(), st.session_state.get("model")


def release_the_single_run() -> None:
    st.session_state.pop("held", None)


def is_holding_the_single_run() -> bool:
    if st.session_state.get("held") != (url.page(), st.session_state.get("model")):
        release_the_single_run()
    return "held" in st.session_state


def carried(**query: object) -> dict[str, str]:
    """The query for a link to another page: the model stays chosen."""
    kept = {"model": st.session_state.get("model"), "side": st.query_params.get("side")} | query
    return {name: url.as_text(value) for name, value in kept.items() if value is not None}


def link(page: str, label: str, icon: str | None = None, /, **query: object) -> None:
    st.page_link(
        st.session_state["pages"][page],
        label=label,
        icon=f":material/{icon}:" if icon else None,
        query_params=carried(**query),
    )


def go(page: str, **query: object) -> NoReturn:
    st.switch_page(st.session_state["pages"][page], query_params=carried(**query))


def go_after_a_click(page: str, **query: object) -> None:
    """For a component's handler, which runs before there is a page to leave."""
    st.session_state["leaving_for"] = page, query


def follow_a_click() -> None:
    if "leaving_for" in st.session_state:
        page, query = st.session_state.pop("leaving_for")
        go(page, **query)
