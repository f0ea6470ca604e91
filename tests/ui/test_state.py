"""What was typed or chosen is kept, and what the page says of it is true."""

from urllib.parse import parse_qsl

import pytest
from selectolax.lexbor import LexborHTMLParser

import explorer
from explorer.jobs.board import JobBoard, Outcome
from explorer.jobs.task import Made
from explorer.library.shelf import new_id
from explorer.report.report import Report
from explorer.training.defaults import settings_for
from explorer.ui import session
from explorer.vectors.writer import export_notes
from tests.ui.pages import Page


@pytest.fixture
def kingdom(library, kingdom_model):
    return library.add_model(
        kingdom_model, "Kingdom", corpus=library.add_corpus(kingdom_model.corpus, "Text")
    )


@pytest.fixture
def submitted(monkeypatch):
    """Jobs are posted, but never run."""
    requests = []

    class Runner:
        def submit(self, library, task):
            requests.append(task)
            JobBoard(library.root).post(task, id := new_id())
            return id

        def place(self, *_):
            return None

        cancel = place

    monkeypatch.setattr(session.services, "runner", Runner)
    return requests


def test_an_edit_outlasts_a_request_with_the_old_address_but_a_new_address_wins(library, kingdom):
    page = Page(library, "analogies", model=kingdom, a="man")
    page.set("This word", "boy")
    assert (
        page.open("analogies", model=kingdom, a="man").query["a"] == page.control("This word").value == "boy"
    )
    assert page.open("analogies", model=kingdom, a="lord").control("This word").value == "lord"


def test_settings_and_the_name_outlast_the_architecture_and_a_reload(library, kingdom, submitted):
    page = (
        Page(library, "train").set("Epochs", 7).set("Name for the model", "Mine").set("Architecture", "CBOW")
    )
    assert (
        page.control("Learning rate").value
        == settings_for(library.model(kingdom).corpus, architecture="cbow").learning_rate
    )
    page = page.reloaded()
    assert "Set by you, whatever the architecture and effort: epochs 7." in page.text
    page.press("Train").press("Train")
    ((request),) = submitted
    assert (request.name, request.settings["epochs"], request.settings["architecture"]) == (
        "Mine",
        7,
        "cbow",
    )
    assert page.press("Use the suggested settings").control("Epochs").value == 21


def test_a_model_that_arrives_does_not_take_over_a_page_in_use(library, kingdom, random_model, submitted):
    page = Page(library, "train").press("Train")
    job = page.query["job"]
    page.open("neighbours", model=kingdom)
    JobBoard(library.root).finish(
        job, Outcome("done", "", Made(model=library.add_model(random_model(), "New")))
    )
    assert page.run().query["model"] == kingdom
    assert "“New” is ready" in page.text


@pytest.mark.parametrize(
    ("name", "query", "said"),
    [
        ("neighbours", {}, "The model in this link is no longer in the library, so “Kingdom” is shown."),
        ("train", {}, "The corpus in this link is no longer in the library, so “Text” is shown."),
        ("evaluate", {"view": "My own test"}, "The test in this link is no longer in the library."),
        ("lessons", {}, "The lesson in this link is no longer in the library"),
    ],
)
def test_a_link_to_what_has_gone_says_so(library, kingdom, name, query, said):
    assert said in Page(library, name, **query, **{said.split()[1]: new_id()}).text


def test_an_uploaded_test_is_kept_and_can_be_edited(library, kingdom):
    page = Page(library, "evaluate", view="My own test")
    page.app.file_uploader[0].set_value(("royals.txt", b"man king woman queen\n" * 5, "text/plain"))
    page.run().set("View", "Health").set("View", "My own test").finish_jobs()
    assert page.rows("accuracy")[1][1].startswith("100%")
    page.set("Questions", "man king woman queen\nman king woman paris\n" * 5)
    assert page.reloaded().finish_jobs().rows("accuracy")[1][1].startswith("50%")


def test_a_note_edited_on_two_devices_loses_neither(library, kingdom):
    pin = Page(library, "neighbours").pin("neighbours")
    first, second = Page(library, "report"), Page(library, "report")
    first.set("Note", "From the tablet")
    second.set("Note", "From the laptop")
    assert "changed on another device" in second.text
    assert Report(library).note(pin.id) == "From the tablet\n\nFrom the laptop"
    assert first.run().control("Note").value == second.control("Note").value == Report(library).note(pin.id)


def test_the_questions_own_word_has_no_rank(library, kingdom):
    page = Page(library, "analogies", a="man", b="king", c="woman", expected="king")
    assert "“king” is one of the question's own words, which are left out" in page.text
    assert "ranks" not in page.text
    assert page.rows("answers")[1][0] == "queen"


@pytest.mark.parametrize(
    ("name", "query", "wrong", "suggestion", "right"),
    [
        ("analogies", {"form": "sum"}, {"sum": "woman - man + oman"}, "woman", "woman - man + woman"),
        ("neighbours", {}, {"word": "king - man + kin"}, "king", "king - man + king"),
        ("neighbours", {}, {"word": "young-king"}, "king", "king"),
    ],
)
def test_a_suggestion_changes_only_the_missing_word(library, kingdom, name, query, wrong, suggestion, right):
    page = Page(library, name, **query, **wrong).send("missing", "clicked", suggestion)
    assert page.query[next(iter(wrong))] == right


def test_an_export_names_its_side(library, kingdom):
    page = Page(library, "models", model=kingdom, side="output").press("Export")
    assert page.control("Vectors to export").value == "Output vectors"


def test_an_export_says_what_it_leaves_out(pets, tmp_path):
    model = explorer.train(pets, subwords=True, epochs=1)
    notes = explorer.write_vectors(model, tmp_path / "pets.txt")
    assert [note.split()[0] for note in notes] == ["Subwords", "Counts"]
    assert export_notes(model, "text") == notes
    assert export_notes(model, "projector") == notes[:1]
    assert export_notes(model, "bundle") == []


def test_vectors_without_counts_say_that_rare_words_are_not_hidden(library, random_model):
    library.add_model(random_model(), "Imported")
    assert "came without counts, so rare words are not hidden" in Page(library, "neighbours").text


def test_the_menu_leads_back_to_a_page_as_it_was_left(library, kingdom, random_model):
    def link_to_bias(page):
        (menu,) = [each.proto.body for each in page.app.get("html") if each.proto.body.startswith("<nav")]
        link = LexborHTMLParser(menu).css_first("a[aria-label=Bias]").attributes["href"]
        return dict(parse_qsl(link.removeprefix("./bias?")))

    other = library.add_model(random_model(), "Other words")
    page = Page(library, "bias", model=kingdom).set("Axis", "Gender, ten pairs").set("Join pairs by", "PCA")
    left = page.query
    assert link_to_bias(page) == {"model": kingdom}
    assert link_to_bias(page.open("neighbours", model=kingdom)) == left
    assert link_to_bias(page.open("neighbours", model=other)) == {"model": other}
