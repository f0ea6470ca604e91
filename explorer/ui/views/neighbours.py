"""The views of the Neighbours page."""

from functools import lru_cache

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis import contexts, neighbourhood
from explorer.analysis.stability import ranked_with_stability
from explorer.analysis.suggestions import count_floor, usual_neighbours
from explorer.analysis.word_lists import parse_words
from explorer.corpus.passages import passages_from
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import listed, quoted
from explorer.ui import components, controls, pins, results, safe, session, url, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.words import heatmap
from explorer.ui.places import Address, Typed
from explorer.ui.word_map import categories, points, word_map
from explorer.vectors.model import Model


@lru_cache(maxsize=256)
def _nearest(model: Model, query: str, k: int, min_count: int, among: int | None) -> pd.DataFrame:
    weights = model.terms(query)

    def scores(m: Model) -> np.ndarray:
        # A replica saw half.
        return m.of_frequent(m.scores(weights), min_count if m is model else min_count / 2, among)

    return ranked_with_stability(model, scores, k, weights)


def filters(model: Model, query: str) -> tuple[int, int, int | None]:
    """How many words to list, how often each must have been seen, and among how many of the most frequent."""
    with st.popover("Filter"):
        k = controls.select("Words to list", Address("k", 12), (12, 25, 50, 100))
        if model.counts is None:
            label = "Only this many of the most frequent (0 for all)"
            return k, 0, controls.number(label, Address("among", 0), 0, step=5000) or None
        place = Address("least", count_floor(model, model.known([query])))
        tip = "Rare words land near others by accident more often."
        return k, controls.number("Seen at least this often", place, 0, step=10, help=tip), None


def nearest(current: session.Current, query: str, limits: tuple[int, int, int | None]) -> None:
    if (table := _nearest(current.model, query, *limits)).empty:
        safe.notice("No word passes the filter. Loosen it.")
        return
    widgets.ranking("neighbours", table, f"Neighbours of {query}")
    (_, least, among), counts = limits, current.model.counts
    with st.container(horizontal=True, vertical_alignment="center"):
        if least or among:
            pins.caption(
                f"Among words seen at least {least:,} times."
                if least
                else f"Among the first {among:,} words."
            )
            st.button("Show all", type="tertiary", on_click=url.write, kwargs={"least": 0, "among": None})
        elif (
            counts is not None and table["count"].median() < MEASURABLE and np.sum(counts >= MEASURABLE) > 100
        ):
            st.caption("Most of these are rare.")
            st.button("Hide rare words", type="tertiary", on_click=url.write, kwargs={"least": MEASURABLE})
    results.list_stability(current, table)


def graph(model: Model, query: str) -> None:
    found, colours = neighbourhood.graph(model, query), [palette.TEAL, palette.ORANGE]
    groups = [
        [word for word, group in zip(found.words, found.groups, strict=True) if group == side]
        for side in (0, 1)
    ]
    legend = [(f"{words[0]}…", colour) for words, colour in zip(groups, colours, strict=True) if groups[1]]
    look = categories(found.groups, colours) | {"legend": legend}
    view, links = f"{id(model.words)} {query}", [(*link, 1.2) for link in found.links]
    word_map(
        "graph",
        points(found.words, [found.places], view=view, colours=look, links=links),
        f"Around {query}",
        height=400,
    )
    if groups[1]:
        safe.text(
            f"These fall into two groups, so {quoted(query)} may have two senses or topics: "
            f"{listed(groups[0][:3])}; and {listed(groups[1][:3])}."
        )
    else:
        safe.text(
            (
                "Lines join neighbours that are also like each other. "
                "Two separate groups would suggest two senses; these are one."
            ),
            "caption",
        )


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
            on_click=lambda word: url.write(context=word),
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
