"""The four steps of a lesson: predict, train, look and check."""

import pandas as pd
import streamlit as st

from explorer.corpus.catalogue import catalogue
from explorer.corpus.reading import text_of
from explorer.jobs.kinds.samples import TrainSample
from explorer.lessons import lessons
from explorer.lessons.checks import NEED_REPLICAS, Outcome
from explorer.lessons.lessons import Lesson, Recipe
from explorer.lessons.predictions import Predictions
from explorer.library.library import id_for, sample_id
from explorer.library.shelf import Item
from explorer.phrasing import first_sentences
from explorer.ui import components, controls, job_view, pins, results, safe, session, url, widgets
from explorer.ui.places import Passing, Stored


def write_your_own(key: str, lesson: Lesson) -> None:
    library = session.library()
    uploads = Passing("lessons_uploaded", 0)  # in the upload box's key, which empties the box after each
    with st.popover("Write your own"):
        name = safe.file_name(lesson.title, ".md")
        st.download_button("Download this lesson to edit", lesson.source, name, on_click="ignore")
        file = st.file_uploader("Then upload it", max_upload_size=1, key=f"lesson_after_{uploads.read()}")
        if file:
            with widgets.explaining():
                url.choose(lesson=lessons.add_lesson(library, text_of(file.getvalue())))
                uploads.write(uploads.read() + 1)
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
    needed = {}  # by the id of the job that makes each
    for recipe in lesson.models:
        item = lessons.model_for(library, recipe)
        if item is None:
            needed[TrainSample(**vars(recipe)).id] = recipe
        else:
            models.append(item)
    if needed:
        safe.text("2. Train.", "lead")
        _train(needed)
        return []

    needs_replicas = any(check.kind in NEED_REPLICAS for check in lesson.checks)
    unfinished = [item for item in models if needs_replicas and library.missing_replicas(item.id)]
    if unfinished:
        safe.text("2. Train.", "lead")
        for item in unfinished:
            safe.text(item.name, "caption")
            results.replica_status(session.Current(item.id, item.name, "input", library.model(item.id)))
        return []
    safe.text("2. Train. Your models are ready.", "lead")
    return models


def _train(needed: dict[str, Recipe]) -> None:
    found = map(session.board().find, needed)
    jobs = [job for job in found if job and job.state != "done"]
    if len(jobs) < len(needed) and st.button(_set_up_label(list(needed.values())), type="primary"):
        for recipe in needed.values():
            session.submit(TrainSample(**vars(recipe)))
        st.rerun()
    for job in jobs:
        job_view.show(job)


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
            ids = dict(zip(("model", "other"), (models[n - 1].id for n in link.models), strict=False))
            query = {"side": None} | link.query | ids | {"from_lesson": key}
            session.link(link.page, safe.label(link.label), "arrow_forward", **query)


def check(key: str, lesson: Lesson, models: list[Item]) -> None:
    predictions = Predictions(session.library())
    prediction = predictions.of(key)
    checked = Passing[list[Outcome] | None](f"outcomes_{id_for(key, [item.id for item in models])}", None)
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
    if outcomes is None:
        return
    for passed, found in outcomes:
        if passed:
            safe.notice(found, "info")
        else:
            safe.notice(f"Not what the lesson expects. {found}", "warning")
    if all(passed for passed, _ in outcomes):
        _conclude(lesson, prediction.option, outcomes, models)


def _conclude(lesson: Lesson, predicted: int, outcomes: list[Outcome], models: list[Item]) -> None:
    answer = lesson.options[lesson.answer - 1]
    if predicted == lesson.answer - 1:
        safe.notice("Your prediction was right.", "success")
    else:
        safe.notice(f"You predicted something else. The answer is: {answer}.", "warning")
    safe.lesson_text(lesson.explanation)
    for item in models:
        pins.cite_model(item.id)
    rows = [
        ("Question", lesson.question),
        ("My prediction", lesson.options[predicted]),
        ("The answer", answer),
    ]
    rows += [("Found", found) for _, found in outcomes]
    components.toolbar("lesson", lesson.title, pd.DataFrame(rows, columns=["", "Result"]))
