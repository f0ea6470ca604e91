"""The four steps of a lesson: predict, train, look and check."""

from dataclasses import asdict, dataclass, field

import pandas as pd
import streamlit as st

from explorer.analysis.lesson_checks import NEED_REPLICAS, Outcome
from explorer.corpus.catalogue import catalogue
from explorer.corpus.reading import text_of
from explorer.library import lessons
from explorer.library.lessons import Lesson
from explorer.library.library import id_for
from explorer.library.shelf import Item
from explorer.ui import components, job_view, pins, results, safe, session, url, widgets


@dataclass
class Attempt:
    prediction: int | None = None
    outcomes: list[Outcome] = field(default_factory=list)


def write_your_own(key: str, lesson: Lesson, n_lessons: int) -> None:
    library = session.library()
    with st.popover("Write your own"), widgets.explaining():
        name = safe.file_name(lesson.title, ".md")
        st.download_button("Download this lesson to edit", lesson.source, name, on_click="ignore")
        if file := st.file_uploader("Then upload it", max_upload_size=1, key=f"lesson_after_{n_lessons}"):
            url.write(lesson=lessons.add_lesson(library, text_of(file.getvalue())))
            st.rerun()
        if item := library.lessons.find(key):
            widgets.item_actions(library.lessons, item, renaming=False)


def predict(key: str, lesson: Lesson, attempt: Attempt) -> None:
    safe.text(f"1. Predict. {lesson.question}", "lead")
    attempt.prediction = st.selectbox(
        "Your prediction",
        range(len(lesson.options)),
        attempt.prediction,
        lesson.options.__getitem__,
        f"prediction_{key}",
        placeholder="Choose one",
        label_visibility="collapsed",
    )


def set_up(lesson: Lesson) -> list[Item]:
    """The lesson's models, once they can all answer its question."""
    library = session.library()
    found = [lessons.model_for(library, recipe) for recipe in lesson.models]
    needed = {
        id_for("lesson", asdict(r)): r for r, item in zip(lesson.models, found, strict=True) if item is None
    }
    models = list(filter(None, found))
    waits = not needed and any(check["kind"] in NEED_REPLICAS for check in lesson.checks)
    unfinished = [item for item in models if waits and library.missing_replicas(item.id)]
    safe.text("2. Train." + " Your models are ready." * (not needed and not unfinished), "lead")

    jobs = [job for id in needed if (job := session.board().find(id)) and job.state != "done"]
    if len(jobs) < len(needed):
        sizes = [size for recipe in needed.values() if (size := catalogue()[recipe.sample].download)]
        if st.button(f"Download ({sizes[0]}) and set it up" if sizes else "Set it up", type="primary"):
            for id, recipe in needed.items():
                session.submit("sample", recipe.name, id=id, **asdict(recipe))
            st.rerun()
    for job in jobs:
        job_view.show(job)
    for item in unfinished:
        safe.text(item.name, "caption")
        results.replica_status(session.Current(item.id, item.name, "input", library.model(item.id)))
    return [] if needed or unfinished else models


def look(key: str, lesson: Lesson, models: list[Item]) -> None:
    safe.text("3. Look.", "lead")
    with st.container(gap="xsmall"):
        for link in (link for link in lesson.links if link.page in st.session_state["pages"]):
            ids = dict(zip(("model", "other"), (models[n - 1].id for n in link.models), strict=False))
            query = {"side": None} | link.query | ids | {"from_lesson": key}
            session.link(link.page, safe.label(link.label), "arrow_forward", **query)


def check(lesson: Lesson, attempt: Attempt, models: list[Item]) -> None:
    safe.text("4. Check.", "lead")
    if st.button("Check my result", type="primary", disabled=attempt.prediction is None):
        attempt.outcomes = lessons.run_checks(session.library(), lesson)
    if attempt.prediction is None:
        st.caption("Make your prediction first.")
        return
    for passed, found in attempt.outcomes:
        safe.notice(
            found if passed else f"Not what the lesson expects. {found}", "info" if passed else "warning"
        )
    if not attempt.outcomes or not all(passed for passed, _ in attempt.outcomes):
        return

    predicted, answer = lesson.options[attempt.prediction], lesson.options[lesson.answer - 1]
    if predicted == answer:
        safe.notice("Your prediction was right.", "success")
    else:
        safe.notice(f"You predicted something else. The answer is: {answer}.", "warning")
    safe.lesson_text(lesson.explanation)
    for item in models:
        pins.cite_model(item.id)
    rows = [("Question", lesson.question), ("My prediction", predicted)]
    rows += [("Found", found) for _, found in attempt.outcomes]
    components.toolbar("lesson", lesson.title, pd.DataFrame(rows, columns=["", "Result"]))
