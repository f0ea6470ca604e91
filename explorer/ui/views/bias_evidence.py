"""One word's card on the Bias page: its lean in words, and the passages and documents behind it."""

from dataclasses import replace

import streamlit as st

from explorer.analysis import bias_evidence
from explorer.analysis.bias_question import Question
from explorer.analysis.result import Result
from explorer.corpus.parts import Rule
from explorer.jobs.kinds.training import Train
from explorer.phrasing import counted
from explorer.ui import job_view, pins, safe, session, show, url
from explorer.ui.word_card import more_passages, word_card

_PASSAGES = 2  # for each pole, at first
_LONGEST_NAME = 60


def evidence_card(current: session.Current, question: Question, doubts: tuple[str, ...] = ()) -> None:
    """`doubts` follow what is found of the word by itself."""

    def evidence(word: str) -> None:
        findings = *_findings(current, question, word), *doubts
        for sentence in findings:
            safe.text(sentence)
        if _is_gone(_first_model(current.id)):
            st.caption(
                "The model with all the documents is no longer in the library, so the two cannot be compared."
            )
        if question.model.corpus is None:
            return
        _passages(question, word, findings)
        if not bias_evidence.is_a_pole(question, word):
            _documents(current, question, word)

    word_card(question.model, instead=evidence)


def with_selected_word(
    result: Result, current: session.Current, question: Question, doubts: tuple[str, ...] = ()
) -> Result:
    """For the pin of a chart, which also says what the card beside it does."""
    query = url.read("word", "")
    word = question.model.find(query) if query else None
    if word is None:
        return result
    return replace(result, findings=(*result.findings, *_findings(current, question, word), *doubts))


def _findings(current: session.Current, question: Question, word: str) -> tuple[str, ...]:
    lean = bias_evidence.lean(question, word)
    first = _first_model(current.id)
    if first == current.id or _is_gone(first):
        return (lean,)
    item = session.library().models.item(first)
    whole = session.opened(item, session.available(item, current.side))
    pins.cite_model(first, whole.side)
    return (lean, *bias_evidence.with_all_documents(question, word, whole.model))


def _first_model(id: str) -> str:
    """The one that had all the documents, however many times it has been retrained without some since."""
    item = session.library().models.get(id)
    if item is None or item.manifest.retrained_from is None:
        return id
    return item.manifest.first_model or _first_model(item.manifest.retrained_from)


def _is_gone(id: str) -> bool:
    item = session.library().models.find(id)
    return item is None or bool(item.problem)


def _passages(question: Question, word: str, findings: tuple[str, ...]) -> None:
    extra = st.session_state.get("evidence", {}).get(word, 0)
    limit = _PASSAGES + extra
    result = bias_evidence.near_the_poles(question, word, limit, findings)
    show.caveats(result)
    st.html(safe.render("side_by_side", result.columns))
    with st.container(horizontal=True, vertical_alignment="center"):
        if result.has_more:
            more_passages(evidence={word: limit + 3})
        show.tools("evidence", result, whole=lambda: bias_evidence.many_passages(question, word))


def _documents(current: session.Current, question: Question, word: str) -> None:
    result = bias_evidence.driving(question, word)
    if result is None:
        return
    with st.expander("Documents that drive the lean"):
        show.caveats(result)
        show.table("driving", result)
        if current.model.record is None:
            return
        them = "it" if len(result.documents) == 1 else "these"
        if st.button(f"Retrain without {them}", help="As a new model. This one stays."):
            _retrain(current, word, result.documents)


def _retrain(current: session.Current, word: str, documents: list[int]) -> None:
    name = f"{current.name[:_LONGEST_NAME]}, without {counted(len(documents), 'document')} on {word}"
    training = Train(
        corpus=current.corpus_id,
        name=name,
        settings=vars(current.model.record_for("Retraining").settings),
        same_start_as=current.id if current.model.start else None,
        together=current.model.together,
        rule=Rule(without=documents),
        retrained_from=current.id,
        first_model=_first_model(current.id),
    )
    job_view.await_model(session.submit(training))
    st.rerun()
