"""The views of the Passages page: the lines, the words near them, and a whole document."""

import unicodedata
from dataclasses import replace

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis import concordance_results
from explorer.analysis.concordance_results import AT_ONCE, ORDERS, Search
from explorer.analysis.suggestions import usual_neighbours
from explorer.analysis.two_companies import two_companies
from explorer.analysis.word_lists import parse_words
from explorer.corpus.corpus import NAME, Corpus
from explorer.phrasing import quoted
from explorer.ui import components, controls, safe, session, show, url, widgets
from explorer.ui.figures.change import companies_figure, strip
from explorer.ui.places import Address
from explorer.ui.views import metadata
from explorer.vectors.missing import is_a_list
from explorer.vectors.model import Model

_COLUMN = "column "  # before a column's name, among the orders
_FILTERS = ("near", "by", "which", "first", *metadata.BOUNDS)
_COMMONEST = 50  # words, which show the direction of the writing


def order_by(column: str) -> str:
    """As the address holds it."""
    return _COLUMN + column


def chosen_search(current: session.Current, query: str, row: DeltaGenerator) -> Search:
    corpus = current.model.corpus_for("Showing passages")
    orders = ORDERS | {order_by(name): name for name in (NAME, *corpus.columns)}
    with row:
        order = controls.select("Sort by", Address("sort", "text", clears=["first", "at"]), orders, width=190)
        like = _like(current.model, query) if order == "like" else ""
        with st.popover("Filter"):
            near = controls.text("Only near this word", Address("near", "", clears=["first"])).strip()
            rule = metadata.chosen_rule(corpus, current.corpus_id, st.container(), "Only documents by")
    search = Search(query=query, rule=rule, near=near, order=order, like=like)
    if order in ORDERS:
        return search
    column = metadata.settled_column(corpus, current.corpus_id, order.removeprefix(_COLUMN))
    return replace(search, column=column.name, reading=column.reading) if column else search


def _like(model: Model, query: str) -> str:
    word = model.find_even_if_rare(query)
    usual = next(iter(usual_neighbours(model, word, 1)), "") if word else ""
    return controls.text("Most like", Address("like", usual, clears=["first"]), width=150).strip()


def count(model: Model, search: Search) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        safe.text(concordance_results.count_in_words(model, search), "lead")
        if search.rule or search.near:
            st.button("Show all", type="tertiary", on_click=url.choose, kwargs=dict.fromkeys(_FILTERS))
        session.link("neighbours", "Neighbours", "hub", word=search.query)
        session.link("change", "Change", "timeline", word=search.query)


def lines(model: Model, search: Search) -> None:
    uses = concordance_results.found(model, search)
    spread = concordance_results.spread_result(model, search)
    show.figure("spread", spread, strip(spread.table))

    first = url.read("first", 0, range(0, len(uses), AT_ONCE))
    result = concordance_results.lines_result(model, search, first)
    shown = result.lines, result.places, result.sources, _direction(uses.corpus)
    components.clickable("lines", "concordance", *shown, on_click=_open, file="study.html")
    with st.container(horizontal=True, vertical_alignment="center"):
        show.tools("lines", result, whole=lambda: concordance_results.every_line(model, search))
        safe.text(f"{result.notes[0]} The CSV has all {len(uses):,}.", "caption")
        with st.container(horizontal=True, key="repeatable_pages", width="content"):
            widgets.step("Previous", first > 0, first=first - AT_ONCE)
            widgets.step("Next", first + AT_ONCE < len(uses), first=first + AT_ONCE)


def _open(place: str) -> None:
    url.choose(at=place, stretch=None)


def _direction(corpus: Corpus) -> str:
    are_leftward = [unicodedata.bidirectional(word[0]) in ("R", "AL") for word in corpus.words[:_COMMONEST]]
    return "rtl" if np.mean(are_leftward) > 0.5 else "ltr"


def offer_side_by_side(model: Model, query: str) -> None:
    """Two words in a box that takes one are most likely there to be compared."""
    words = parse_words(query)
    if model.corpus is None or not is_a_list(query) or len(words) != 2:
        return
    first, second = words
    label = safe.label(f"Compare the words near {quoted(first)} and near {quoted(second)}")
    session.link("passages", label, "arrow_forward", word=first, beside=second, view="Words near it")


def words_near(model: Model, search: Search) -> None:
    place = Address("beside", "")
    other = controls.text(
        "Set it beside another word", place, placeholder="Such as a second character", width=300
    )
    if not other.strip():
        _collocates(model, search)
        return
    with widgets.explaining(lambda _, right: place.write(right), "missing_other"):
        _beside(model, search, other.strip())


def _beside(model: Model, search: Search, other: str) -> None:
    result = two_companies(model, search, other)

    def read(word: str) -> None:
        is_nearer_the_other = (result.table.set_index("word")["z"] < 0).get(word)
        nearer, further = (other, search.query) if is_nearer_the_other else (search.query, other)
        url.choose(word=nearer, beside=further, near=word, view=None, first=None, at=None)

    picture, words = st.columns([7, 4], gap="medium")
    with picture:
        show.figure("companies", result, companies_figure(result.drawn, result.names), on_click=read)
    with words:
        show.findings(result)
        show.caveats(result)
        st.caption("Click a word for its lines.")


def _collocates(model: Model, search: Search) -> None:
    result = concordance_results.collocates_result(model, search)
    for finding in result.findings[1:]:
        safe.notice(finding)
    if result.table.empty:
        return
    with st.container(width=560):
        show.table(
            "collocates", result, on_click=lambda word: url.choose(near=word, view=None, first=None, at=None)
        )
        safe.text(f"{result.notes[0]} Click one for its lines.", "caption")
