"""The Bias page's view of removing a direction, and what it says of one that has been removed."""

import streamlit as st

from explorer.analysis import axes, bias_findings, debiasing
from explorer.analysis.removed import RemovedAxis
from explorer.jobs.kinds.analyses import WhatRemains
from explorer.jobs.kinds.models import Debias
from explorer.ui import components, controls, pins, results, safe, session, url
from explorer.ui.figures.bias import before_after_figure
from explorer.ui.places import Address
from explorer.ui.views.bias_question import Question, say_if_cut, shown, too_little
from explorer.vectors.derivation import REMOVAL_METHODS

_METHODS = {
    "projection": "The direction was removed by projection.",
    "hard": "The direction was removed by hard debiasing (Bolukbasi et al. 2016).",
}


def remove_direction(question: Question) -> None:
    picture, side = st.columns([6, 5], gap="medium")
    with side:
        tip = "Projection flattens every word. Hard debiasing spares words such as *king*, and makes pairs symmetrical."
        method = controls.buttons("Method", Address("removal", "projection"), REMOVAL_METHODS, help=tip)
        pins.cite(_METHODS[method])
    with picture, st.container(gap="xsmall"):
        _before_and_after(question, method)
    with side:
        current = question.current
        request = WhatRemains(
            model=current.id,
            side=current.side,
            pairs=question.pairs,
            method=method,
            axis_method=question.method,
        )
        with st.container():
            remains = results.table(request)
            if remains is not None:
                pins.cite("What remains of a direction was measured as by Gonen and Goldberg (2019).")
                pins.finding(bias_findings.remains_in_words(remains), "plain")
        if st.button("Save as a new model"):
            _save(question, request)


def _before_and_after(question: Question, method: str) -> None:
    words = axes.measured(question.scores())["word"].tolist()
    if not words:
        too_little(question)
        return
    table = debiasing.before_and_after(
        question.model, question.pairs, words, method, axis_method=question.method
    )
    pins.finding(bias_findings.removal_in_words(table))
    figure = before_after_figure(table[table["word"].isin(shown(question.scores())["word"])], question.poles)
    title = f"{question.title}, before and after {REMOVAL_METHODS[method].lower()}"
    components.figure("removal", figure, title, table)
    say_if_cut(question.scores())


def _save(question: Question, request: WhatRemains) -> None:
    name = f"{question.current.name[:60]}, without {' – '.join(question.poles)}"
    session.submit(Debias(name=name, **vars(request)))
    session.go("models")


def say_removed(current: session.Current, removed: RemovedAxis) -> None:
    safe.text(str(removed), "lead")
    st.caption(
        "That does not show that the model is free of this bias. The association test can look for what remains."
    )
    derivation = current.model.derivation
    with st.container(horizontal=True):
        st.button("Run an association test", on_click=url.choose, kwargs={"view": "weat"})
        if derivation and session.library().models.find(derivation.original.id):
            side = None if derivation.side == "input" else derivation.side
            original = {"model": derivation.original.id, "side": side}
            st.button("See the original model's leans", on_click=url.choose, kwargs=original)
