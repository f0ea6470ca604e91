"""A library and a bundle that release 0.1.0 wrote, with one item of every kind. They must open whole for ever."""

import json
import shutil
from pathlib import Path

import pytest

import explorer
from explorer.classroom.classroom import Classroom
from explorer.jobs.board import JobBoard
from explorer.lessons import lessons
from explorer.library.library import Library
from explorer.report.report import Report
from tests.ui.pages import Page
from tests.waiting import until

RELEASED = Path(__file__).with_name("format-1")
EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))


@pytest.fixture
def library(home):
    shutil.unpack_archive(RELEASED / "library.zip", home)
    return Library(home)


def assert_is_the_trained_model(model):
    training = json.loads(json.dumps(model.training))
    training["reading"] = {name: training["reading"][name] for name in EXPECTED["training"]["reading"]}
    assert training == EXPECTED["training"]
    assert model.corpus.fingerprint == EXPECTED["corpora"]["Chronicles"]
    assert model.corpus.columns == ["year", "side"]
    assert explorer.passages(model.corpus, "king")[0].text == EXPECTED["passage"]
    assert (len(model.replicas), model.output_vectors.shape) == (10, model.vectors.shape)
    assert len(model.snapshots) == len(EXPECTED["training"]["moments"])
    scores = explorer.axis_scores(model, [("he", "she")], ["nurse", "soldier"])
    assert scores["score"].tolist() == pytest.approx(EXPECTED["scores"]["score"], abs=1e-5)
    for end in ("low", "high"):  # a cosine's range now stops at 1
        assert scores[end].tolist() == pytest.approx(
            [max(-1, min(1, x)) for x in EXPECTED["scores"][end]], abs=1e-4
        )


def test_the_bundle():
    assert_is_the_trained_model(explorer.read_bundle(RELEASED / "trained.w2vx"))


def test_corpora_and_models(library):
    corpora = {item.name: library.corpus(item.id).fingerprint for item in library.corpora.items()}
    assert corpora == EXPECTED["corpora"]
    assert {item.name for item in library.models.usable()} == EXPECTED["neighbours"].keys()
    for name, expected in EXPECTED["neighbours"].items():
        model = library.model(library.models.named(name).id)
        found = model.neighbours(model.words[1], 2)
        assert found["word"].tolist() == expected["word"]
        assert found["similarity"].tolist() == pytest.approx(expected["similarity"], abs=1e-5)
    assert_is_the_trained_model(library.model(library.models.named("Trained").id))


def test_derived_models_keep_their_history(library):
    debiased = library.model(library.models.named("Debiased").id)
    assert explorer.axis_scores(debiased, [("he", "she")], ["nurse"])["verdict"][0] == "direction removed"
    retrained = library.models.named("Retrained").id
    assert library.related_first(retrained)[0].name == "Trained"
    assert (
        "8 of the 32 documents"
        in Page(library, "neighbours", model=retrained).pin("neighbours").basis.models["Retrained"]
    )


def test_a_map_and_a_region(library):
    trained = library.models.named("Trained").id
    page = Page(library, "map", model=trained, method="tsne", size=50)
    assert page.csv("map")["x"].tolist() == pytest.approx(EXPECTED["map"]["x"], rel=1e-5)
    page = Page(library, "map", model=trained, method="pca", show="region", region=EXPECTED["region"])
    assert page.csv("map")["word"].tolist() == ["king", "queen", "prince", "princess"]


def test_lists_the_lesson_and_the_upload(library):
    axis, words = (library.lists.named(name).id for name in ("Rank", "Trades"))
    page = Page(library, "bias", model=library.models.named("Trained").id, axis=axis, list=words)
    assert page.csv("axis")["word"].tolist() == ["baker", "nurse", "soldier"]
    assert "king – man; queen – woman" in " ".join(page.pin("axis").basis.methods)
    assert lessons.all_lessons(library)[library.lessons.named("My lesson").id].title == "My lesson"
    (upload,) = library.uploads.usable()
    assert "This text waits to be saved." in Page(library, "corpus", upload=upload.id).finish_jobs().text


def test_the_report(library):
    pins = Report(library).pins()
    assert [(pin.title, pin.note) for pin in pins] == [
        ("A picture", ""),
        ("A table", "Its note"),
        ("Passages", "Edited"),
    ]
    html = Page(library, "report").saved("Download the report")[1].decode()
    for part in ("A report", "A teacher", "A finding.", "A method.", "<mark>king</mark>", "image/svg+xml"):
        assert part in html


def test_unfinished_jobs_are_listed_and_can_be_started_again(library):
    assert {job.title: job.state for job in JobBoard(library.root).jobs()} == {
        "Interrupted": "interrupted",
        "Failed": "failed",
    }
    page = Page(library, "train")
    assert "It ran out of memory." in page.text
    page.press(f"restart_{'0' * 16}")
    until(lambda: "Interrupted" in [item.name for item in library.models.usable()])


def test_the_class(library):
    classroom = Classroom(library.root)
    student = classroom.library_for(EXPECTED["student"])
    lent = [
        item.name for shelf in (student.models, student.corpora, student.lists) for item in shelf.usable()
    ]
    assert lent == ["Trained", "Chronicles", "Trades"]
    assert [pin.title for pin in Report(student).pins()] == ["A student's pin"]
    handed = classroom.handed_in_by(student)
    assert (handed["report"], handed["edition"]) == ("<h1>Handed in</h1>", Report(student).edition())
