"""The views of the Neighbours page."""

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis import contexts, neighbourhood
from explorer.analysis.neighbourhood import Limits
from explorer.analysis.suggestions import count_floor, usual_neighbours
from explorer.analysis.word_lists import parse_words
from explorer.cache import cached
from explorer.corpus.passages import passages_from
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.library.library import id_for
from explorer.phrasing import listed, quoted
from explorer.ui import components, controls, pins, results, safe, session, url, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.words import heatmap
from explorer.ui.places import Address, Typed
from explorer.ui.word_map import categories, points, word_map
from explorer.vectors.model import Model

_LENGTHS = (12, 25, 50, 100)
_nearest = cached(neighbourhood.nearest_words)


def filters(model: Model, query: str, *, with_length: bool) -> Limits:
    with st.popover("Filter"):
        length = _LENGTHS[0]
        if with_length:
            length = controls.select("Words to list", Address("k", length), _LENGTHS)
        if model.counts is None:
            label = "Only this many of the most frequent (0 for all)"
            return Limits(length, among=controls.number(label, Address("among", 0), 0, step=5000) or None)
        usual = Address("least", count_floor(model, _words_of(model, query)))
        tip = "Rare words land near others by accident more often."
        return Limits(length, least=controls.number("Seen at least this often", usual, 0, step=10, help=tip))


def _words_of(model: Model, query: str) -> list[str]:
    try:
        return list(model.terms(query))
    except InputError:  # the page goes on to say why
        return []


def nearest(current: session.Current, query: str, limits: Limits) -> None:
    table = _nearest(current.model, query, limits)
    if table.empty:
        safe.notice("No word passes the filter.")
        _show_limits(limits)
        return
    widgets.ranking("neighbours", table, f"Neighbours of {query}{limits.in_a_title}")
    if limits.sentence:
        _show_limits(limits)
    else:
        _mention_rare_words(current.model, table)
    results.list_stability(current, table)


def _show_limits(limits: Limits) -> None:
    if not limits.sentence:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        pins.caption(limits.sentence)
        st.button("Show all", type="tertiary", on_click=url.choose, kwargs={"least": 0, "among": None})


def _mention_rare_words(model: Model, table: pd.DataFrame) -> None:
    if model.counts is None:
        pins.caption(
            "These vectors came without counts, so rare words are not hidden as they are for a model trained here. "
            "Filter can keep to the most frequent."
        )
    elif table["count"].median() < MEASURABLE and np.sum(model.counts >= MEASURABLE) > 100:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Most of these are rare.")
            st.button("Hide rare words", type="tertiary", on_click=url.choose, kwargs={"least": MEASURABLE})


def graph(model: Model, query: str, limits: Limits) -> None:
    try:
        found = neighbourhood.graph(model, query, limits)
    except InputError:
        _show_limits(limits)
        raise
    colours = [palette.TEAL, palette.ORANGE]
    first, second = found.group(0), found.group(1)
    legend = [(f"{first[0]}…", colours[0]), (f"{second[0]}…", colours[1])] if second else []
    drawn = points(
        found.words,
        [found.places],
        view=id_for(found.words),
        colours=categories(found.groups, colours) | {"legend": legend},
        links=[(*link, 1.2) for link in found.links],
    )
    word_map("graph", drawn, f"Around {query}{limits.in_a_title}", height=400)
    if second:
        pins.finding(
            f"These fall into two groups, so {quoted(query)} may have two senses or topics: "
            f"{listed(first[:3])}; and {listed(second[:3])}.",
            "plain",
        )
    else:
        pins.caption(
            "Lines join neighbours that are also like each other. "
            "Two separate groups would suggest two senses; these are one."
        )
    _show_limits(limits)


def why_close(model: Model, query: str) -> None:
    corpus, first = model.corpus_for("Showing why two words are close"), model.word(query)
    closest = usual_neighbours(model, first, 1)[0]
    place = Address("other", closest, clears=["context"])
    second = model.word(controls.text("Why is it close to", place) or closest)
    shared = contexts.shared_contexts(model, first, second)
    opening = (
        f"{quoted(first)} and {quoted(second)} have a similarity of {model.similarity(first, second):.2f}."
    )
    if shared.empty:
        safe.text(f"{opening} They share no context word that stands out.")
        return
    safe.text(f"{opening} Training draws words together when the same words surround them. Click one:")
    pins.keep(opening)
    context = url.read("context", shared["word"][0], shared["word"].tolist())
    table, quotes = st.columns([2, 5], gap="medium")
    with table:
        rows = [[{"words": [word]}, a, b] for word, a, b in shared.itertuples(index=False)]
        headings = ["Context", f"By {quoted(first)}", f"By {quoted(second)}"]
        components.table(
            "contexts",
            f"Contexts of {first} and {second}",
            headings,
            rows,
            on_click=lambda word: url.choose(context=word),
        )
    sides = []
    for word in (first, second):
        sentences = np.unique(contexts.sentences_near(corpus, word, [context], model.window))
        sides.append(
            (
                f"{quoted(word)} with {quoted(context)}",
                passages_from(corpus, sentences, [word, context], limit=3),
            )
        )
    quotes.html(safe.render("side_by_side", sides))


def compare_list(model: Model, query: str) -> None:
    near = model.neighbours(query, len(model.words) // 2 + 1 if len(model.words) < 400 else 200)[
        "word"
    ].tolist()
    example = ", ".join(dict.fromkeys([*model.terms(query), *near[:4], near[-1]]))
    words = parse_words(controls.text("Words to compare", Typed("list", example), max_chars=url.LONGEST))
    widgets.missing_words(model, words)
    table = neighbourhood.similarity_table(model, words)
    if len(table) > 2:
        pins.finding(f"The odd one out is {quoted(neighbourhood.odd_one_out(table))}.")
    left, right = st.columns(2, gap="medium")
    with left:
        components.figure(
            "similarities", heatmap(table, reach=1), "Similarities", table.reset_index(names=" ")
        )
        st.caption("Similarity runs from 1 (used identically) through 0 (unrelated).")
    with right:
        vectors = pd.DataFrame(model.rows(list(table.index)), table.index)
        components.figure(
            "strips", heatmap(vectors, numbers=False), "Vectors", vectors.reset_index(names="word")
        )
        st.caption(
            "The vectors themselves. No one number means anything; similar words have similar stripes."
        )
