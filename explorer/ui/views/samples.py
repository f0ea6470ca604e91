"""The catalogue: sample corpora and public vectors, each one click from a model."""

import streamlit as st

from explorer.corpus.catalogue import catalogue
from explorer.corpus.catalogue_entries import Entry
from explorer.jobs.kinds.samples import FetchVectors, TrainSample
from explorer.ui import job_view, safe, session

_CARDS_IN_A_ROW = 2


def sample_cards(*, downloads: bool = False, vectors: bool = False, limit: int | None = None) -> None:
    library = session.library()
    if library.quotas and downloads:
        st.caption("Students cannot start downloads, but your teacher can, and can publish them.")
        downloads = False
    entries = {key: entry for key, entry in catalogue().items() if entry.vectors == vectors}
    keys = [key for key, entry in entries.items() if downloads or not entry.download]
    oldest_first = reversed(library.models.usable())
    newest_models = {item.manifest.sample: item.id for item in oldest_first}
    for start in range(0, len(keys), _CARDS_IN_A_ROW):
        row = keys[start : start + _CARDS_IN_A_ROW]
        for column, key in zip(st.columns(_CARDS_IN_A_ROW), row, strict=False):
            with column:
                _card(key, entries[key], newest_models.get(key), limit)


def _card(key: str, entry: Entry, model: str | None, limit: int | None) -> None:
    """`model` is the one that has already been made from this entry."""
    about = f"{entry.about} {entry.size}."
    if entry.download:
        about += f" A download of {entry.download}."
    tip = f"{entry.source}. Licence: {entry.licence}."
    with st.container(
        border=True, horizontal=True, vertical_alignment="center", height="stretch", wrap=False
    ):
        st.html(safe.render("item", entry.title, about))
        if model:
            if st.button("Explore", f"sample_{key}", help=tip):
                session.go("neighbours", model=model, side=None)
        elif st.button("Download" if entry.download else "Train", f"sample_{key}", help=tip):
            _make_model(key, entry, limit)


def _make_model(key: str, entry: Entry, limit: int | None) -> None:
    if entry.vectors:
        job_view.await_model(session.submit(FetchVectors(sample=key, limit=limit)))
        st.rerun()
    else:
        job = session.submit(TrainSample(sample=key))
        job_view.await_model(job)
        session.go("train", job=job)
