"""The catalogue: sample corpora and public vectors, each one click from a model."""

import streamlit as st

from explorer.corpus.catalogue import catalogue
from explorer.jobs.kinds.samples import FetchVectors, TrainSample
from explorer.ui import job_view, safe, session


def sample_cards(*, downloads: bool = False, vectors: bool = False, limit: int | None = None) -> None:
    library = session.library()
    ready = {item.manifest.sample: item.id for item in reversed(library.models.usable())}
    entries = [
        (key, e) for key, e in catalogue().items() if e.vectors == vectors and (downloads or not e.download)
    ]
    if library.quotas and downloads:
        st.caption("Students cannot start downloads, but your teacher can, and can publish them.")
        entries = [(key, entry) for key, entry in entries if not entry.download]
    for start in range(0, len(entries), 2):
        for column, (key, entry) in zip(st.columns(2), entries[start : start + 2], strict=False):
            with column.container(
                border=True, horizontal=True, vertical_alignment="center", height="stretch", wrap=False
            ):
                fetched = f" A download of {entry.download}." if entry.download else ""
                st.html(safe.render("item", entry.title, f"{entry.about} {entry.size}.{fetched}"))
                label = "Explore" if key in ready else "Download" if entry.download else "Train"
                if not st.button(label, f"sample_{key}", help=f"{entry.source}. Licence: {entry.licence}."):
                    continue
                if key in ready:
                    session.go("neighbours", model=ready[key], side=None)
                if vectors:
                    job_view.await_model(session.submit(FetchVectors(sample=key, limit=limit)))
                    st.rerun()
                job_view.await_model(job := session.submit(TrainSample(sample=key)))
                session.go("train", job=job)
