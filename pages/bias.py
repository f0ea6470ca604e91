"""Which way do these words lean, and is that real?"""

import streamlit as st

from explorer.analysis.axes import axis_scores
from explorer.analysis.word_lists import parse_pairs, parse_words, presets
from explorer.ui import components, safe, url, widgets
from explorer.ui.word_card import word_card

widgets.heading("Bias", "Which way do these words lean?")
model = widgets.require_model().model
main, side = st.columns([5, 2])
with main:
    left, right = st.columns(2)
    pairs = parse_pairs(left.text_area("Pairs", **url.linked("pairs", "he, she")))
    words = parse_words(right.text_area("Words", **url.linked("words", presets("lists")["Occupations"].text)))
    table = axis_scores(model, pairs, words).sort_values("score")
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": table["score"],
        "y": list(range(len(table))),
        "customdata": table["word"],
    }
    yaxis = {"tickvals": list(range(len(table))), "ticktext": table["word"].map(safe.chart_text)}
    components.figure(
        "axis",
        {
            "data": [trace],
            "layout": {"height": 60 + 20 * len(table), "yaxis": yaxis, "meta": {"words": table["word"]}},
        },
        "Axis",
    )
    widgets.missing_words(model, words)
with side:
    word_card(model)
