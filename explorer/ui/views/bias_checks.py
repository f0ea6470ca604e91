"""The Bias page's checks: each pair's own result, and other measures."""

import pandas as pd
import streamlit as st

from explorer.analysis import axes
from explorer.analysis.measures import other_measures
from explorer.analysis.word_lists import parse_pairs, presets
from explorer.phrasing import counted, quoted
from explorer.ui import components, pins, results, url, widgets
from explorer.ui.figures.words import heatmap
from explorer.ui.views.bias_question import Question, left_out, say_if_cut, shown, too_little, warn_of_poles
from explorer.ui.word_card import word_card


def axis_check(question: Question) -> None:
    model = question.model
    ranked = axes.measured(question.scores()).sort_values("score", ascending=False)["word"].tolist()
    picture, side = st.columns([6, 5], gap="medium")
    with side:
        _pairs(question)
        warn_of_poles(model, question.pairs, band=False)
        if ranked:
            _hanging_words(question, ranked)
        if url.read("word", ""):
            word_card(model)
    with picture:
        if not ranked:
            too_little(question)
            return
        table = axes.by_pair(model, question.pairs, ranked)
        pins.finding("Each pair's own score for each word. Positive is the pair's first word.", "plain")
        figure = heatmap(table.loc[shown(question.scores())["word"]])
        components.figure(
            "by_pair", figure, f"{question.title}, pair by pair", table.reset_index(names="word")
        )
        say_if_cut(question.scores())


def _pairs(question: Question) -> None:
    model = question.model
    poles, _ = axes.usable_pairs(model, question.pairs)
    rows = []
    for pair, agreement in axes.pair_agreement(model, question.pairs, question.method).items():
        seen = "unknown"
        if model.counts is not None:
            seen = " and ".join(f"{model.count(word):,}" for pole in poles[pair] for word in pole)
        rows.append((" – ".join(pair), seen, agreement))
    headings = ["Pair", "Times seen", "Agreement with the axis"]
    rounded = [[pair, seen, f"{agreement:.2f}"] for pair, seen, agreement in rows]
    components.table(
        "pairs", "The pairs of the axis", headings, rounded, whole=pd.DataFrame(rows, columns=headings)
    )


def _hanging_words(question: Question, words: list[str]) -> None:
    poles, _ = axes.usable_pairs(question.model, question.pairs)
    hanging = axes.hanging_on_one_pair(question.model, question.pairs, words, question.method)
    if hanging:
        rows = [[{"words": [word]}, [" – ".join(pair) for pair in pairs]] for word, pairs in hanging.items()]
        components.table("hanging", "Words that hang on one pair", ["Word", "Changes sides without"], rows)
    elif len(poles) > 1:
        pins.caption("No word changes sides when one pair is left out.")
    else:
        pins.caption(
            "With one pair, every result depends on those two words. An axis of several pairs is steadier."
        )


def measures(question: Question) -> None:
    words = axes.measured(question.scores())["word"].tolist()
    if not words:
        too_little(question)
        return
    pleasantness = presets("axes")["Pleasant – unpleasant"]
    table = other_measures(
        question.model, question.pairs, words, parse_pairs(pleasantness.text), method=question.method
    )
    meanings = _meanings(*map(quoted, question.poles))
    rows = []
    for row in table.itertuples():
        value = widgets.with_range(row.score, row.low, row.high, 3)
        rows.append([row.measure, value, f"{row.no_bias:.2g}", meanings[row.measure]])
        pins.cite(f"{row.measure}: {meanings[row.measure]}.")
    if "RNSB" in table["measure"].tolist():
        pins.cite(f"RNSB's pleasant and unpleasant words: {pleasantness.source}.")
    headings = ["Measure", "Value", "No bias", "Meaning"]
    components.table("measures", f"{question.title}, measures", headings, rows, whole=table)
    pins.caption(f"Measured on {counted(len(words), 'word')}. No one number sums up bias.")
    pins.caption(_how_pairs_are_joined(question))
    results.replica_status(question.current, "Ranges are 95%, from ten retrainings.")
    left_out(question)


def _meanings(first: str, second: str) -> dict[str, str]:
    return {
        "RND": f"Positive: the list is nearer {second} (Garg et al. 2018)",
        "ECT": "How alike the two poles rank the list (Dev and Phillips 2019)",
        "MAC": "Mean cosine distance from the poles (Manzini et al. 2019)",
        "RIPA": f"Positive: the list is nearer {first} (Ethayarajh et al. 2019)",
        "DirectBias": "Mean size of lean, against a random direction's (Bolukbasi et al. 2016)",
        "RNSB": "How unevenly the pole words look unpleasant (Sweeney and Najafian 2019)",
    }


def _how_pairs_are_joined(question: Question) -> str:
    lengths = "RIPA keeps the vectors' lengths, so its size cannot be compared between models."
    if len(axes.usable_pairs(question.model, question.pairs)[0]) == 1:
        return lengths
    if question.method == "pca":
        return (
            f"{lengths} RIPA and DirectBias join the pairs by PCA, as their papers do. The rest use no axis."
        )
    return f"{lengths} RIPA and DirectBias take the mean over the pairs, where their papers use PCA. The rest use no axis."
