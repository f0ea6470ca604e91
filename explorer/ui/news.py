"""Messages from anywhere, shown in one place so that they never move a control: above the page, or as a toast."""

from dataclasses import dataclass

import streamlit as st

from explorer.ui import safe


@dataclass(frozen=True)
class _Notice:
    text: str
    kind: safe.Kind


def notice(text: str, kind: safe.Kind = "warning") -> None:
    st.session_state.setdefault("notices", {})[_Notice(text, kind)] = None


def toast(text: str) -> None:
    """The text may hold a user's words."""
    st.session_state.setdefault("toasts", []).append(text)


def show_notices() -> None:
    for each in st.session_state.get("notices", {}):
        safe.notice(each.text, each.kind)
    st.session_state["notices"] = {}


def show_toasts() -> None:
    for text in st.session_state.get("toasts", []):
        st.toast(safe.label(text))
    st.session_state["toasts"] = []
