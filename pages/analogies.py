"""a is to b as c is to what?"""

import streamlit as st

from explorer.analysis.examples import example_analogies
from explorer.ui import url, widgets
from explorer.ui.word_card import word_card

widgets.heading("Analogies", "Take the step from one word to another, and repeat it from a third.")
model = widgets.require_model().model

main, side = st.columns([3, 2], gap="medium")
with main, widgets.explaining():
    labels = ("This word", "is to this", "as this is to what?")
    a, b, c = (
        column.text_input(label, **url.linked(name, default, clears=["word"]))
        for column, label, name, default in zip(
            st.columns(3), labels, "abc", example_analogies(model)[0], strict=True
        )
    )
    answers = model.analogy(a, b, c)
    widgets.ranking("answers", answers, f"{a} to {b} as {c}")
    with side:
        word_card(model, next(iter(answers["word"]), None))
