"""Background jobs as a visitor sees them: progress, time left, cancel and restart."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from explorer.jobs.board import Job
from explorer.jobs.kinds.samples import FetchAndTrain, TrainSample
from explorer.jobs.kinds.training import Train
from explorer.jobs.lanes import Lane
from explorer.jobs.task import Task
from explorer.library.library import Library
from explorer.phrasing import duration, quoted
from explorer.server import services
from explorer.server.launch import LAUNCH
from explorer.ui import dialogs, faults, news, safe, session, url

POLL_SECONDS = 1 if LAUNCH.classroom else 0.4  # thirty browsers ask less often than one
TRAINING = (Train, TrainSample, FetchAndTrain)


@dataclass(frozen=True)
class _Awaited:
    job: str
    page: str
    model: str | None  # the one that was chosen when the job began


def await_model(job: str) -> None:
    """Switch to this job's model when it is ready, unless the visitor is by then at work on another."""
    awaited = st.session_state.get("awaited")
    if awaited is None or awaited.job != job:
        st.session_state["awaited"] = _Awaited(job, url.page(), st.session_state.get("model"))


def collect_awaited(page_uses_model: bool) -> None:
    st.session_state["watched"] = set()
    awaited = st.session_state.get("awaited")
    if awaited is None:
        return
    job = session.board().find(awaited.job)
    if job is None or job.active:
        return
    del st.session_state["awaited"]
    item = session.library().models.find(job.made.model)
    if item is None:
        return
    has_chosen_another = awaited.model not in (None, url.read("model", awaited.model))
    is_exploring = awaited.model is not None and page_uses_model and url.page() != awaited.page
    has_the_chosen_side = session.chosen_side() in session.sides_of(item)
    if has_chosen_another or is_exploring:
        news.toast(f"{quoted(item.name)} is ready. Choose it under Model.")
    elif page_uses_model and has_the_chosen_side:  # a retraining of what is on the page
        session.choose_model(item.id, url.read("side", None))
    else:
        session.choose_model(item.id)


def show(job: Job, live: Callable[[Job], None] | None = None, *, titled: bool = True) -> None:
    """A job that is going, or one that ended without a result. `live` draws more from its progress."""
    st.session_state["watched"].add(job.id)
    if job.active:
        _watch(job.id, live, titled)
        return
    kind: safe.Kind = "error" if job.state == "failed" else "warning"
    safe.notice(f"{job.title}: {job.state}. {job.message}", kind)
    with st.container(horizontal=True):
        if st.button("Start again", f"restart_{job.id}"):
            _restart(job.id)
            st.rerun()
        if titled:
            st.button("Dismiss", f"dismiss_{job.id}", type="tertiary", on_click=_dismiss, args=(job.id,))


def _restart(id: str) -> None:
    with faults.as_notice():
        services.runner().restart(session.library(), id)


def _dismiss(id: str) -> None:
    with faults.as_notice():
        session.board().dismiss(id)


def show_unfinished(*kinds: type[Task], live: Callable[[Job], None] | None = None) -> list[Job]:
    jobs = [job for job in session.board().jobs(*kinds) if job.state != "done"]
    with st.container():  # always there, so that the controls below keep their places when a job ends
        for job in jobs:
            with st.container(border=True):
                show(job, live)
    return jobs


def status(job: Job, library: Library | None = None) -> str:
    if job.state == "waiting":
        place = services.runner().place(library or session.library(), job.id)
        if place == 1:
            return "Next in the queue"
        if place is not None:
            return f"Number {place} in the queue"
        if job.task.lane == Lane.UMAP:
            return "UMAP is getting ready, which takes a minute or two on first use"
    if job.progress.seconds_left is None:
        return job.message
    return f"{job.message} · about {duration(job.progress.seconds_left)} left"


@st.fragment(run_every=POLL_SECONDS)
def _watch(id: str, live: Callable[[Job], None] | None, titled: bool) -> None:
    job = _still_going(id)
    if job is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", key=f"job_{id}"):
        with st.container(gap=None):
            if titled:
                safe.text(job.title, "heading")
            st.progress(min(1.0, job.progress.fraction), status(job))
        st.button("Cancel", f"cancel_{id}", on_click=services.runner().cancel, args=(session.library(), id))
    if live:
        live(job)


def elsewhere() -> None:
    """A small bar for each job that the page itself does not show."""
    going = [job for job in session.board().jobs() if job.active and not job.task.is_derived]
    unseen = [job.id for job in going if job.id not in st.session_state["watched"]]
    if unseen:
        _small_bars(unseen)


def _still_going(id: str) -> Job | None:
    """Once the job has ended, the whole page is drawn again instead."""
    job = session.board().find(id)
    if job is None or not job.active:
        dialogs.redraw_page()
        return None
    return job


@st.fragment(run_every=1)
def _small_bars(ids: list[str]) -> None:
    for id in ids:
        job = _still_going(id)
        if job is None:
            continue
        with st.container(gap="xxsmall"):
            safe.text(f"{job.title}: {status(job)}", "caption")
            st.progress(min(1.0, job.progress.fraction))
