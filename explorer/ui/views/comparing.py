"""Choosing what documents are compared by, and leading from a period or a group to its passages."""

from dataclasses import replace
from datetime import date

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.contrasts import corpus_of
from explorer.analysis.designs import (
    MOST_GROUPS,
    Comparison,
    goes_with,
    group_sizes,
    usual_column,
    usual_groups,
)
from explorer.analysis.periods import USUAL_PERIODS, Periods
from explorer.corpus.metadata import Column, Value
from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.ui import controls, safe, session, url
from explorer.ui.places import Address
from explorer.ui.views import added_columns, metadata, passages, splitting

_FINENESS = {5: "Long periods", USUAL_PERIODS: "Medium periods", 30: "Short periods"}
_MOST_OFFERED = 200  # groups
_ON_CONTROLS = "Only documents that are alike in this column are then set against each other."


def require_columns(current: session.Current) -> None:
    """The page ends here, with the next step, if there is nothing to compare by."""
    corpus = current.model.corpus_for("Comparing uses")
    try:
        corpus_of(current.model)
    except InputError as error:
        safe.notice(str(error))
        if corpus.n_documents > 1:
            session.link(
                "corpus", "Add columns", "arrow_forward", corpus=current.corpus_id, view=added_columns.VIEW
            )
        if splitting.can_be_split(corpus):
            session.link(
                "corpus", "Split into parts", "arrow_forward", corpus=current.corpus_id, view=splitting.VIEW
            )
        raise session.PageEnd from error


def settled(current: session.Current, name: str) -> Column:
    """The page ends here, on a question, if the column can be read two ways."""
    column = metadata.settled_column(corpus_of(current.model), current.corpus_id, name)
    if column is None:
        raise session.PageEnd
    return column


def chosen_comparison(current: session.Current, row: DeltaGenerator) -> Comparison:
    corpus = corpus_of(current.model)
    with row:
        place = Address("by", usual_column(corpus), clears=["groups", "control", "toward"])
        by = controls.select("Compare by", place, corpus.columns, width=170)
    column = settled(current, by)
    comparison = Comparison(by=by, by_reading=column.reading)
    sizes = group_sizes(corpus, by)
    if not column.is_scale and len(sizes) > 2:
        with row:
            largest = Address("groups", usual_groups(corpus, by))
            groups = controls.several(
                "Groups", largest, sizes.index[:_MOST_OFFERED].tolist(), max_selections=MOST_GROUPS
            )
        if len(groups) < 2:
            raise InputError("Choose at least two groups.")
        comparison = replace(comparison, groups=tuple(groups))
    others = {"": "Nothing"} | {name: name for name in corpus.columns if name != by}
    if len(others) == 1:
        return comparison
    with row:
        control = controls.select(
            "Taking into account", Address("control", ""), others, help=_ON_CONTROLS, width=170
        )
    if not control:
        return comparison
    return replace(comparison, control=control, control_reading=settled(current, control).reading)


def chosen_periods(usual: int = USUAL_PERIODS) -> int:
    place = Address("periods", usual, clears=["within"])
    return controls.select("Periods", place, _FINENESS, label_visibility="collapsed", width=165)


def warn(current: session.Current, comparison: Comparison, warnings: tuple[str, ...]) -> None:
    """The first is of a column that goes with the compared one, and gets its remedy."""
    if not warnings:
        return
    other = goes_with(corpus_of(current.model), comparison)[0]
    with st.container(horizontal=True, vertical_alignment="center"):
        safe.notice(warnings[0], "warning")
        st.button(
            safe.label(f"Take {quoted(other)} into account"),
            "control",
            on_click=url.choose,
            kwargs={"control": other},
        )


def read_period(periods: Periods, name: str, **query: object) -> None:
    """For a handler: go to the passages of the period with that name."""
    for period in periods.each:
        if period.name == name:
            bounds = {"low": _in_an_address(period.first), "high": _in_an_address(period.last)}
            by = periods.column.name
            session.go_after_a_click("passages", by=by, sort=passages.order_by(by), **bounds, **query)


def _in_an_address(value: Value) -> object:
    if isinstance(value, date):
        return value.isoformat()
    return int(value) if value.is_integer() else value
