"""The page, its CSV, its pin and the Python function give the same figures. Bias and Map have files of their own."""

import json

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis import changes, classification, completion, contexts
from explorer.corpus.catalogue import kingdom
from explorer.library.library import Library
from explorer.library.manifests import QuestionsManifest
from tests.ui.pages import Page

SIDES = ["pooled", "output"]


@pytest.fixture(scope="module")
def stock(tmp_path_factory, kingdom_model):
    library = Library(tmp_path_factory.mktemp("results"))
    corpus = library.add_corpus(kingdom_model.corpus, "Chronicles")
    other = explorer.train(explorer.read_sample("kingdom", bias=-1), seed=5, replicas=10)
    ids = [library.add_model(model, "Kingdom", corpus=corpus) for model in (kingdom_model, other)]
    return library, *ids


@pytest.fixture(params=SIDES)
def side(request):
    return request.param


@pytest.fixture
def model(kingdom_model, side):
    return kingdom_model.using(side)


@pytest.fixture
def show(stock, side):
    return lambda name, **query: Page(stock[0], name, model=stock[1], side=side, **query)


def pinned_rows(page, key, side):
    """The pin's table, once its title and methods have been seen to name the vectors that were used."""
    pin = page.pin(key)
    assert ("output vectors" in pin.title) == (side == "output")
    assert ("output vectors" in " ".join(pin.basis.methods)) == (side == "output")
    return pin.table and [pin.table.columns, *pin.table.rows]


def assert_ranking(page, key, expected, side):
    rows = page.rows(key)
    assert [row[:3] for row in rows[1:]] == [[w, f"{s:.2f}", f"{n:,}"] for w, s, n in expected.to_numpy()]
    assert pinned_rows(page, key, side) == rows
    table = page.csv(key)
    pd.testing.assert_frame_equal(table[list(expected)], expected, check_dtype=False)
    assert [row[3] for row in rows[1:]] == [f"in {n} of 10" for n in table["found_in"]]
    assert ("output-vectors" in page.saved(f"csv_{key}")[0]) == (side == "output")


def test_neighbours(show, model, side):
    page = show("neighbours", word="king - man + woman", k=25, least=480)
    assert_ranking(page, "neighbours", model.neighbours("king - man + woman", 25, min_count=480), side)
    assert page.rows("neighbours")[0] == ["Word", "Similarity", "Times seen", "Retrainings"]
    assert "Among words seen at least 480 times." in page.pin("neighbours").basis.findings
    assert "seen-at-least-480-times" in page.saved("csv_neighbours")[0]


def test_the_graph_keeps_to_the_filter(show, model):
    page = show("neighbours", word="king", view="Graph", least=480)
    drawn = json.loads(page.components["graph"]["points"])["words"]
    assert drawn == model.neighbours("king", 30, min_count=480)["word"].tolist()
    assert "Among words seen at least 480 times." in page.pin("graph").basis.findings


@pytest.mark.parametrize("method", ["add", "mul"])
def test_analogies(show, model, side, method):
    expected = model.analogy("man", "king", "woman", 8, method=method)
    third = expected["word"][2]
    page = show("analogies", a="man", b="king", c="woman", method=method, expected=third)
    assert_ranking(page, "answers", expected, side)
    assert f"“{third}” ranks 3 of {len(model.words) - 3} possible answers." in page.text
    assert ("3CosMul" in page.rows("answers")[0][1]) == (method == "mul")
    assert ("3CosMul" in page.pin("answers").basis.methods[0]) == (method == "mul")


def test_shared_contexts(show, model, side):
    page = show("neighbours", word="king", other="queen", view="Why close?")
    expected = contexts.shared_contexts(model, "king", "queen").to_numpy().tolist()
    assert page.csv("contexts").to_numpy().tolist() == expected
    assert pinned_rows(page, "contexts", side) == page.rows("contexts")
    assert page.rows("contexts")[1:] == [list(map(str, row)) for row in expected]
    assert f"have a similarity of {model.similarity('king', 'queen'):.2f}" in page.text


def test_a_lists_similarities(show, model, side):
    words = ["king", "queen", "paris"]
    page = show("neighbours", view="Compare a list", list=", ".join(words))
    expected = [[model.similarity(a, b) for b in words] for a in words]
    np.testing.assert_allclose(page.figure("similarities")["data"][0]["z"], expected, atol=1e-4)
    np.testing.assert_allclose(page.csv("similarities")[words], expected, atol=1e-5)
    pinned_rows(page, "similarities", side)
    assert "The odd one out is “paris”." in page.pin("similarities").basis.findings


def test_health(show, model, side):
    page = show("evaluate", words="king, nurse")
    health = explorer.evaluate(model, ["king", "nurse"])
    texts = [finding.text for finding in health.findings]
    assert all(text in page.text for text in texts)
    assert page.csv("findings")["text"].tolist() == texts
    assert [row[2] for row in pinned_rows(page, "findings", side)[1:]] == texts
    expected = [[word, ", ".join(near)] for word, near in health.neighbours.items()]
    assert page.rows("probes")[1:] == page.csv("probes").to_numpy().tolist() == expected
    assert pinned_rows(page, "probes", side)[1:] == expected


