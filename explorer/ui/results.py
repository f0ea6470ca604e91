"""Results that take a while: tables worked out by a job, and the replicas behind intervals."""

import pandas as pd
import streamlit as st

from explorer.jobs.board import Job
from explorer.jobs.kinds.analyses import Analysis
from explorer.phrasing import duration
from explorer.server import services
from explorer.training.replicas import REPLICAS
from explorer.ui import dialogs, job_view, session


def look_up(analysis: Analysis, *, start: bool = True) -> pd.DataFrame | Job | None:
    """The table if it is ready, else its job, which `start` sets going."""
    job = session.board().find(analysis.id)  # first: a job is removed just after its table appears
    table = analysis.stored(session.library())
    if table is not None:
        return table
    if start and (job is None or job.state == "interrupted"):
        session.submit(analysis)
        return look_up(analysis, start=False)
    return job


def table(analysis: Analysis, *, button: str | None = None) -> pd.DataFrame | None:
    """The table if it is ready. Otherwise its progress is shown; with a `button`, it waits to be asked for."""
    found = look_up(analysis, start=button is None)
    if found is None and button and st.button(button, type="primary"):
        look_up(analysis)
        st.rerun()
    if isinstance(found, Job):
        job_view.show(found, titled=False)
        return None
    return found


def retraining(current: session.Current) -> None:
    """For a model that is still to get its replicas: how far they are, or a button that starts them."""
    library = session.library()
    record = current.model.record
    if current.model.replicas or current.model.corpus is None or record is None:
        return
    if library.models.item(current.id).lent:
        st.caption("Only your teacher can retrain this model.")
    elif any(job.active for job in services.runner().start_replicas(library, current.id)):
        _await_replicas(current.id)
    elif not library.missing_replicas(current.id):
        st.rerun()
    else:
        _offer_to_retrain(current.id, record.seconds * record.settings.threads * REPLICAS / 4)


def _offer_to_retrain(model: str, seconds: float) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"Ten retrainings would take roughly {duration(seconds)}.")
        if st.button("Retrain"):
            services.runner().start_replicas(session.library(), model, asked=True)
            st.rerun()


@st.fragment(run_every=1.5)
def _await_replicas(model: str) -> None:
    library = session.library()
    jobs = services.runner().start_replicas(library, model) if library.models.find(model) else []
    going = [job for job in jobs if job.active]
    if not going:
        dialogs.redraw_page()
        return
    done = REPLICAS - len(going)
    with st.container(horizontal=True, vertical_alignment="center"):
        text = f"{done} of {REPLICAS} retrainings are done."
        if all(job.state == "waiting" for job in going):
            text += " They are waiting for other work to finish."
        under_way = sum(job.progress.fraction for job in going)
        st.progress(min(1.0, (done + under_way) / REPLICAS), text)
        if st.button("Stop", f"stop_{model}", type="tertiary", icon=":material/stop_circle:"):
            for job in going:
                services.runner().cancel(library, job.id)
            st.rerun()
