"""What happens in one training step?"""

import streamlit as st

from explorer.training.settings import SETTINGS
from explorer.training.walkthrough import SENTENCES, Toy, sample_of
from explorer.ui import session, url, widgets
from explorer.ui.views import learning
from explorer.ui.views.learning_step import one_step

widgets.heading("How it learns", "A model small enough to read. Every number here is really computed.")

VIEWS = {
    "1. Words as ids": learning.words_as_ids,
    "2. From text to examples": learning.text_to_examples,
    "3. One step": one_step,
    "4. Many steps": learning.many_steps,
}
with st.container(horizontal=True, vertical_alignment="center"):
    view = widgets.tabs("view", list(VIEWS))
    with st.popover("Sentences and size"):
        text = st.text_area(
            "Sentences", height=170, max_chars=1000, **url.linked("text", SENTENCES, clears=["clicks"])
        )
        with st.container(horizontal=True), widgets.explaining():
            if (
                (current := session.current())
                and current.model.corpus
                and st.button("Take some from my corpus")
            ):
                url.write(text=sample_of(current.model.corpus), clicks=None)
                st.rerun()
            st.button("Cats and dogs", on_click=url.write, kwargs={"text": None, "clicks": None})
        dimensions = widgets.choice(
            "Dimensions", "dimensions", {2: "2", 3: "3", 4: "4"}, default=3, clears=["clicks"]
        )
        window = widgets.choice("Window", "window", {1: "1", 2: "2", 3: "3"}, default=2, clears=["clicks"])

toy = Toy(text, dimensions=dimensions, window=window)
if view.startswith(("3", "4")):
    with st.container(horizontal=True):
        chosen = {
            name: widgets.choice(
                SETTINGS[name].label,
                name,
                SETTINGS[name].choices,
                default=getattr(toy, name),
                label_visibility="collapsed",
            )
            for name in ("architecture", "objective")
        }
    toy = Toy(text, dimensions=dimensions, window=window, **chosen)
VIEWS[view](toy)
