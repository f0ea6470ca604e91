"""What did I find, in a file that I can hand in or publish?"""

import streamlit as st

from explorer.report.methods import describe
from explorer.report.report import Report, methods_of
from explorer.server.launch import LAUNCH
from explorer.ui import components, dialogs, paper, pins, safe, session, widgets
from explorer.ui.views import publishing
from explorer.ui.views import report as views

widgets.heading(
    "Report", "Your pinned figures and tables, with their methods, in one file that opens anywhere."
)
library = session.library()
report = Report(library)
found = report.pins()
classroom = None if session.is_teacher() else LAUNCH.classroom

current = session.current()
if not found:
    safe.notice("Nothing is pinned yet. Every figure and table has a Pin button under it.")
    if classroom is not None:
        st.caption("Once you have pinned something, you can hand it in here.")
    with st.container(horizontal=True, vertical_alignment="center"):
        session.link("neighbours", "Find something to pin", "arrow_forward")
        publishing.site_button(current)
    publishing.site_in_hand(current)
    if current is not None:
        views.methods([describe(library, current.id)])
    raise session.PageEnd

with st.container(horizontal=True, vertical_alignment="bottom"):
    title = pins.outline_field("title", "Title")
    pins.outline_field("author", "Your name")
    wants_to_hand_in = classroom is not None and st.button("Hand it in", type="primary")
    if st.button("Download the report", type="secondary" if classroom else "primary"):
        components.save_file(paper.as_html(report).encode(), safe.file_name(title, ".html"), "text/html")
    publishing.site_button(current)
    publishing.pack_button()
with st.container():
    publishing.site_in_hand(current)
    if classroom:
        views.hand_in(classroom, report, wants_to_hand_in)

for number, pin in enumerate(found, 1):
    with st.container(border=True, key=f"pin_{pin.id}"):
        views.card(report, pin, number, is_last=number == len(found))
views.methods(methods_of(found))

if st.button("Start a new report", type="tertiary", icon=":material/restart_alt:"):
    warning = "Every pin and note will be deleted. Download this report first if you want to keep it."
    dialogs.confirm(warning, report.clear)
