"""The Bias page's checks: each pair's own result, and other measures."""

import streamlit as st

from explorer.analysis import bias_checks
from explorer.analysis.bias_question import Question
from explorer.ui import retraining, session, show, url
from explorer.ui.figures.words import heatmap
from explorer.ui.views.bias_question import list_left_out, too_little
from explorer.ui.word_card import word_card


def axis_check(current: session.Current, question: Question) -> None:
    has_words = not question.measured().empty
    picture, side = st.columns([6, 5], gap="medium")
    with side:
        agreement = bias_checks.agreement(question)
        show.table("pairs", agreement)
        show.caveats(agreement)
        if has_words and question.has_several_pairs:
            _hanging_words(question)
        if url.read("word", ""):
            word_card(current.model)
    with picture:
        if has_words:
            _by_pair(question)
        else:
            too_little(question)


def _by_pair(question: Question) -> None:
    result = bias_checks.by_pair(question)
    show.findings(result, "plain")
    show.figure("by_pair", result, heatmap(result.drawn))
    show.notes(result)  # its warnings are already beside it, under the pairs


def _hanging_words(question: Question) -> None:
    result = bias_checks.hanging(question)
    show.findings(result, "plain")
    if not result.table.empty:
        show.table("hanging", result)


def measures(current: session.Current, question: Question) -> None:
    if question.measured().empty:
        too_little(question)
        return
    result = bias_checks.measures(question)
    show.table("measures", result)
    show.caveats(result)
    retraining.show(current)
    list_left_out(question)
