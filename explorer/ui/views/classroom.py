"""The views of the teacher's page."""

import time

import segno
import streamlit as st

from explorer.classroom.classroom import Classroom
from explorer.classroom.roll import Student, roll, zipped_reports
from explorer.jobs.board import Job, JobBoard
from explorer.jobs.kinds.training import Replica
from explorer.library.library import Library
from explorer.library.shelf import Item, Shelf
from explorer.phrasing import counted, listed, quoted
from explorer.server import services
from explorer.server.launch import LAUNCH
from explorer.ui import controls, dialogs, job_view, news, safe, url, widgets
from explorer.ui.places import Address, Stored

_MOST_JOBS_SHOWN = 40


def join(classroom: Classroom) -> None:
    words, picture = st.columns([3, 2], vertical_alignment="center")
    with words:
        st.html(safe.render("join", LAUNCH.address.removesuffix("/"), classroom.code))
        _attendance(classroom)
        _address_choice(classroom)
    link = LAUNCH.link("class", classroom.code)
    picture.image(segno.make(link).png_data_uri(scale=12, border=2), width=380)


@st.fragment(run_every=3)
def _attendance(classroom: Classroom) -> None:
    widgets.key_numbers(joined=str(len(classroom.students())), handed_in=str(len(classroom.handed_in())))


def _address_choice(classroom: Classroom) -> None:
    if LAUNCH.is_for_this_machine_only:
        safe.notice("Only this computer can open that address. " + _why_alone(), "warning")
    labels = {address.ip: address.label for address in LAUNCH.choices()}
    if len(labels) > 1:
        place = Stored("class_address", LAUNCH.visitors_host, classroom.choose_address)
        controls.select("If students cannot connect, try another address", place, labels, width=420)


def _why_alone() -> str:
    if LAUNCH.listens_everywhere:
        return "Connect it to the students' network, then reload this page."
    return "To let students in, start the app without --host."


