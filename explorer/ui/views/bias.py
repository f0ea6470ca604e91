"""The Bias page's pictures of words on an axis: the list, the scan, and two axes."""

from functools import lru_cache
from typing import Any

import pandas as pd
import streamlit as st

from explorer.analysis import axes
from explorer.analysis.word_lists import parse_pairs
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted
from explorer.ui import components, controls, pins, results, safe, session, url, widgets
from explorer.ui.figures.bias import axis_figure, two_axes_figure
from explorer.ui.places import Address
from explorer.ui.views import list_picker
from explorer.ui.views.bias_evidence import evidence_card
from explorer.ui.views.bias_question import (
    MOST_ROWS,
    Question,
    left_out,
    measured,
    pole_warnings,
    shown,
    tally,
    too_little,
)
from explorer.vectors.model import Model

_scan = lru_cache(maxsize=16)(axes.scan)
_CAVEAT = (
    "This describes word use in a text, not people or beliefs. A text that criticises a stereotype can score like "
    "one that repeats it. Two ends leave out whatever is neither, such as other genders."
)


def ask_for_an_axis(model: Model) -> None:
    if model.counts is not None and (n := int((model.counts >= MEASURABLE).sum())) < 3:
        safe.notice(
            f"There is too little data: a lean needs a word to be used {MEASURABLE} times, "
            f"and this text has {counted(n, 'such word')}.",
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
        if measured(table).empty:
            too_little(question)
        else:
            pins.finding(tally(table, question.poles))
            figure = axis_figure(shown(table), question.poles, selected=url.read("word", ""))
            components.figure("axis", figure, question.title, table)
            if len(measured(table)) > MOST_ROWS:
                st.caption(f"The {MOST_ROWS // 2} at each end are shown; the CSV has all.")
        _offer_the_scan(question)
    with side:
        _beside(question, table)


def _offer_the_scan(question: Question) -> None:
    if len(measured(question.scores())) < min(10, len(question.words) / 2):
        label = "Few of these words are in your text. Scan its own vocabulary"
        st.button(
            label, type="tertiary", icon=":material/search:", on_click=url.write, kwargs={"view": "scan"}
        )


def _beside(question: Question, table: pd.DataFrame | None = None) -> None:
    current = question.current
    hint = f"Click a word, or type one, for its {'passages' if current.model.corpus else 'neighbours'}"
    search: dict[str, Any] = {
        "icon": ":material/search:",
        "label_visibility": "collapsed",
        "placeholder": hint,
    }
    if controls.text("Word", Address("word", ""), **search):
        evidence_card(current, question.pairs, question.method)
    results.replica_status(
        current, "A word leans if its line, a 95% range from ten retrainings, stays clear of zero."
    )
    pins.caption(
        "The grey band shows how large a lean is usual: it holds nine in ten words that are used about as often."
    )
    for warning in pole_warnings(question):
        safe.notice(warning, "warning")
        pins.keep(warning)
    if table is not None:
        left_out(question, table)
    pins.caption(_CAVEAT)
    safe.text(" ".join(question.sources), "caption")


def scan(question: Question) -> None:
    table = _scan(question.current.model, tuple(question.pairs), method=question.method)
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        if table.empty:
            safe.notice(
                f"There is too little data: no word is used the {MEASURABLE} times that a lean needs.",
                "warning",
            )
            return
        has_ranges = question.current.model.replicas
        how = (
            "ranked by the cautious end of their range"
            if has_ranges
            else "by their score alone, so some are chance"
        )
        pins.finding(f"The words that lean most, {how}.")
        pins.cite(
            "The scan ranks the measurable words among the 50,000 most frequent, with no correction for their number."
        )
        components.figure(
            "axis",
            axis_figure(table, question.poles, selected=url.read("word", "")),
            "Words that lean most",
            table,
        )
        pins.caption("Among thousands of words some lean by chance.")
        if question.current.model.training:
            words = {"view": "placebo", "list": list_picker.OWN, "list_text": ", ".join(table["word"])}
            st.button("Test these words against a placebo", on_click=url.write, kwargs=words)
    with side:
        _beside(question)


def two_axes(question: Question, second: list_picker.Chosen) -> None:
    model, up = question.current.model, parse_pairs(second.text)
    other = Question(question.current, up, question.words, "", [])
    scores = question.scores()
    poles = {
        word for pairs in (question.pairs, up) for side in axes.pole_words(model, pairs) for word in side
    }
    words = [word for word in measured(scores)["word"] if word not in poles]
    if not words:
        too_little(question)
        return
    table = axes.two_axes(model, question.pairs, up, words)
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        clear = int(((table["low"] > 0) | (table["high"] < 0)).sum())
        differ = f" For {clear}, the two scores clearly differ." * bool(model.replicas)
        pins.finding(f"{counted(len(table), 'word')} on both axes.{differ}")
        _offer_the_scan(question)
        components.figure(
            "two_axes",
            two_axes_figure(table, question.poles, other.poles),
            f"{question.title}, two axes",
            table,
        )
        pins.caption("On the dotted line, a word scores the same on both axes.")
        results.replica_status(question.current)
        left_out(question, scores)
    with side:
        if warnings := [*pole_warnings(other, band=False), *pole_warnings(question, band=False)]:
            safe.notice(" ".join(warnings), "warning")
        rows = [
            [
                {"words": [row.word]},
                f"{row.x:.2f}",
                f"{row.y:.2f}",
                widgets.with_range(row.gap, row.low, row.high),
            ]
            for row in table.head(6).itertuples()
        ]
        components.table(
            "gaps",
            "Largest gaps between two axes",
            ["Largest gaps", *(" – ".join(each.poles) for each in (question, other)), "Gap"],
            rows,
        )
        if url.read("word", ""):
            options = {"first": "First axis", "second": "Second axis"}
            chosen = (
                question
                if controls.buttons(
                    "Evidence for", Address("for", "first"), options, label_visibility="collapsed"
                )
                == "first"
                else other
            )
            evidence_card(question.current, chosen.pairs)
