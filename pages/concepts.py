"""Which words express this idea, and which documents?"""

import streamlit as st

from explorer.ui import controls, widgets
from explorer.ui.views import concept_growing, concept_lists, concept_scores

GROW = "1. Grow the list"
SCORE = "2. Score the documents"

widgets.heading("Concepts", "Which words express this idea, and which documents?")
current = widgets.require_model()
view = controls.tabs("view", [GROW, SCORE, "Search by meaning"])

with widgets.explaining():
    if view == GROW:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            with st.container(horizontal=True, vertical_alignment="bottom", width=280):
                chosen = concept_lists.choose(current)
            concept_lists.editor(chosen)
        concept_growing.grow(current.model, chosen)
    elif view == SCORE:
        concept_scores.score(current)
    else:
        concept_scores.search(current)
