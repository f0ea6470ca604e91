"""Is this word used differently over time, or between groups?"""

import streamlit as st

from explorer.analysis.contrast_results import example_word
from explorer.analysis.contrasts import corpus_of
from explorer.ui import controls, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import change as views
from explorer.ui.views import comparing
from explorer.ui.word_card import matched_words

SCAN = "Words that differ most"

widgets.heading("Change", "Is this word used differently over time, or between groups?")
current = widgets.require_model()
model = current.model
comparing.require_columns(current)

row = st.container(horizontal=True, vertical_alignment="bottom")
with row:
    place = Address("word", example_word(model), clears=["toward"])
    is_scanning = url.read("view", "") == SCAN
    query = controls.text(
        "Word or phrase", place, help=widgets.ON_PHRASES, icon=":material/search:", disabled=is_scanning
    ).strip()
    query = query or place.default

with widgets.explaining(lambda _, right: url.choose(word=right)):
    comparison = comparing.chosen_comparison(current, row)
    is_scale = corpus_of(model).column(comparison.by, comparison.by_reading).is_scale
    titles = ["Meaning", "Frequency", "On an axis"] if is_scale else ["Meaning"]
    second_row = st.container(horizontal=True, vertical_alignment="center")
    with second_row:
        view = controls.tabs("view", [*titles, SCAN])
    if view not in titles:
        views.scan(current, comparison)
    else:
        matched_words(model, query)
        if is_scale:
            views.over_time(current, query, comparison, view, second_row)
        else:
            views.between_groups(current, query, comparison)
