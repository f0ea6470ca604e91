"""Guided experiments for a class."""

import streamlit as st

from explorer.library import lessons
from explorer.ui import safe, session, url, widgets
from explorer.ui.views import lessons as views

widgets.heading("Lessons", "Predict, try it, look, and check.")
available = lessons.all_lessons(session.library())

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
    views.write_your_own(key, lesson, len(available))

attempt = st.session_state.setdefault(f"attempt_{key}", views.Attempt())
left, right = st.columns(2, gap="large")
with left:
    safe.lesson_text(lesson.introduction)
    views.predict(key, lesson, attempt)
    models = views.set_up(lesson)
    if models:
        views.look(key, lesson, models)
with right:
    if models:
        views.check(lesson, attempt, models)
