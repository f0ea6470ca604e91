"""What happens in one training step?"""

from dataclasses import replace

import streamlit as st

from explorer.training.settings import SETTINGS
from explorer.training.walkthrough import SENTENCES, Toy, sample_of
from explorer.ui import controls, session, widgets
from explorer.ui.places import Address, Typed
from explorer.ui.views import learning
from explorer.ui.views.learning_step import one_step

TEXT_VIEWS = {"1. Words as ids": learning.words_as_ids, "2. From text to examples": learning.text_to_examples}
TRAINING_VIEWS = {"3. One step": one_step, "4. Many steps": learning.many_steps}
VIEWS = TEXT_VIEWS | TRAINING_VIEWS


def chosen_text() -> str:
    sentences = Typed("text", SENTENCES, clears=["clicks"])
    text = controls.text_area("Sentences", sentences, height=170, max_chars=1000)
    current = session.current()
    corpus = current.model.corpus if current else None
    with st.container(horizontal=True), widgets.explaining():
        if corpus and st.button("Take some from my corpus"):
            sentences.write(sample_of(corpus))
            st.rerun()
        st.button("Cats and dogs", on_click=sentences.forget)
    return text


def chosen_setting(name: str, default: str) -> str:
    setting = SETTINGS[name]
    place = Address(name, default)
    return controls.buttons(setting.label, place, setting.choices, label_visibility="collapsed")


widgets.heading("How it learns", "A model small enough to read. Every number here is really computed.")

with st.container(horizontal=True, vertical_alignment="center"):
    view = controls.tabs("view", list(VIEWS))
    with st.popover("Sentences and size"):
        text = chosen_text()
        dimensions = controls.buttons("Dimensions", Address("dimensions", 3, clears=["clicks"]), (2, 3, 4))
        window = controls.buttons("Window", Address("window", 2, clears=["clicks"]), (1, 2, 3))
toy = Toy(text, dimensions=dimensions, window=window)

if view in TRAINING_VIEWS:
    with st.container(horizontal=True):
        architecture = chosen_setting("architecture", toy.architecture)
        objective = chosen_setting("objective", toy.objective)
    toy = replace(toy, architecture=architecture, objective=objective)
VIEWS[view](toy)
