"""What does the whole vocabulary look like?"""

import streamlit as st

from explorer.analysis.map_plan import TIME_LAPSE, Layout, outlined, planned
from explorer.analysis.map_words import WordChoice
from explorer.jobs.lanes import Lane
from explorer.server import services
from explorer.ui import components, job_view, url, widgets
from explorer.ui.views import map as views
from explorer.ui.views import map_controls

widgets.heading("Map", "Words that are used alike lie close together. Scroll or pinch to zoom, click a word.")
current = widgets.require_model()
model = current.model
components.mount("plotting", "unseen_plotting", {})

with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    method = map_controls.choose_method(model)
    is_lapse = method == TIME_LAPSE
    if is_lapse:
        current = views.through_the_single_run(current)
        model = current.model
    with st.popover("Words", disabled=is_lapse):
        words = WordChoice() if is_lapse else map_controls.choose_words(current)
    with st.popover("Colour"):
        colours = map_controls.choose_colours(model)
    with st.popover("Layout", disabled=is_lapse):
        layout = Layout(method) if is_lapse else map_controls.choose_layout(model, method)
    sought = map_controls.find_box()

outline = outlined(model, words, layout)
sketch = views.sketch_of(current, outline)
plan = planned(outline, sketch, colours)
views.options_in_force(current, plan)
first_state = views.state_of(current, plan, sketch)
was_moving = views.is_moving(first_state)


# Always a fragment, so that the map is the same element, with the same zoom, once it has stopped moving.
@st.fragment(run_every=job_view.POLL_SECONDS if was_moving else None)
def body() -> None:
    state = views.state_of(current, plan, sketch) if was_moving else first_state
    has_stopped = was_moving and not views.is_moving(state)
    is_find_box_stale = url.read("find", "") != sought
    if has_stopped or is_find_box_stale:
        st.rerun()
    picture, side = st.columns([7, 3])
    with picture, st.container(gap="xsmall"):
        views.draw(current, plan, sketch, state)
    with side:
        views.beside(current, plan)


body()
if not was_moving:  # a layout that is under way has the cores to itself
    services.expect(Lane.ANALYSIS, Lane.UMAP)
if not is_lapse:
    views.await_pooling(current)
