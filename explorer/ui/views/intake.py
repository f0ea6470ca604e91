"""Getting text in: uploading or pasting it, and checking how it is read before it is saved."""

import io
from dataclasses import asdict
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, Literal

import streamlit as st

from explorer.analysis.word_lists import parse_words
from explorer.corpus.files import Source
from explorer.corpus.options import NUMBERS, ReadOptions
from explorer.corpus.reader import Preview, preview_corpus
from explorer.corpus.stop_words import SUGGESTED
from explorer.phrasing import listed
from explorer.ui import safe, session, url
from explorer.ui.views.corpus import what_was_read
from explorer.ui.views.samples import sample_cards

_SWITCHES = {
    "keep_case": "Keep capitals (Apple and apple differ)",
    "join_phrases": "Join phrases (`new_york`)",
    "drop_duplicates": "Drop duplicate documents",
    "line_documents": "Each line of a text file is a document",
    "sudachi": "Split Japanese with Sudachi",
}
_ENCODINGS = {
    "utf-8": "any script",
    "utf-16": "any script",
    "cp1252": "Western European",
    "mac-roman": "Western European, old Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "koi8-r": "Russian",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic and Persian",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "euc-jp": "Japanese",
    "cp949": "Korean",
}


def ways_in() -> None:
    files, folder, pasted, samples = st.tabs(["Upload files", "A folder", "Paste text", "Samples"])
    with files:
        uploader("Text, CSV, Excel, Word, PDF, JSON, HTML, XML or an archive of them, in any language", True)
    with folder:
        uploader("Every readable file in the folder becomes part of the corpus", "directory")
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
        sample_cards(downloads=True)


def uploader(label: str, many: Literal[True, "directory"]) -> None:
    # A new key after each upload lets Streamlit drop its copy of the files from memory.
    key = f"files_{many}_{st.session_state.get('uploads', 0)}"
    if files := st.file_uploader(
        label, accept_multiple_files=many, key=key, max_upload_size=session.upload_limit()
    ):
        url.write(upload=session.library().add_upload((file.name, file) for file in files))
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
        st.rerun()


def upload_name(upload: str) -> str:
    """The folder's name, or the first file's."""
    tops = list(
        dict.fromkeys(
            source.name.split("/")[0].split(".")[0][:80] for source in session.library().sources(upload)
        )
    )
    return listed(tops, 1) if tops[0] else "My text"


def discard_button(upload: str) -> None:
    if st.button("Discard"):
        session.library().uploads.delete(upload)
        session.board().remove(upload)
        url.write(upload=None, job=None)
        st.rerun()


def check_upload(upload: str) -> None:
    sources = tuple(session.library().sources(upload))
    top = st.container(horizontal=True, vertical_alignment="bottom")
    with st.spinner("Reading your text", show_time=True):
        guessed = _preview(sources, ReadOptions())
    with top:
        name = st.text_input("Name", upload_name(upload), max_chars=100)
        options = _options(upload, guessed)
    with st.spinner("Reading your text", show_time=True):
        preview = _preview(sources, options)
    with top:
        if st.button("Save corpus", type="primary", disabled=preview.corpus is None or not name.strip()):
            url.write(
                job=session.submit("read", name, id=upload, upload=upload, name=name, options=asdict(options))
            )
            st.rerun()
        discard_button(upload)
    if preview.corpus is None:
        safe.notice(preview.problem or "", "error")
    else:
        what_was_read(preview.corpus, complete=preview.complete)


def _options(upload: str, guessed: Preview) -> ReadOptions:
    """Each starts on what was guessed, which is passed on as no choice at all: files may differ from one another."""
    reading, chosen = guessed.reading, dict[str, Any]()
    if len(columns := list(reading.columns)) > 1:
        column = st.selectbox(
            "Text column",
            columns,
            columns.index(reading.text_column or columns[0]),
            key=f"column_{upload}",
            width=190,
        )
        chosen["text_column"] = None if column == reading.text_column else column
    if reading.encodings or reading.has_undecoded:
        guess = f"{', '.join(reading.encodings)} (detected)" if reading.encodings else "Not detected"
        names = {None: guess} | {name: f"{name}: {script}" for name, script in _ENCODINGS.items()}
        tip = "If letters look wrong in the preview, try another."
        chosen["encoding"] = st.selectbox(
            "Encoding", names, format_func=names.__getitem__, key=f"encoding_{upload}", help=tip, width=190
        )
    with st.popover("Options"):
        if columns:
            headers = {None: "Work it out", True: "Column names", False: "Data"}
            chosen["header"] = st.radio(
                "A table's first row is", headers, format_func=headers.__getitem__, horizontal=True
            )
            if chosen["header"] is not None and chosen.get("text_column"):  # the columns' names depend on it
                renamed = list(
                    _preview(
                        tuple(session.library().sources(upload)), ReadOptions(header=chosen["header"])
                    ).reading.columns
                )
                chosen["text_column"] = dict(zip(columns, renamed, strict=False)).get(chosen["text_column"])
        chosen |= {
            name: st.checkbox(label)
            for name, label in _SWITCHES.items()
            if name != "sudachi" or find_spec("sudachipy")
        }
        chosen["numbers"] = st.radio("Numbers", NUMBERS, format_func=NUMBERS.__getitem__, horizontal=True)
        if st.checkbox(
            "Remove stop words",
            help="Rarely useful: training already skips most uses of very frequent words.",
        ):
            chosen["stop_words"] = parse_words(
                st.text_area("Words to remove, in your text's language", ", ".join(SUGGESTED))
            )
    return ReadOptions(**chosen)


@lru_cache(maxsize=4)
def _preview(sources: tuple[Source, ...], options: ReadOptions) -> Preview:
    return preview_corpus(sources, options)
