"""A student's part of the Start page: their name, the ways out of this workspace, and what has been published."""

import streamlit as st

from explorer.classroom.classroom import Classroom
from explorer.classroom.roll import name_of, roll
from explorer.library.shelf import Item, Shelf
from explorer.phrasing import quoted
from explorer.server.launch import LAUNCH
from explorer.ui import pins, safe, session


def welcome(classroom: Classroom) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            pins.outline_field("author", "Your name, for your teacher", width=260)
            with st.popover("Use another device"):
                st.caption("This link is the key to all your work here. Keep it to yourself.")
                st.code(LAUNCH.link("key", session.token()), None)
            # A plain link, since only the gate can change the browser's cookie.
            st.html(safe.render("way_out", st.context.url or "."), width="content")
        _say_if_namesake(classroom)
        _published()


def _say_if_namesake(classroom: Classroom) -> None:
    if not name_of(session.library()):  # as when the whole class joins at once, and the roll is long
        return
    for student in roll(classroom):
        if student.library.root == session.library().root and student.has_namesake:
            label = quoted(student.label)
            safe.text(f"Another student has this name too, so your teacher sees you as {label}.", "caption")


def _published() -> None:
    library = session.library()
    shelves = (
        (library.corpora, "Train on", "train"),
        (library.models, "Explore", "neighbours"),
        (library.lessons, "Lesson:", "lessons"),
    )
    if any(_lent(shelf) for shelf, _, _ in shelves):
        st.markdown("**From your teacher**")
    for shelf, verb, page in shelves:
        for item in _lent(shelf):
            label = safe.label(f"{verb} {quoted(item.name)}")
            session.link(page, label, "arrow_forward", **{shelf.noun: item.id})


def _lent(shelf: Shelf) -> list[Item]:
    return [item for item in shelf.usable() if item.lent]
