"""The card that a click on any word opens: its count, its neighbours and its passages."""

from collections.abc import Callable

import streamlit as st

from explorer.analysis.suggestions import usual_neighbours
from explorer.corpus.passages import passages
from explorer.phrasing import counted
from explorer.ui import components, session, url, widgets
from explorer.vectors.model import Model

_PASSAGES = 4


def word_card(
    model: Model, default: str | None = None, *, here: str = "", instead: Callable[[str], None] | None = None
) -> None:
    """For the word in the URL. `here` names the page, which the card then neither repeats nor links to.

    `instead` draws something of the page's own about the word, in place of its ordinary passages.
    """
    with (
        st.container(border=True, key="card"),
        widgets.explaining(lambda _, word: url.write(word=word), "card_missing"),
    ):
        if not (query := (default if here == "neighbours" else url.read("word", "") or default)):
            st.caption(
                f"Click a word to see its neighbours{' and the passages that use it' * bool(model.corpus)}."
            )
            return
        word = model.word(query)
        asked_for, limit = st.session_state.get("passages", ("", 0))
        limit = limit if asked_for == word else _PASSAGES
        found = passages(model.corpus, word, limit=limit + 1) if model.corpus and not instead else []
        near = [] if here == "neighbours" else usual_neighbours(model, word, 6)
        note = "" if model.corpus else "Passages need the corpus, which this model does not have."
        components.clickable("word_card", "card", word, _facts(model, word), near, found[:limit], note)
        if instead:
            instead(word)
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            if len(found) > limit:
                more_passages(passages=(word, 2 * limit + 2))
            if here != "neighbours":
                session.link("neighbours", "Neighbours", "hub", word=word)
            if here != "map":
                session.link("map", "Map", "scatter_plot", word=word, find=word)


def more_passages(**state: object) -> None:
    """A button that puts a larger limit into the session's state."""
    st.button(
        "More passages",
        type="tertiary",
        icon=":material/add:",
        on_click=st.session_state.update,
        args=(state,),
    )


def _facts(model: Model, word: str) -> str:
    if word not in model.ids:
        return f"Seen {counted(model.count(word) or 0, 'time')}, so its vector is built from its spelling"
    place = f"number {model.ids[word] + 1:,} of {len(model.words):,}"
    if (count := model.count(word)) is None:
        return f"Word {place} in this model"
    return f"Seen {counted(count, 'time')} · {place} by frequency"
