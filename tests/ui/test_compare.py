"""The Compare page sets like against like, and its splits and sweeps make the models that they promise."""

import json
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis import changes
from explorer.analysis.debiasing import without_direction
from explorer.analysis.scorecard import COMPLETION, scorecard
from explorer.jobs import runner
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.training import Sweep
from explorer.report.methods import describe
from tests.ui.pages import Page

COMMITTEE = "Committee on Economic and Monetary Affairs: "
SPLIT = "Split the corpus"
QUESTION = "what does"


@pytest.fixture(autouse=True)
def no_retrainings(monkeypatch):
    monkeypatch.setattr(runner, "AUTOMATIC_REPLICAS", 0)


@pytest.fixture
def add(library, kingdom_model):
    corpus = library.add_corpus(kingdom_model.corpus, "Kingdom")
    return lambda name, model=kingdom_model: library.add_model(model, name, corpus=corpus)


@pytest.fixture(scope="module")
def news_model(lee):
    """300 stories: 15 in each year, and one with no date."""
    numbers = range(lee.n_documents)
    documents = lee.documents.assign(
        year=[str(2001 + i % 20) for i in numbers],
        day=[f"2021-{1 + i % 12:02}-02" for i in numbers],
        sent=["soon", *(f"02/{3 + i % 4:02}/2002" for i in numbers[1:])],
        price=[f"{900 + 50 * (i % 40):,}" for i in numbers],
        side=[COMMITTEE + ("majority" if i % 3 else "minority") for i in numbers],
        rating=["5", "1", "unrated", "pending"] * 75,
    )
    corpus = replace(lee, documents=documents)
    return explorer.train(corpus, epochs=1, dimensions=12, window=3, architecture="cbow")


@pytest.fixture
def news(library, news_model):
    return library.add_model(news_model, "News", corpus=library.add_corpus(news_model.corpus, "News"))


def test_output_vectors_are_used_for_both_models(library, add):
    page = Page(library, "compare", model=add("A"), other=add("B"), view="Changed words", side="output")
    assert "No word changed by more than chance would give" in page.text
    assert page.csv("changed")["change"].max() == pytest.approx(0, abs=1e-6)
    basis = page.pin("changed").basis
    assert basis.methods[-2:] == [
        f"The analysis of “{name}” used the single run's output vectors." for name in "AB"
    ]
    assert "Both models are shown through the single run's output vectors." in basis.findings


def test_pooled_vectors_are_used_if_the_second_has_no_others(library, add, kingdom_model):
    imported = add("Imported", explorer.Model(words=kingdom_model.words, vectors=kingdom_model.vectors))
    page = Page(library, "compare", model=add("A"), other=imported, view="One word", side="output")
    warning = "“A” is shown through the pooled vectors, for want of output vectors in “Imported”."
    assert warning in page.text
    assert "They share 15 of 15" in page.text
    basis = page.pin("joined").basis
    assert "output vectors" not in " ".join(basis.methods)
    assert warning in basis.findings


def test_a_model_made_from_output_vectors_is_set_against_output_vectors(library, add, kingdom_model):
    output = kingdom_model.using("output")
    debiased = add("Debiased", without_direction(output, [("he", "she")]))
    query = {"view": "Axis", "axis": "own", "axis_text": "he, she"}
    page = Page(library, "compare", model=add("A"), other=debiased, **query)
    assert "the single run's output vectors, for want of pooled vectors in “Debiased”." in page.text
    nurse = page.csv("slopes").set_index("word").loc["nurse"]
    he, she, word = (output.vector(w) / np.linalg.norm(output.vector(w)) for w in ("he", "she", "nurse"))
    assert nurse["score (A)"] == pytest.approx(word @ (he - she) / np.linalg.norm(he - she), abs=1e-4)
    assert nurse["score (Debiased)"] == 0


def test_the_overview_scores_the_chosen_vectors(library, add, kingdom_model):
    page = Page(library, "compare", model=add("A"), other=add("B"), side="output")
    _, first, second = next(row for row in page.rows("scores") if row[0] == COMPLETION)
    assert first == second
    assert first.startswith(f"{scorecard(kingdom_model.using('output'))[COMPLETION].value:.2f}")


