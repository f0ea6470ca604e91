"""The Evaluate page's test sets: the standard ones, and how any is shown."""

import pandas as pd
import streamlit as st

from explorer.analysis import scorecard, scoring
from explorer.analysis.scoring import Score
from explorer.ui import components, controls, pins, safe, session, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.scores import ratings_scatter, score_bars
from explorer.ui.places import Address
from explorer.ui.word_card import word_card
from explorer.vectors.model import Model

_SOURCES = {
    "Google analogies": "Mikolov, Chen, Corrado and Dean (2013)",
    "WordSim-353": "Finkelstein and others (2002)",
    "SimLex-999": "Hill, Reichart and Korhonen (2015)",
}


def benchmark(current: session.Current, name: str) -> None:
    pins.cite(f"{name} is from {_SOURCES[name]}.")
    with st.spinner("Answering"):
        taken = scorecard.standard_test(current.model, name)
    show_taken(current.model, name, taken)
    st.caption(f"Test set: {_SOURCES[name]}.")


def show_taken(model: Model, name: str, taken: pd.DataFrame) -> None:
    score, noun = scorecard.score_of(taken), "pairs" if "rating" in taken else "questions"
    coverage = (
        f"The model has the words for {score.answered:,} of {score.asked:,} {noun} ({score.coverage:.0%})."
    )
    if not score.is_fair:
        safe.notice(
            f"{coverage} That is too few for a score to mean anything. Try sentence completion, which uses your own text."
        )
        return
    (_ratings if "rating" in taken else _analogies)(model, name, taken, score, coverage)


def _ratings(model: Model, name: str, taken: pd.DataFrame, score: Score, coverage: str) -> None:
    picture, side = st.columns([6, 5], gap="medium")
    with picture:
        components.figure("ratings", ratings_scatter(taken), name, taken)
    with side:
        widgets.key_numbers(rank_correlation=widgets.with_range(score.value, score.low, score.high))
        pins.keep(f"The rank correlation is {widgets.with_range(score.value, score.low, score.high)}.")
        pins.caption(
            f"{coverage} A correlation of 1 would order the pairs exactly as the ratings do. The range is 95%."
        )
        word_card(model)


def _analogies(model: Model, name: str, taken: pd.DataFrame, score: Score, coverage: str) -> None:
    picture, side = st.columns([6, 5], gap="medium")
    by_category = {
        category: found
        for category, rows in taken.groupby("category", sort=False)
        if (found := scoring.accuracy(rows)).is_fair
    }
    is_grammar = taken["category"].str.startswith("gram")
    with picture:
        if by_category:
            labels = {
                f"{c.partition('-')[2] if c.startswith('gram') else c}"[:28] + f" ({s.coverage:.0%})": s
                for c, s in by_category.items()
            }
            colours = [
                palette.ORANGE if category.startswith("gram") else palette.TEAL for category in by_category
            ]
            table = pd.DataFrame(list(by_category.values()), list(by_category)).reset_index(names="category")
            components.figure("categories", score_bars(labels, colours), name, table)
            st.caption(
                "In brackets, the share of each category that could be asked. Those barely covered are left out."
            )
    with side:
        parts = {"semantic": taken[~is_grammar], "syntactic": taken[is_grammar]} if is_grammar.any() else {}
        scores = {"all": score} | {part: scoring.accuracy(rows) for part, rows in parts.items()}
        rows = [
            [part.capitalize(), s.as_percent if s.is_fair else "too few", f"{s.coverage:.0%}"]
            for part, s in scores.items()
        ]
        components.table("accuracy", f"{name}, accuracy", ["Questions", "Right (95% range)", "Covered"], rows)
        pins.keep(f"Answered correctly: {score.as_percent}.")
        pins.caption(
            f"{coverage} Answers come from the "
            f"{min(len(model.words), scoring.CANDIDATES):,} most frequent words, and the "
            "three in the question are ruled out, which flatters every model. "
            "Analogies alone do not show that a model is good."
        )
        with st.expander("Browse the misses"):
            misses = taken[(taken["answer"] != "") & ~taken["right"]]
            if misses.empty:
                st.caption("There are none.")
                return
            categories = misses["category"].unique().tolist()
            category = controls.select("Category", Address("category", categories[0]), categories)
            misses = misses[misses["category"] == category]
            rows = [
                [f"{m.a} : {m.b}, {m.c} : ?", m.d, m.answer]
                for m in misses.iloc[:: len(misses) // 25 + 1].itertuples()
            ]
            components.table(
                "misses", f"{name}, misses", ["Question", "Expected", "Given"], rows, whole=misses
            )
