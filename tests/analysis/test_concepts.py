from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_ind
from sklearn.metrics import roc_auc_score

import explorer
from explorer.analysis import document_scores, group_means, score_quotations, score_results
from explorer.analysis.concept_results import Concept
from explorer.analysis.list_files import lists_in
from explorer.analysis.two_axes import angle_between
from explorer.analysis.use_vectors import contributions
from explorer.corpus.builder import Document
from explorer.corpus.catalogue import kingdom
from explorer.corpus.reader import corpus_from
from tests import study
from tests.ui.pages import Page


def test_three_occupations_bring_the_rest(kingdom_model):
    occupations = set(kingdom()["OCCUPATIONS"])
    offered = explorer.grow_list(kingdom_model, ["soldier", "baker", "nurse"], k=29)
    assert len(occupations & set(offered["word"])) >= 27
    assert offered["found_in"].between(0, 10).all()


def test_a_rejected_word_takes_its_like_with_it():
    assert set(explorer.grow_list(study.model(), ["water", "loan"], k=16)["word"]) & set(study.MONEY)
    offered = explorer.grow_list(study.model(), ["water", "bank"], without=["loan"], k=9)["word"]
    assert set(offered) == set(study.RIVER) - {"water"}


def test_a_score_is_the_cosine_of_the_documents_sum(monkeypatch):
    monkeypatch.setattr(document_scores, "_TOKENS_AT_A_TIME", 1000)
    model = replace(study.model())
    table = explorer.score_documents(model, ["loan", "cash"], against=["water"])
    direction = document_scores.Measure(model=model, words=("loan", "cash"), against=("water",)).direction
    for number, words in enumerate(np.reshape(model.corpus.tokens, (240, -1))):
        vector = contributions(model)[words].sum(axis=0)
        assert table["score"][number] == pytest.approx(vector @ direction / np.linalg.norm(vector), abs=1e-5)
        assert table["count"][number] == np.isin(words, [model.ids["loan"], model.ids["cash"]]).sum()
    late = table["year"].astype(int) >= 1950
    assert roc_auc_score(late, table["score"]) > roc_auc_score(late, table["count"] - table["count_against"])


def test_a_document_with_too_few_known_words_has_no_score_and_says_why():
    rows = [Document("a", ["loan cash debt and more"], {"score": "5"}), Document("b", ["zebra loan quagga"])]
    table = explorer.score_documents(
        replace(study.model(), corpus=corpus_from(rows)), ["loan", "lo*", "loan cash"]
    )
    assert table["score"].isna().tolist() == [False, True]
    assert table["note"].tolist() == ["", "no score: 1 known word, and 3 are needed"]
    assert table[["score (2)", "count"]].to_numpy().tolist() == [["5", 1], ["", 1]]


def test_random_groupings_are_seldom_said_to_differ_and_retrainings_widen_the_range():
    measure = document_scores.Measure(model=study.model(), words=("loan",))
    draws = np.random.default_rng(0).integers(2, size=(100, 240))
    tables = [group_means.means_by_group(measure, draw, "ab") for draw in draws]
    assert np.mean([group_means.p_of_equal_means(table) < 0.05 for table in tables]) <= 0.08
    alone = replace(measure, model=replace(study.model(), replicas=()))
    plain = group_means.means_by_group(alone, draws[0], "ab")
    assert (plain["error"] < tables[0]["error"]).all()
    scores = document_scores.scores(alone)
    welch = ttest_ind(scores[draws[0] == 0], scores[draws[0] == 1], equal_var=False)
    assert group_means.p_of_equal_means(plain) == pytest.approx(welch.pvalue)


@given(
    st.lists(st.tuples(st.integers(0, 5), st.booleans()), min_size=2).filter(
        lambda rows: len({b for _, b in rows}) == 2
    )
)
def test_the_auc_is_scikit_learns(rows):
    values, labels = map(np.array, zip(*rows, strict=True))
    assert group_means.auc(values, labels) == pytest.approx(roc_auc_score(labels, values))


def test_a_score_that_follows_length_is_warned_of():
    rows = [Document(str(n), ["water river boat " + "loan " * n]) for n in range(30)]
    model = replace(study.model(), corpus=corpus_from(rows))
    scoring = score_results.Scoring(model=model, concept=Concept(name="money", words=("loan",)))
    assert "longer documents score higher" in scoring.warnings[0]
    assert replace(scoring, model=study.model()).warnings == ()