def test_sentence_completion(show, model):
    page = show("evaluate", view="Sentence completion")
    share = completion.complete_sentences(model)["right"].mean()
    assert page.figure("completion")["data"][0]["x"][0] == pytest.approx(share, abs=1e-4)
    assert page.csv("completion")["right"].mean() == pytest.approx(share)
    assert f"picks the missing word {share:.0%}" in page.pin("completion").basis.findings[0]


def test_an_own_test_of_analogies(show, stock, model, side):
    questions = kingdom()["analogies"]()["gender"] + [("king", "paris", "nurse", "tokyo")] * 10
    test = stock[0].tests.add("Mine", QuestionsManifest(text="\n".join(map(" ".join, questions))))
    page = show("evaluate", view="My own test", test=test).finish_jobs()
    share = np.mean([model.analogy(a, b, c, 1)["word"][0] == d for a, b, c, d in questions])
    assert page.rows("accuracy")[1][1].startswith(f"{share:.0%} (")
    assert page.csv("categories")["value"][0] == pytest.approx(share)
    assert pinned_rows(page, "accuracy", side) == page.rows("accuracy")


def test_an_own_test_of_rated_pairs(show, stock, model):
    pairs = [("king", other, rating) for rating, other in enumerate(model.words[50:62])]
    test = stock[0].tests.add("Pairs", QuestionsManifest(text="\n".join(f"{a},{b},{n}" for a, b, n in pairs)))
    page = show("evaluate", view="My own test", test=test).finish_jobs()
    similarities = pd.Series([model.similarity(a, b) for a, b, _ in pairs])
    rho = similarities.corr(pd.Series(range(len(pairs))), "spearman")
    np.testing.assert_allclose(page.csv("ratings")["similarity"], similarities, atol=1e-5)
    assert f"Rank correlation {rho:.2f} (" in page.text
    assert page.pin("ratings").basis.findings[0].startswith(f"The rank correlation is {rho:.2f} (")


def test_classification(library, read):
    texts = [*kingdom()["generate"](documents=30), *kingdom()["generate"](documents=30, bias=-1, seed=2)]
    corpus = read(
        pd.DataFrame({"text": texts, "dial": ["up"] * 30 + ["down"] * 30}).to_csv(index=False), "a.csv"
    )
    model = explorer.train(corpus, epochs=2, dimensions=10, replicas=10)
    id = library.add_model(model, "Dials", corpus=library.add_corpus(corpus, "Dials"))
    page = Page(library, "evaluate", model=id, side="output", view="Classification").finish_jobs()
    expected = classification.classify(model.using("output"), "dial")["accuracy"]
    np.testing.assert_allclose(page.figure("classification")["data"][0]["x"], expected, atol=1e-4)
    np.testing.assert_allclose(page.csv("classification")["accuracy"], expected)
    assert f": {expected[0]:.0%} (" in page.pin("classification").basis.findings[0]


def test_two_models(show, stock, model, side):
    other = stock[0].model(stock[2], side)
    page = show("compare", other=stock[2], view="Changed words")
    expected = changes.changed_words(model, other)
    np.testing.assert_allclose(page.csv("changed")["change"], expected["change"], atol=1e-6)
    found = expected[expected["verdict"] == changes.CHANGED]
    if side == "pooled":
        shown = [[row[0], row[3]] for row in page.rows("changed")[1:]]
        assert shown == [[row.word, f"{row.change:.2f}"] for row in found.head(10).itertuples()]
        assert pinned_rows(page, "changed", side) == page.rows("changed")
    else:  # one run's output vectors are too noisy to show the change
        assert found.empty
        assert "changed" not in page.components

    page = show("compare", other=stock[2], view="One word", word="paris")
    lists = [each.neighbours("paris", 15)["word"].tolist() for each in (model, other)]
    assert page.csv("joined").to_numpy().T.tolist() == lists
    assert f"share {len(set(lists[0]) & set(lists[1]))} of 15" in " ".join(page.pin("joined").basis.findings)

    page = show("compare", other=stock[2], view="Axis")
    table = page.csv("slopes")
    scores = table.filter(like="score").to_numpy().T
    for each, saved in zip((model, other), scores, strict=True):
        expected = explorer.axis_scores(each, [("he", "she")], table["word"].tolist())["score"]
        np.testing.assert_allclose(saved, expected, atol=1e-5)


def test_the_vocabulary(stock, kingdom_corpus):
    page = Page(stock[0], "corpus", view="Vocabulary")
    assert dict(page.csv("vocabulary").to_numpy()) == kingdom_corpus.counts
    assert page.rows("vocabulary")[1] == ["the", f"{kingdom_corpus.counts['the']:,}", "1"]
    assert page.pin("vocabulary").table.rows == page.rows("vocabulary")[1:]
