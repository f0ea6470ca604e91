"""A planned map on the page: while it moves and when it is done, with what is said above and beside it."""

from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np
import pandas as pd
import streamlit as st

from explorer.analysis import map_results
from explorer.analysis.map_plan import TIME_LAPSE, Outline, Plan, Setback
from explorer.analysis.projection import fitted, time_lapse, unpacked
from explorer.analysis.result import Result
from explorer.cache import cached
from explorer.jobs.board import Job
from explorer.jobs.kinds.analyses import LayOutMap, SketchMap
from explorer.library.shelf import id_for
from explorer.phrasing import counted, quoted
from explorer.server import services
from explorer.ui import components, job_view, pins, results, retraining, safe, session, show, url, waiting
from explorer.ui.figures import palette
from explorer.ui.figures.maps import label_order, look_of, points
from explorer.ui.views import map_controls, map_lasso
from explorer.ui.word_card import word_card
from explorer.ui.word_map import word_map
from explorer.vectors import lookup
from explorer.vectors.missing import MissingWord
from explorer.vectors.model import Model

HEIGHT = 500
_MOST_RINGED = 2000
State: TypeAlias = pd.DataFrame | Job | None


def through_the_single_run(current: session.Current) -> session.Current:
    """A time-lapse is of one run, and so are its colours and its cards."""
    pins.cite_model(current.id, "single")
    return replace(current, side="single", model=session.library().model(current.id, "single"))


def await_pooling(current: session.Current) -> None:
    """Other vectors make another map, so they never replace one that the visitor may have zoomed or lassoed."""
    if session.is_awaiting_pooling(current.id):
        session.hold_the_single_run()
    retraining.show(current)
    is_ready = session.library().retrainings(current.id).stage == "pooled"
    if is_ready and current.side == "single" and session.chosen_side() == "pooled":
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                "This map is of the single run. The pooled vectors, which are steadier, are now ready."
            )
            st.button("Map the pooled vectors", on_click=session.release_the_single_run)


def sketch_of(current: session.Current, outline: Outline) -> pd.DataFrame:
    """The page ends here if the work fails or is cancelled."""
    task = SketchMap(
        model=current.id,
        side=current.side,
        words=outline.selection.words,
        components=outline.layout.components,
        n_numbers=len(outline.words) * current.model.dimensions,
    )
    found = waiting.result_of(task, task.stored, "Placing the words", st.empty())
    if isinstance(found, Job):
        waiting.explain(found)
        raise session.PageEnd
    return found


def state_of(current: session.Current, plan: Plan, sketch: pd.DataFrame) -> State:
    """The finished map, or its job."""
    state: State = sketch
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
    _cancel_any_other(state.id if isinstance(state, Job) else None)
    return state


def _cancel_any_other(awaited: str | None) -> None:
    """A map that this visitor has moved on from."""
    earlier = st.session_state.get("map_job")
    if earlier and earlier != awaited:
        services.runner().cancel(session.library(), earlier)
        session.board().remove(earlier)
    st.session_state["map_job"] = awaited


def is_moving(state: State) -> bool:
    return isinstance(state, Job) and state.active


def options_in_force(current: session.Current, plan: Plan) -> None:
    """What the closed pop-overs hold, and any of it that could not be followed."""
    has_choice_of_words = plan.layout.method != TIME_LAPSE
    with st.container(gap="xsmall"):  # always there, so that the map below keeps its place and its zoom
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            with st.container(width="content"):
                safe.text(map_results.summary(plan), "caption")
            if has_choice_of_words:
                map_controls.way_back()
        region = url.read("region", "")
        wants_region = has_choice_of_words and url.read("show", "") == "region"
        if wants_region and not map_lasso.region(current, region):
            safe.notice(map_lasso.why_absent(current, region), "warning")
        for setback in plan.setbacks:
            _explain(current.model, setback)


def _explain(model: Model, setback: Setback) -> None:
    safe.notice(setback.text, "warning")
    if not setback.suggestions:
        return
    name = "around" if setback.about == "words" else "like"

    def respell(right: str) -> None:
        url.choose(**{name: lookup.respelled(model, url.read(name, ""), setback.missing, right)})

    components.clickable(f"respell_{name}", "chips", setback.suggestions, "Try", on_click=respell)


def draw(current: session.Current, plan: Plan, sketch: pd.DataFrame, state: State) -> None:
    view = id_for(current.id, current.side, plan.selection.words, plan.layout)
    if plan.layout.method == TIME_LAPSE:
        _draw_time_lapse(current, plan, view)
    elif isinstance(state, pd.DataFrame):
        _draw_finished(current, plan, view, state)
    else:
        _draw_unfinished(current, plan, view, sketch, state)


