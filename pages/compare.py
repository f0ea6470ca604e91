"""What differs between two models or two parts of a corpus?"""

import streamlit as st

from explorer.ui import controls, pins, session, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import compare, compare_makers

widgets.heading("Compare", "What differs between two models, or two parts of a corpus?")
current = widgets.require_model()
compare_makers.await_split()

VIEWS = {
    "Overview": compare.overview,
    "One word": compare.one_word,
    "Changed words": compare.changed,
    "Axis": compare.same_axis,
    "Map": compare.one_map,
}
MAKERS = {"Split the corpus": compare_makers.split, "Sweep a setting": compare_makers.sweep}
others = {item.id: item.name for item in session.library().related_first(current.id)}

with st.container(horizontal=True, vertical_alignment="bottom"):
    view = controls.tabs("view", [*VIEWS, *MAKERS] if others else list(MAKERS))
    if view in VIEWS:
        id = controls.item("Compare with", Address("other", next(iter(others))), others, "second model")

if view in MAKERS:
    MAKERS[view](current)
else:
    pins.cite_model(id)
    with widgets.explaining(lambda _, word: url.write(word=word)):
        VIEWS[view](current, session.Current(id, others[id], "input", session.library().model(id)))
