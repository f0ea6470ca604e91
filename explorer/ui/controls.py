"""The one way to make a control: a label, the place where its value lives (`places.py`), and how it looks.

    epochs = controls.number("Epochs", Kept(corpus_id, "epochs", 5), 1, 2000)
    method = controls.buttons("Method", Address("method", "pca"), {"pca": "PCA", "umap": "UMAP"})

Each returns the value. Options are values, or a mapping from values (ids) to labels, which may be alike.
To change a control from code, write to its place. `binding.py` says how the two are kept in step.
"""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import streamlit as st

from explorer.phrasing import quoted, told_apart
from explorer.ui import binding, news
from explorer.ui.places import Address, Place

T = TypeVar("T")
Number = TypeVar("Number", int, float)
Options = Mapping[T, str] | Iterable[T]


def text(label: str, place: Place[str], **look: Any) -> str:
    bound = binding.bind(place)
    st.text_input(label, bound.value, key=bound.key, **look)
    return bound.value


def text_area(label: str, place: Place[str], **look: Any) -> str:
    bound = binding.bind(place)
    st.text_area(label, bound.value, key=bound.key, **look)
    return bound.value


def toggle(label: str, place: Place[bool], **look: Any) -> bool:
    bound = binding.bind(place)
    st.toggle(label, bound.value, key=bound.key, **look)
    return bound.value


def checkbox(label: str, place: Place[bool], **look: Any) -> bool:
    bound = binding.bind(place)
    st.checkbox(label, bound.value, key=bound.key, **look)
    return bound.value


def number(
    label: str, place: Place[Number], low: Number | None = None, high: Number | None = None, **look: Any
) -> Number:
    bound = binding.bind(place, _between(low, high))
    st.number_input(label, low, high, bound.value, key=bound.key, **look)
    return bound.value


def slider(label: str, place: Place[int], low: int, high: int, **look: Any) -> int:
    bound = binding.bind(place, _between(low, high))
    st.slider(label, low, high, bound.value, key=bound.key, **look)
    return bound.value


def date(
    label: str, place: Place[str], first: datetime.date, last: datetime.date, **look: Any
) -> datetime.date:
    """The place holds it as 2021-02-28."""

    def is_allowed(value: str) -> bool:
        try:
            return first <= datetime.date.fromisoformat(value) <= last
        except (TypeError, ValueError):
            return False

    bound = binding.bind(place, is_allowed, stored_as=str)
    day = datetime.date.fromisoformat(bound.value)
    st.date_input(label, day, first, last, key=bound.key, **look)
    return day


def select(label: str, place: Place[T], options: Options[T], **look: Any) -> T:
    """A drop-down list. Its labels may be users' text. A default of None leaves it empty, with a `placeholder`."""
    menu = _Menu.of(options)
    bound = menu.bind(place)
    st.selectbox(label, menu.labels, menu.index_of(bound.value), key=bound.key, **look)
    return bound.value


def item(label: str, place: Address[str], options: Mapping[str, str], noun: str, **look: Any) -> str:
    """A drop-down list of things in the library, by id. If the address names one that has gone, the page says so.

    It stays on what it first showed, though a job may add something that would now be the default.
    """
    first_shown = binding.last_shown(place)
    if first_shown is not None and first_shown in options:
        place = replace(place, default=first_shown)
    id = select(label, place, options, **look)
    if place.read() != id:
        say_gone(noun, instead=options[id])
    return id


def say_gone(noun: str, instead: str | None = None) -> None:
    outcome = f", so {quoted(instead)} is shown" if instead else ""
    news.notice(f"The {noun} in this link is no longer in the library{outcome}.")


def several(label: str, place: Place[list[T]], options: Options[T], **look: Any) -> list[T]:
    """Any number of the options. Its labels may be users' text."""
    menu = _Menu.of(options)

    def labels_of(values: list[T]) -> list[str]:
        return [menu.labels[menu.values.index(value)] for value in values if value in menu.values]

    def values_of(labels: list[str]) -> list[T]:
        return [menu.value_of(label) for label in labels if label in menu.labels]

    bound = binding.bind(
        place, lambda values: isinstance(values, list), stored_as=values_of, shown_as=labels_of
    )
    st.multiselect(label, menu.labels, labels_of(bound.value), key=bound.key, **look)
    return [value for value in bound.value if value in menu.values]


def radio(label: str, place: Place[T], options: Options[T], **look: Any) -> T:
    """The labels are Markdown, so users' text must go through `safe.label`."""
    menu = _Menu.of(options)
    bound = menu.bind(place)
    st.radio(label, menu.labels, menu.index_of(bound.value), key=bound.key, **look)
    return bound.value


def buttons(label: str, place: Place[T], options: Options[T], **look: Any) -> T:
    """A row of buttons of which one is on. The labels must be the app's own."""
    menu = _Menu.of(options)
    bound = menu.bind(place)
    chosen = menu.label_of(bound.value)
    st.segmented_control(label, menu.labels, default=chosen, required=True, key=bound.key, **look)
    return bound.value


def tabs(name: str, titles: list[str]) -> str:
    """Tabs of which only the open one is drawn, by the caller, below them."""
    bound = _Menu.of(titles).bind(Address(name, titles[0]))
    look: dict[str, Any] = {"label_visibility": "collapsed", "wrap": True}
    st.pills("View", titles, default=bound.value, required=True, key=bound.key, **look)
    return bound.value


@dataclass(frozen=True)
class _Menu(Generic[T]):
    """The browser reports a choice by its label, so no two labels are alike, and only values are stored."""

    values: list[T]
    labels: list[str]

    @staticmethod
    def of(options: Options[T]) -> "_Menu[T]":
        if isinstance(options, Mapping):
            return _Menu(list(options), told_apart(list(options.values())))
        values = list(options)
        return _Menu(values, told_apart([str(value) for value in values]))

    def index_of(self, value: T) -> int | None:
        return self.values.index(value) if value in self.values else None

    def label_of(self, value: T) -> str | None:
        index = self.index_of(value)
        return None if index is None else self.labels[index]

    def value_of(self, label: str | None) -> Any:
        return self.values[self.labels.index(label)] if label in self.labels else None

    def bind(self, place: Place[T]) -> binding.Bound[T]:
        def is_allowed(value: T) -> bool:
            return value in self.values or (value is None and place.default is None)

        return binding.bind(place, is_allowed, stored_as=self.value_of, shown_as=self.label_of)


def _between(low: float | None, high: float | None) -> Callable[[Any], bool]:
    def is_allowed(value: Any) -> bool:
        if not isinstance(value, int | float) or not abs(value) < 2**53:  # the most that a browser can hold
            return False
        return (low is None or low <= value) and (high is None or value <= high)

    return is_allowed
