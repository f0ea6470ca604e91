"""A planned map on the page: while it moves and when it is done, with what is said above and beside it."""

from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis.clusters import heart
from explorer.analysis.map_colours import Colouring
from explorer.analysis.map_plan import TIME_LAPSE, Plan, Setback
from explorer.analysis.projection import fitted, time_lapse, unpacked
from explorer.cache import cached
from explorer.jobs.board import Job
from explorer.jobs.kinds.analyses import LayOutMap
from explorer.library.library import id_for
from explorer.phrasing import counted, quoted
from explorer.server import services
from explorer.ui import components, job_view, pins, results, safe, session, url, widgets
from explorer.ui.figures import palette
from explorer.ui.views import map_controls, map_lasso
from explorer.ui.word_card import word_card
from explorer.ui.word_map import categories, points, ramp, word_map
from explorer.vectors.model import Model

HEIGHT = 450
_MOST_RINGED = 2000
_FEWEST_FOR_CLUSTER_NAMES = 61
State: TypeAlias = pd.DataFrame | Job | None


def state_of(current: session.Current, plan: Plan) -> State:
    """The finished map, or its job. A map that this visitor has moved on from is cancelled."""
    state: State = plan.principal
    if plan.layout.method not in ("pca", TIME_LAPSE):
        request = LayOutMap(
            model=current.id,
            side=current.side,
            method=plan.layout.method,
            words=plan.selection.words,
            dimensions=plan.dimensions,
            seed=plan.layout.seed,
        )
        state = results.look_up(request)
    awaited = state.id if isinstance(state, Job) else None
    earlier = st.session_state.get("map_job")
    if earlier and earlier != awaited:
        services.runner().cancel(session.library(), earlier)
        session.board().remove(earlier)
    st.session_state["map_job"] = awaited
    return state


def is_moving(state: State) -> bool:
    return isinstance(state, Job) and state.active


def options_in_force(current: session.Current, plan: Plan) -> None:
    """What the closed pop-overs hold, and any of it that could not be followed."""
    has_choice_of_words = plan.layout.method != TIME_LAPSE
    with st.container(gap="xsmall"):  # always there, so that the map below keeps its place and its zoom
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            with st.container(width="content"):
                safe.text(plan.summary, "caption")
            if has_choice_of_words:
                map_controls.way_back()
        region = url.read("region", "")
        if has_choice_of_words and url.read("show", "") == "region" and not map_lasso.region(current, region):
            safe.notice(map_lasso.why_absent(current, region), "warning")
        for setback in plan.setbacks:
            _explain(current.model, setback)


def _explain(model: Model, setback: Setback) -> None:
    safe.notice(setback.text, "warning")
    if not setback.suggestions:
        return
    name = "around" if setback.about == "words" else "like"

    def respell(right: str) -> None:
        url.choose(**{name: model.respelled(url.read(name, ""), setback.missing, right)})

    components.clickable(f"respell_{name}", "chips", setback.suggestions, "Try", on_click=respell)


def show(current: session.Current, plan: Plan, state: State) -> None:
    view = id_for(current.id, current.side, plan.selection.words, plan.layout)
    if plan.layout.method == TIME_LAPSE:
        _show_time_lapse(current, plan, view)
    elif isinstance(state, pd.DataFrame):
        _show_finished(current, plan, view, state)
    else:
        _show_unfinished(current, plan, view, state)


def _show_finished(current: session.Current, plan: Plan, view: str, table: pd.DataFrame) -> None:
    pins.cite(plan.method)
    _mount(current, plan, view, _drawn_finished(plan, view, _places(table).tobytes()))
    components.toolbar("map", plan.title, lambda: plan.table(table), beside=True)
    pins.caption(plan.caption(table))


def _show_unfinished(current: session.Current, plan: Plan, view: str, job: Job | None) -> None:
    if job is not None and "frame" in job.progress.details:
        places = unpacked(job.progress.details["frame"]).reshape(plan.dimensions, -1).T
        warning = "This layout is unfinished"
    else:
        places = _places(plan.principal)
        warning = "PCA stands in for now"
    _mount(current, plan, view, _drawn(plan, view, places, is_finished=False), is_finished=False)
    if job is None:
        return
    if job.active:
        st.progress(min(1.0, job.progress.fraction), f"{job_view.status(job)}. {warning}.")
    else:
        st.caption(f"{warning}.")
        job_view.show(job, titled=False)


