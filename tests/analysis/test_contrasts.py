from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.analysis import trends
from explorer.analysis.designs import Comparison, goes_with
from explorer.analysis.periods import periods_of
from explorer.analysis.shuffling import separation
from explorer.corpus.metadata import readings_of
from explorer.report.references import references_in
from tests import study
from tests.ui.pages import Page


def verdicts(by, **options):
    return explorer.contrast(study.model(), ["bank", "table", "thing", "zzz"], by=by, **options)[
        "verdict"
    ].tolist()


def test_planted_differences_are_found_and_no_others():
    assert verdicts("year") == ["differs", "no clear difference", "no clear difference", "too little data"]
    assert verdicts("side")[:3] == ["no clear difference", "differs", "no clear difference"]
    assert verdicts("side", control="year")[1] == "differs"


def test_a_difference_that_is_due_to_the_year_goes_when_that_is_controlled():
    assert verdicts("party")[0] == "differs"
    assert verdicts("party", control="year")[0] == "no clear difference"
    assert goes_with(study.model().corpus, Comparison(by="party")) == ["year"]
    assert goes_with(study.model().corpus, Comparison(by="coin")) == []


def test_a_scan_ranks_the_planted_word_first_and_finds_nothing_by_a_coin():
    assert explorer.contrast(study.model(), by="side")["word"][0] == "table"
    assert "differs" not in explorer.contrast(study.model(), by="coin")["verdict"].tolist()


@pytest.mark.parametrize("small", [30, 6])
def test_groups_drawn_at_random_are_flagged_one_time_in_twenty(small):
    random = np.random.default_rng(small)
    groups = (np.arange(60) < small).astype(int)
    p_values = [
        separation(random.normal(size=(60, 8)).astype("f4"), groups, 0 * groups).p_value for _ in range(400)
    ]
    assert 0.02 < np.mean(np.array(p_values) < 0.05) < 0.075


@given(st.integers(0, 10**6))
def test_the_p_value_is_that_of_every_possible_shuffle(seed):
    vectors = np.random.default_rng(seed).normal(size=(7, 3)).astype("f4")
    groups = np.array([0, 0, 0, 1, 1, 1, 1])
    centred = vectors - vectors.mean(axis=0)
    products = centred @ centred.T * (1 - np.eye(7))
    each = {
        order: (np.array(order) - 4 / 7) @ products @ (np.array(order) - 4 / 7)
        for order in set(permutations(groups))
    }
    exact = np.mean(np.array(list(each.values())) >= each[tuple(groups)] - 1e-9)
    assert (
        0.7 * exact < separation(vectors, groups, 0 * groups).p_value < 0.1 + 1.6 * exact
    )  # it errs upwards


def test_the_distance_is_that_between_the_true_means():
    groups = np.arange(2000) % 2
    vectors = np.random.default_rng(0).normal(size=(2000, 50)).astype("f4")
    vectors[:, 0] += groups
    assert separation(vectors, groups, 0 * groups).distance == pytest.approx(1, abs=0.1)


def test_a_trend_follows_the_planted_change():
    table = explorer.trend(study.model(), "bank", by="year", toward=["water", "loan"])
    wide = table.pivot(index="period", columns="word", values="similarity")
    assert wide.index.tolist() == [f"{year}–{year + 9}" for year in range(1900, 2000, 10)]
    assert (wide["water"] > wide["loan"]).tolist() == [True] * 5 + [False] * 5
    assert table.groupby("word")["uses"].sum().tolist() == [480, 480]
    offered = explorer.trend(study.model(), "bank", by="year")["word"].unique()
    assert offered[0] in study.RIVER and offered[1] in study.MONEY


def test_frequencies_are_counts_in_a_million():
    corpus = study.model().corpus
    table = trends.frequency(study.model(), "bank", periods_of(corpus.column("year")))
    assert table["per_million"].tolist() == pytest.approx([2 / 81 * 1e6] * 10)
    assert (table["low"] < table["per_million"]).all()


@given(
    st.lists(st.integers(-3000, 3000), min_size=1)
    | st.lists(st.integers(-999, 999).map(lambda n: f"{n / 100:.2f}"), min_size=1)
    | st.lists(st.dates(pd.Timestamp("1700").date(), pd.Timestamp("2100").date()), min_size=1)
    | st.lists(st.dates(pd.Timestamp("2020").date(), pd.Timestamp("2021").date()), min_size=1),
    st.sampled_from([5, 12, 30]),
)
def test_periods_hold_every_document_once_in_order_under_distinct_names(values, most):
    column = readings_of("when", pd.Series([*map(str, values), ""]))[0]
    periods = periods_of(column, most)
    assert periods.of_document[-1] == -1
    assert len({period.name for period in periods.each}) == len(periods.each) <= 1.5 * most + 1
    assert (np.diff(periods.of_document[column.values.dropna().sort_values().index]) >= 0).all()


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"by": "colour"}, "no column “colour”"),
        ({"by": "party", "control": "party"}, "cannot take itself"),
        ({"by": "party", "groups": ["new", "green"]}, "is “green”"),
        ({"by": "document"}, "needs two groups"),
    ],
)
def test_a_comparison_that_cannot_be_made_says_why(question, cause):
    with pytest.raises(explorer.InputError, match=cause):
        explorer.contrast(study.model(), ["bank"], **question)


def test_the_page_warns_of_the_year_and_its_pin_cites_the_method(library):
    page = Page(library, "change", model=study.stocked(library), word="bank", by="party")
    assert "“party” goes closely with “year”" in page.text
    assert "but not clearly once “year” is taken into account" in page.press("control").text
    expected = explorer.contrast(study.model(), ["bank"], by="party", control="year")
    assert page.csv("groups")["p_value"][0] == pytest.approx(expected["p_value"][0], abs=0.03)
    assert "Embedding regression" in references_in(" ".join(page.pin("groups").basis.methods))[0]


def test_a_period_and_a_group_lead_to_their_own_passages(library):
    model = study.stocked(library)
    page = Page(library, "change", model=model, word="bank").send("nearest", "clicked", "1950–1959")
    assert page.name == "passages"
    assert set(page.csv("lines")["year"]) == set(range(1950, 1960))
    page.open("change", model=model, word="table", by="side").send("groups", "clicked", "0 thing")
    assert "Of 240 uses of “table”, 0 kept" in page.text
    assert len(page.press("Show all").csv("lines")) == 240


def test_passages_are_sorted_by_likeness_and_open_their_document(library):
    page = Page(library, "passages", model=study.stocked(library), word="bank", sort="like", like="loan")
    assert page.csv("lines")["year"].head(200).min() >= 1950
    page.send("lines", "clicked", "4")
    assert "Paper 0 year: 1900" in page.text
    assert page.components["document"]["html"].count("<mark data-here>bank</mark>") == 1


@pytest.mark.parametrize("name", ["passages", "change"])
def test_without_a_corpus_the_page_says_so(library, name):
    model = library.add_model(replace(study.model().using("single"), corpus=None), "Bare")
    assert "needs the corpus" in Page(library, name, model=model).text
