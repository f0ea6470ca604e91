"""Work that a page cannot be drawn without, and that is usually over in a moment. It is a job, and the page waits."""

import time
from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.errors import InputError
from explorer.jobs.board import Job
from explorer.jobs.task import Task
from explorer.library.library import Library
from explorer.phrasing import duration
from explorer.server import services
from explorer.ui import job_view, safe, session

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 0.015
_SECONDS_UNANNOUNCED = 0.8
_SECONDS_BETWEEN_NEWS = 0.1
_SECONDS_LEFT_TO_FINISH = 3  # a cancel can cost a warm worker, so a younger job is left to end by itself
_MOST_STARTS = 3


def result_of(task: Task, stored: Callable[[Library], T | None], doing: str, slot: DeltaGenerator) -> T | Job:
    """What the task has stored, or else its job, which has failed or been cancelled.

    If it takes a while, `slot` says what it is `doing`, and has a Cancel button.
    """
    library = session.library()
    began = time.monotonic()
    n_starts = 0
    news: DeltaGenerator | None = None
    _give_up_earlier(task)
    while True:
        job = session.board().find(task.id)  # first: a job is removed just after its result appears
        result = stored(library)
        if result is not None:
            slot.empty()
            return result
        waited = time.monotonic() - began
        if job is None or job.state == "interrupted":
            n_starts += 1
            _start(task, n_starts)
        elif not job.active:
            slot.empty()
            return job
        elif waited < _SECONDS_UNANNOUNCED:
            st.session_state["waited_for"] = job.id
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        else:
            if news is None:
                news = _cancel_button_and_news(slot, job)
            # Streamlit also takes this chance to end the wait, if the visitor has clicked or left.
            news.caption(_news(job, doing, waited))
            time.sleep(_SECONDS_BETWEEN_NEWS)


def _start(task: Task, attempt: int) -> None:
    if attempt > _MOST_STARTS:
        raise InputError("The result could not be kept in the library. Reload the page to try again.")
    services.runner().submit(session.library(), task)


def _give_up_earlier(task: Task) -> None:
    """This visitor may have moved on from another job, which would hold up this one."""
    earlier = session.board().find(st.session_state.get("waited_for"))
    if earlier is None or earlier.id == task.id or not earlier.active:
        return
    if earlier.state == "waiting" or time.time() - earlier.created > _SECONDS_LEFT_TO_FINISH:
        services.runner().cancel(session.library(), earlier.id)
        session.board().remove(earlier.id)


def _cancel_button_and_news(slot: DeltaGenerator, job: Job) -> DeltaGenerator:
    with slot.container(horizontal=True, vertical_alignment="center"):
        news = st.empty()
        cancel = services.runner().cancel
        st.button("Cancel", f"cancel_{job.id}", on_click=cancel, args=(session.library(), job.id))
    return news


def _news(job: Job, doing: str, waited: float) -> str:
    if job.state == "waiting":
        return f"{job_view.status(job)}…"
    return f"{doing}… {duration(max(1, waited))} so far."


def explain(job: Job) -> None:
    """Why a job ended with no result, and a button that starts it again."""
    if job.state == "cancelled":
        safe.notice(f"{job.title}: cancelled.", "warning")
    else:
        safe.notice(f"{job.title}: {job.state}. {job.message}", "error")
    st.button("Start again", f"restart_{job.id}", on_click=session.board().remove, args=(job.id,))
