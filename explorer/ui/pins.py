"""The one control that pins a figure or a table to the report, and the report as a file."""

import base64
import time
from typing import Any

import pandas as pd
import streamlit as st

from explorer.errors import InputError
from explorer.library.methods import describe, references_in
from explorer.library.report import Basis, Pin, Report, methods_of
from explorer.ui import safe, session, url


def start_page(uses_model: bool) -> None:
    """Pages say what their results rest on as they draw them, and a pin takes a copy."""
    model = st.session_state.get("model")
    st.session_state["basis"] = {
        "models": {model: None} if uses_model and model else {},
        "methods": {},
        "findings": {},
    }


def finding(sentence: str, style: safe.Style = "lead") -> None:
    """Show a sentence that a picture should not be read without."""
    safe.text(sentence, style)
    keep(sentence)


def caption(sentence: str) -> None:
    finding(sentence, "caption")


def keep(*sentences: str) -> None:
    st.session_state["basis"]["findings"] |= dict.fromkeys(sentences)


def cite(*sentences: str) -> None:
    st.session_state["basis"]["methods"] |= dict.fromkeys(sentences)


def cite_model(id: str) -> None:
    st.session_state["basis"]["models"][id] = None


@st.dialog("Pin to the report")
def ask(title: str, content: str | pd.DataFrame, findings: list[str] | None = None) -> None:
    """Unless it is given `findings` of its own, a pin takes all of the page's."""
    with st.form("pin", border=False):
        title = st.text_input("Title", title, max_chars=300)
        note = st.text_area("Your note", max_chars=5000, placeholder="What does this show?")
        if not st.form_submit_button("Pin it", type="primary"):
            return
    library, basis = session.library(), st.session_state["basis"]
    try:
        items = map(library.models.item, basis["models"])
        models = {item.name: describe(library, item.id, session.side_of(item)) for item in items}
        Report(library).add(
            title, note, content, Basis(findings or list(basis["findings"]), models, list(basis["methods"]))
        )
    except InputError as error:
        safe.notice(str(error), "error")
        return
    st.session_state["news"] = "Pinned. It is on the Report page."
    st.rerun()


def outline_field(name: str, label: str, **more: Any) -> None:
    """A box for the report's title or author, which is saved as it changes."""
    report = Report(session.library())
    link = url.tied(
        f"report_{name}", getattr(report.outline(), name), lambda new: report.change(**{name: new})
    )
    st.text_input(label, max_chars=200, **link, **more)


def picture_address(pin: Pin) -> str:
    """As an image, an SVG can run no script and fetch nothing."""
    return f"data:image/svg+xml;base64,{base64.b64encode(pin.svg).decode()}" if pin.svg else ""


def as_html(report: Report) -> str:
    pins = report.pins()
    shown, methods = [(pin, picture_address(pin)) for pin in pins], methods_of(pins)
    parts = report.outline(), time.strftime("%d %B %Y"), shown, methods, references_in(" ".join(methods))
    return safe.render("report", *parts, file="report.html")
