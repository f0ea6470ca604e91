"""What does the whole vocabulary look like?"""

import streamlit as st

from explorer.analysis.projection import METHODS
from explorer.library.jobs import Job
from explorer.phrasing import quoted
from explorer.ui import controls, job_view, safe, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import map as views
from explorer.ui.views import map_controls
from explorer.ui.word_card import word_card

widgets.heading("Map", "Words that are used alike lie close together. Scroll to zoom, click a word.")
current = widgets.require_model()
model = current.model

with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    methods = METHODS | ({"lapse": "Time-lapse"} if model.snapshots is not None else {})
    default = "tsne" if len(model.words) >= 100 else "pca"
    method = controls.buttons("Method", Address("method", default), methods, label_visibility="collapsed")
    words: int | tuple[str, ...] = 500
    seed = 1
    with st.popover("Words", disabled=method == "lapse"):
        words = words if method == "lapse" else map_controls.choose_words(current)
    with st.popover("Colour"):
        colour = map_controls.choose_colouring(model)
    with st.popover("Layout", disabled=method == "lapse"):
        which = list(range(1, 4 if controls.toggle("3-D", Address("solid", False)) else 3))
        if method == "pca":
            most = range(1, max(3, model.dimensions) + 1)
            which = [
                controls.number(f"Component on {n}", Address(n, i), 1, most[-1])
                for n, i in zip("xyz", which, strict=False)
            ]
        else:
            seed = controls.number(
                "Seed",
                Address("seed", 1),
                0,
                9999,
                help="Another seed shows which shapes are chance.",
            )
    controls.text(
        "Find a word",
        Address("find", "", also=["word"]),
        placeholder="Find a word",
        icon=":material/search:",
        label_visibility="collapsed",
    )

request = views.Request(method, words, tuple(which), seed)
found = None if method == "lapse" else views.state_of(current, request)
moving = isinstance(found, Job) and found.active


# Always a fragment, so that the map is the same element, with the same zoom, once it has stopped moving.
@st.fragment(run_every=job_view.POLL_SECONDS if moving else None)
def body() -> None:
    now = views.state_of(current, request) if moving else found
    if moving and not (isinstance(now, Job) and now.active):
        st.rerun()
    picture, side = st.columns([7, 3])
    with picture, widgets.explaining(), st.container(gap="xsmall"):
        if method == "lapse":
            views.show_time_lapse(current, colour)
        else:
            views.show(current, request, now, colour)
    with side:
        if (word := model.find(url.read("word", ""))) and not views.is_on_map(model, word, words):
            safe.notice(f"{quoted(word)} is not among the words on this map. Its nearest that are, are lit.")
            if method != "lapse" and st.button("Map the words around it"):
                url.write(show="around", around=word, size=None, find=word)
                st.rerun()
        elif word and (isinstance(words, tuple) or words < len(model.words)):
            st.caption("Lit are its ten nearest among the words on this map.")
        if not views.lasso_panel(current) or url.read("word", ""):
            word_card(model, here="map")


body()
