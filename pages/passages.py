"""Where, and how, does my text use this?"""

import streamlit as st

from explorer.analysis import concordance_results
from explorer.analysis.contrasts import used
from explorer.analysis.suggestions import example_word
from explorer.ui import controls, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import document
from explorer.ui.views import passages as views
from explorer.ui.word_card import matched_words

widgets.heading("Passages", "Where, and how, does your text use this? Click a line for its document.")
current = widgets.require_model()
model = current.model
model.corpus_for("Showing passages")

row = st.container(horizontal=True, vertical_alignment="bottom")
with row:
    place = Address("word", example_word(model), clears=["at", "first", "near", "like"])
    query = controls.text("Word or phrase", place, help=widgets.ON_PHRASES, icon=":material/search:").strip()
    query = query or place.default
search = views.chosen_search(current, query, row)
with row:
    view = controls.tabs("view", ["Lines", "Words near it"])

with widgets.explaining(lambda _, right: url.choose(word=right)):
    used(model, query)
    uses = concordance_results.found(model, search)
    here = url.read("at", -1)
    if view == "Lines" and here in uses.starts:
        document.show(model, uses, here)
    else:
        views.count(model, search)
        matched_words(model, query)
        if len(uses) and view == "Lines":
            views.lines(model, search)
        elif len(uses):
            views.words_near(model, search)
views.offer_side_by_side(model, query)
