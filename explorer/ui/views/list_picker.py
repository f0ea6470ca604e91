"""Choosing an axis or a word list: a preset, a saved one, or the user's own, typed or uploaded."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from explorer.analysis.list_files import lists_in
from explorer.analysis.word_lists import MAX_LIST_BYTES, Preset, as_typed, parse_pairs, parse_words, presets
from explorer.errors import InputError
from explorer.library.manifests import ListManifest
from explorer.library.shelf import Item
from explorer.ui import controls, session, url
from explorer.ui.places import Address, Place, Stored, Typed
from explorer.ui.views import saved_lists

OWN = "own"
_NONE = "none"
_LABELS = {"axes": "Pairs, one a line, such as: he, she", "lists": "Words, separated by commas or lines"}
_LAYOUTS = {
    "axes": "one pair a line",
    "lists": "commas or lines between the words, a table of lists, or a LIWC-style .dic",
}
_MOST_LINES = 10  # that a box grows to hold
_MOST_LETTERS = 600
_SCROLLING_HEIGHT = 220


@dataclass(frozen=True)
class Chosen:
    name: str
    text: str
    source: str = ""  # a preset's, to be cited
    saved: Item | None = None  # if the editor is to show it
    draft: Typed | None = None  # where the text is, until it is saved


def pick(
    kind: str,
    label: str,
    name: str,
    *,
    draft: Typed,
    default: str | None = None,
    editable: bool = True,
    none: str | None = None,
    offered: Mapping[str, Preset] | None = None,
) -> Chosen:
    """`kind` is "axes" or "lists". The choice is `name` in the address, and `draft` holds typed text.

    It opens on `default`, which is OWN or a preset's title, or else on the first preset.
    A saved one that another picker on the page already shows must not be `editable` twice.
    `none` labels the choice of no list, which is then the default, and has no name.
    `offered` are further presets, which come first.
    """
    published = {**(offered or {}), **presets(kind)}
    labels = {_NONE: none} if none else {}
    labels |= {title: title for title in published}
    place = Address(name, default or next(iter(labels)))
    key, item = saved_lists.choose(kind, label, place, OWN, labels, editable=editable)
    if item:
        return Chosen(item.name, item.manifest.text, saved=item if editable else None)
    if key == _NONE:
        return Chosen("", "")
    if key == OWN:
        return Chosen(_name_of_own(kind, draft.read()), draft.read(), draft=draft)
    return Chosen(key, published[key].text, published[key].source)


def _name_of_own(kind: str, text: str) -> str:
    if kind == "lists":
        return "My words"
    with suppress(InputError):
        return " – ".join(parse_pairs(text)[0])
    return "My axis"


def use_words(words: list[str]) -> None:
    """Show these as the user's own list. What they typed before is kept until they edit these."""
    url.choose(list=OWN, list_text=", ".join(words))


def editor(kind: str, name: str, chosen: Chosen) -> None:
    """Where the user's own is typed, uploaded and saved, and where a saved one is changed."""
    if chosen.saved and not chosen.saved.lent:
        label = f"{_LABELS[kind]} (changes are saved)"
        text_box(label, _text_of(chosen.saved))
    elif chosen.draft:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            text = text_box(_LABELS[kind], chosen.draft)
            saved_lists.offer_to_save(
                kind,
                name,
                [chosen.draft],
                typed=lambda: _content(kind, text),
                uploaded=partial(_in_a_file, kind),
                layout=_LAYOUTS[kind],
            )


def text_box(label: str, place: Place[str], help: str | None = None) -> str:
    """As tall as its text, unless that would push the result off the screen."""
    text = place.read()
    is_long = len(text.splitlines()) > _MOST_LINES or len(text) > _MOST_LETTERS
    height = _SCROLLING_HEIGHT if is_long else "content"
    return controls.text_area(label, place, height=height, max_chars=MAX_LIST_BYTES, help=help)


def _content(kind: str, text: str) -> ListManifest:
    if kind == "axes":
        parse_pairs(text)
        return ListManifest(kind="axes", text=text)
    if not parse_words(text):
        raise InputError("This list has no words. Give some, separated by commas or lines.")
    return ListManifest(kind="lists", text=text)


def _in_a_file(kind: str, text: str, file_name: str) -> dict[str, ListManifest]:
    if kind == "axes":
        return {PurePosixPath(file_name).stem: _content(kind, text)}
    return {name: _content(kind, as_typed(words)) for name, words in lists_in(text, file_name).items()}


def _text_of(item: Item) -> Stored[str]:
    shelf = session.library().lists

    def read() -> str:
        return (shelf.get(item.id) or item).manifest.text

    return Stored(f"list_{item.id}", read, lambda text: shelf.amend(item.id, text=text))
