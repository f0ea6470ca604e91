"""One-click ways to make models worth comparing: split a corpus, or sweep a setting."""

from dataclasses import asdict
from typing import Any

import pandas as pd
import streamlit as st

from explorer.analysis.scorecard import scorecard
from explorer.analysis.scoring import Score
from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.metadata import Column, written
from explorer.corpus.parts import Part, labels_in, left_out, matching, split_at, split_by_labels
from explorer.errors import InputError
from explorer.jobs.board import Job
from explorer.jobs.kinds.training import SWEEPS, Sweep, Train
from explorer.library.shelf import Item
from explorer.phrasing import counted, duration, quoted
from explorer.training.settings import SETTINGS
from explorer.ui import components, controls, job_view, news, pins, safe, session, url
from explorer.ui.figures.scores import sweep_figure
from explorer.ui.places import Address
from explorer.ui.views import metadata
from explorer.vectors.model import SIDES

SPLIT = "Split the corpus"
_SHARED_SETTINGS = ("architecture", "objective", "dimensions", "window")  # the rest suit each part's size
_MOST_LABELS = 500


def _source(current: session.Current) -> tuple[str, Corpus]:
    if current.model.corpus is None or current.model.record is None:
        raise InputError("This needs a model that was trained here, with its corpus. Choose one on the left.")
    return current.corpus_id, current.model.corpus


def split(current: session.Current) -> None:
    id, corpus = _source(current)
    if corpus.n_documents < 2:
        raise InputError("Splitting needs a corpus of several documents. Bring its parts as separate files.")
    safe.text("Train one model on each of two parts of the corpus, to see how their use of words differs.")
    with st.container():
        parts = _chosen_parts(corpus, id)
    if parts:
        _offer_to_train(current, corpus, parts)
    _show_making()


def _chosen_parts(corpus: Corpus, corpus_id: str) -> tuple[Part, Part] | None:
    columns = [*corpus.columns, NAME]
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        place = Address("by", columns[0], clears=[*metadata.BOUNDS, "first", "second"])
        name = controls.select("Split by", place, columns, width=220)
    column = metadata.settled_column(corpus, corpus_id, name)
    if column is None:
        return None
    if column.values.nunique() < 2:
        safe.notice(f"The documents do not differ in {quoted(name)}. Split by something else.")
        return None
    with row:
        parts = _parts_of_a_scale(column) if column.is_scale else _parts_by_label(corpus, name)
    if column.n_missing:
        safe.text(left_out(column, "in neither part"), "caption")
    return parts


def _parts_of_a_scale(column: Column) -> tuple[Part, Part]:
    return split_at(column, metadata.bound("At", "at", column, column.middle))


def _parts_by_label(corpus: Corpus, column: str) -> tuple[Part, Part]:
    labels = labels_in(corpus, column).index[:_MOST_LABELS].tolist()
    first = controls.several("One part", Address("first", labels[:1]), labels)
    rest = [label for label in labels if label not in first]
    second = controls.several("The other", Address("second", rest[:1]), rest)
    return split_by_labels(column, first, second)


def _offer_to_train(current: session.Current, corpus: Corpus, parts: tuple[Part, Part]) -> None:
    sizes = [int(matching(corpus, part.rule).sum()) for part in parts]
    if not all(part.rule.values != [] for part in parts):
        obstacle = "Choose at least one value for each part."
    else:
        described = [
            f"{part.name}: {counted(size, 'document')}" for part, size in zip(parts, sizes, strict=True)
        ]
        safe.text(" · ".join(described), "caption")
        obstacle = (
            "Each part needs at least one document. Choose another place to split at." if 0 in sizes else ""
        )
    if any(job.active for job in _making()):
        obstacle = "Two models are being trained. Wait for them, or cancel them."
    with st.container(horizontal=True, vertical_alignment="center"):
        is_pressed = st.button("Train both", type="primary", disabled=bool(obstacle))
        if obstacle:
            safe.text(obstacle, "caption")
    if is_pressed and not obstacle:
        _train_both(current, parts)
        st.rerun()


