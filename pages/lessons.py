"""Guided experiments for a class."""

from dataclasses import asdict

import pandas as pd
import streamlit as st

from explorer.corpus.catalogue import catalogue
from explorer.corpus.reading import text_of
from explorer.library import lessons
from explorer.library.library import id_for
from explorer.phrasing import quoted
from explorer.ui import components, job_view, pins, safe, session, url, widgets

widgets.heading("Lessons", "Predict, try it, look, and check.")
library = session.library()
available = lessons.all_lessons(library)

with st.container(horizontal=True, vertical_alignment="center"):
    last = st.session_state.get("lesson")
    link = url.linked("lesson", last if last in available else next(iter(available)), available)
    key = st.selectbox(
        "Lesson",
        available,
        format_func=lambda key: available[key].title,
        label_visibility="collapsed",
        **link,
    )
    lesson, st.session_state["lesson"] = available[key], key
    with st.popover("Write your own"), widgets.explaining():
        st.download_button(
            "Download this lesson to edit",
            lesson.source,
            safe.file_name(lesson.title, ".md"),
            on_click="ignore",
        )
        if file := st.file_uploader(
            "Then upload it", max_upload_size=1, key=f"lesson_after_{len(available)}"
        ):
            url.write(lesson=lessons.add_lesson(library, text_of(file.getvalue())))
            st.rerun()
        if item := library.lessons.find(key):
            widgets.item_actions(library.lessons, item, renaming=False)

progress = st.session_state.setdefault(f"progress_{key}", {"prediction": None, "outcomes": []})
text, steps = st.columns(2, gap="large")
with text:
    safe.lesson_text(lesson.introduction)
    safe.text(f"1. Predict. {lesson.question}", "lead")
    options = range(len(lesson.options))
    progress["prediction"] = st.selectbox(
        "Your prediction",
        options,
        progress["prediction"],
        lesson.options.__getitem__,
        f"prediction_{key}",
        placeholder="Choose one",
    )

with steps:
    models = [lessons.model_for(library, recipe) for recipe in lesson.models]
    needed = {
        id_for("lesson", asdict(recipe)): recipe
        for recipe, item in zip(lesson.models, models, strict=True)
        if item is None
    }
    jobs = [job for id in needed if (job := session.board().find(id)) and job.state != "done"]
    safe.text("2. Train." + " Your models are ready." * (not needed), "lead")
    if len(jobs) < len(needed):
        fetched = [entry for recipe in needed.values() if (entry := catalogue()[recipe.sample]).download]
        if st.button(
            f"Download ({fetched[0].download}) and set it up" if fetched else "Set it up", type="primary"
        ):
            for id, recipe in needed.items():
                session.submit("sample", recipe.name, id=id, **asdict(recipe))
            st.rerun()
    for job in jobs:
        job_view.show(job)

    if not needed:
        safe.text("3. Look, then come back here.", "lead")
        with st.container(gap="xsmall"):
            for link_to in lesson.links:
                ids = dict(
                    zip(
                        ("model", "other"),
                        (item.id for n in link_to.models if (item := models[n - 1])),
                        strict=False,
                    )
                )
                if link_to.page in st.session_state["pages"]:
                    session.link(
                        link_to.page,
                        safe.label(link_to.label),
                        "arrow_forward",
                        **{"side": None} | link_to.query | ids,
                    )

    if st.button(
        "Check my result", type="secondary" if needed else "primary", disabled=progress["prediction"] is None
    ):
        progress["outcomes"] = lessons.run_checks(library, lesson)
    if progress["prediction"] is None:
        st.caption("Make your prediction first.")
    for passed, found in progress["outcomes"]:
        safe.notice(
            f"{'Confirmed' if passed else 'Not confirmed'}. {found}", "success" if passed else "warning"
        )

if (
    progress["outcomes"]
    and all(passed for passed, _ in progress["outcomes"])
    and progress["prediction"] is not None
):
    predicted, answer = lesson.options[progress["prediction"]], lesson.options[lesson.answer - 1]
    with text:
        safe.text(
            "Your prediction was right." if predicted == answer else f"The answer is {quoted(answer)}.",
            "heading",
        )
        safe.lesson_text(lesson.explanation)
    with steps:
        for item in filter(None, models):
            pins.cite_model(item.id)
        rows = [
            ("Question", lesson.question),
            ("My prediction", predicted),
            *(("Found", found) for _, found in progress["outcomes"]),
        ]
        components.toolbar("lesson", lesson.title, pd.DataFrame(rows, columns=["", "Result"]))
