"""A dialog stays open, with what has been typed in it, until it is answered or dismissed.

Streamlit's own close whenever the page is drawn again, as it is when a job ends.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.errors import InputError
from explorer.library.shelf import new_id
from explorer.ui import safe, url
from explorer.ui.places import Passing

T = TypeVar("T")


@dataclass(frozen=True)
class _Dialog:
    id: str
    page: str
    title: str
    draw: Callable[[], None]


def ask(title: str, draw: Callable[[], None]) -> None:
    """Open a dialog once the page has been drawn."""
    st.session_state["dialog"] = _Dialog(new_id(), url.page(), title, draw)
    context = get_script_run_ctx()
    if context is not None and context.fragment_ids_this_run:
        st.rerun()  # only a whole run reaches `show_open`


def current_id() -> str:
    """New each time that a dialog is opened, so that it can name what the dialog makes."""
    return st.session_state["dialog"].id


def field(name: str, default: T) -> Passing[T]:
    """A place for a control in the open dialog."""
    return Passing(f"{current_id()}_{name}", default)


def close() -> NoReturn:
    _forget()
    st.rerun()


def redraw_page() -> None:
    """For a poll that has news. While a dialog is open this only returns, and the page is drawn when it closes.

    The browser takes a dialog away while the page is being drawn, and whatever was typed next would be lost.
    """
    if "dialog" not in st.session_state:
        st.rerun()


def show_open() -> None:
    dialog = st.session_state.get("dialog")
    if dialog is None:
        return
    if dialog.page != url.page():
        _forget()
        return
    st.dialog(dialog.title, on_dismiss=_forget)(_content)(dialog)


def confirm(consequence: str, delete: Callable[[], None]) -> None:
    def draw() -> None:
        safe.text(f"{consequence} This cannot be undone.")
        delete_or_keep(delete)

    ask("Delete for good?", draw)


def delete_or_keep(delete: Callable[[], None]) -> None:
    with st.container(horizontal=True):
        if st.button("Delete for good", type="primary"):
            delete()
            close()
        if st.button("Keep it"):
            close()


def _content(dialog: _Dialog) -> None:
    if st.session_state.get("dialog") is not dialog:  # a second click, on a dialog that the first has closed
        st.rerun()
    try:
        dialog.draw()
    except InputError as error:
        safe.notice(str(error), "error")


def _forget() -> None:
    st.session_state.pop("dialog", None)
