"""The URL holds the selection, so that any view survives a reload and can be bookmarked or sent."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T", str, int, float, bool)
LONGEST = 4000  # characters of typed text that an address can safely carry


def read(name: str, default: T, among: Collection[T] | None = None) -> T:
    """A value of the default's type. Anything else that the URL may hold counts as absent."""
    if (text := st.query_params.get(name)) is None:
        return default
    try:
        value: Any = text == "True" if isinstance(default, bool) else type(default)(text)
    except ValueError:
        return default
    return value if among is None or value in among else default


def write(**values: object) -> None:
    """None removes a name."""
    kept = st.query_params.to_dict() | values
    st.query_params.from_dict({name: str(value) for name, value in kept.items() if value is not None})


def linked(
    name: str, default: T, among: Collection[T] | None = None, *, clears: Collection[str] = ()
) -> dict[str, Any]:
    """Arguments that tie a widget to a name in the URL. A change also removes the names in `clears`."""
    key, value, shown = f"url_{name}", read(name, default, among), st.session_state.setdefault("shown", {})

    def save(new: T) -> None:
        if among is None or new in among:  # once an option is renamed, the browser sends its old label
            write(**{name: new}, **dict.fromkeys(clears))
            st.session_state["changing"] = True

    # A progress poll can take a widget's change just before the run that it asks for, which then has the old URL.
    if shown.pop(name, None) == value != (changed := st.session_state.get(key, value)):
        save(changed)
        if read(name, default, among) == changed:
            st.rerun()  # the page may have read the old value already
    shown[name], st.session_state["changing"] = value, False
    return tied(key, value, save)


def redraw() -> None:
    """For a poll that has news. If it has taken a widget's change, that change's own run is about to redraw."""
    if not st.session_state.pop("changing", False):
        st.rerun()


def tied(key: str, value: T, save: Callable[[T], None]) -> dict[str, Any]:
    """Arguments that make a widget show a value kept elsewhere, and save each change to it."""
    if st.session_state.get(key) != value:  # setting it needlessly would wipe what is being typed
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: save(st.session_state[key])}
