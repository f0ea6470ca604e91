"""The teacher's page and the lessons, as their visitors use them."""

import pytest

from explorer.classroom.classroom import Classroom
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.samples import TrainSample
from explorer.jobs.kinds.training import Train
from explorer.lessons import lessons
from explorer.progress import silent
from explorer.report.report import Report
from explorer.server import addresses
from explorer.server.addresses import Address
from explorer.server.launch import LAUNCH
from explorer.ui import session
from tests.ui.pages import Page

CATS = lessons.built_in()["1-cats-and-dogs"]
KITTEN = "“kitten”, which means nearly the same"
DOG = "“dog”, which is never in the same sentence"


@pytest.fixture
def classroom(home, monkeypatch):
    """Pages are opened as its teacher."""
    classroom = Classroom(home)
    monkeypatch.setattr(LAUNCH, "classroom", classroom)
    monkeypatch.setattr(session, "token", lambda: classroom.teacher_token)
    return classroom


def handed_in(classroom, name, report):
    student = classroom.library_for(classroom.enrol())
    Report(student).change(author=name)
    classroom.hand_in(student, name, report, "first")
    return student


def report_on(page):
    (frame,) = page.app.get("iframe")
    return frame.proto.srcdoc


def test_two_students_with_one_name_each_have_their_own_report_and_jobs(classroom):
    reports = {}
    for report in ("<p>On cats</p>", "<p>On kings</p>"):
        student = handed_in(classroom, "Sam", report)
        JobBoard(student.root).post(Train(corpus="", name="Training", settings={}), "0" * 16)
        reports[f"Sam ({student.root.name[:6]})"] = report
    page = Page(classroom.teacher, "class", view="Students")
    for label, report in reports.items():
        assert label in page.text
        assert report in report_on(page.set("Read a report", label))
        assert report in report_on(page.reloaded())
    page.open("class", view="Queue")
    assert all(f"{label} · 0%" in page.text for label in reports)


def test_ending_counts_a_report_that_arrives_while_the_teacher_decides(classroom):
    handed_in(classroom, "Ada", "<p>First</p>")
    page = Page(classroom.teacher, "class", view="Students")
    page.press("End the class")
    handed_in(classroom, "Ben", "<p>Second</p>")
    assert "2 workspaces and 2 reports" in page.run().text
    assert "0 students joined" in page.press("Delete for good").text


def test_switching_a_model_off_withdraws_its_corpus_or_says_that_it_stays(classroom, pets, random_model):
    teacher = classroom.teacher
    teacher.add_model(random_model(), "Pets", corpus=teacher.add_corpus(pets, "Text"))
    ada = classroom.library_for(classroom.enrol())
    page = Page(teacher, "class", view="Publish")

    page.set("Pets", True)
    assert page.control("Text").value is True
    page.set("Pets", False)
    assert page.control("Text").value is False
    assert ada.corpora.items() == []

    page.set("Text", True)
    page.set("Pets", True)
    page.set("Pets", False)
    assert "Students can still read the corpus “Text”" in page.text


def test_the_teacher_chooses_the_address_that_students_see(classroom, monkeypatch):
    adapters = [Address("192.168.56.1", "vboxnet0"), Address("10.20.30.40", "Wi-Fi")]
    monkeypatch.setattr(addresses, "of_this_machine", lambda: adapters)
    monkeypatch.setattr(LAUNCH, "host", "0.0.0.0")
    page = Page(classroom.teacher, "class")
    assert "http://10.20.30.40:8501" in page.text
    page.set("If students cannot connect, try another address", "192.168.56.1 (vboxnet0, virtual)")
    assert "http://192.168.56.1:8501" in page.text
    assert "http://192.168.56.1:8501" in page.reloaded().text
    adapters.clear()
    assert "Only this computer can open that address" in page.reloaded().text


def test_a_checked_prediction_stands_after_a_reload_in_another_tab_and_in_the_pin(library):
    TrainSample(**vars(CATS.models[0])).run(library, silent)
    page = Page(library, "lessons")
    page.set("Your prediction", KITTEN)
    other_tab = page.reloaded()
    page.press("Check my result")
    assert page.control("Your prediction").disabled

    assert "You predicted something else" in page.reloaded().text

    other_tab.set("Your prediction", DOG)
    for tab in (other_tab, page.reloaded()):
        assert tab.control("Your prediction").value == KITTEN
        assert "You predicted something else" in tab.press("Check my result").text
    pin = other_tab.pin("lesson")
    assert ["My prediction", KITTEN] in pin.table.rows
    assert pin.title.startswith("Lesson 1. Cats")


def test_after_the_lessons_train_offers_the_teachers_text(classroom, pets):
    teacher = classroom.teacher
    Page(teacher, "class", view="Publish", corpus=teacher.add_corpus(pets, "Text")).set("Text", True)
    ada = classroom.library_for(classroom.enrol())
    TrainSample(**vars(CATS.models[0])).run(ada, silent)
    assert Page(ada, "train").control("Corpus").value == "Text"


def test_an_edited_lesson_with_the_same_title_stays_open(library):
    id = lessons.add_lesson(library, CATS.source.replace("After training", "In my edition"))
    page = Page(library, "lessons", lesson=id)
    assert "In my edition" in page.set("Your prediction", KITTEN).text
    assert "After training" in page.set("Lesson", "1. Cats and dogs").text
    assert page.control("Your prediction").value is None
    assert "In my edition" in page.set("Lesson", "1. Cats and dogs (yours)").text
    assert page.control("Your prediction").value == KITTEN
