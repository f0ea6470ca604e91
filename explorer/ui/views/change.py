"""The views of the Change page."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis import contrast_results, trend_results
from explorer.analysis.contrasts import corpus_of
from explorer.analysis.designs import Comparison, design_for
from explorer.analysis.trend_results import MOST_LINES, Curves, Trend
from explorer.analysis.word_lists import as_typed, parse_pairs, parse_words
from explorer.jobs.kinds.analyses import ScanContrasts
from explorer.phrasing import quoted
from explorer.ui import components, controls, results, retraining, safe, session, show, url, widgets
from explorer.ui.figures.change import curves
from explorer.ui.places import Address
from explorer.ui.views import bias_question, comparing, list_picker


def over_time(
    current: session.Current, query: str, comparison: Comparison, view: str, row: DeltaGenerator
) -> None:
    with row:
        trend = Trend(
            model=current.model, query=query, comparison=comparison, most_periods=comparing.chosen_periods()
        )
    if view == "Meaning":
        _meaning(current, trend)
    elif view == "Frequency":
        _with_findings(trend, trend_results.frequency(trend))
    else:
        _on_an_axis(current, trend)


def _meaning(current: session.Current, trend: Trend) -> None:
    said = contrast_results.verdict(trend.model, trend.query, trend.comparison)
    safe.text(said.headline, "lead")
    with st.container():
        comparing.warn(current, trend.comparison, said.warnings)
    picture, table = st.columns([6, 5], gap="medium")
    with picture, st.container(gap="xsmall"):
        place = Address("toward", ", ".join(trend_results.offered_words(trend)))
        typed = controls.text("How close is it to these words?", place, max_chars=url.LONGEST)
        toward = parse_words(typed)
        _closeness(trend, toward)

    def follow(clicked: str) -> None:
        if any(period.name == clicked for period in trend.periods.each):
            comparing.read_period(trend.periods, clicked, word=trend.query)
        else:
            url.choose(toward=as_typed(list(dict.fromkeys([*toward, clicked]))[-MOST_LINES:]))

    with table, st.container(gap="xsmall"):
        nearest = trend_results.nearest_by_period(trend)
        show.table("nearest", nearest, on_click=follow)
        safe.text(f"Click a period for its passages, or a word to draw it. {nearest.notes[0]}", "caption")


def _closeness(trend: Trend, toward: list[str]) -> None:
    def respell(wrong: str, right: str) -> None:
        url.choose(toward=as_typed([right if each == wrong else each for each in toward]))

    if not toward or not trend.course.measured:
        return
    with widgets.explaining(respell, "missing_toward"):
        result = trend_results.closeness(trend, toward)
        _draw(trend, result)
        show.notes(result)


def _on_an_axis(current: session.Current, trend: Trend) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", width=420):
        axis = bias_question.choose_axis(current)
    list_picker.editor("axes", "axis", axis)
    credit = (f"The axis {quoted(axis.name)}: {axis.source}.",) if axis.source else ()
    _with_findings(trend, trend_results.on_an_axis(trend, parse_pairs(axis.text), credit))


def _with_findings(trend: Trend, result: Curves) -> None:
    show.findings(result)
    with st.container(gap="xsmall", width=860):
        _draw(trend, result)
        show.caveats(result)


def _draw(trend: Trend, result: Curves) -> None:
    drawing = curves(result.table, result.periods, result.measure, result.scale, result.poles)
    show.figure(
        "curves", result, drawing, on_click=partial(comparing.read_period, result.periods, word=trend.query)
    )


def between_groups(current: session.Current, query: str, comparison: Comparison) -> None:
    result = contrast_results.between_groups(current.model, query, comparison)
    show.findings(result)
    with st.container():
        comparing.warn(current, comparison, result.warnings)

    def read(clicked: str) -> None:
        number, near = clicked.split(" ", 1)
        which = [side.name for place, side in enumerate(result.sides) if str(place) == number]
        session.go_after_a_click("passages", word=query, by=comparison.by, which=which, near=near or None)

    if result.sides:
        with st.container(gap="xsmall"):
            components.clickable("groups", "groups", result.sides, on_click=read, file="study.html")
            show.tools("groups", result)
    show.notes(result)


def scan(current: session.Current, comparison: Comparison) -> None:
    design = design_for(corpus_of(current.model), comparison)
    if retraining.comes_first(current, "The scan begins once this model's retrainings are done."):
        return
    request = ScanContrasts(
        model=current.id, side=current.side, comparison=comparison, design=design.fingerprint
    )
    table = results.table(request)
    if table is None:
        return
    result = contrast_results.scan_result(current.model, comparison, table)
    show.findings(result)
    comparing.warn(current, comparison, result.warnings)
    with st.container(gap="xsmall", width=640):
        if result.display and result.display.rows:
            show.table("scan", result, on_click=lambda word: url.choose(word=word, view=None, toward=None))
        else:
            show.tools("scan", result)
        show.notes(result)
