"""The four steps of a lesson: predict, train, look and check."""

import streamlit as st

from explorer.corpus.catalogue import catalogue
from explorer.corpus.reading import text_of
from explorer.jobs.kinds.samples import TrainSample
from explorer.lessons import lessons
from explorer.lessons.checks import Outcome
from explorer.lessons.conclusion import conclusion
from explorer.lessons.lessons import Lesson, Link, Recipe
from explorer.lessons.predictions import Predictions
from explorer.library.library import sample_id
from explorer.library.shelf import Item, id_for
from explorer.phrasing import first_sentences, quoted
from explorer.ui import controls, job_view, pins, retraining, safe, session, show, url, widgets
from explorer.ui.places import Passing, Stored
from explorer.ui.upload_box import UploadBox


def write_your_own(key: str, lesson: Lesson) -> None:
    library = session.library()
    box = UploadBox("lesson_file", megabytes=1)
    with st.popover("Write your own"):
        name = safe.file_name(lesson.title, ".md")
        st.download_button("Download this lesson to edit", lesson.source, name, on_click="ignore")
        file = box.one("Then upload it")
        if file:
            with widgets.explaining():
                source = text_of(file.getvalue())
                url.choose(lesson=lessons.add_lesson(library, source))
                box.empty()
                st.rerun()
        item = library.lessons.find(key)
        if item:
            widgets.item_actions(library.lessons, item, renaming=False)


def mistakes(lesson: Lesson) -> None:
    """Of a stored lesson, which opens without its faulty links and checks."""
    found = lessons.mistakes_in(lesson.source)
    if found:
        safe.notice(f"Part of this lesson may not work. {first_sentences(found)}", "warning")


def predict(key: str, lesson: Lesson) -> None:
    predictions = Predictions(session.library())
    safe.text(f"1. Predict. {lesson.question}", "lead")
    place = Stored(
        f"prediction_{key}",
        lambda: predictions.of(key).option,
        lambda option: predictions.choose(key, option),
    )
    controls.select(
        "Your prediction",
        place,
        dict(enumerate(lesson.options)),
        placeholder="Choose one",
        label_visibility="collapsed",
        disabled=predictions.of(key).is_final,
    )


def set_up(lesson: Lesson) -> list[Item]:
    """The lesson's models, once they can all answer its question."""
    library = session.library()
    models = []
    missing = []
    for recipe in lesson.models:
        item = lessons.model_for(library, recipe)
        if item is None:
            missing.append(recipe)
        else:
            models.append(item)
    if missing:
        safe.text("2. Train.", "lead")
        _train(missing)
        return []

    unfinished = [item for item in models if lesson.needs_replicas and not _has_verdicts(item)]
    if unfinished:
        safe.text("2. Train.", "lead")
        for item in unfinished:
            _retrain(item)
        return []
    safe.text("2. Train. Your models are ready.", "lead")
    return models


def _has_verdicts(item: Item) -> bool:
    return session.library().retrainings(item.id).stage in ("pooled", "unpaired")


def _train(recipes: list[Recipe]) -> None:
    tasks = [TrainSample(**vars(recipe)) for recipe in recipes]
    by_id = {task.id: task for task in tasks}  # a lesson may list one model twice
    found = [session.board().find(id) for id in by_id]
    jobs = [job for job in found if job and job.state != "done"]
    if len(jobs) < len(by_id) and st.button(_set_up_label(recipes), type="primary"):
        for task in by_id.values():
            session.submit(task)
        st.rerun()
    for job in jobs:
        job_view.show(job)


def _retrain(item: Item) -> None:
    current = session.opened(item, session.available(item, "pooled"))
    safe.text(f"The lesson goes on once {quoted(item.name)} has been retrained.", "caption")
    retraining.show(current)


def _set_up_label(recipes: list[Recipe]) -> str:
    for recipe in recipes:
        size = catalogue()[recipe.sample].download
        if size and not session.library().corpora.find(sample_id(recipe.sample)):
            return f"Download ({size}) and set it up"
    return "Set it up"


def look(key: str, lesson: Lesson, models: list[Item]) -> None:
    safe.text("3. Look.", "lead")
    with st.container(gap="xsmall"):
        for link in lesson.links:
            query = _query_of(link, models, lesson.side) | {"from_lesson": key}
            session.link(link.page, safe.label(link.label), "arrow_forward", **query)


def _query_of(link: Link, models: list[Item], side: str) -> dict[str, object]:
    query: dict[str, object] = {"side": side}  # unless the link says otherwise
    query |= link.query
    for name, number in zip(("model", "other"), link.models, strict=False):
        query[name] = models[number - 1].id
    return query


def check(key: str, lesson: Lesson, models: list[Item]) -> None:
    predictions = Predictions(session.library())
    prediction = predictions.of(key)
    attempt = id_for(key, [item.id for item in models])
    checked = Passing[list[Outcome] | None](f"outcomes_{attempt}", None)
    safe.text("4. Check.", "lead")
    if st.button("Check my result", type="primary", disabled=prediction.option is None):
        predictions.make_final(key)
        checked.write(lessons.run_checks(session.library(), lesson))
        st.rerun()  # the prediction was drawn while it could still be changed

    if prediction.option is None:
        st.caption("Make your prediction first.")
        return
    if not prediction.is_final:
        st.caption("Once you check, your prediction stands.")
        return
    outcomes = checked.read()
    if outcomes is None:  # as after a reload
        outcomes = lessons.run_checks(session.library(), lesson)
        checked.write(outcomes)
    for outcome in outcomes:
        if outcome.passed:
            safe.notice(outcome.found, "info")
        else:
            safe.notice(f"Not what the lesson expects. {outcome.found}", "warning")
    if all(outcome.passed for outcome in outcomes):
        _conclude(lesson, prediction.option, outcomes, models)


def _conclude(lesson: Lesson, predicted: int, outcomes: list[Outcome], models: list[Item]) -> None:
    result = conclusion(lesson, predicted, outcomes)
    safe.notice(result.findings[0], "success" if predicted == lesson.right_option else "warning")
    safe.lesson_text(lesson.explanation)
    for item in models:
        pins.cite_model(item.id, session.available(item, lesson.side))
    with st.container(horizontal=True, vertical_alignment="center"):
        show.tools("lesson", result)
        st.caption("Pin it, to have your answer in your report.")
