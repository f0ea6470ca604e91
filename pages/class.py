"""The teacher's page: joining, publishing, the queue, and the reports."""

import segno
import streamlit as st

from explorer.disk import read_json
from explorer.library.classroom import Classroom
from explorer.library.jobs import JobBoard
from explorer.library.shelf import Shelf
from explorer.phrasing import counted, listed
from explorer.ui import job_view, safe, session, widgets
from explorer.ui.serving import services
from explorer.ui.serving.launch import LAUNCH


@st.fragment(run_every=3)
def attendance(classroom: Classroom) -> None:
    widgets.key_numbers(joined=str(len(classroom.students())), handed_in=str(len(classroom.handed_in())))


def join(classroom: Classroom) -> None:
    link = LAUNCH.link("class", classroom.code)
    words, picture = st.columns([3, 2], vertical_alignment="center")
    with words:
        st.html(safe.render("join", link, classroom.code))
        attendance(classroom)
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
            owner = "You" if library is classroom.teacher else f"Student {library.root.name[:6]}"
            st.html(
                safe.render(
                    "item", job.title, f"{owner} · {job.fraction:.0%} · {job_view.status(job, library)}"
                )
            )
            st.button(
                "Cancel",
                f"cancel_{library.root.name}_{job.id}",
                on_click=services.runner().cancel,
                args=(library, job.id),
            )


def finish(classroom: Classroom) -> None:
    names = [read_json(path)["name"] for path in classroom.handed_in()]
    safe.text(f"{counted(len(names), 'report')} handed in{': ' * bool(names)}{listed(names, 100)}.", "lead")
    with st.container(horizontal=True):
        st.download_button(
            "Download all reports",
            lambda: classroom.reports(safe.file_name),
            "reports.zip",
            type="primary",
            disabled=not names,
        )
        with st.popover("Clear the class"):
            st.write(
                "Every student's workspace and report will be deleted, and the code will change. Your own library stays."
            )
            if st.button("Clear it for good"):
                for library in classroom.students():
                    for job in JobBoard(library.root).jobs():
                        services.runner().cancel(library, job.id)
                classroom.clear()
                st.session_state["news"] = "The class is cleared, and has a new code."
                st.rerun()


if LAUNCH.classroom and session.is_teacher():
    widgets.heading("Class", "Only you can see this page.")
    VIEWS = {"Join": join, "Publish": publish, "Queue": queue, "Reports": finish}
    VIEWS[widgets.tabs("view", list(VIEWS))](LAUNCH.classroom)