@pytest.mark.parametrize(
    ("found", "conclusion"),
    [
        (0, "No word changed by more than chance would give, of 3,085 shared words tested."),
        (
            8,
            "Of 3,085 shared words tested, 8 changed by more than chance would give. That allows for testing",
        ),
    ],
)
def test_a_count_of_changed_words_ends_in_a_conclusion(found, conclusion):
    verdicts = [changes.CHANGED] * found + [changes.NOISE] * (3085 - found) + ["noise unknown"] * 5
    table = pd.DataFrame({"verdict": verdicts, "noise": [0.2] * 3085 + [np.nan] * 5})
    assert changes.change_finding(table).startswith(conclusion)


def test_two_models_with_one_name_are_told_apart_everywhere(library, add, kingdom_model):
    first = add("Kingdom")
    second = add("Other", replace(kingdom_model.using("single"), replicas=()))  # so that changes are listed
    (library.models.item(second).folder / "name.json").write_text('"Kingdom"')
    names = ["Kingdom", "Kingdom (2)"]
    page = Page(library, "compare", model=first, other=second)
    assert page.rows("settings")[0][1:] == page.rows("scores")[0][1:] == names
    assert list(page.set("View", "One word").csv("joined")) == names
    assert page.figure("joined")["layout"]["xaxis"]["ticktext"] == [f"<b>{name}</b>" for name in names]
    pin = page.set("View", "Changed words").pin("changed")
    assert pin.table.columns[1:3] == list(pin.basis.models) == names
    assert {f"score ({name})" for name in names} < set(page.set("View", "Axis").csv("slopes"))
    legend = json.loads(page.set("View", "Map").components["aligned"]["points"])["colours"]["legend"]
    assert [name for name, _ in legend] == names


def test_a_bookmark_to_a_deleted_second_model_says_so(library, add):
    first, spare, second = add("A"), add("Spare"), add("B")
    bookmark = Page(library, "compare", model=first).query
    library.models.delete(second)
    gone = "The second model in this link is no longer in the library"
    assert f"{gone}, so “Spare” is shown." in Page(library, "compare", **bookmark).text
    library.models.delete(spare)
    assert f"{gone}." in Page(library, "compare", **bookmark).text


def test_choosing_the_second_model_as_the_first_is_no_deletion(library, add):
    page = Page(library, "compare", model=add("A"), other=add("B"))
    page.open("compare", **page.query | {"model": page.query["other"]})
    assert "no longer" not in page.text
    assert page.rows("settings")[0][1:] == ["B", "A"]


def test_years_and_dates_are_split_in_the_middle(library, news):
    page = Page(library, "compare", model=news, view=SPLIT, by="year")
    assert "Before 2011 (year): 150 documents · From 2011 (year): 150 documents" in page.text
    assert page.set("Split by", "day").control("At").value == date(2021, 7, 2)
    assert "Before 1 February 2021 (day): 25 documents" in page.set("At", date(2021, 2, 1)).text


def test_a_disabled_train_both_says_why(library, news):
    page = Page(library, "compare", model=news, view=SPLIT, by="price", at=2_000_000)
    assert "From 2,000,000 (price): 0 documents" in page.text
    assert page.button("Train both").disabled and "Each part needs at least one document." in page.text
    page.set("Split by", "side")
    assert "…majority (side): 200 documents · …minority (side): 100 documents" in page.text
    assert not page.button("Train both").disabled
    page.set("The other", [])
    assert page.button("Train both").disabled and "Choose at least one value for each part." in page.text


def test_prices_are_chosen_by_their_amounts_and_a_copy_records_them(library, news):
    page = Page(library, "corpus", view="Documents", by="price")
    assert (page.control("From").value, page.control("To").value) == (900, 2850)
    page.set("From", 950).set("To", 1200).press("Save a copy without 48 documents").finish_jobs()
    assert library.corpora.items()[0].manifest.part_of == (
        "The corpus is 252 of the 300 documents of “News”, without those whose price is at least 950 and "
        "at most 1200. The column “price” was read with a decimal point, so that “1,000” is 1000."
    )


