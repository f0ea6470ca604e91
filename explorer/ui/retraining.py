"""A model's retrainings as a visitor sees them: how far they are, and the arrival of its pooled vectors."""

import streamlit as st

from explorer.jobs.board import Job
from explorer.jobs.kinds.training import PoolReplicas
from explorer.phrasing import duration
from explorer.server import services
from explorer.training.record import TrainingRecord
from explorer.training.replicas import REPLICAS
from explorer.ui import dialogs, news, session

_REPLICAS_IN_ONE_RUN = 4  # roughly how many take as long as the model itself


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
    elif any(job.active for job in services.runner().start_replicas(library, current.id)):
        _await_pooling(current.id)
    elif library.retrainings(current.id).stage != stage:
        st.rerun()
    else:
        _offer(current.id, record, is_unpaired=stage == "unpaired")


def announce_arrival() -> None:
    """Once, to a visitor who has seen a model without its pooled vectors."""
    is_held = session.is_holding_the_single_run()
    if not session.take_newly_pooled():
        return
    if is_held:
        news.toast("The pooled vectors are ready. This map stays as it is until you ask for them.")
    else:
        news.toast("The pooled vectors are ready: steadier neighbours, and a range for each score.")


def _offer(model: str, record: TrainingRecord, *, is_unpaired: bool) -> None:
    wait = duration(record.seconds * record.settings.threads * REPLICAS / _REPLICAS_IN_ONE_RUN)
    if is_unpaired:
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


@st.fragment(run_every=1.5)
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
