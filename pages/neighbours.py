"""What is near this word, and why?"""

import streamlit as st

from explorer.analysis.suggestions import example_word
from explorer.ui import controls, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import neighbours as views
from explorer.ui.views.passages import offer_side_by_side
from explorer.ui.word_card import word_card
from explorer.vectors import lookup

widgets.heading("Neighbours", "Which words are used most like this one? Click one to go on from it.")
current = widgets.require_model()
model = current.model

with st.container(horizontal=True, vertical_alignment="center"):
    place = Address("word", example_word(model), clears=["other", "context"])
    typed = controls.text(
        "Word",
        place,
        label_visibility="collapsed",
        placeholder="A word, a phrase or a pattern*",
        icon=":material/search:",
    )
    query = typed or place.default
    offered = ["Nearest", "Graph", "Why close?", "Compare a list"]
    if model.start_vectors is not None:
        offered.append("Own words")
    view = controls.tabs("view", offered)
    if view in ("Nearest", "Graph"):
        limits = views.filters(model, query, with_length=view == "Nearest")


def respell(wrong: str, right: str) -> None:
    if wrong == url.read("other", ""):
        url.choose(other=right)
    else:
        url.choose(word=lookup.respelled(model, query, wrong, right))


def show_beside_the_card() -> None:
    weights = model.terms(query)
    main_word = max(weights, key=lambda word: weights[word])
    main, side = st.columns([8, 5], gap="medium")
    with main, st.container(gap="xsmall"):
        if view == "Nearest":
            views.nearest(current, query, limits)
        else:
            views.graph(model, query, limits)
    with side:
        word_card(model, main_word, here="neighbours")


with widgets.explaining(respell):
    if view == "Why close?":
        views.why_close(model, query)
    elif view == "Own words":
        views.own_vocabulary(current)
    elif view == "Compare a list":
        views.compare_list(model, query)
    else:
        show_beside_the_card()
offer_side_by_side(model, query)
