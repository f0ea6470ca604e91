"""The Bias page's view of removing a direction, and what it says of one that has been removed."""

import streamlit as st

from explorer.analysis import axes
from explorer.analysis.bias_findings import remains_in_words
from explorer.analysis.bias_question import Question
from explorer.analysis.bias_removal import removal
from explorer.analysis.removed import RemovedAxis
from explorer.jobs.kinds.analyses import WhatRemains
from explorer.jobs.kinds.models import Debias
from explorer.ui import controls, results, safe, session, show, url, widgets
from explorer.ui.figures.bias import before_after_figure
from explorer.ui.places import Address
from explorer.ui.views.bias_question import too_little
from explorer.vectors.derivation import REMOVAL_METHODS

_TIP = (
    "Projection flattens every word. Hard debiasing spares words such as *king*, and makes pairs symmetrical."
)
_LONGEST_NAME = 60


def remove_direction(current: session.Current, question: Question) -> None:
    picture, side = st.columns([6, 5], gap="medium")
    with side:
        how = controls.buttons("Method", Address("removal", "projection"), REMOVAL_METHODS, help=_TIP)
        request = WhatRemains(
            model=current.id, side=current.side, pairs=question.pairs, method=how, axis_method=question.method
        )
        remains = None
        with st.container(), widgets.explaining():  # a job that is refused need not hide the chart
            remains = results.table(request)
            if remains is not None:
                safe.text(remains_in_words(remains))
        if st.button("Save as a new model"):
            _save(current, question, request)
    with picture, st.container(gap="xsmall"):
        if question.measured().empty:
            too_little(question)
            return
        result = removal(question, how, remains)
        safe.text(result.findings[0], "lead")
        show.figure("removal", result, before_after_figure(result.drawn, result.poles))
        show.caveats(result)


def _save(current: session.Current, question: Question, request: WhatRemains) -> None:
    name = f"{current.name[:_LONGEST_NAME]}, without {axes.pair_name(question.poles)}"
    session.submit(Debias(name=name, **vars(request)))
    session.go("models")


def say_removed(current: session.Current, removed: RemovedAxis) -> None:
    safe.text(str(removed), "lead")
    st.caption(
        "That does not show that the model is free of this bias. An association test can look for what remains, "
        "if its qualities have other words than the pairs that were removed."
    )
    derivation = current.model.derivation
    with st.container(horizontal=True):
        st.button("Run an association test", on_click=url.choose, kwargs={"view": "weat"})
        if derivation and session.library().models.find(derivation.original.id):
            side = None if derivation.side == "pooled" else derivation.side
            original = {"model": derivation.original.id, "side": side}
            st.button("See the original model's leans", on_click=url.choose, kwargs=original)
