"""One-click ways to make models worth comparing: split a corpus, or sweep a setting."""

from dataclasses import replace

import streamlit as st

from explorer.analysis import sweeps
from explorer.corpus.corpus import NAME, Corpus
from explorer.corpus.parts import Part, labels_in, left_out, matching, split_at, split_by_labels
from explorer.errors import InputError
from explorer.jobs.board import Job
from explorer.jobs.kinds.training import SWEEPS, Sweep, Train
from explorer.library.shelf import Item
from explorer.phrasing import counted, duration, quoted, shortened
from explorer.training.settings import SETTINGS
from explorer.ui import controls, job_view, news, pins, safe, session, show, url
from explorer.ui.figures.scores import sweep_figure
from explorer.ui.places import Address
from explorer.ui.views import metadata

SPLIT = "Split the corpus"
_SHARED_SETTINGS = ("architecture", "objective", "dimensions", "window")  # the rest suit each part's size
_MOST_LABELS = 500
# With a part's own name, these fit in a model's.
_LONGEST_COLUMN_NAME = 15
_LONGEST_CORPUS_NAME = 39


def _source(current: session.Current) -> tuple[str, Corpus]:
    if current.model.corpus is None or current.model.record is None:
        raise InputError("This needs a model that was trained here, with its corpus. Choose one on the left.")
    return current.corpus_id, current.model.corpus


def split(current: session.Current) -> None:
    corpus_id, corpus = _source(current)
    if corpus.n_documents < 2:
        raise InputError("Splitting needs a corpus of several documents. Bring its parts as separate files.")
    safe.text("Train one model on each of two parts of the corpus, to see how their use of words differs.")
    with st.container():
        parts = _chosen_parts(corpus, corpus_id)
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
        if column.is_scale:
            parts = split_at(column, metadata.bound("At", "at", column, column.middle))
        else:
            parts = _parts_by_label(corpus, name)
    if column.n_missing:
        safe.text(left_out(column, "in neither part"), "caption")
    return parts


def _parts_by_label(corpus: Corpus, column: str) -> tuple[Part, Part]:
    labels = labels_in(corpus, column).index[:_MOST_LABELS].tolist()
    first = controls.several("One part", Address("first", labels[:1]), labels)
    rest = [label for label in labels if label not in first]
    second = controls.several("The other", Address("second", rest[:1]), rest)
    one, other = split_by_labels(column, first, second)
    return _naming_the_column(one), _naming_the_column(other)


def _naming_the_column(part: Part) -> Part:
    """A label alone, such as 5, says nothing. The parts of a scale are named in the same way."""
    return replace(part, name=f"{part.name} ({shortened(part.rule.column, _LONGEST_COLUMN_NAME)})")


def _offer_to_train(current: session.Current, corpus: Corpus, parts: tuple[Part, Part]) -> None:
    sizes = {part.name: int(matching(corpus, part.rule).sum()) for part in parts}
    are_chosen = all(part.rule.values != [] for part in parts)
    if are_chosen:
        described = [f"{name}: {counted(size, 'document')}" for name, size in sizes.items()]
        safe.text(" · ".join(described), "caption")

    obstacle = None
    if any(job.active for job in _making()):
        obstacle = "Two models are being trained. Wait for them, or cancel them."
    elif not are_chosen:
        obstacle = "Choose at least one value for each part."
    elif 0 in sizes.values():
        obstacle = "Each part needs at least one document. Choose another place to split at."
    with st.container(horizontal=True, vertical_alignment="center"):
        is_pressed = st.button("Train both", type="primary", disabled=obstacle is not None)
        if obstacle:
            safe.text(obstacle, "caption")
    if is_pressed and obstacle is None:
        _train_both(current, parts)
        st.rerun()


def _train_both(current: session.Current, parts: tuple[Part, Part]) -> None:
    own = current.model.record_for("Splitting").settings
    settings = {name: getattr(own, name) for name in _SHARED_SETTINGS}
    corpus = session.library().corpora.item(current.corpus_id)
    same_start_as = current.id if current.model.start else None
    jobs = []
    try:
        for part in parts:
            name = f"{part.name} · {shortened(corpus.name, _LONGEST_CORPUS_NAME)}"
            training = Train(
                corpus=corpus.id,
                name=name,
                settings=settings,
                same_start_as=same_start_as,
                together=current.model.together,
                rule=part.rule,
            )
            jobs.append(session.submit(training))
    finally:  # a quota may refuse the second, and the first should still be shown
        url.choose(making=",".join(jobs) or None)


