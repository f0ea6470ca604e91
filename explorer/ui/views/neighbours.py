"""The views of the Neighbours page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis import neighbour_results
from explorer.analysis.neighbourhood import Graph, Limits
from explorer.analysis.own_words import own_words
from explorer.analysis.result import Result
from explorer.analysis.suggestions import count_floor, usual_neighbours
from explorer.analysis.word_lists import parse_words
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.library.shelf import id_for
from explorer.phrasing import quoted
from explorer.ui import controls, retraining, safe, session, show, url, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.maps import categories, points
from explorer.ui.figures.words import heatmap
from explorer.ui.places import Address, Typed
from explorer.ui.word_card import word_card
from explorer.ui.word_map import word_map
from explorer.vectors.model import Model

_LENGTHS = (12, 25, 50, 100)
_GROUP_COLOURS = [palette.TEAL, palette.ORANGE]
_LINK_WIDTH = 1.2


def filters(model: Model, query: str, *, with_length: bool) -> Limits:
    with st.popover("Filter"):
        length = _LENGTHS[0]
        if with_length:
            length = controls.select("Words to list", Address("k", length), _LENGTHS)
        if model.counts is None:
            label = "Only this many of the most frequent (0 for all)"
            among = controls.number(label, Address("among", 0), 0, step=5000)
            return Limits(length, among=among or None)
        place = Address("least", count_floor(model, _words_of(model, query)))
        tip = "Rare words land near others by accident more often."
        least = controls.number("Seen at least this often", place, 0, step=10, help=tip)
        return Limits(length, least=least)


def _words_of(model: Model, query: str) -> list[str]:
    try:
        return list(model.terms(query))
    except InputError:  # the page goes on to say why
        return []


def nearest(current: session.Current, query: str, limits: Limits) -> None:
    result = neighbour_results.nearest_result(current.model, query, limits)
    show.findings(result, "plain")
    if not result.table.empty:
        show.ranking("neighbours", result)
    with _beside_the_caveats(result):
        if limits.hides_words:
            _show_all_button()
        elif neighbour_results.is_mostly_rare(current.model, result.table):
            st.button("Hide rare words", type="tertiary", on_click=url.choose, kwargs={"least": MEASURABLE})
    retraining.show(current)


def _beside_the_caveats(result: Result) -> DeltaGenerator:
    row = st.container(horizontal=True)
    with row, st.container(gap="xsmall"):
        show.caveats(result)
    return row


def _show_all_button() -> None:
    st.button("Show all", type="tertiary", on_click=url.choose, kwargs={"least": 0, "among": None})


def graph(model: Model, query: str, limits: Limits) -> None:
    try:
        result = neighbour_results.graph_result(model, query, limits)
    except InputError:
        for note in limits.notes:
            safe.text(note, "caption")
            _show_all_button()
        raise
    with st.container(gap=None):
        word_map("graph", _drawn(result.graph), result, height=400)
        show.tools("graph", result, beside_a_picture=True)
    show.findings(result, "plain")
    with _beside_the_caveats(result):
        if limits.hides_words:
            _show_all_button()


def _drawn(graph: Graph) -> str:
    legend = []
    if graph.group(1):
        legend = [(f"{graph.group(number)[0]}…", colour) for number, colour in enumerate(_GROUP_COLOURS)]
    return points(
        graph.words,
        [graph.places],
        view=id_for(graph.words),
        colours=categories(graph.groups, _GROUP_COLOURS) | {"legend": legend},
        links=[(*link, _LINK_WIDTH) for link in graph.links],
    )


def why_close(model: Model, query: str) -> None:
    model.corpus_for(neighbour_results.WHY_CLOSE)  # without one, say so before asking for a second word
    first = model.word(query)
    closest = usual_neighbours(model, first, 1)[0]
    typed = controls.text("Why is it close to", Address("other", closest, clears=["context"]))
    second = model.word(typed or closest)

    result = neighbour_results.contexts_result(model, first, second)
    show.findings(result, "plain")
    if result.table.empty:
        return
    shared = result.table["Context"].tolist()
    context = url.read("context", shared[0], shared)
    table, quotes = st.columns([2, 5], gap="medium")
    with table:
        show.table("contexts", result, on_click=lambda word: url.choose(context=word))
    sides = []
    for word in (first, second):
        title = f"{quoted(word)} with {quoted(context)}"
        sides.append((title, neighbour_results.passages_with(model, word, context)))
    with quotes:
        st.html(safe.render("side_by_side", sides))
        st.caption("Click another context word to see its passages.")


def own_vocabulary(current: session.Current) -> None:
    result = own_words(current.model)
    show.findings(result)
    if result.display is None:
        return
    main, side = st.columns([8, 5], gap="medium")
    with main, st.container(gap="xsmall"):
        show.table("own_words", result)
        show.caveats(result)
        retraining.show(current)
    with side:
        word_card(current.model, url.read("word", result.table["word"][0]))


def compare_list(model: Model, query: str) -> None:
    example = ", ".join(neighbour_results.example_list(model, query))
    words = parse_words(controls.text("Words to compare", Typed("list", example), max_chars=url.LONGEST))
    widgets.missing_words(model, words)
    similarities = neighbour_results.similarities_result(model, words)
    vectors = neighbour_results.vectors_result(model, words)

    show.findings(similarities)
    left, right = st.columns(2, gap="medium")
    with left:
        show.figure("similarities", similarities, heatmap(similarities.matrix, reach=1))
        show.caveats(similarities)
    with right:
        show.figure("strips", vectors, heatmap(vectors.matrix, numbers=False))
        show.caveats(vectors)
