"""The parts of the Report page: a pin's card, the methods, and handing in."""

import time
from functools import partial

import streamlit as st

from explorer.classroom.classroom import Classroom
from explorer.report.report import LONGEST_NOTE, LONGEST_TITLE, Pin, Report
from explorer.ui import components, controls, faults, news, paper, safe, session, widgets
from explorer.ui.places import Stored


def card(report: Report, pin: Pin, number: int, *, is_last: bool) -> None:
    picture, words = st.columns([3, 2], gap="medium")
    with picture:
        components.clickable(
            f"pinned_{pin.id}", "content", pin, paper.picture_address(pin), file="report.html"
        )
    with words:
        st.html(safe.render("item", f"{number}. {pin.title}", " and ".join(pin.basis.models)))
        safe.text(" ".join(pin.basis.findings), "caption")
        note = Stored(
            f"note_{pin.id}",
            lambda: report.note(pin.id),
            lambda text: report.set_note(pin.id, text),
            merge=_both_notes,
        )
        controls.text_area("Note", note, max_chars=max(LONGEST_NOTE, len(pin.note)))
        move = faults.as_notice()(report.move)
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Up", f"up_{pin.id}", disabled=number == 1, on_click=move, args=(pin.id, -1))
            st.button("Down", f"down_{pin.id}", disabled=is_last, on_click=move, args=(pin.id, 1))
            if st.button("Rename", f"rename_{pin.id}"):
                widgets.ask_to_rename("Title", pin.title, partial(report.set_title, pin.id), LONGEST_TITLE)
            with st.popover("Remove"):
                remove = faults.as_notice()(session.library().pins.delete)
                st.button("Remove this pin and its note", f"remove_{pin.id}", on_click=remove, args=(pin.id,))


def _both_notes(theirs: str, mine: str) -> str:
    news.notice("That note had been changed on another device or in another tab. It now holds both versions.")
    return f"{theirs}\n\n{mine}"


def methods(paragraphs: list[str]) -> None:
    if paragraphs:
        safe.text("Methods", "heading")
    for paragraph in paragraphs:
        safe.text(paragraph)


def hand_in(classroom: Classroom, report: Report, asked: bool) -> None:
    library = session.library()
    author = report.outline().author
    if asked and not author.strip():
        safe.notice("Type your name first, so that your teacher knows whose report this is.", "warning")
    elif asked:
        classroom.hand_in(library, author, paper.as_html(report), report.edition())

    handed_at = classroom.handed_in_at(library)
    if handed_at is None:
        return
    when = time.strftime("%H:%M", time.localtime(handed_at))
    if classroom.handed_in_by(library)["edition"] == report.edition():
        safe.notice(f"Handed in at {when}.", "success")
    else:
        safe.notice(f"This has changed since you handed it in at {when}. Hand it in again.", "warning")