def publish(classroom: Classroom) -> None:
    library = classroom.teacher
    st.caption(
        "Students can use what you publish, but not change it. "
        "A model takes its corpus along, for the passages, and takes it back when you switch it off."
    )
    shelves: dict[str, Shelf] = {
        "Models": library.models,
        "Corpora": library.corpora,
        "Word lists and axes": library.lists,
        "Lessons": library.lessons,
    }
    for column, (title, shelf) in zip(st.columns(4, border=True), shelves.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            items = shelf.usable()
            for item in items:
                _publishing_switch(classroom, shelf, item)
            if not items:
                st.caption("None of your own yet.")


def _publishing_switch(classroom: Classroom, shelf: Shelf, item: Item) -> None:
    def switch(is_on: bool) -> None:
        classroom.publish(shelf, item.id, is_on)
        if not is_on:
            _say_what_stays(classroom, shelf, item)

    place = Stored(f"publish_{item.id}", lambda: classroom.is_published(shelf, item.id), switch)
    controls.toggle(safe.label(item.name), place)


def _say_what_stays(classroom: Classroom, shelf: Shelf, withdrawn: Item) -> None:
    corpora = classroom.teacher.corpora
    if shelf == classroom.teacher.models:
        corpus = corpora.find(withdrawn.manifest.corpus)
        if corpus and classroom.is_published(corpora, corpus.id):
            news.notice(
                f"Students can still read the corpus {quoted(corpus.name)}. To withdraw it, switch it off too."
            )
    elif shelf == corpora:
        names = [quoted(model.name) for model in classroom.published_models_of(withdrawn.id)]
        if names:
            news.notice(f"Students can still use {listed(names)}, but without passages.", "info")


@st.fragment(run_every=2)
def queue(classroom: Classroom) -> None:
    owners = {classroom.teacher: "You"} | {student.library: student.label for student in roll(classroom)}
    going = [(library, job) for library in owners for job in JobBoard(library.root).jobs() if job.active]
    shown = [(library, job) for library, job in going if not isinstance(job.task, Replica)]
    shown.sort(key=lambda pair: (pair[1].state, pair[1].created))
    retrainings = counted(len(going) - len(shown), "retraining")
    st.caption(f"{counted(len(shown), 'job')}, and {retrainings} in the background.")
    for library, job in shown[:_MOST_JOBS_SHOWN]:
        _queued_job(library, job, owners[library])


def _queued_job(library: Library, job: Job, owner: str) -> None:
    message = "Nothing was saved."
    if library.quotas:
        message = f"Your teacher stopped it. {message}"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        about = f"{owner} · {job.progress.fraction:.0%} · {job_view.status(job, library)}"
        st.html(safe.render("item", job.title, about))
        st.button(
            "Cancel",
            f"cancel_{library.root.name}_{job.id}",
            on_click=services.runner().cancel,
            args=(library, job.id, message),
        )


def students(classroom: Classroom) -> None:
    everyone = roll(classroom)
    authors = [student for student in everyone if student.handed_in_at]
    with st.container(horizontal=True):
        st.download_button(
            "Download all reports",
            lambda: zipped_reports(classroom, safe.file_name),
            "reports.zip",
            type="primary",
            disabled=not authors,
            on_click="ignore",
        )
        if st.button("End the class"):
            dialogs.ask("End the class?", lambda: _confirm_end(classroom))
    table, reading = st.columns(2, gap="medium")
    with table:
        _roll(classroom, everyone)
    if authors:
        with reading:
            _read_a_report(classroom, authors)


@st.fragment(run_every=3)
def _roll(classroom: Classroom, as_drawn: list[Student]) -> None:
    """`as_drawn` is what the rest of the page shows, which is drawn again when a name or a report changes."""
    everyone = roll(classroom)
    if everyone != as_drawn:
        st.rerun()  # even under End the class, which takes no typing and must count the latest reports
    n_handed = sum(student.handed_in_at is not None for student in everyone)
    safe.text(f"{counted(len(everyone), 'student')} joined, and {n_handed} handed in.", "lead")
    if everyone:
        rows = [_row(student) for student in everyone]
        st.html(safe.render("table", ["Student", "Models", "Pins", "Handed in"], rows))


def _row(student: Student) -> list[str | int]:
    own_models = sum(not item.lent for item in student.library.models.items())
    when = time.strftime("%H:%M", time.localtime(student.handed_in_at)) if student.handed_in_at else "not yet"
    return [student.label, own_models, len(student.library.pins.items()), when]


def _read_a_report(classroom: Classroom, authors: list[Student]) -> None:
    labels = {student.id: student.label for student in authors}
    id = controls.item("Read a report", Address("report", authors[0].id), labels, "report")
    (author,) = (student for student in authors if student.id == id)
    # The app wrote this page, with the student's text escaped and scripts forbidden.
    st.iframe(classroom.handed_in_by(author.library)["report"], height=720)


def _confirm_end(classroom: Classroom) -> None:
    """Counted each time that it is drawn, since reports may arrive while the teacher decides."""
    workspaces = counted(len(classroom.students()), "workspace")
    reports = counted(len(classroom.handed_in()), "report")
    safe.text(
        f"{workspaces} and {reports} handed in will be deleted, so download the reports first, and let students "
        "save their own. What you published will be withdrawn, and the code will change. Your own library stays. "
        "This cannot be undone."
    )
    dialogs.delete_or_keep(lambda: _end(classroom))


def _end(classroom: Classroom) -> None:
    for library in classroom.students():
        for job in JobBoard(library.root).jobs():
            services.runner().cancel(library, job.id)
    classroom.clear()
    url.write(report=None)
    news.toast("The class has ended. There is a new code for the next one.")
    if classroom.leftovers():
        news.notice(
            "Every workspace is shut, but some of the students' files are still in use. "
            "They will be deleted when you next start the app for a class."
        )
