"""What is this, and what do I do first?"""

import streamlit as st

from explorer.analysis.highlights import highlights
from explorer.phrasing import quoted
from explorer.server.launch import LAUNCH
from explorer.ui import components, job_view, retraining, safe, session
from explorer.ui.figures.highlights import HEIGHT, WIDTH, sketch_of
from explorer.ui.views import student
from explorer.ui.views.samples import sample_cards

st.title("See how your text uses its words", anchor=False)
safe.text(
    "Train word vectors on any text, and follow each result back to your own passages.",
    "lead",
)

if LAUNCH.classroom and not session.is_teacher():
    student.welcome(LAUNCH.classroom)


def show_findings(current: session.Current) -> None:
    found = highlights(current.model)
    cards = [(each, sketch_of(each), each.page.capitalize()) for each in found]

    def follow(number: str) -> None:
        highlight = found[int(number)]
        session.go_after_a_click(highlight.page, **highlight.query)

    with st.container(gap="xsmall"):
        safe.text(f"From the model {quoted(current.name)}:", "caption")
        components.clickable("highlights", "highlights", cards, WIDTH, HEIGHT, on_click=follow)
        retraining.watch_if_unshown()


unfinished = job_view.show_unfinished(*job_view.TRAINING)
current = None if any(job.active for job in unfinished) else session.current()
with st.container():
    if current is not None:
        show_findings(current)

with st.container(horizontal=True, vertical_alignment="center", key="bring"):
    if st.button("Bring your own text", type="primary", icon=":material/upload:"):
        session.go("corpus")
    safe.text("Documents, a spreadsheet or pasted text, in any language. Training takes seconds.")

with st.expander("Or try a sample, or import vectors", expanded=current is None and not unfinished):
    sample_cards()
    session.link("models", "Have vectors already? Import them", "upload_file", adding=True)
