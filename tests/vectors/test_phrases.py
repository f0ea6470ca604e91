from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer.analysis.debiasing import without_direction
from explorer.analysis.neighbour_results import nearest_result
from explorer.analysis.neighbourhood import Limits
from explorer.vectors import phrases
from tests.ui.pages import Page

HE_SHE = [("he", "she")]


def test_a_words_uses_lead_back_to_it(lee):
    model = explorer.train(lee, replicas=4)
    words = [word for word in model.words[30:] if model.count(word) >= 30]
    found = [
        model.ids[word] in model.best(model.similarities(phrases.vector_of(model, word)), 10)
        for word in words
    ]
    assert np.mean(found) > 0.85


def test_a_phrase_has_a_count_a_range_and_the_planted_lean(kingdom_model):
    table = explorer.axis_scores(kingdom_model, HE_SHE, ["the nurse", "Soldi*", "no such phrase"])
    assert table["word"].tolist() == ["the nurse", "soldi*"]
    assert table["verdict"].tolist() == ["leans she", "leans he"]
    assert table["count"].tolist() == [
        len(explorer.concordance(kingdom_model.corpus, each)) for each in table["word"]
    ]
    assert (table["low"] < table["score"]).all()


def test_a_replica_takes_only_the_uses_in_its_half(kingdom_model):
    counts = [replica.count("the nurse") for replica in kingdom_model.replicas]
    assert {a + b for a, b in zip(counts[::2], counts[1::2], strict=True)} == {
        kingdom_model.count("the nurse")
    }
    assert 0 < min(counts) < max(counts)


def test_phrases_serve_as_poles_and_in_analogies(kingdom_model):
    assert explorer.axis_scores(kingdom_model, [("king*", "queen*")], ["soldier"])["score"][0] > 0
    assert "queen" in kingdom_model.analogy("man", "king* except kingdom", "woman", 3)["word"].tolist()


def test_a_patterns_own_words_are_not_its_neighbours(kingdom_model):
    assert not kingdom_model.neighbours("prin*")["word"].str.startswith("prin").any()
    assert "princess" in kingdom_model.neighbours("prin* except princess")["word"].tolist()


def test_a_phrase_does_not_bring_back_a_removed_direction(kingdom_model):
    debiased = without_direction(kingdom_model, HE_SHE)
    assert debiased.units(["the nurse"]) @ debiased.derivation.removals[0].direction == pytest.approx(
        0, abs=1e-3
    )


def test_with_no_corpus_the_parts_are_averaged_and_that_is_said(kingdom_model):
    bare = explorer.Model(words=kingdom_model.words, vectors=kingdom_model.vectors)
    assert list(bare.neighbours("king queen")["word"]) == list(bare.neighbours("king + queen")["word"])
    said = "With no text to find “prin*” in, it stands for the mean of “prin"
    assert said in nearest_result(bare, "prin*", Limits()).notes[0]
    assert "king zzz" not in bare


@pytest.mark.parametrize("kind", ["trained", "no corpus", "debiased", "started"])
def test_every_view_takes_a_phrase_and_a_pattern(library, kingdom_model, kind):
    model = {
        "trained": lambda: kingdom_model,
        "no corpus": lambda: replace(kingdom_model.using("single"), corpus=None),
        "debiased": lambda: without_direction(kingdom_model, [("paris", "rome")]),
        "started": lambda: explorer.train(
            kingdom_model.corpus, start_from=kingdom_model, replicas=10, epochs=2
        ),
    }[kind]()
    corpus = model.corpus and library.add_corpus(model.corpus, "Text")
    id = library.add_model(model, "Model", corpus=corpus)
    lists = {
        "axis": "own",
        "axis_text": "king*, queen*",
        "list": "own",
        "list_text": "the nurse, sold*, baker",
    }
    visits = [("neighbours", {"view": view}) for view in ("Nearest", "Graph", "Compare a list")]
    visits += [("bias", lists | {"view": view}) for view in ("list", "scan", "check", "measures", "two")]
    visits += [("analogies", {"a": "man", "b": "king*", "c": "wom*"})]
    page = Page(library, "models")
    for name, query in visits:
        page.open(name, model=id, word="the nurse", **query)
        assert page.errors == []
        assert any((button.key or "").startswith("csv_") for button in page.app.button), (query, page.text)


def test_a_click_leaves_a_word_out_of_a_pattern_and_another_takes_it_back(library, kingdom_model):
    id = library.add_model(kingdom_model, "Model", corpus=library.add_corpus(kingdom_model.corpus, "Text"))
    page = Page(library, "neighbours", model=id, word="Prin* - man").send("matched", "clicked", "princess")
    assert page.query["word"] == "prin* except princess - man"
    assert page.send("matched", "clicked", "princess").query["word"] == "prin* - man"


def test_a_pattern_keeps_its_star_where_its_stem_is_a_word(lee):
    model = explorer.train(lee)
    uses = sum(count for word, count in lee.counts.items() if word.startswith("attack"))
    assert model.word("Attack*") == "attack*"
    assert model.count("attack*") == uses > model.count("attack")


@pytest.mark.parametrize("exceptions", ["attacks attacked", "attacks, attacked", "attacks,attacke*"])
def test_exceptions_may_have_commas_and_stars(lee, exceptions):
    table = explorer.concordance(lee, f"attack* except {exceptions}")
    gone = {"attacks", "attacked", *(["attackers", "attacker"] if "*" in exceptions else [])}
    assert set(table["match"].str.lower()) == {word for word in lee.words if word.startswith("attack")} - gone
    assert f"attack* except {exceptions}" in explorer.train(lee, epochs=1)


def test_a_pattern_has_a_card_without_a_corpus(library, random_model):
    id = library.add_model(random_model(["tax", "taxes", "war", "peace"]), "Imported")
    assert "mean of “tax”, “taxes”" in Page(library, "neighbours", model=id, word="tax*").text