def _making() -> list[Job]:
    ids = url.read("making", "").split(",")
    found = [session.board().find(id) for id in ids]
    return [job for job in found if job]


def _show_making() -> None:
    for job in _making():
        if job.state != "done":
            with st.container(border=True):
                job_view.show(job)
            continue
        item = session.library().models.find(job.made.model)
        if item:
            safe.text(f"{quoted(item.name)} is trained, and is kept on Models.", "caption")


def await_split(current: session.Current) -> None:
    """When both of a split's models are there, compare them, unless the visitor has turned to something else."""
    jobs = _making()
    if len(jobs) != 2 or any(job.state != "done" for job in jobs):
        return
    url.choose(making=None)
    models = session.library().models
    first = models.item(jobs[0].made.model)
    second = models.item(jobs[1].made.model)
    if not _is_waiting_for(jobs[0], current):
        news.toast("The models of both parts are ready. Choose them under Model and Compare with.")
        return
    side = url.read("side", None)
    session.choose_model(first.id)
    url.choose(other=second.id, view="Changed words", word=None, side=side)
    st.rerun()


def _is_waiting_for(job: Job, current: session.Current) -> bool:
    if url.read("view", SPLIT) != SPLIT:
        return False
    own_corpus = session.library().models.item(current.id).manifest.corpus
    return isinstance(job.task, Train) and job.task.corpus == own_corpus


def sweep(current: session.Current) -> None:
    corpus_id, _ = _source(current)
    settings = current.model.record_for("A sweep").settings
    if current.model.start:
        safe.notice(
            "A sweep trains from nothing, and this model's settings suit a start. Choose one that had none."
        )
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {name: SETTINGS[name].label for name in SWEEPS}
        setting = controls.select("Setting to vary", Address("setting", "architecture"), labels, width=300)
        request = Sweep(corpus=corpus_id, settings=settings, setting=setting, together=current.model.together)
        _offer_to_sweep(request)

    trained = _trained_in(request)
    every_value = ", ".join(sweeps.shown_value(setting, value) for value in request.variations)
    so_far = ", ".join(trained) or "none"
    safe.text(f"One model for each of: {every_value}. Trained so far: {so_far}.", "caption")
    job_view.show_unfinished(Sweep)
    if len(trained) >= 2:
        _show_sweep(trained, current.side, request.title)


def _offer_to_sweep(request: Sweep) -> None:
    library = session.library()
    missing = request.missing(library)
    if not missing:
        return
    wait = duration(request.cost(library).seconds)
    if st.button(f"Train {counted(len(missing), 'model')} (about {wait})", type="primary"):
        session.submit(request)
        st.rerun()


def _trained_in(request: Sweep) -> dict[str, Item]:
    """By the value of the setting, as it is shown."""
    trained = {}
    for value, settings in request.variations.items():
        item = session.library().trained_with(request.corpus, settings)
        if item:
            trained[sweeps.shown_value(request.setting, value)] = item
    return trained


def _show_sweep(trained: dict[str, Item], chosen_side: str, title: str) -> None:
    if chosen_side == "pooled":  # the time is a single run's, so the quality must be too
        chosen_side = "single"
    all_have_it = all(chosen_side in session.sides_of(item) for item in trained.values())
    side = chosen_side if all_have_it else "single"
    pins.start_page(uses_model=False)  # the chosen model gave the settings, but need not be one of these
    for item in trained.values():
        pins.cite_model(item.id, side)
    runs = {value: session.library().model(item.id, side) for value, item in trained.items()}
    with st.spinner("Scoring"):
        tests = sweeps.shared_tests(runs)
    test = controls.select("Quality as", Address("test", tests[0]), tests, width=300)
    result = sweeps.sweep_result(runs, test, title, chosen_side)
    show.figure("sweep", result, sweep_figure(result.table, test))
    show.caveats(result)
