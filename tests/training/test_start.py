from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis import axes
from explorer.analysis.neighbourhood import Limits, nearest_words
from explorer.analysis.own_words import company_in_words, differing_words
from explorer.corpus.catalogue import kingdom
from explorer.jobs.kinds.training import Train
from explorer.progress import silent
from explorer.report.methods import describe
from explorer.vectors.algebra import centred
from tests.ui.pages import Page

HE_SHE = [("he", "she")]
SHARES = pd.Series(kingdom()["OCCUPATIONS"])


def from_the_usual_kingdom(start, bias):
    return explorer.train(explorer.read_sample("kingdom", seed=7, bias=bias), start_from=start, replicas=10)


@pytest.fixture(scope="module")
def opposed(kingdom_model):
    return from_the_usual_kingdom(kingdom_model, -1)


def test_leans_that_oppose_the_starts_are_found(opposed):
    strong = SHARES[(SHARES - 0.5).abs() > 0.25]
    table = explorer.axis_scores(opposed, HE_SHE, list(strong.index))
    assert table["verdict"].tolist() == ["leans she" if share > 0.5 else "leans he" for share in strong]
    np.testing.assert_allclose(table["end"] - table["start"], table["score"])


def test_an_inherited_lean_is_not_reported_as_the_texts(kingdom_model):
    words = list(SHARES.index)
    inherited = explorer.axis_scores(kingdom_model, HE_SHE, words)
    own = explorer.axis_scores(from_the_usual_kingdom(kingdom_model, 0), HE_SHE, words)
    assert axes.leaning(inherited["verdict"]).mean() > 0.6
    assert axes.leaning(own["verdict"]).mean() < 0.15


def test_words_begin_from_the_start_and_those_that_it_lacks_are_learnt(kingdom_corpus, kingdom_model):
    kept = [word for word in kingdom_model.words if word != "queen"]
    start = explorer.Model(words=[word.upper() for word in kept], vectors=kingdom_model.rows(kept))
    frozen = explorer.train(kingdom_corpus, start_from=start, epochs=1, learning_rate=0.0001)
    assert np.sum(frozen.units(kept) * centred(start.vectors), axis=1).min() > 0.99
    trained = explorer.train(kingdom_corpus, start_from=start)
    assert {"king", "princess"} & set(trained.nearest_words("queen", 3))
    assert nearest_words(trained, "queen", Limits())["is_new"].all()


def test_a_word_whose_start_had_another_sense_comes_first(lee):
    start = explorer.train(lee)
    start.vectors[start.ids["qantas"]] = start.vector("gaza")
    model = explorer.train(lee, start_from=start)
    assert differing_words(model)["word"][0] == "qantas"
    assert "“maintenance”" in company_in_words(model, "Qantas")[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dimensions": 7}, "cannot have 7"),
        ({"subwords": True}, "cannot go with subwords"),
        ({"objective": "hierarchical-softmax"}, "output vectors are needed"),
        ({"start_from": "glove"}, "must be a model"),
    ],
)
def test_what_cannot_go_with_a_start_is_refused(kingdom_corpus, kingdom_model, options, cause):
    with pytest.raises(explorer.InputError, match=cause):
        explorer.train(kingdom_corpus, **{"start_from": kingdom_model} | options)


def test_a_start_in_another_language_is_refused_with_its_share(kingdom_corpus, kingdom_model):
    words = [word if number % 5 == 0 else f"{word}ż" for number, word in enumerate(kingdom_model.words)]
    with pytest.raises(explorer.InputError, match="knows only 20% of this corpus's words"):
        explorer.train(kingdom_corpus, start_from=explorer.Model(words=words, vectors=kingdom_model.vectors))


def test_a_bundle_keeps_the_shifts(opposed, tmp_path):
    explorer.write_bundle(opposed, tmp_path / "m.w2vx")
    tables = [
        explorer.axis_scores(m, HE_SHE, ["nurse"])
        for m in (opposed, explorer.read_bundle(tmp_path / "m.w2vx"))
    ]
    pd.testing.assert_frame_equal(*tables, atol=1e-5)


def test_deleting_the_start_leaves_the_model_whole(library, kingdom_corpus, kingdom_model):
    start = library.add_model(replace(kingdom_model, corpus=None), "Big")
    corpus = library.add_corpus(kingdom_corpus, "Text")
    made = Train(corpus=corpus, name="Small", settings={}, start=start).run(library, silent)
    library.models.delete(start)
    page = Page(library, "bias", model=made.model, word="nurse").finish_jobs()
    assert "“nurse” started at" in page.text
    assert page.csv("axis")["low"].notna().any()
    assert "It started from “Big”" in describe(library, made.model)
    page.open("neighbours", model=made.model, view="Own words")
    assert "most differently from “Big”" in page.text


def test_a_small_corpus_is_offered_a_start_and_nothing_is_downloaded(library, lee, home):
    page = Page(library, "corpus", corpus=library.add_corpus(lee, "News")).press("Start from a large model")
    assert page.name == "train"
    assert "GloVe is a download of 134 MB (licence: PDDL)" in page.text
    assert page.button("Download and train")
    assert not (home / "downloads").exists()


def test_the_page_trains_from_a_model_and_says_when_it_has_gone(library, kingdom_corpus, kingdom_model):
    start = library.add_model(kingdom_model, "Big")
    page = Page(library, "train", corpus=library.add_corpus(kingdom_corpus, "Text")).set("Start from", "Big")
    page.press("Train").finish_jobs()
    assert library.models.named("Text, from Big").manifest.training.start.name == "Big"
    library.models.delete(start)
    assert "The start that you chose is no longer in the library" in page.run().text
