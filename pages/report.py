"""What did I find, in a file that I can hand in?"""

import streamlit as st

from explorer.library.report import Report
from explorer.ui import components, pins, safe, session, widgets
from explorer.ui.serving.launch import LAUNCH

widgets.heading("Report", "Your pinned figures and tables, in one file that opens anywhere.")
report = Report(session.library())
found, outline = report.pins(), report.outline()
if not found:
    safe.notice("Nothing is pinned yet. Every figure and table has a Pin button under it.")
    session.link("neighbours", "Find something to pin", "arrow_forward")
    st.stop()


def keep(field: str) -> None:
    report.change(**{field: st.session_state[f"report_{field}"]})


def keep_note(id: str) -> None:
    report.change(notes=report.outline().notes | {id: st.session_state[f"note_{id}"]})


with st.container(horizontal=True, vertical_alignment="bottom"):
    for field, label in (("title", "Title"), ("author", "Your name")):
        st.text_input(
            label, getattr(outline, field), 200, key=f"report_{field}", on_change=keep, args=(field,)
        )
    name = safe.file_name(outline.title, ".html")
    st.download_button(
        "Download the report",
        lambda: pins.as_html(report),
        name,
        "text/html",
        on_click="ignore",
        type="primary",
    )
    if (
        LAUNCH.classroom
        and not session.is_teacher()
        and st.button("Hand it in", disabled=not outline.author.strip(), help="It needs your name.")
    ):
        LAUNCH.classroom.hand_in(session.library(), outline.author, pins.as_html(report))
        st.toast("Handed in. If you hand it in again, the new one replaces it.")

for number, pin in enumerate(found, 1):
    with st.container(border=True, key=f"pin_{pin.id}"):
        picture, words = st.columns([3, 2], gap="medium")
        with picture:
            components.clickable(
                f"pinned_{pin.id}", "content", pin, pins.picture_address(pin), file="report.html"
            )
        with words:
            st.html(safe.render("item", f"{number}. {pin.title}", " and ".join(pin.models)))
            st.text_area(
                "Note", pin.note, max_chars=5000, key=f"note_{pin.id}", on_change=keep_note, args=(pin.id,)
            )
            with st.container(horizontal=True, gap="xsmall"):
                st.button("Up", f"up_{pin.id}", disabled=number == 1, on_click=report.move, args=(pin.id, -1))
                st.button(
                    "Down",
                    f"down_{pin.id}",
                    disabled=number == len(found),
                    on_click=report.move,
                    args=(pin.id, 1),
                )
                with st.popover("Remove"):
                    st.button(
                        "Remove this pin and its note",
                        f"remove_{pin.id}",
                        on_click=session.library().pins.delete,
                        args=(pin.id,),
                    )

if methods := pins.methods_of(found):
    st.subheader("Methods", anchor=False)
    safe.text(" ".join(methods))
