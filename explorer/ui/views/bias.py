"""The Bias page's pictures of words on one axis: the list and the scan."""

import json
from dataclasses import replace

import streamlit as st

from explorer.analysis import bias_leans
from explorer.analysis.bias_leans import Leans
from explorer.analysis.bias_question import Question
from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted
from explorer.ui import controls, retraining, safe, session, show, url
from explorer.ui.figures.bias import axis_figure, start_and_end_figure, with_word_in_bold
from explorer.ui.figures.parts import Figure, to_json
from explorer.ui.places import Address
from explorer.ui.views import list_picker
from explorer.ui.views.bias_evidence import evidence_card, with_selected_word
from explorer.ui.views.bias_question import list_left_out, offer_the_scan, too_little
from explorer.vectors.model import Model

_WORDS_FOR_A_LEAN = 3  # two poles, and one to place between them


def require_enough_text(model: Model) -> None:
    """The page ends here if no axis and no list could give a lean."""
    measurable = _WORDS_FOR_A_LEAN if model.counts is None else int((model.counts >= MEASURABLE).sum())
    if measurable >= _WORDS_FOR_A_LEAN:
        return
    safe.notice(
        f"There is too little data: a lean needs a word to be used {MEASURABLE} times, "
        f"and this text has {counted(measurable, 'such word')}.",
        "warning",
    )
    session.link("corpus", "Bring more text or pick a sample", "arrow_forward")
    raise session.PageEnd


def ask_for_an_axis() -> None:
    safe.notice(
        "Type two opposite words from your text above, such as its words for he and she, or for good and bad."
    )


def on_the_axis(current: session.Current, question: Question) -> None:
    result = bias_leans.on_the_axis(question)
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        if result.drawn.empty:
            too_little(question)
        else:
            _chart(current, question, result)
        offer_the_scan(question)
    with side:
        _beside(current, question, result)


def scan(current: session.Current, question: Question) -> None:
    result = bias_leans.scan(question)
    if result.drawn.empty:
        safe.notice(
            f"There is too little data: a lean needs a word and both poles to be used about {MEASURABLE} times.",
            "warning",
        )
        return
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        _chart(current, question, result, is_scan=True)
        if question.model.record:
            words = result.table["word"].tolist()
            st.button("Test these words against a placebo", on_click=_to_placebo, args=(words,))
    with side:
        _beside(current, question, result)


def _to_placebo(words: list[str]) -> None:
    list_picker.use_words(words)
    url.choose(view="placebo")


@cached
def _drawing(question: Question, is_scan: bool, picture: str) -> Figure:
    """As plain lists, which are quick to send."""
    result = bias_leans.scan(question) if is_scan else bias_leans.on_the_axis(question)
    draw = start_and_end_figure if picture == "places" else axis_figure
    return json.loads(to_json(draw(result.drawn, result.poles)))


def _chart(current: session.Current, question: Question, result: Leans, *, is_scan: bool = False) -> None:
    show.findings(result)
    picture = "shift"
    if "start" in result.drawn:
        pictures = {"shift": "The shift", "places": "Start and end"}
        picture = controls.buttons(
            "Picture", Address("picture", "shift"), pictures, label_visibility="collapsed"
        )
        result = replace(result, title=f"{result.title}: {pictures[picture].lower()}")
    drawing = with_word_in_bold(_drawing(question, is_scan, picture), url.read("word", ""))
    show.figure("axis", with_selected_word(result, current, question, _doubts(question, result)), drawing)


def _doubts(question: Question, result: Leans) -> tuple[str, ...]:
    if question.words:  # a list, and not a scan
        return ()
    return bias_leans.doubts_from_a_scan(result, question.model.find(url.read("word", "")))


def _beside(current: session.Current, question: Question, result: Leans) -> None:
    offered = "passages" if question.model.corpus else "neighbours"
    word = controls.text(
        "Word",
        Address("word", ""),
        icon=":material/search:",
        label_visibility="collapsed",
        placeholder=f"Click a word, or type one, for its {offered}",
    )
    if word:
        evidence_card(current, question, _doubts(question, result))
    retraining.show(current)
    show.caveats(result)
    if question.words:
        list_left_out(question)
    safe.text(" ".join(question.credits), "caption")
