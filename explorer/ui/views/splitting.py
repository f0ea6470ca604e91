"""Splitting a book or a transcript into parts, with a preview."""

import numpy as np
import streamlit as st

from explorer.cache import cached
from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.halves import has_enough_documents
from explorer.corpus.splitting import MOST_PARTS, Split, in_parts, was_split
from explorer.errors import InputError
from explorer.jobs.kinds.corpora import SaveInParts
from explorer.library.shelf import Item
from explorer.phrasing import counted
from explorer.ui import controls, safe, session, url
from explorer.ui.places import Address, Kept

VIEW = "Split into parts"
_WAYS = {"headings": "At headings", "pattern": "At a pattern", "equal": "Into equal lengths"}
_LONG = 5000  # words in a document
_MOST_WORDS = 5_000_000  # since the preview is worked out in the page
_MOST_SHOWN = 200
_ON_PATTERNS = (
    "Capitals do not matter. # stands for any number, and | separates alternatives: `Chapter # | Epilogue`"
)
_in_parts = cached(in_parts)


def can_be_split(corpus: Corpus) -> bool:
    return corpus.n_tokens <= _MOST_WORDS and np.diff(corpus.document_bounds).max() >= _LONG


def offer(corpus: Corpus) -> None:
    """For a corpus that is one long text, or a few."""
    is_split = was_split(corpus.notes)
    if not can_be_split(corpus) or has_enough_documents(corpus) or is_split or url.read("view", "") == VIEW:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        safe.text("In parts, a long text's passages get chapter names, and its course can be followed.")
        st.button("Split it", on_click=url.choose, kwargs={"view": VIEW})


def preview(corpus: Corpus, saved: Item) -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        split = _chosen(saved.id)
    try:
        parts = _in_parts(corpus, split)
    except InputError as error:
        safe.notice(str(error))
        return
    if row.button(f"Save a copy in {counted(parts.n_documents, 'part')}", type="primary"):
        job = session.submit(SaveInParts(corpus=saved.id, split=split, name=f"{saved.name[:85]}, in parts"))
        url.choose(job=job, view=None, split=None)
        st.rerun()
    st.html(safe.render("table", ["Position", "Part", "Words", "It begins"], _rows(parts)))
    if parts.n_documents > _MOST_SHOWN:
        st.caption(f"The first {_MOST_SHOWN} are shown.")


def _chosen(corpus_id: str) -> Split:
    at = controls.buttons("Split", Address("split", "headings"), _WAYS)
    if at == "pattern":
        place = Kept(corpus_id, "pattern", "Chapter #")
        return Split(at="pattern", pattern=controls.text("Each part begins with", place, help=_ON_PATTERNS))
    if at == "equal":
        parts = controls.number("Parts", Kept(corpus_id, "parts", Split.parts), 2, MOST_PARTS, width=140)
        return Split(at="equal", parts=parts)
    return Split()


def _rows(parts: Corpus) -> list[list[str]]:
    sizes = np.diff(parts.document_bounds)
    positions = parts.documents[parts.columns[-1]]
    rows = []
    for number, name in enumerate(parts.documents[NAME].head(_MOST_SHOWN)):
        rows.append([positions[number], name, f"{sizes[number]:,}", _opening(parts, number)])
    return rows


def _opening(parts: Corpus, number: int, longest: int = 110) -> str:
    start, end = parts.document_starts[number : number + 2]
    text = " ".join(parts.sentence_text(sentence) for sentence in range(start, min(end, start + 4)))
    return text if len(text) <= longest else f"{text[:longest]}…"
