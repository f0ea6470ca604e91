"""What is this, and what do I do first?"""

import streamlit as st

from explorer.analysis.suggestions import example_word, usual_neighbours
from explorer.phrasing import quoted
from explorer.server.launch import LAUNCH
from explorer.ui import components, job_view, safe, session
from explorer.ui.views import student
from explorer.ui.views.samples import sample_cards

st.title("See how your text uses its words", anchor=False)
safe.text(
    "Train word vectors on any text, and follow each result back to your own passages.",
    "lead",
)

if LAUNCH.classroom and not session.is_teacher():
    student.welcome(LAUNCH.classroom)

STEPS = [
    (
        "1. Bring text",
        "Upload files or paste, in any language. You see what was read before you save.",
        "corpus",
        "Upload your text",
    ),
    (
        "2. Train",
        "Word2vec gives each word a vector, so that words used alike lie close together.",
        "train",
        "Train a model",
    ),
    (
        "3. Explore",
        "See neighbours, analogies and maps, and how words lean to he or she.",
        "neighbours",
        "Explore a model",
    ),
]
for column, (step, about, page, label) in zip(st.columns(3, border=True), STEPS, strict=True):
    with column:
        st.markdown(f"**{step}**  \n{about}")
        session.link(page, f"**{label}**", "arrow_forward")


def first_result(current: session.Current) -> None:
    word = example_word(current.model)
    with st.container(border=True, gap="xsmall"):
        safe.text(
            f"{quoted(current.name)} is ready. In it, these words are used most like {quoted(word)}. Click one."
        )
        near = usual_neighbours(current.model, word, 10)
        components.clickable(
            "first_words",
            "chips",
            near,
            on_click=lambda word: session.go_after_a_click("neighbours", word=word),
        )


unfinished = job_view.show_unfinished(*job_view.TRAINING)
current = None if unfinished else session.current()
if current is not None:
    first_result(current)

st.subheader("Or try a sample", anchor=False)
sample_cards()
session.link("models", "Have vectors already? Import them", "upload_file", adding=True)