@pytest.mark.parametrize(
    ("name", "text", "lists"),
    [
        ("war.txt", "war, army\r\ncivil war\n", {"war": ["war", "army", "civil war"]}),
        ("war.csv", "Word\nwar\nNA\n", {"war": ["war", "NA"]}),
        ("war.csv", "war,0.5\narmy,1\n", {"war": ["war", "army"]}),
        ("x.csv", "a;b\nwar;calm\narmy;\n", {"a": ["war", "army"], "b": ["calm"]}),
        ("x.tsv", "war\ta\ncalm\tb\narmy\ta\nrest\tb\n", {"a": ["war", "army"], "b": ["calm", "rest"]}),
        ("x.csv", "DicTerm,a,b\nwar,X,\ncalm,,X\n", {"a": ["war"], "b": ["calm"]}),
        ("x.txt", "a: war, army\nb: calm", {"a": ["war", "army"], "b": ["calm"]}),
        (
            "x.dic",
            "%\n01\ta (All)\n2\tb\n%\nwar*\t1\t2\nkind of\t(2 1)3/4\t01\n",
            {"a": ["war*", "kind of"], "b": ["war*"]},
        ),
    ],
)
def test_word_lists_are_read_as_they_are_saved(tmp_path, name, text, lists):
    (tmp_path / name).write_text(text, "utf-8-sig")
    assert explorer.read_word_list(tmp_path / name) == lists


@given(st.text('%\t\n,;:" a1x', max_size=40), st.sampled_from(["a.txt", "a.csv", "a.dic"]))
def test_any_list_file_gives_words_or_an_input_error(text, name):
    try:
        assert all(words and all(words) for words in lists_in(text, name).values())
    except explorer.InputError as error:
        assert "list" in str(error) or "dictionary" in str(error)


def test_answers_are_saved_shape_the_next_and_come_back_from_each_file(library):
    page = Page(library, "concepts", model=study.stocked(library), list_text="water, the river")
    page.send("candidates", "clicked", "+boat").send("candidates", "clicked", "-mud").send(
        "candidates", "clicked", "+boat"
    )
    (item,) = library.lists.usable()
    assert (item.manifest.text, item.manifest.accepted, item.manifest.rejected) == (
        "water, the river, boat",
        ("boat",),
        ("mud",),
    )
    page = page.reloaded()
    assert not {"boat", "mud"} & set(page.csv("candidates")["word"])
    assert "1 accepted from the model's candidates (boat)" in page.pin("members").basis.methods[0]
    for button in ("csv_members", "Text", "LIWC .dic"):
        name, content = page.saved(button)
        assert set(*lists_in(content.decode("utf-8-sig"), name).values()) == {"water", "the river", "boat"}
    assert (
        "water, the river (yours)"
        in Page(library, "bias", model=page.query["model"], view="list").control("Words").options
    )


def test_the_page_and_its_download_show_the_functions_scores(library):
    page = Page(
        library,
        "concepts",
        model=study.stocked(library),
        view="2. Score the documents",
        list_text="loan, cash",
        by="side",
    )
    expected = explorer.score_documents(study.model(), ["loan", "cash"])
    means = page.csv("scores").set_index("group")["score"]
    pd.testing.assert_series_equal(
        means, expected.groupby("side")["score"].mean(), check_names=False, atol=1e-5
    )
    auc = roc_auc_score(expected["side"] == "left", expected["score"])
    assert f"A document of “left” outscores one of the rest {auc:.0%} of the time" in page.text
    best = expected[expected["side"] == "right"].nlargest(1, "score")["document"].item()
    assert page.send("scores", "clicked", "right").csv("extremes")["Document"][0] == best
    assert page.saved("Download every document's score")[1].count(b"Paper ") == 240


def test_a_sentence_finds_its_subject_in_other_words():
    result = score_quotations.like_a_text(study.model(), "Butter and soup")
    assert all(
        set(each.passage.text.lower().split()) & set(study.FOOD)
        for each in result.columns["Closest passages"]
    )
    assert result.warnings == ("Left out, with no vector: “and”.",)
    assert "Paper 7" not in score_quotations.like_a_document(study.model(), 7).table["Document"].tolist()


def test_the_angle_is_small_between_axes_of_one_thing_and_right_between_others(kingdom_model):
    angle, low, high = angle_between(kingdom_model, [("king", "queen")], [("prince", "princess")])
    assert low < angle < high < 60
    assert angle_between(kingdom_model, [("king", "queen")], [("princess", "prince")])[0] == pytest.approx(
        180 - angle, abs=0.01
    )
    assert angle_between(kingdom_model, [("he", "she")], [("paris", "rome")])[0] == pytest.approx(90, abs=15)


def test_the_highest_group_is_not_said_to_lead_one_that_is_level_with_it():
    scores = np.array([0.30, 0.10, 0.28, 0.25])
    table = pd.DataFrame(
        {"group": list("abcd"), "score": scores, "low": scores - 0.03, "high": scores + 0.03}
    )
    assert group_means.level_with_the_highest(table) == ["c"]
