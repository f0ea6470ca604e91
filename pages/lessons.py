"""Guided experiments for a class."""

import streamlit as st

from explorer.lessons import lessons
from explorer.ui import controls, safe, session, widgets
from explorer.ui.places import Address
from explorer.ui.views import lessons as views

widgets.heading("Lessons", "Predict, try it, look, and check.")
available = lessons.all_lessons(session.library())

with st.container(horizontal=True, vertical_alignment="center"):
    default = st.session_state.get("lesson")  # the last that was looked at
    if default not in available:
        default = next(iter(available))
    labels = lessons.labels(session.library())
    key = controls.item("Lesson", Address("lesson", default), labels, "lesson", label_visibility="collapsed")
    st.session_state["lesson"] = key
    lesson = available[key]
    views.write_your_own(key, lesson)

left, right = st.columns(2, gap="large")
with left:
    views.mistakes(lesson)
    safe.lesson_text(lesson.introduction)
    views.predict(key, lesson)
    models = views.set_up(lesson)
    if models:
        views.look(key, lesson, models)
with right:
    if models:
        views.check(key, lesson, models)
