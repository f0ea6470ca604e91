"""The Evaluate page's test sets: the standard ones, and how any is shown."""

import streamlit as st

from explorer.analysis import question_results
from explorer.analysis.question_results import TakenTest
from explorer.phrasing import counted
from explorer.ui import controls, safe, session, show, widgets
from explorer.ui.figures import palette
from explorer.ui.figures.scores import ratings_scatter, score_bars
from explorer.ui.places import Address
from explorer.ui.word_card import word_card

_DOTS_HINT = "Each dot is a pair. Point at one to see its words, or click it for more on the first."


def benchmark(current: session.Current, name: str) -> None:
    with st.spinner("Answering"):
        test = question_results.standard_test(current.model, name)
    show_taken(test)
    safe.text(test.source, "caption")


def show_taken(test: TakenTest) -> None:
    if not test.score.is_fair:
        safe.notice(question_results.why_unscored(test))
        _skipped(test)
    elif test.is_of_pairs:
        _ratings(test)
    else:
        _analogies(test)


def _ratings(test: TakenTest) -> None:
    result = question_results.ratings_result(test)
    picture, side = st.columns([6, 5], gap="medium")
    with picture:
        show.figure("ratings", result, ratings_scatter(result.dots))
    with side:
        widgets.key_numbers(rank_correlation=result.correlation)
        show.caveats(result)
        _skipped(test)
        word_card(test.model, hint=_DOTS_HINT)


def _analogies(test: TakenTest) -> None:
    picture, side = st.columns([6, 5], gap="medium")
    with picture:
        _categories(test)
    with side:
        result = question_results.accuracy_result(test)
        show.table("accuracy", result)
        show.caveats(result)
        _misses(test)
        _skipped(test)


def _categories(test: TakenTest) -> None:
    result = question_results.categories_result(test)
    if not result.scores:
        return
    colours = [palette.ORANGE if is_syntactic else palette.TEAL for is_syntactic in result.is_syntactic]
    show.figure("categories", result, score_bars(result.scores, colours))
    show.caveats(result)


def _misses(test: TakenTest) -> None:
    categories = question_results.categories_with_misses(test)
    with st.expander("Browse the misses"):
        if not categories:
            st.caption("There are none.")
            return
        category = controls.select("Category", Address("category", categories[0]), categories)
        result = question_results.misses_result(test, category)
        show.table("misses", result)
        show.caveats(result)


def _skipped(test: TakenTest) -> None:
    result = question_results.skipped_result(test)
    if result.table.empty:
        return
    with st.expander(f"{counted(len(result.table), test.noun)} left out"):
        show.table("skipped", result)
        show.caveats(result)
