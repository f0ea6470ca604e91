"""What did I find, in a file that I can hand in?"""

import time

import streamlit as st

from explorer.library.classroom import Classroom
from explorer.library.methods import describe
from explorer.library.report import Pin, Report, methods_of
from explorer.ui import components, dialogs, pins, safe, session, widgets
from explorer.ui.serving.launch import LAUNCH

widgets.heading(
    "Report", "Your pinned figures and tables, with their methods, in one file that opens anywhere."
)
library = session.library()
report = Report(library)
found, outline = report.pins(), report.outline()
classroom = None if session.is_teacher() else LAUNCH.classroom


def methods(paragraphs: list[str]) -> None:
    if paragraphs:
        st.subheader("Methods", anchor=False)
    for paragraph in paragraphs:
        safe.text(paragraph)


def keep_note(id: str) -> None:
    report.change(notes=report.outline().notes | {id: st.session_state[f"note_{id}"]})


def hand_in(classroom: Classroom, asked: bool) -> None:
    if asked and not outline.author.strip():
        safe.notice("Type your name first, so that your teacher knows whose report this is.", "warning")
    elif asked:
        classroom.hand_in(library, outline.author, pins.as_html(report), report.edition())
    if at := classroom.handed_in_at(library):
        when = time.strftime("%H:%M", time.localtime(at))
        if classroom.handed_in_by(library)["edition"] == report.edition():
            safe.notice(f"Handed in at {when}.", "success")
        else:
            safe.notice(f"This has changed since you handed it in at {when}. Hand it in again.", "warning")


def card(number: int, pin: Pin) -> None:
    picture, words = st.columns([3, 2], gap="medium")
    with picture:
        components.clickable(
            f"pinned_{pin.id}", "content", pin, pins.picture_address(pin), file="report.html"
        )
    with words:
        st.html(safe.render("item", f"{number}. {pin.title}", " and ".join(pin.basis.models)))
        safe.text(" ".join(pin.basis.findings), "caption")
        st.text_area(
            "Note", pin.note, max_chars=5000, key=f"note_{pin.id}", on_change=keep_note, args=(pin.id,)
        )
        with st.container(horizontal=True, gap="xsmall"):
            for label, by, end in (("Up", -1, 1), ("Down", 1, len(found))):
                st.button(
                    label,
                    f"{label}_{pin.id}",
                    disabled=number == end,
                    on_click=report.move,
                    args=(pin.id, by),
                )
            with st.popover("Remove"):
                st.button(
                    "Remove this pin and its note",
                    f"remove_{pin.id}",
                    on_click=library.pins.delete,
                    args=(pin.id,),
                )


if not found:
    safe.notice("Nothing is pinned yet. Every figure and table has a Pin button under it.")
    session.link("neighbours", "Find something to pin", "arrow_forward")
    if current := session.current():
        methods([describe(library, current.id, current.side)])
    raise session.PageEnd

with st.container(horizontal=True, vertical_alignment="bottom"):
    pins.outline_field("title", "Title")
    pins.outline_field("author", "Your name")
    asked = classroom is not None and st.button("Hand it in", type="primary")
    st.download_button(
        "Download the report",
        lambda: pins.as_html(report),
        safe.file_name(outline.title, ".html"),
        "text/html",
        on_click="ignore",
        type="secondary" if classroom else "primary",
    )
if classroom:
    hand_in(classroom, asked)
for number, pin in enumerate(found, 1):
    with st.container(border=True, key=f"pin_{pin.id}"):
        card(number, pin)
methods(methods_of(found))
if st.button("Start a new report", type="tertiary", icon=":material/restart_alt:"):
    dialogs.confirm(
        "Every pin and note will be deleted. Download this report first if you want to keep it.", report.clear
    )
