"""The address holds the selection, so that any view survives a reload and can be bookmarked or sent."""

import json
import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

T = TypeVar("T")
LONGEST = 4000  # characters of typed text that an address can safely carry
_IN_FLIGHT_SECONDS = 5


@dataclass(frozen=True)
class _Choice:
    """A value that was put in the address so lately that the browser may not have heard."""

    value: str | None
    replaced: frozenset[str | None]
    page: str
    at: float


def holds(name: str) -> bool:
    return name in st.query_params


def read(name: str, default: T, among: Collection[T] | None = None) -> T:
    """A value of the default's type; text, if that is None. Anything else that the address holds counts as absent."""
    text = st.query_params.get(name)
    if text is None:
        return default
    try:
        value = _parsed(text, like=default)
    except ValueError:
        return default
    if among is not None and value not in among:
        return default
    return value


def write(**values: object) -> None:
    """None removes a name."""
    query = st.query_params.to_dict()
    for name, value in values.items():
        _recent().pop(name, None)
        if value is None:
            query.pop(name, None)
        else:
            query[name] = as_text(value)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def choose(**values: object) -> None:
    """Write what the visitor has just chosen, so that it outlasts requests that the browser has already sent."""
    choices = {}
    for name, value in values.items():
        earlier = _recent().get(name)
        replaced = frozenset([st.query_params.get(name), *(earlier.replaced if earlier else ())])
        text = None if value is None else as_text(value)
        choices[name] = _Choice(text, replaced, page(), time.monotonic())
    write(**values)
    _recent().update(choices)


def catch_up() -> None:
    """Each request carries the address as the browser knew it, which may be from before the latest choices."""
    context = get_script_run_ctx()
    went_back = context is not None and context.is_history_navigation
    for name, choice in list(_recent().items()):
        held = st.query_params.get(name)
        is_old = time.monotonic() - choice.at > _IN_FLIGHT_SECONDS
        if went_back or is_old or choice.page != page() or held not in (choice.value, *choice.replaced):
            del _recent()[name]
        elif held != choice.value:
            choose(**{name: choice.value})


def page() -> str:
    return st.session_state.get("page", "")


def enter(name: str) -> None:
    st.session_state["page"] = name


def _recent() -> dict[str, _Choice]:
    return st.session_state.setdefault("recent_choices", {})


def as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else str(value)


def _parsed(text: str, like: object) -> Any:
    if isinstance(like, bool):
        return text == "True"
    if isinstance(like, int | float):
        return type(like)(text)
    if isinstance(like, list):
        values = json.loads(text)
        if not isinstance(values, list) or not all(isinstance(value, str | int) for value in values):
            raise ValueError("not a list")
        return values
    return text
