"""Two things of every kind have one name, and each can be chosen and used."""

import io
import json

import pytest

import explorer
from explorer.classroom.classroom import Classroom
from explorer.lessons import lessons
from explorer.library.manifests import ListManifest, QuestionsManifest
from explorer.report.report import Report
from explorer.server.launch import LAUNCH
from explorer.ui import session
from tests.ui.pages import Page


def alike(shelf, *ids):
    """A shelf numbers a repeated name, but one may come from a teacher, or from two saves at once."""
    for id in ids:
        (shelf.item(id).folder / "name.json").unlink()
        (shelf.item(id).folder / "name.json").write_text(json.dumps("Same"))
    return ids


def each_choice(page, label):
    """The page with each entry of that name chosen in turn, and still so after a reload."""
    options = [option for option in page.control(label).options if option.startswith("Same")]
    assert len(set(options)) == 2
    return [page.set(label, option).reloaded() for option in options]


@pytest.fixture
def kingdom(library, kingdom_model):
    return library.add_model(
        kingdom_model, "Kingdom", corpus=library.add_corpus(kingdom_model.corpus, "Text")
    )


def test_models(library, random_model):
    ids = alike(library.models, *(library.add_model(random_model(seed=seed), "Same") for seed in (1, 2)))
    pages = each_choice(Page(library, "neighbours", word="w0"), "Model")
    found = {page.query["model"]: page.rows("neighbours")[1][0] for page in pages}
    assert found == {id: library.model(id).neighbours("w0")["word"][0] for id in ids}
    assert len(Page(library, "compare", view="One word", word="w0").pin("joined").basis.models) == 2


@pytest.mark.parametrize(("name", "label"), [("corpus", "Saved corpus"), ("train", "Corpus")])
def test_corpora(library, pets, lee, name, label):
    alike(library.corpora, library.add_corpus(pets, "Same"), library.add_corpus(lee, "Same"))
    newer, older = each_choice(Page(library, name), label)
    sign_of_lee = "Documents 300" if name == "corpus" else "100 dimensions"
    assert sign_of_lee in newer.text and sign_of_lee not in older.text


@pytest.mark.parametrize(
    ("kind", "label", "texts", "signs"),
    [
        ("lists", "Words", ["king, queen", "baker, poet, cook"], ["Of 3 words", "Of 2 words"]),
        ("axes", "Axis", ["king, queen", "boy, girl"], ["“boy”", "“king”"]),
    ],
)
def test_lists_and_axes(library, kingdom, kind, label, texts, signs):
    alike(library.lists, *(library.lists.add("Same", ListManifest(kind=kind, text=text)) for text in texts))
    for page, sign, other in zip(each_choice(Page(library, "bias"), label), signs, signs[::-1], strict=True):
        assert sign in page.text and other not in page.text


def test_tests(library, kingdom):
    texts = ["man king woman queen\n" * 5, "man king woman paris\n" * 5]
    alike(library.tests, *(library.tests.add("Same", QuestionsManifest(text=text)) for text in texts))
    pages = each_choice(Page(library, "evaluate", view="My own test"), "Test")
    assert [page.finish_jobs().rows("accuracy")[1][1].split()[0] for page in pages] == ["0%", "100%"]


def test_lessons(library):
    lesson = next(iter(lessons.built_in().values()))
    for question in ("One?", "Two?"):
        lessons.add_lesson(
            library, lesson.source.replace(lesson.title, "Same").replace(lesson.question, question)
        )
    newer, older = each_choice(Page(library, "lessons"), "Lesson")
    assert "Two?" in newer.text and "One?" in older.text


def test_uploads(library):
    texts = [b"The cat sat down.", b"The dog ran off."]
    ids = [library.add_upload([("same.txt", io.BytesIO(text))]) for text in texts]
    for id, text in zip(ids, texts, strict=True):
        assert text.decode() in Page(library, "corpus").press(f"resume_{id}").text


def test_pins(library, kingdom):
    page = Page(library, "neighbours")
    first, second = page.pin("neighbours"), page.pin("neighbours")
    page.open("report").app.text_area[1].set_value("The second")
    page.run().press(f"remove_{first.id}")
    assert [(pin.id, pin.title, pin.note) for pin in Report(library).pins()] == [
        (second.id, first.title, "The second")
    ]


def test_a_students_model_stays_chosen_when_the_teacher_publishes_its_namesake(library, monkeypatch, pets):
    classroom = Classroom(library.root)
    token = classroom.enrol()
    monkeypatch.setattr(LAUNCH, "classroom", classroom)
    monkeypatch.setattr(session, "token", lambda: token)
    own = classroom.library_for(token).add_model(explorer.train(pets, seed=1), "Same")
    page = Page(library, "neighbours")
    lent = library.add_model(explorer.train(pets, seed=2), "Same")
    classroom.publish(classroom.teacher.models, lent)
    assert page.set("View", "Graph").query["model"] == own
    assert page.set("Model", "Same (from your teacher)").query["model"] == lent
    assert page.set("Model", "Same").query["model"] == own
