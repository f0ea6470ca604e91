"""The first step on Concepts: candidates to accept or reject, beside the list as it stands."""

import streamlit as st

from explorer.analysis import concept_results
from explorer.analysis.concept_results import Concept
from explorer.analysis.list_files import as_dictionary
from explorer.analysis.result import Result
from explorer.phrasing import counted
from explorer.ui import components, safe, session, show, widgets
from explorer.ui.views import concept_lists
from explorer.ui.views.list_picker import Chosen
from explorer.vectors.model import Model


def grow(model: Model, chosen: Chosen) -> None:
    concept = concept_lists.concept_of(chosen)
    if not concept.words:
        safe.notice("Type a few words or phrases for your idea, such as: war, army, battle")
        return

    def act(clicked: str) -> None:
        sign, word = clicked[:1], clicked[1:]
        if sign == "+":
            concept_lists.accept(chosen, word)
        elif sign == "-":
            concept_lists.reject(chosen, word)
        else:
            session.go_after_a_click("passages" if model.corpus else "neighbours", word=word)

    offered = concept_results.candidates(model, concept)
    members = concept_results.members(model, concept)
    left, right = st.columns([7, 5], gap="medium")
    with left, st.container(gap="xsmall"):
        safe.text("Do these belong? Each answer shapes the next. Keys: ↑, ↓, Y and N.")
        components.clickable("candidates", "candidates", offered.each, on_click=act, file="study.html")
        show.tools("candidates", offered)
        show.caveats(offered)
    with right, st.container(gap="xsmall"):
        show.findings(members, "plain")
        _members(members, concept, act)
        widgets.missing_words(model, concept.words)
        _rejected(chosen, concept)


def _members(result: Result, concept: Concept, act: components.OnClick) -> None:
    assert result.display is not None
    rows = [[str(cell) for cell in row] for row in result.display.rows]
    components.clickable("members", "members", result.display.headings, rows, on_click=act, file="study.html")
    with st.container(horizontal=True, gap="xxsmall"):
        show.tools("members", result)
        with st.container(horizontal=True, gap="xxsmall", key="toolbar_files", width="content"):
            if st.button("Text"):
                _save("\n".join(concept.words) + "\n", concept, ".txt")
            if st.button("LIWC .dic"):
                _save(as_dictionary(concept.name, list(concept.words)), concept, ".dic")
    show.caveats(result)


def _save(text: str, concept: Concept, suffix: str) -> None:
    components.save_file(text.encode(), safe.file_name(concept.name, suffix), "text/plain")


def _rejected(chosen: Chosen, concept: Concept) -> None:
    if concept.rejected:
        with st.expander(f"{counted(len(concept.rejected), 'word')} rejected"):
            label = "Click to undo"
            components.clickable(
                "rejected",
                "chips",
                concept.rejected,
                label,
                on_click=lambda word: concept_lists.reconsider(chosen, word),
            )
