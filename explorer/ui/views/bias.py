"""The Bias page's pictures of words on one axis: the list and the scan."""

import pandas as pd
import streamlit as st

from explorer.analysis import axes
from explorer.analysis.bias_findings import tally
from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted
from explorer.ui import components, controls, pins, results, safe, session, url
from explorer.ui.figures.bias import axis_figure
from explorer.ui.places import Address
from explorer.ui.views import list_picker
from explorer.ui.views.bias_evidence import evidence_card
from explorer.ui.views.bias_question import (
    Question,
    left_out,
    offer_the_scan,
    say_if_cut,
    shown,
    too_little,
    warn_of_poles,
)
from explorer.vectors.model import Model

_CAVEAT = (
    "This describes word use in a text, not people or beliefs. A text that criticises a stereotype can score like "
    "one that repeats it. Two ends leave out whatever is neither, such as other genders."
)


def ask_for_an_axis(model: Model) -> None:
    measurable = len(model.words) if model.counts is None else int((model.counts >= MEASURABLE).sum())
    if model.counts is not None and measurable < 3:
        safe.notice(
            f"There is too little data: a lean needs a word to be used {MEASURABLE} times, "
            f"and this text has {counted(measurable, 'such word')}.",
            "warning",
        )
        session.link("corpus", "Bring more text or pick a sample", "arrow_forward")
    else:
        safe.notice(
            "Type two opposite words from your text above, such as its words for he and she, or for good and bad."
        )


def on_the_axis(question: Question) -> None:
    table = question.scores()
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        if axes.measured(table).empty:
            too_little(question)
        else:
            pins.finding(tally(table, question.poles))
            figure = axis_figure(shown(table), question.poles, selected=url.read("word", ""))
            components.figure("axis", figure, question.title, table)
            say_if_cut(table)
        offer_the_scan(question)
    with side:
        _beside(question)


def _beside(question: Question) -> None:
    model = question.model
    hint = f"Click a word, or type one, for its {'passages' if model.corpus else 'neighbours'}"
    place = Address("word", "")
    if controls.text("Word", place, icon=":material/search:", label_visibility="collapsed", placeholder=hint):
        evidence_card(question.current, question.pairs, question.method)
    results.replica_status(
        question.current, "A word leans if its line, a 95% range from ten retrainings, stays clear of zero."
    )
    pins.caption(
        "The grey band shows how large a lean is usual: it holds nine in ten words that are used about as often."
    )
    warn_of_poles(model, question.pairs)
    if question.words:
        left_out(question)
    pins.caption(_CAVEAT)
    safe.text(" ".join(question.sources), "caption")


@cached
def _scanned(model: Model, pairs: tuple[tuple[str, str], ...], method: str) -> tuple[pd.DataFrame, str]:
    """The words that lean most, and a sentence on all those that were scanned."""
    everyone = axes.candidates(model, pairs, method=method)
    return axes.extremes(model, pairs, everyone, method=method), tally(
        everyone, axes.pole_names(model, pairs)
    )


def scan(question: Question) -> None:
    model = question.model
    table, count = _scanned(model, tuple(question.pairs), question.method)
    if table.empty:
        safe.notice(
            f"There is too little data: a lean needs a word and both poles to be used about {MEASURABLE} times.",
            "warning",
        )
        return
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        if model.replicas:
            pins.finding(count)
            pins.caption("These lie furthest to each side, ranked by the cautious end of their range.")
        else:
            pins.finding("The words that lean most, by their score alone, so some are chance.")
        pins.cite(
            "The scan ranks the measurable words among the 50,000 most frequent, with no correction for their number."
        )
        figure = axis_figure(table, question.poles, selected=url.read("word", ""))
        components.figure("axis", figure, f"{question.title}, those that lean most", table)
        if model.record:
            st.button(
                "Test these words against a placebo", on_click=_to_placebo, args=(table["word"].tolist(),)
            )
    with side:
        _beside(question)


def _to_placebo(words: list[str]) -> None:
    list_picker.use_words(words)
    url.choose(view="placebo")
