"""The card that a click on any word opens: its count, its neighbours and its passages."""

import re
from collections.abc import Callable

import streamlit as st

from explorer.analysis.suggestions import usual_neighbours
from explorer.corpus.passages import Passage, passages
from explorer.corpus.uses import split_exceptions, with_exceptions
from explorer.phrasing import counted
from explorer.ui import components, safe, session, url, widgets
from explorer.vectors import phrases
from explorer.vectors.model import Model

_PASSAGES = 4
_NEIGHBOURS = 6
_MOST_MATCHED = 30


def word_card(
    model: Model,
    default: str | None = None,
    *,
    here: str = "",
    instead: Callable[[str], None] | None = None,
    hint: str = "",
) -> None:
    """For the word in the URL. `here` names the page, which the card then neither repeats nor links to.

    `instead` draws something of the page's own about the word, in place of its ordinary passages.
    `hint` says how to choose a word, where the page shows none to click.
    """
    query = default
    if here != "neighbours":  # there, the URL may hold a whole expression
        query = url.read("word", "") or default
    with (
        st.container(border=True, key="card"),
        widgets.explaining(lambda _, word: url.write(word=word), "card_missing"),
    ):
        if query:
            _fill(model, model.word(query), here, instead)
        else:
            st.caption(hint or _usual_hint(model))


def _usual_hint(model: Model) -> str:
    if model.corpus is None:
        return "Click a word to see its neighbours."
    return "Click a word to see its neighbours and the passages that use it."


def _fill(model: Model, word: str, here: str, instead: Callable[[str], None] | None) -> None:
    limit = _passage_limit(word)
    found: list[Passage] = []
    note = ""
    if model.corpus is None:
        note = "Passages need the corpus, which this model does not have."
    elif instead is None:
        found = passages(model.corpus, word, limit=limit + 1)  # one over, to learn whether there are more
    near = [] if here == "neighbours" else usual_neighbours(model, word, _NEIGHBOURS)

    is_pattern = bool(phrases.matched(model, word))
    components.clickable(
        "word_card", "card", word, _facts(model, word), near, [] if is_pattern else found[:limit], note
    )
    if is_pattern:
        matched_words(model, word)
    if is_pattern and found:
        st.html(safe.render("passages", found[:limit]))
    if instead:
        instead(word)
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        if len(found) > limit:
            more_passages(passages=(word, 2 * limit + 2))
        if model.corpus is not None:
            session.link("passages", "All passages", "format_quote", word=word)
        if here != "neighbours":
            session.link("neighbours", "Neighbours", "hub", word=word)
        if here != "map":
            session.link("map", "Map", "scatter_plot", word=word, find=word)


def matched_words(model: Model, pattern: str, key: str = "matched") -> None:
    """The words that a pattern stands for. A click leaves one out, or takes it back, wherever the address has it."""
    bare, left_out = split_exceptions(pattern)
    words = phrases.matched(model, bare)
    if not words:
        return

    def toggle(word: str) -> None:
        others = [each for each in left_out if each != word]
        changed = with_exceptions(bare, others if word in left_out else [*others, word])
        if phrases.matched(model, changed):  # the last one stays
            _replace_in_the_address(pattern, changed)

    shown = list(dict.fromkeys([*words[:_MOST_MATCHED], *left_out]))
    more = len(set(words) - set(shown))
    components.clickable(key, "matched", shown, left_out, more, on_click=toggle)


def _replace_in_the_address(pattern: str, changed: str) -> None:
    """Boxes and lists hold the pattern as it was typed, perhaps among other words."""
    written = re.compile(rf"(?<![\w*]){re.escape(pattern)}(?![\w*])(?! except )", re.IGNORECASE)
    values = {name: written.sub(lambda _: changed, text) for name, text in st.query_params.items()}
    url.choose(**{name: text for name, text in values.items() if text != st.query_params[name]})


def _passage_limit(word: str) -> int:
    asked_for, limit = st.session_state.get("passages", ("", 0))
    return limit if asked_for == word else _PASSAGES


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
    count = model.count(word)
    if model.is_spelt_out(word):
        return f"Seen {counted(count or 0, 'time')}, so its vector is built from its spelling"
    if word not in model.ids:
        return phrases.how_made(model, word)
    place = f"number {model.ids[word] + 1:,} of {len(model.words):,}"
    if count is None:
        return f"Word {place} in this model"
    return f"Seen {counted(count, 'time')} · {place} by frequency"
