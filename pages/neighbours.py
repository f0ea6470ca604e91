"""What is near this word, and why?"""

import streamlit as st

from explorer.analysis.examples import example_word
from explorer.ui import url, widgets
from explorer.ui.word_card import word_card

widgets.heading("Neighbours", "Which words are used most like this one?")
model = widgets.require_model().model

main, side = st.columns([3, 2], gap="medium")
with main, widgets.explaining(lambda _, word: url.write(word=word)):
    query = st.text_input("Word", **url.linked("word", example_word(model))) or example_word(model)
    widgets.ranking("neighbours", model.neighbours(query, 12), f"Neighbours of {query}")
    with side:
        word_card(model, query, here="neighbours")