def _show_time_lapse(current: session.Current, plan: Plan, view: str) -> None:
    frames = time_lapse(plan.model)
    steps = [f"{moment:.1%} trained".replace(".0", "") for moment in plan.moments]
    look = _look(plan.colouring, frames[-1])
    look["clusters"] = []  # their names would follow single words about
    pins.cite(plan.method)
    _mount(current, plan, view, points(plan.words, list(frames), view=view, steps=steps, **look))
    components.toolbar("map", plan.title, plan.time_lapse_table, beside=True)
    st.caption("Press Play to see these words move during training, on the PCA axes of the finished model.")


def _places(table: pd.DataFrame) -> np.ndarray:
    return table.drop(columns="word").to_numpy(np.float32)


def _drawn(plan: Plan, view: str, places: np.ndarray, *, is_finished: bool) -> str:
    places = fitted(places)
    look = _look(plan.colouring, places)
    return points(plan.words, [places], view=view, unfinished=not is_finished, **look)


@cached
def _drawn_finished(plan: Plan, view: str, places: bytes) -> str:
    numbers = np.frombuffer(places, np.float32).reshape(-1, plan.dimensions)
    return _drawn(plan, view, numbers, is_finished=True)


def _look(colouring: Colouring, places: np.ndarray) -> dict[str, Any]:
    """The arguments of `points` that colour the map."""
    values = colouring.values
    if colouring.kind == "cluster":
        return {"colours": categories(values, palette.GROUPS), "clusters": _cluster_names(colouring, places)}
    if colouring.kind == "groups":
        colours = categories(values + 1, [palette.FAINT, *palette.GROUPS])
        legend = list(zip(colouring.names, palette.GROUPS, strict=False))
        return {"colours": colours | {"legend": legend}, "first": np.flatnonzero(values >= 0)}
    low, high = colouring.names
    if colouring.kind == "axis":
        reach = float(np.quantile(np.abs(values), 0.97)) or 1
        return {"colours": ramp(values, palette.DIVERGING, (low, high)) | {"range": [-reach, reach]}}
    return {"colours": ramp(values, palette.SEQUENTIAL, (low, high))}


def _cluster_names(colouring: Colouring, places: np.ndarray) -> list[dict[str, Any]]:
    if len(places) < _FEWEST_FOR_CLUSTER_NAMES:
        return []
    names = []
    for number, name in enumerate(colouring.names):
        members = np.flatnonzero(colouring.values == number)
        names.append({"name": name, "at": heart(places, members), "colour": palette.GROUPS[number]})
    return names


def _mount(current: session.Current, plan: Plan, view: str, drawn: str, *, is_finished: bool = True) -> None:
    word = current.model.find(url.read("word", ""))
    word_map(
        "map",
        drawn,
        plan.title,
        height=HEIGHT,
        word=word,
        lit=plan.nearest_shown(word) if word else [],
        ringed=map_lasso.region(current, url.read("lasso", ""))[:_MOST_RINGED],
        fly=current.model.find(url.read("find", "")),
        view=view,
        on_lasso=partial(map_lasso.keep, current),
        can_pin=is_finished,
    )


def beside(current: session.Current, plan: Plan) -> None:
    """The lasso's words, and the selected word's card."""
    query = url.read("word", "").strip()
    word = current.model.find(query)
    if word:
        _say_what_is_lit(plan, word)
    has_lasso = map_lasso.panel(current)
    if query and not word:
        _explain_missing(current.model, query)
    elif word or not has_lasso:
        word_card(current.model, here="map")


def _say_what_is_lit(plan: Plan, word: str) -> None:
    if word not in plan.words:
        safe.notice(f"{quoted(word)} is not on this map. Of the words that are, its nearest are lit.")
        if plan.layout.method != TIME_LAPSE and st.button("Map the words around it"):
            url.choose(show="around", around=word, size=None, find=word)
            st.rerun()
    elif len(plan.words) < len(plan.model.words):
        lit = counted(len(plan.nearest_shown(word)), "nearest word")
        st.caption(f"Lit are its {lit} among those on this map.")


def _explain_missing(model: Model, query: str) -> None:
    def find(_: str, word: str) -> None:
        url.choose(find=word, word=word)

    with st.container(border=True, key="card"), widgets.explaining(find, "card_missing"):
        model.word(query)
