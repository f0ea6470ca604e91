"""The one control that pins a figure or a table to the report, and the report as a file."""

import base64
import time

import pandas as pd
import streamlit as st

from explorer.errors import InputError
from explorer.library.methods import describe
from explorer.library.report import Pin, Report
from explorer.ui import safe, session


def start_page(uses_model: bool) -> None:
    """Pages say what their results rest on as they draw them, and a pin takes a copy."""
    model = st.session_state.get("model")
    st.session_state["basis"] = {"models": {model: None} if uses_model and model else {}, "methods": {}}


def cite(*sentences: str) -> None:
    st.session_state["basis"]["methods"] |= dict.fromkeys(sentences)


def cite_model(id: str) -> None:
    st.session_state["basis"]["models"][id] = None


@st.dialog("Pin to the report")
def ask(title: str, content: str | pd.DataFrame) -> None:
    with st.form("pin", border=False):
        title = st.text_input("Title", title, max_chars=300)
        note = st.text_area("Your note", max_chars=5000, placeholder="What does this show?")
        if not st.form_submit_button("Pin it", type="primary"):
            return
    library, basis = session.library(), st.session_state["basis"]
    try:
        items = list(map(library.models.item, basis["models"]))
        methods = [describe(library, item.id, session.side_of(item)) for item in items]
        Report(library).add(
            title, note, content, [item.name for item in items], [*methods, *basis["methods"]]
        )
    except InputError as error:
        safe.notice(str(error), "error")
        return
    st.session_state["news"] = "Pinned. It is on the Report page."
    st.rerun()


def picture_address(pin: Pin) -> str:
    """As an image, an SVG can run no script and fetch nothing."""
    return f"data:image/svg+xml;base64,{base64.b64encode(pin.svg).decode()}" if pin.svg else ""


def methods_of(pins: list[Pin]) -> list[str]:
    """Each sentence once. A model described before its retrainings were ready gives way to its fuller description."""
    found = list(dict.fromkeys(text for pin in pins for text in pin.methods))
    return [text for text in found if not any(other != text and other.startswith(text) for other in found)]


def as_html(report: Report) -> str:
    pins = report.pins()
    shown = [(pin, picture_address(pin)) for pin in pins]
    return safe.render(
        "report", report.outline(), time.strftime("%d %B %Y"), shown, methods_of(pins), file="report.html"
    )