def _draw_finished(current: session.Current, plan: Plan, view: str, table: pd.DataFrame) -> None:
    result = map_results.map_result(plan, table)
    _mount(current, plan, view, _drawn_finished(plan, view, _places(plan, table).tobytes()), result)
    show.tools("map", result, beside_a_picture=True)
    # Its warnings are above the map, beside the choices that they are about.
    safe.text(" ".join([*result.findings, *result.notes]), "caption")


def _draw_unfinished(
    current: session.Current, plan: Plan, view: str, sketch: pd.DataFrame, job: Job | None
) -> None:
    if job is not None and "frame" in job.progress.details:
        places = unpacked(job.progress.details["frame"]).reshape(plan.dimensions, -1).T
        warning = "This layout is unfinished"
    else:
        places = _places(plan, sketch)
        warning = "PCA stands in for now"
    _mount(current, plan, view, _drawn(plan, view, places, is_finished=False), result=None)
    if job is None:
        return
    if job.active:
        st.progress(min(1.0, job.progress.fraction), f"{job_view.status(job)}. {warning}.")
    else:
        st.caption(f"{warning}.")
        job_view.show(job, titled=False)


def _draw_time_lapse(current: session.Current, plan: Plan, view: str) -> None:
    result = map_results.time_lapse_result(plan)
    frames = time_lapse(plan.model)
    look = look_of(plan.colouring, frames[-1])
    look["clusters"] = []  # their names would follow single words about
    drawn = points(plan.words, list(frames), view=view, steps=result.steps, **look)
    _mount(current, plan, view, drawn, result)
    show.tools("map", result, beside_a_picture=True)
    st.caption("Press Play to see these words move during training, on the PCA axes of the finished model.")


def _places(plan: Plan, table: pd.DataFrame) -> np.ndarray:
    return table[map_results.axes_of(plan)].to_numpy(np.float32)


def _drawn(plan: Plan, view: str, places: np.ndarray, *, is_finished: bool) -> str:
    places = fitted(places)
    look = look_of(plan.colouring, places)
    order = label_order(plan.model, plan.words)
    return points(
        plan.words, [places], view=view, unfinished=not is_finished, order=order, fills=True, **look
    )


@cached
def _drawn_finished(plan: Plan, view: str, places: bytes) -> str:
    numbers = np.frombuffer(places, np.float32).reshape(-1, plan.dimensions)
    return _drawn(plan, view, numbers, is_finished=True)


def _mount(current: session.Current, plan: Plan, view: str, drawn: str, result: Result | None) -> None:
    """An unfinished map has no result."""
    word = current.model.find_even_if_rare(url.read("word", ""))
    word_map(
        "map",
        drawn,
        result,
        height=HEIGHT,
        word=word,
        lit=plan.nearest_shown(word) if word else [],
        ringed=map_lasso.region(current, url.read("lasso", ""))[:_MOST_RINGED],
        fly=_place_to_fly_to(current.model, plan),
        view=view,
        on_lasso=partial(map_lasso.keep, current),
    )


def _place_to_fly_to(model: Model, plan: Plan) -> str | None:
    """A phrase has no place of its own, so it is shown by its nearest word."""
    word = model.find_even_if_rare(url.read("find", ""))
    if word is None or word in model.ids or word in plan.words:
        return word
    return next(iter(plan.nearest_shown(word)), None)


def beside(current: session.Current, plan: Plan) -> None:
    """The lasso's words, and the selected word's card."""
    query = url.read("word", "").strip()
    word = current.model.find_even_if_rare(query)
    if word:
        _say_what_is_lit(plan, word)
    has_lasso = map_lasso.panel(current)
    if query and not word:
        _explain_missing(current.model, query)
    elif word:
        word_card(current.model, here="map")
    elif not has_lasso:
        _ways_in(plan)


def _ways_in(plan: Plan) -> None:
    """Until a word is chosen."""
    colouring = plan.colouring
    if colouring.kind != "cluster" or len(colouring.names) < 2:
        word_card(plan.model, here="map")
        return
    with st.container(border=True, key="card", gap="xsmall"):
        st.caption("Clusters of words that are used alike. Click a word, here or on the map.")
        groups = list(zip(palette.GROUPS, (name.split(" · ") for name in colouring.names), strict=False))
        components.clickable(
            "clusters", "clusters", groups, on_click=lambda word: url.choose(find=word, word=word)
        )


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
    def find(word: str) -> None:
        url.choose(find=word, word=word)

    missed = MissingWord(query, model)
    with st.container(border=True, key="card"):
        if missed.suggestions:
            safe.notice(missed.cause, "warning")
            components.clickable("card_missing", "chips", missed.suggestions, "Try", on_click=find)
        else:
            safe.notice(f"{missed.cause} Try another word.", "warning")
