"""Results that take a while: tables that are worked out by a job."""

import pandas as pd
import streamlit as st

from explorer.jobs.board import Job
from explorer.jobs.kinds.analyses import Analysis
from explorer.ui import job_view, session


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
