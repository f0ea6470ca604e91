"""Choosing a file's encoding, and answering the question that is asked when it is unclear."""

import streamlit as st

from explorer.corpus.encodings import EncodingQuestion
from explorer.phrasing import quoted
from explorer.ui import controls, safe
from explorer.ui.places import Kept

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


def choose(upload: str, automatic: str) -> str | None:
    labels: dict[str | None, str] = {None: automatic}
    labels |= {name: f"{name}: {script}" for name, script in _ENCODINGS.items()}
    tip = "If letters look wrong, try another."
    return controls.select(
        "Encoding", Kept[str | None](upload, "encoding", None), labels, help=tip, width=170
    )


def answer(upload: str) -> Kept[str | None]:
    return Kept(upload, "encoding_if_unsure", None)


def ask(upload: str, question: EncodingQuestion) -> None:
    safe.notice(
        f"The encoding of {quoted(question.file)} is unclear. Which of these is one of its lines?", "warning"
    )
    for encoding, line in question.lines.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("This one", f"encoding_{encoding}", on_click=answer(upload).write, args=(encoding,))
            st.html(safe.render("item", line, encoding))
    st.caption("If none is, choose under Encoding. Your answer also goes for any other file that is unclear.")
