"""What does the whole vocabulary look like?"""

import streamlit as st

from explorer.analysis.projection import METHODS
from explorer.library.jobs import Job
from explorer.phrasing import quoted
from explorer.ui import job_view, safe, url, widgets
from explorer.ui.views import map as views
from explorer.ui.views import map_controls
from explorer.ui.word_card import word_card

widgets.heading("Map", "Words that are used alike lie close together. Scroll to zoom, click a word.")
current = widgets.require_model()
model = current.model


def search() -> None:
    query = st.session_state["url_find"]
    url.write(find=query, word=query)


with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    methods = METHODS | ({"lapse": "Time-lapse"} if model.snapshots is not None else {})
    default = "tsne" if len(model.words) >= 100 else "pca"
    method = widgets.choice("Method", "method", methods, default=default, label_visibility="collapsed")
    words: int | tuple[str, ...] = 500
    seed = 1
    with st.popover("Words", disabled=method == "lapse"):
        words = words if method == "lapse" else map_controls.choose_words(current)
    with st.popover("Colour"):
        colour = map_controls.choose_colouring(model)
    with st.popover("Layout", disabled=method == "lapse"):
        which = list(range(1, 4 if st.toggle("3-D", **url.linked("solid", False)) else 3))
        if method == "pca":
            most = range(1, max(3, model.dimensions) + 1)
            which = [
                st.number_input(f"Component on {n}", 1, most[-1], **url.linked(n, i, most))
                for n, i in zip("xyz", which, strict=False)
            ]
        else:
            seed = st.number_input(
                "Seed",
                0,
                9999,
                help="Another seed shows which shapes are chance.",
                **url.linked("seed", 1, range(10_000)),
            )
    link = url.linked("find", "")
    link["on_change"] = search
    st.text_input(
        "Find a word",
        placeholder="Find a word",
        icon=":material/search:",
        label_visibility="collapsed",
        **link,
    )

request = views.Request(method, words, tuple(which), seed)
found = None if method == "lapse" else views.state_of(current, request)
moving = isinstance(found, Job) and found.active


# Always a fragment, so that the map is the same element, with the same zoom, once it has stopped moving.
@st.fragment(run_every=job_view.POLL_SECONDS if moving else None)
def body() -> None:
    now = views.state_of(current, request) if moving else found
    if moving and not (isinstance(now, Job) and now.active):
        url.redraw()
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
