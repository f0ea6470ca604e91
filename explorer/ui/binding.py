"""Keeps each control in step with its place.

A widget is always given the true value as its own default, so it is right whenever the browser first draws it.
Its key changes when that value is changed from anywhere else, so the browser cannot send the old one back.
Edits are found by comparing with what was last shown, and not by callbacks, so it does not matter whether
a click or a progress poll brings them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from explorer.errors import InputError
from explorer.ui import news, url
from explorer.ui.places import Address, Place, Stored, Typed

T = TypeVar("T")


@dataclass(frozen=True)
class Bound(Generic[T]):
    key: str
    value: T


@dataclass
class _Control:
    key: str
    page: str
    place: Place[Any]
    is_allowed: Callable[[Any], bool]
    stored_as: Callable[[Any], Any]
    shown_as: Callable[[Any], Any]
    value: Any  # as last shown or saved


def _unchanged(value: Any) -> Any:
    return value


def bind(
    place: Place[T],
    is_allowed: Callable[[T], bool] = lambda value: value is not None,
    *,
    stored_as: Callable[[Any], T] = _unchanged,
    shown_as: Callable[[T], Any] = _unchanged,
) -> Bound[T]:
    """The key and the value to draw a widget with. `shown_as` gives what the browser holds for a value."""
    earlier = _controls().get(place.key)
    if earlier is not None:
        _save_edit(earlier)  # a dialog or a fragment runs without the rest of the page

    value = place.read()
    if not is_allowed(value):
        value = place.default

    if earlier is not None and earlier.value == value and earlier.shown_as(value) == shown_as(value):
        key = earlier.key
    else:
        key = _new_key(place)
    _controls()[place.key] = _Control(key, url.page(), place, is_allowed, stored_as, shown_as, value)
    return Bound(key, value)


def save_edits() -> None:
    """Before anything reads a place."""
    url.catch_up()
    for name, control in list(_controls().items()):
        if control.page == url.page():
            _save_edit(control)
            continue
        if not isinstance(control.place, Address | Typed):  # the address is another page's now
            _save_edit(control)
        del _controls()[name]


def last_shown(place: Place[T]) -> T | None:
    """On this visit to the page."""
    control = _controls().get(place.key)
    return None if control is None else control.value


def _save_edit(control: _Control) -> None:
    if control.key not in st.session_state:
        return
    edited = control.stored_as(st.session_state[control.key])
    if edited == control.value or not control.is_allowed(edited):
        return
    try:
        control.place.write(_merged(control, edited))
    except InputError as error:
        news.notice(str(error), "error")
    control.value = edited


def _merged(control: _Control, edited: Any) -> Any:
    place = control.place
    if not isinstance(place, Stored) or place.merge is None:
        return edited
    theirs = place.read()
    if theirs in (control.value, edited):
        return edited
    return place.merge(theirs, edited)


def _new_key(place: Place[Any]) -> str:
    number = st.session_state["keys_made"] = st.session_state.get("keys_made", 0) + 1
    return f"{place.key}_{number}"


def _controls() -> dict[str, _Control]:
    return st.session_state.setdefault("controls", {})
