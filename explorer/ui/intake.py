"""Getting text in: uploading or pasting it, and checking how it is read before it is saved."""

import io
from dataclasses import asdict
from functools import lru_cache
from pathlib import PurePosixPath

import streamlit as st

from explorer.corpus.files import Source
from explorer.corpus.options import ReadOptions
from explorer.corpus.reader import Preview, preview_corpus
from explorer.ui import corpus_view, safe, session, url
from explorer.ui.samples import sample_cards


def ways_in() -> None:
    files, pasted, samples = st.tabs(["Upload files", "Paste text", "Samples"])
    with files:
        _uploader("Text, CSV or zip. Your text stays on this computer.", True)
    with pasted, st.form("paste", border=False):
        text = st.text_area("Your text", height=140)
        if st.form_submit_button("Read this text"):
            url.write(
                upload=session.library().add_upload(
                    [("Pasted text.txt", io.BytesIO(text.encode("utf-8-sig", "replace")))]
                )
            )
            st.rerun()
    with samples:
        sample_cards()


def _uploader(label: str, many: object) -> None:
    # A new key after each upload lets Streamlit drop its copy of the files from memory.
    key = f"files_{many}_{st.session_state.get('uploads', 0)}"
    if files := st.file_uploader(label, accept_multiple_files=many, key=key):  # type: ignore[call-overload]
        url.write(upload=session.library().add_upload((file.name, file) for file in files))
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
        st.rerun()


def check_upload(upload: str) -> None:
    sources = tuple(session.library().sources(upload))
    top, problem = st.container(horizontal=True, vertical_alignment="bottom"), st.container()
    options = ReadOptions()
    with st.spinner("Reading"):
        preview = _preview(sources, options)
    with top:
        name = st.text_input(
            "Name", PurePosixPath(sources[0].name).parts[0].split(".")[0] or "My text", max_chars=100
        )
        if st.button("Save corpus", type="primary", disabled=preview.corpus is None or not name.strip()):
            url.write(
                job=session.submit("read", name, id=upload, upload=upload, name=name, options=asdict(options))
            )
            st.rerun()
        if st.button("Discard"):
            session.library().uploads.delete(upload)
            url.write(upload=None, job=None)
            st.rerun()
    if preview.corpus is None:
        with problem:
            safe.notice(preview.problem or "", "error")
    else:
        corpus_view.summary(preview.corpus, complete=preview.complete)
        corpus_view.tokenised(preview.corpus)


@lru_cache(maxsize=4)
def _preview(sources: tuple[Source, ...], options: ReadOptions) -> Preview:
    return preview_corpus(sources, options)
