"""The catalogue of sample corpora, each one click from a model."""

import streamlit as st

from explorer.corpus.catalogue import catalogue
from explorer.ui import job_view, safe, services, session


def sample_cards() -> None:
    trained = {item.manifest.get("corpus"): item.id for item in reversed(session.library().models.usable())}
    corpora = {item.manifest.get("sample"): item.id for item in session.library().corpora.usable()}
    entries = list(catalogue().items())
    for start in range(0, len(entries), 2):
        for column, (key, entry) in zip(st.columns(2), entries[start : start + 2], strict=False):
            with column.container(
                border=True, horizontal=True, vertical_alignment="center", height="stretch", wrap=False
            ):
                st.html(safe.render("item", entry.title, f"{entry.about} {entry.size}."))
                model, credit = (
                    trained.get(corpora.get(key, "")),
                    f"{entry.source}. Licence: {entry.licence}.",
                )
                if st.button("Explore" if model else "Train", f"sample_{key}", help=credit):
                    if model:
                        session.go("neighbours", model=model, side=None)
                    job_view.await_model(job := services.start_sample(session.library(), key))
                    session.go("train", job=job)
