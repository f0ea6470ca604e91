"""Which way do these words lean, and is that real?"""

import streamlit as st

from explorer.analysis.removed import RemovedAxis
from explorer.ui import controls, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import (
    bias,
    bias_checks,
    bias_placebo,
    bias_question,
    bias_removal,
    bias_two_axes,
    bias_weat,
)

widgets.heading("Bias", "Which way do these words lean, and is that real?")
current = widgets.require_model()

TITLES = {
    "list": "Words on the axis",
    "two": "Two axes",
    "scan": "Scan the vocabulary",
    "check": "Check the axis",
    "placebo": "Placebo",
    "weat": "Association test (WEAT)",
    "measures": "Other measures",
    "remove": "Remove the direction",
}
VIEWS_OF_ONE_AXIS = {
    "list": bias.on_the_axis,
    "scan": bias.scan,
    "check": bias_checks.axis_check,
    "placebo": bias_placebo.chance,
    "measures": bias_checks.measures,
    "remove": bias_removal.remove_direction,
}


def answer(view: str, choices: bias_question.Choices) -> None:
    if not choices.axis.text.strip():
        bias.ask_for_an_axis()
    elif choices.second:
        first, second = bias_question.asked_of_both(current.model, choices, choices.second)
        bias_two_axes.compare(current, first, second)
    else:
        VIEWS_OF_ONE_AXIS[view](current, bias_question.asked(current.model, choices))


view = url.read("view", "list", TITLES)
if view != "weat":
    bias.require_enough_text(current.model)
if current.model.record is None and view != "placebo":  # a link to it gets the reason why there can be none
    del TITLES["placebo"]

with st.container(horizontal=True, vertical_alignment="bottom"):
    if view == "weat":
        test, saved_test = bias_weat.choose_test(current.model)
    else:
        choices = bias_question.choose(current, second_axis=view == "two", words=view != "scan")
    controls.select("View", Address("view", view), TITLES)

with widgets.explaining():
    if view == "weat":
        bias_weat.association_test(current, bias_weat.lists_of(current.model, test, saved_test))
    else:
        bias_question.editors(choices)
        try:
            answer(view, choices)
        except RemovedAxis as removed:
            bias_removal.say_removed(current, removed)