def _train_both(current: session.Current, parts: tuple[Part, Part]) -> None:
    own = current.model.record_for("Splitting").settings
    settings = {name: getattr(own, name) for name in _SHARED_SETTINGS}
    corpus = session.library().corpora.item(current.corpus_id)
    jobs = []
    try:
        for part in parts:
            name = f"{part.name} · {corpus.name[:50]}"
            jobs.append(session.submit(Train(corpus=corpus.id, name=name, settings=settings, rule=part.rule)))
    finally:  # a quota may refuse the second, and the first should still be shown
        url.choose(making=",".join(jobs) or None)


def _making() -> list[Job]:
    found = map(session.board().find, url.read("making", "").split(","))
    return [job for job in found if job]


def _show_making() -> None:
    for job in _making():
        if job.state != "done":
            with st.container(border=True):
                job_view.show(job)
        elif item := session.library().models.find(job.made.model):
            safe.text(f"{quoted(item.name)} is trained, and is kept on Models.", "caption")


def await_split(current: session.Current) -> None:
    """When both of a split's models are there, compare them, unless the visitor has turned to something else."""
    jobs = _making()
    if len(jobs) != 2 or any(job.state != "done" for job in jobs):
        return
    url.choose(making=None)
    first, second = (session.library().models.item(job.made.model).id for job in jobs)
    own_corpus = session.library().models.item(current.id).manifest.corpus
    is_waiting = url.read("view", SPLIT) == SPLIT and own_corpus == getattr(jobs[0].task, "corpus", None)
    if not is_waiting:
        news.toast("The models of both parts are ready. Choose them under Model and Compare with.")
        return
    side = url.read("side", None)
    session.choose_model(first)
    url.choose(other=second, view="Changed words", word=None, side=side)
    st.rerun()


def sweep(current: session.Current) -> None:
    id, _ = _source(current)
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        labels = {name: SETTINGS[name].label for name in SWEEPS}
        name = controls.select("Setting to vary", Address("setting", "architecture"), labels, width=300)
    request = Sweep(corpus=id, settings=current.model.record_for("A sweep").settings, setting=name)
    library = session.library()
    missing = request.missing(library)
    if missing:
        seconds = request.cost(library).seconds
        if row.button(f"Train {counted(len(missing), 'model')} (about {duration(seconds)})", type="primary"):
            session.submit(request)
            st.rerun()
    found = {value: library.trained_with(id, settings) for value, settings in request.variations.items()}
    runs = {_shown_value(name, value): item for value, item in found.items() if item}
    every_value = ", ".join(_shown_value(name, value) for value in found)
    safe.text(
        f"One model for each of: {every_value}. Trained so far: {', '.join(runs) or 'none'}.", "caption"
    )
    job_view.show_unfinished(Sweep)
    if len(runs) >= 2:
        _sweep_result(runs, _side_for_all(current.side, list(runs.values())), request.title)


def _shown_value(setting: str, value: Any) -> str:
    return SETTINGS[setting].choices.get(value) or written(value)


def _side_for_all(side: str, items: list[Item]) -> str:
    lacking = [item for item in items if not session.has_sides(item)]
    if side == "input" or not lacking:
        return side
    sentence = f"{quoted(lacking[0].label)} has no output vectors, so all these scores use input vectors."
    safe.notice(sentence, "warning")
    return "input"


def _sweep_result(runs: dict[str, Item], side: str, title: str) -> None:
    pins.start_page(uses_model=False)  # the chosen model gave the settings, but need not be one of these
    for item in runs.values():
        pins.cite_model(item.id, side)
    with st.spinner("Scoring"):
        cards = {value: scorecard(session.library().model(item.id, side)) for value, item in runs.items()}
    first_card = next(iter(cards.values()))
    tests = [test for test in first_card if all(test in card for card in cards.values())]
    if not tests:
        raise InputError("This corpus is too small for any test to score these models.")
    test = controls.select("Quality as", Address("test", tests[0]), tests, width=300)
    table = pd.DataFrame([_sweep_row(value, runs[value], card[test]) for value, card in cards.items()])
    components.figure("sweep", sweep_figure(table, test), title, table)
    pins.caption(
        f"Each dot is a model, with its 95% range. Scored on: {SIDES[side].lower()}. "
        "Times also depend on what else the computer was doing."
    )


def _sweep_row(value: str, item: Item, score: Score) -> dict[str, Any]:
    numbers = asdict(score)
    seconds = item.manifest.training.seconds if item.manifest.training else 0
    return {"value": value, "seconds": seconds, "score": numbers.pop("value"), **numbers}
