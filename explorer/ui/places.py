"""Where a control's value lives. The place is the truth, and the control only shows it; see `controls.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

import streamlit as st

from explorer.ui import session, url

T = TypeVar("T")


class Place(Protocol[T]):
    @property
    def key(self) -> str:
        """Different for each place on a page."""

    @property
    def default(self) -> T: ...

    def read(self) -> T: ...

    def write(self, value: T) -> None: ...


@dataclass(frozen=True)
class Address(Generic[T]):
    """In the page's address: for whatever says which view this is. A change removes the names in `clears`."""

    name: str
    default: T
    clears: Sequence[str] = ()
    also: Sequence[str] = ()  # other names that get the same value

    @property
    def key(self) -> str:
        return f"address_{self.name}"

    def read(self) -> T:
        return url.read(self.name, self.default)

    def write(self, value: T) -> None:
        url.choose(**dict.fromkeys([self.name, *self.also], value), **dict.fromkeys(self.clears))


@dataclass(frozen=True)
class Kept(Generic[T]):
    """In the library, as JSON: for a form that is being filled in. `scope` is the id of its subject, or a word."""

    scope: str
    name: str
    default: T

    @property
    def key(self) -> str:
        return f"kept_{self.scope}_{self.name}"

    @property
    def is_set(self) -> bool:
        return self.name in session.library().choices.of(self.scope)

    def read(self) -> T:
        return session.library().choices.of(self.scope).get(self.name, self.default)

    def write(self, value: T) -> None:
        session.library().choices.keep(self.scope, self.name, value)

    def forget(self) -> None:
        session.library().choices.forget(self.scope, self.name)


@dataclass(frozen=True)
class Typed:
    """Text that took work to type, such as a list: in the address, and kept for the next visit to the page too.

    `scope` is the page's name by default. Pages that share the text give the same one.
    """

    name: str
    default: str
    clears: Sequence[str] = ()
    scope: str = ""

    @property
    def key(self) -> str:
        return f"address_{self.name}"

    @property
    def _kept(self) -> Kept[str]:
        return Kept(self.scope or url.page(), self.name, self.default)

    def read(self) -> str:
        return url.read(self.name, self._kept.read())

    def write(self, value: str) -> None:
        fits = len(value) <= url.LONGEST
        url.choose(**{self.name: value if fits else None}, **dict.fromkeys(self.clears))
        self._kept.write(value)

    def forget(self) -> None:
        url.write(**{self.name: None}, **dict.fromkeys(self.clears))
        self._kept.forget()


@dataclass(frozen=True)
class Passing(Generic[T]):
    """In this tab's memory: for what may be lost, such as a dialog's fields."""

    name: str
    default: T

    @property
    def key(self) -> str:
        return f"passing_{self.name}"

    def read(self) -> T:
        return st.session_state.get(self.key, self.default)

    def write(self, value: T) -> None:
        st.session_state[self.key] = value

    def forget(self) -> None:
        st.session_state.pop(self.key, None)


@dataclass(frozen=True)
class Stored(Generic[T]):
    """Somewhere of its own, such as a report's title.

    If it has been changed from elsewhere since it was shown, `merge(theirs, mine)` says what is written.
    """

    key: str
    getter: Callable[[], T]
    setter: Callable[[T], Any]
    merge: Callable[[T, T], T] | None = None

    @property
    def default(self) -> T:
        return self.getter()

    def read(self) -> T:
        return self.getter()

    def write(self, value: T) -> None:
        self.setter(value)
