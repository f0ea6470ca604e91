"""The Bias page's words on two axes at once."""

import pandas as pd
import streamlit as st

from explorer.analysis import axes
from explorer.analysis.bias_findings import two_axes_in_words
from explorer.analysis.two_axes import two_axes
from explorer.cache import cached
from explorer.phrasing import listed, quoted
from explorer.ui import components, controls, pins, results, safe, url, widgets
from explorer.ui.figures.bias import two_axes_figure
from explorer.ui.places import Address
from explorer.ui.views.bias_evidence import evidence_card
from explorer.ui.views.bias_question import (
    MOST_ROWS,
    Question,
    left_out,
    offer_the_scan,
    too_little,
    warn_of_poles,
)

_two_axes = cached(two_axes)


def show(question: Question) -> None:
    model, first, second = question.model, tuple(question.pairs), tuple(question.second_pairs)
    result = _two_axes(model, first, second, tuple(question.words), method=question.method)
    poles_listed = [
        word for word in axes.measured(question.scores())["word"] if word not in set(result.table["word"])
    ]
    if result.table.empty and poles_listed:
        safe.notice(
            "Every word of this list that can be measured is a pole of one of the axes. Add other words."
        )
        return
    if result.table.empty:
        too_little(question)
        return
    across, up = axes.pole_names(model, first), axes.pole_names(model, second)
    named = _furthest_out(result.table)
    title = f"{question.title}, against {' – '.join(up)}"
    picture, side = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        pins.finding(two_axes_in_words(result, across, up))
        pins.cite("Two axes were compared by Pearson's correlation between the listed words' scores on them.")
        components.figure("two_axes", two_axes_figure(result.table, named, across, up), title, result.table)
        if len(named) < len(result.table):
            pins.caption(f"The {len(named)} words furthest from the centre are named; the CSV has all.")
        if poles_listed:
            pins.caption(
                f"Poles of the axes are not shown: {listed([quoted(word) for word in poles_listed])}."
            )
        results.replica_status(question.current, "Ranges are 95%, from ten retrainings.")
        if model.replicas and result.table["second_low"].isna().all():
            pins.caption("The second axis has no ranges, since its poles are too rare in half of the text.")
        offer_the_scan(question)
        left_out(question)
    with side:
        if url.read("word", ""):
            options = {"first": "First axis", "second": "Second axis"}
            which = controls.buttons(
                "Evidence for", Address("for", "first"), options, label_visibility="collapsed"
            )
            evidence_card(question.current, first if which == "first" else second, question.method)
        for pairs in dict.fromkeys([first, second]):
            warn_of_poles(model, pairs, band=False)
        _scores(result.table, named, title, [" – ".join(across), " – ".join(up)])


def _furthest_out(table: pd.DataFrame) -> list[str]:
    distance = table["first_score"] ** 2 + table["second_score"] ** 2
    return table.loc[distance.nlargest(MOST_ROWS).index, "word"].tolist()


def _scores(table: pd.DataFrame, words: list[str], title: str, names: list[str]) -> None:
    rows = [
        [
            {"words": [row.word]},
            widgets.with_range(row.first_score, row.first_low, row.first_high),
            widgets.with_range(row.second_score, row.second_low, row.second_high),
        ]
        for row in table[table["word"].isin(words)].itertuples()
    ]
    headings = ["Word", f"Across: {names[0]}", f"Up: {names[1]}"]
    components.table("both_scores", title, headings, rows, whole=table)
    st.caption("Positive is the first word of an axis's name.")
