"""A model's retrainings as a visitor sees them: how far they are, and the arrival of its pooled vectors."""

import streamlit as st

from explorer.jobs.board import Job
from explorer.jobs.kinds.training import PoolReplicas, Replica
from explorer.library.retrainings import Stage
from explorer.phrasing import duration
from explorer.server import services
from explorer.training.record import TrainingRecord
from explorer.training.replicas import REPLICAS, REPLICAS_IN_ONE_RUN
from explorer.ui import dialogs, news, session

_POLL_SECONDS = 1.5


def show(current: session.Current) -> None:
    """For a model that is still to be pooled: how far its retrainings are, or a button that starts them."""
    library = session.library()
    record = current.model.record
    if current.model.corpus is None or record is None:
        return
    stage = library.retrainings(current.id).stage
    if stage == "pooled":
        if session.is_awaiting_pooling(current.id):  # it has ended since the page began
            st.rerun()
    elif library.models.item(current.id).lent:
        if stage == "none":
            st.caption("Only your teacher can retrain this model.")
    elif _is_under_way(current.id):
        st.session_state["shows_retraining"] = True
        _await_pooling(current.id)
    elif library.retrainings(current.id).stage != stage:
        st.rerun()
    else:
        _offer(current.id, record, stage)


def comes_first(current: session.Current, waiting: str) -> bool:
    """Whether work must wait for the pooled vectors, which would set it aside. If so, the page says that it is `waiting`."""
    if not session.is_awaiting_pooling(current.id) or not _is_under_way(current.id):
        return False
    st.caption(waiting)
    show(current)
    return True


def _is_under_way(model: str) -> bool:
    """Any retrainings that are due are started."""
    return any(job.active for job in services.runner().start_replicas(session.library(), model))


def start_page(newly_pooled: set[str]) -> None:
    """Tells a visitor who has seen the chosen model without its pooled vectors that they have come."""
    st.session_state["shows_retraining"] = False
    is_held = session.is_holding_the_single_run()
    if st.session_state.get("model") not in newly_pooled:
        return
    if is_held:
        news.toast("The retrainings are done. This map stays as it is until you ask for the pooled one.")
    else:
        news.toast("The retrainings are done. Results now draw on all of them, so they may have moved.")


def watch_if_unshown() -> None:
    """A view without a progress bar would otherwise change its vectors at the next click, even one on Pin."""
    model = st.session_state.get("model", "")
    if st.session_state["shows_retraining"] or not session.is_awaiting_pooling(model):
        return
    going = [job.task for job in session.board().jobs() if job.active]
    if any(isinstance(task, Replica | PoolReplicas) and task.model == model for task in going):
        _watch_unseen(model)


@st.fragment(run_every=_POLL_SECONDS)
def _watch_unseen(model: str) -> None:
    library = session.library()
    if library.models.get(model) and library.retrainings(model).stage == "pooled":
        dialogs.redraw_page()


def _offer(model: str, record: TrainingRecord, stage: Stage) -> None:
    wait = duration(record.seconds * record.settings.threads * REPLICAS / REPLICAS_IN_ONE_RUN)
    if stage == "paired":
        label = "Pool them"
        text = "The retrainings are done. Pooling them takes moments, and gives narrower ranges and steadier neighbours."
    elif stage == "unpaired":
        label = "Sharpen"
        text = f"New retrainings, paired and pooled, would give narrower ranges and steadier neighbours, in roughly {wait}."
    else:
        label = "Retrain"
        text = f"Ten retrainings would give ranges and steadier neighbours, in roughly {wait}."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(text)
        if st.button(label, f"retrain_{model}"):
            services.runner().start_replicas(session.library(), model, asked=True)
            st.rerun()


@st.fragment(run_every=_POLL_SECONDS)
def _await_pooling(model: str) -> None:
    library = session.library()
    jobs = services.runner().start_replicas(library, model) if library.models.find(model) else []
    going = [job for job in jobs if job.active]
    if not going:
        dialogs.redraw_page()
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(*_progress_of(going))
        if st.button("Stop", f"stop_{model}", type="tertiary", icon=":material/stop_circle:"):
            for job in going:
                services.runner().cancel(library, job.id)
            st.rerun()


def _progress_of(going: list[Job]) -> tuple[float, str]:
    if isinstance(going[0].task, PoolReplicas):
        return 1.0, "Pooling the retrainings."
    done = REPLICAS - len(going)
    text = f"{done} of {REPLICAS} retrainings are done."
    if all(job.state == "waiting" for job in going):
        text += " They are waiting for other work to finish."
    under_way = sum(job.progress.fraction for job in going)
    return min(1.0, (done + under_way) / REPLICAS), text
