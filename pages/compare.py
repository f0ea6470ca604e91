"""What differs between two models or two parts of a corpus?"""

import streamlit as st

from explorer.ui import controls, session, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import compare, compare_makers

VIEWS = {
    "Overview": compare.overview,
    "One word": compare.one_word,
    "Changed words": compare.changed,
    "Axis": compare.same_axis,
    "Map": compare.one_map,
}
MAKERS = {compare_makers.SPLIT: compare_makers.split, "Sweep a setting": compare_makers.sweep}

widgets.heading("Compare", "What differs between two models, or two parts of a corpus?")
current = widgets.require_model()
compare_makers.await_split(current)
others = {item.id: item.label for item in session.library().related_first(current.id)}

if url.read("other", "") == current.id:  # the second model has just been made the first
    url.write(other=None)
elif url.holds("other") and not others:
    controls.say_gone("second model")

with st.container(horizontal=True, vertical_alignment="bottom"):
    offered = [*VIEWS, *MAKERS] if others else list(MAKERS)
    view = controls.tabs("view", offered)
    if view in VIEWS:
        closest = next(iter(others))
        other = controls.item("Compare with", Address("other", closest), others, "second model")

if view in MAKERS:
    MAKERS[view](current)
else:
    if not url.holds("other"):
        url.write(other=other)  # so that a bookmark holds both models
    pair = compare.like_with_like(current, other)
    with widgets.explaining(lambda _, word: url.choose(word=word)):
        VIEWS[view](pair)
