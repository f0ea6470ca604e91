"""The views of the teacher's page."""

import time

import segno
import streamlit as st

from explorer.library.classroom import Classroom
from explorer.library.jobs import JobBoard
from explorer.library.library import Library
from explorer.library.report import Report
from explorer.library.shelf import Shelf
from explorer.phrasing import counted, quoted
from explorer.ui import controls, dialogs, job_view, news, pins, safe, session, widgets
from explorer.ui.places import Address
from explorer.ui.serving import services
from explorer.ui.serving.launch import LAUNCH


@st.fragment(run_every=3)
def _attendance(classroom: Classroom) -> None:
    widgets.key_numbers(joined=str(len(classroom.students())), handed_in=str(len(classroom.handed_in())))


def join(classroom: Classroom) -> None:
    link = LAUNCH.link("class", classroom.code)
    words, picture = st.columns([3, 2], vertical_alignment="center")
    with words:
        st.html(safe.render("join", LAUNCH.address.removesuffix("/"), classroom.code))
        _attendance(classroom)
    picture.image(segno.make(link).png_data_uri(scale=12, border=2), width=380)


def publish(classroom: Classroom) -> None:
    library = classroom.teacher
    st.caption(
        "Students can use what you publish, but not change it. "
        "Publishing a model also publishes its corpus, for the passages."
    )

    def switch(shelf: Shelf, id: str) -> None:
        classroom.publish(shelf, id, on := st.session_state[f"publish_{id}"])
        if on and (corpus := library.corpora.find(shelf.item(id).manifest.get("corpus"))):
            classroom.publish(library.corpora, corpus.id)

    shelves = {
        "Models": library.models,
        "Corpora": library.corpora,
        "Word lists and axes": library.lists,
        "Lessons": library.lessons,
    }
    for column, (title, shelf) in zip(st.columns(4, border=True), shelves.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            for item in (items := shelf.usable()):
                st.session_state[f"publish_{item.id}"] = classroom.is_published(shelf, item.id)
                st.toggle(
                    safe.label(item.name), key=f"publish_{item.id}", on_change=switch, args=(shelf, item.id)
                )
            if not items:
                st.caption("None of your own yet.")


@st.fragment(run_every=2)
def queue(classroom: Classroom) -> None:
    going = [
        (each, job)
        for each in (classroom.teacher, *classroom.students())
        for job in JobBoard(each.root).jobs()
        if job.active
    ]
    shown = sorted(
        (pair for pair in going if pair[1].task != "replica"),
        key=lambda pair: (pair[1].state, pair[1].created),
    )
    st.caption(
        f"{counted(len(shown), 'job')}, and {counted(len(going) - len(shown), 'retraining')} in the background."
    )
    for library, job in shown[:40]:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            is_own = library is classroom.teacher
            owner = "You" if is_own else _name_of(library)
            st.html(
                safe.render(
                    "item", job.title, f"{owner} · {job.fraction:.0%} · {job_view.status(job, library)}"
                )
            )
            st.button(
                "Cancel",
                f"cancel_{library.root.name}_{job.id}",
                on_click=services.runner().cancel,
                args=(library, job.id, "Your teacher stopped it. " * (not is_own) + "Nothing was saved."),
            )


def _name_of(student: Library) -> str:
    return Report(student).outline().author.strip() or f"No name yet ({student.root.name[:4]})"


def students(classroom: Classroom) -> None:
    handed = {each.root.name: each for each in classroom.students() if classroom.handed_in_at(each)}
    with st.container(horizontal=True):
        st.download_button(
            "Download all reports",
            lambda: classroom.reports(safe.file_name),
            "reports.zip",
            type="primary",
            disabled=not handed,
            on_click="ignore",
        )
        if st.button("End the class"):
            dialogs.confirm(
                f"{counted(len(classroom.students()), 'workspace')} and {counted(len(handed), 'report')} handed in will "
                "be deleted, so download the reports first. The code will change. Your own library stays.",
                lambda: _end(classroom),
            )
    roll, reading = st.columns(2, gap="medium")
    with roll:
        _roll(classroom, len(handed))
    if handed:
        with reading:
            names = {id: _name_of(student) for id, student in handed.items()}
            id = controls.item("Read a report", Address("report", next(iter(names))), names, "report")
            # The app wrote this page, with the student's text escaped and scripts forbidden.
            st.iframe(classroom.handed_in_by(handed[id])["report"], height=480)


@st.fragment(run_every=3)
def _roll(classroom: Classroom, n_handed: int) -> None:
    if len(classroom.handed_in()) != n_handed:
        st.rerun()
    rows = [
        [
            _name_of(student),
            sum(not item.lent for item in student.models.items()),
            len(student.pins.items()),
            time.strftime("%H:%M", time.localtime(at))
            if (at := classroom.handed_in_at(student))
            else "not yet",
        ]
        for student in classroom.students()
    ]
    safe.text(f"{counted(len(rows), 'student')} joined, and {n_handed} handed in.", "lead")
    if rows:
        st.html(safe.render("table", ["Student", "Models", "Pins", "Handed in"], sorted(rows)))


def _end(classroom: Classroom) -> None:
    for library in classroom.students():
        for job in JobBoard(library.root).jobs():
            services.runner().cancel(library, job.id)
    classroom.clear()
    news.toast("The class has ended. There is a new code for the next one.")


def for_a_student() -> None:
    """On the Start page: a name for the teacher to see, and what the teacher has published."""
    library = session.library()
    shelves = (
        (library.corpora, "Train on", "train"),
        (library.models, "Explore", "neighbours"),
        (library.lessons, "Lesson:", "lessons"),
    )
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            pins.outline_field("author", "Your name, for your teacher", width=260)
            with st.popover("Use another device"):
                st.caption("This link is the key to all your work here. Keep it to yourself.")
                st.code(LAUNCH.link("key", session.token()), None)
        if lent := [
            (shelf, item, verb, page) for shelf, verb, page in shelves for item in shelf.usable() if item.lent
        ]:
            st.markdown("**From your teacher**")
        for shelf, item, verb, page in lent:
            session.link(
                page, safe.label(f"{verb} {quoted(item.name)}"), "arrow_forward", **{shelf.noun: item.id}
            )
