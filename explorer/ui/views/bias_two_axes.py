"""The Bias page's words on two axes at once."""

import streamlit as st

from explorer.analysis.bias_question import Question
from explorer.analysis.bias_two_axes import on_two_axes
from explorer.ui import controls, retraining, safe, session, show, url
from explorer.ui.figures.bias import two_axes_figure
from explorer.ui.places import Address
from explorer.ui.views.bias_evidence import evidence_card, with_selected_word
from explorer.ui.views.bias_question import list_left_out, offer_the_scan, too_little

_AXES = {"first": "First axis", "second": "Second axis"}
_GAPS = Address("gaps", False)


def compare(current: session.Current, first: Question, second: Question) -> None:
    if first.measured().empty:
        too_little(first)
        return
    result = on_two_axes(first, second, with_gaps=_GAPS.read())
    if result.table.empty:
        safe.notice(
            "Every word of this list that can be measured is a pole of one of the axes. Add other words."
        )
        return
    picture, side = st.columns([6, 5], gap="medium")
    with side:
        of_the_card = first
        if url.read("word", ""):
            which = controls.buttons(
                "Evidence for", Address("for", "first"), _AXES, label_visibility="collapsed"
            )
            if which == "second":
                of_the_card = second
            evidence_card(current, of_the_card)
        pinned = with_selected_word(result, current, of_the_card)
        show.table("both_scores", pinned)
        controls.toggle("Show the gap between the two scores", _GAPS)
    with picture, st.container(gap="xsmall"):
        show.findings(result)
        show.figure(
            "two_axes", pinned, two_axes_figure(result.table, result.labelled, result.across, result.up)
        )
        show.caveats(result)
        retraining.show(current)
        offer_the_scan(first)
        list_left_out(first)