def test_one_answer_serves_both_pages_and_train_both_trains_on_the_two_parts(library, news):
    corpus_page = Page(library, "corpus", view="Documents", by="sent")
    assert not corpus_page.app.date_input
    (question,) = [radio for radio in corpus_page.app.radio if QUESTION in radio.label]
    assert question.options == ["2 April 2002 (day first)", "4 February 2002 (month first)"]
    corpus_page.set(question.label, "4 February 2002 (month first)")
    assert corpus_page.control("From").value == date(2002, 2, 3)

    page = Page(library, "compare", model=news, view=SPLIT, by="sent")
    assert "1 document has no date in “sent” (one says “soon”), and so is in neither part." in page.text
    twin = page.reloaded()
    page.press("Train both")
    twin.press("Train both")  # as the second click of a double click does, before the page has changed
    page.finish_jobs()

    assert len(library.models.items()) == 3
    assert page.query["view"] == "Changed words"
    early, late = (library.model(page.query[name]) for name in ("model", "other"))
    assert early.corpus.documents["sent"].value_counts().to_dict() == {"02/03/2002": 74, "02/04/2002": 75}
    assert late.corpus.documents["sent"].value_counts().to_dict() == {"02/05/2002": 75, "02/06/2002": 75}
    assert (early.training["corpus_documents"], late.training["corpus_documents"]) == (149, 150)
    assert (
        "whose sent is before 5 February 2002. "
        "The column “sent” was read month first, so that “02/04/2002” is 4 February 2002."
    ) in describe(library, page.query["model"])


def test_a_split_by_labels_trains_on_each_part_and_names_the_column(library, news, news_model):
    page = Page(library, "compare", model=news, view=SPLIT, by="rating")
    page.set("One part", ["5"]).set("The other", ["1", "unrated"]).press("Train both").finish_jobs()

    ids = [page.query["model"], page.query["other"]]
    assert [library.models.item(id).name for id in ids] == ["5 (rating) · News", "1, unrated (rating) · News"]
    high, low = (library.model(id) for id in ids)
    assert high.corpus.documents["rating"].value_counts().to_dict() == {"5": 75}
    assert low.corpus.documents["rating"].value_counts().to_dict() == {"1": 75, "unrated": 75}
    for model in (high, low):
        # The vectors are of that part, and have the shape of the model that was split.
        assert model.count("the") == sum(sentence.count("the") for sentence in model.corpus.sentences())
        assert model.count("the") < 0.6 * news_model.count("the")
        assert (model.dimensions, model.window, model.record.settings.architecture) == (12, 3, "cbow")


def test_a_sweep_trains_each_missing_value_once_and_scores_the_chosen_vectors(library, add, kingdom_corpus):
    start = explorer.train(kingdom_corpus, epochs=1, window=5)
    query = {"model": add("Start", start), "view": "Sweep a setting", "setting": "window", "side": "output"}
    page = Page(library, "compare", **query)
    twin = page.reloaded()
    (label,) = [button.label for button in page.app.button if button.label.startswith("Train 2 models")]
    page.press(label)
    twin.press(label)
    page.finish_jobs()

    assert len(JobBoard(library.root).jobs(Sweep)) == 1
    models = sorted((library.model(item.id) for item in library.models.items()), key=lambda m: m.window)
    assert [vars(model.record.settings) for model in models] == [
        vars(start.record.settings) | {"window": n} for n in (2, 5, 10)
    ]
    # With one thread training is repeatable, so only the window can have made the vectors differ.
    assert len({model.vectors.tobytes() for model in models}) == 3
    alone = explorer.train(kingdom_corpus, epochs=1, window=2)
    np.testing.assert_allclose(models[0].vectors, alone.vectors, atol=1e-5)
    scores = [scorecard(model.using("output"))[COMPLETION].value for model in models]
    assert page.csv("sweep")["score"].tolist() == pytest.approx(scores)
    basis = page.pin("sweep").basis
    assert list(basis.models) == ["Kingdom, window 2", "Start", "Kingdom, window 10"]
    assert basis.methods == [
        f"The analysis of “{name}” used the single run's output vectors." for name in basis.models
    ]
