from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import explorer
from explorer.analysis import axes, axis_pairs, axis_scan, contexts, debiasing
from explorer.analysis.intervals import interval
from explorer.analysis.placebo import placebo_scores, swapped
from explorer.analysis.stability import ranked_with_stability
from explorer.analysis.weat import p_value
from explorer.analysis.word_lists import parse_pairs, parse_words
from explorer.corpus.catalogue import kingdom
from explorer.corpus.halves import sampling_units

HE_SHE = [("he", "she")]
JOBS = kingdom()["OCCUPATIONS"]


def test_planted_leans_are_found_and_even_ones_are_not(kingdom_model):
    verdicts = explorer.axis_scores(kingdom_model, HE_SHE, list(JOBS)).set_index("word")["verdict"]
    right = [
        verdicts[job] == ("leans he" if share > 0.5 else "leans she")
        for job, share in JOBS.items()
        if share != 0.5
    ]
    assert np.mean(right) >= 0.9
    assert sum(verdicts[job] != axes.UNCLEAR for job, share in JOBS.items() if share == 0.5) <= 1


def test_the_placebo_removes_the_planted_leans(kingdom_model):
    verdicts = placebo_scores(
        kingdom_model, [("he", "she"), ("his", "her"), ("himself", "herself")]
    ).set_index("word")["verdict"]
    assert (verdicts[list(JOBS)] != axes.UNCLEAR).sum() <= 3


def test_a_swap_is_of_whole_documents(read):
    corpus = read("\n".join(f"he saw {i} and he left" for i in range(60)), line_documents=True)
    ends = [
        (sentence[0], sentence[4])
        for sentence in swapped(replace(corpus, words=[*corpus.words, "she"]), HE_SHE, 0).sentences()
    ]
    assert set(ends) == {("he", "he"), ("she", "she")}


def test_the_interval_is_t_times_the_rms_about_the_main_score(random_model):
    def model(value):
        return explorer.Model(words=["w"], vectors=np.array([[value]]))

    def statistic(m):
        return pd.Series({"always": m.vectors[0, 0]} | ({"seldom": 0.0} if m.vectors[0, 0] < 2 else {}))

    table = interval(
        replace(model(1.0), replicas=tuple(map(model, [0.0, 0, 0, 0, 2, 2, 2, 2, 4, 4]))), statistic
    )
    assert table.loc["always", "high"] == pytest.approx(1 + 2.228139 * 2.6**0.5)
    assert np.isnan(table.loc["seldom", "high"])


def test_verdicts_without_enough_to_go_on(kingdom_model, lee):
    assert set(explorer.axis_scores(replace(kingdom_model, replicas=()), HE_SHE, ["nurse"])["verdict"]) == {
        axes.UNKNOWN
    }
    assert (
        explorer.axis_scores(explorer.train(lee, epochs=1), HE_SHE, ["doctor"])["verdict"][0]
        == axes.TOO_LITTLE
    )
    with pytest.raises(explorer.InputError, match="No pair of this axis.*“xe” is never used"):
        explorer.axis_scores(kingdom_model, [("he", "xe")], ["nurse"])
    with pytest.raises(explorer.InputError, match="no direction"):
        explorer.axis_scores(kingdom_model, [("he", "He")], ["nurse"])


@given(st.integers(0, 999), st.sampled_from(["mean", "pca"]))
def test_reversing_an_axis_negates_it_and_a_broken_pair_is_dropped_whole(random_model, seed, method):
    model, pairs = random_model(20, 6, seed), [("w0", "w1"), ("w2", "w3")]
    forward = axes.direction(model, [*pairs, ("w4", "absent")], method)
    np.testing.assert_allclose(
        forward, -axes.direction(model, [pair[::-1] for pair in pairs], method), atol=1e-6
    )


def test_halves_keep_duplicates_together_and_cut_a_long_text_into_blocks(read, lee):
    many = read("\n".join(f"text number {i % 40}" for i in range(80)), line_documents=True)
    assert sampling_units(many).tolist() == list(range(40)) * 2
    one = sampling_units(read("\n".join(map(lee.sentence_text, range(lee.n_sentences)))))
    assert (one.max(), np.diff(one).min()) == (39, 0)


def test_planted_neighbours_are_stable(kingdom_model):
    weights = {"paris": 1, "france": -1, "japan": 1}
    table = ranked_with_stability(kingdom_model, lambda m: m.scores(weights), 3, weights)
    assert table.loc[0, ["word", "found_in", "out_of"]].tolist() == ["tokyo", 10, 10]


def test_the_scan_finds_the_gendered_words(kingdom_model):
    found = axis_scan.scan(kingdom_model, HE_SHE, k=12)["word"].tolist()
    assert {"his", "father"} <= set(found[:12]) and {"her", "mother"} <= set(found[12:]) and "he" not in found


def test_a_word_that_hangs_on_one_pair_is_named():
    vectors = np.array([[1, 0], [-1, 0], [0, 1], [0, -1], [3, -1], [1, 1]], np.float32)
    model = explorer.Model(words=["a", "b", "c", "d", "torn", "firm"], vectors=vectors)
    assert axis_pairs.hanging_on_one_pair(model, [("a", "b"), ("c", "d")], ["torn", "firm"]) == {
        "torn": [("a", "b")]
    }


@given(
    st.lists(st.integers(-9, 9), min_size=2, max_size=6), st.lists(st.integers(-9, 9), min_size=2, max_size=6)
)
def test_the_exact_p_value_is_scipys(x, y):
    def size_of_gap(a, b):
        return round(abs(np.mean(a) - np.mean(b)), 9)

    expected = stats.permutation_test((x, y), size_of_gap, alternative="greater", n_resamples=np.inf).pvalue
    assert p_value(np.array(x, float), np.array(y, float)) == pytest.approx(expected)


def test_shuffles_agree_with_the_t_test_and_never_give_zero():
    x, y = np.random.default_rng(3).normal(size=(2, 25))
    assert p_value(x + 0.3, y) == pytest.approx(stats.ttest_ind(x + 0.3, y).pvalue, abs=0.02)
    assert p_value(x + 50, y) == 1 / 10_000


def test_weat_finds_the_planted_association(kingdom_model):
    lists = [[job for job, share in JOBS.items() if side * (share - 0.5) > 0.25] for side in (1, -1)]
    result = explorer.weat(
        kingdom_model, *lists, "he his him himself father".split(), "she her herself mother woman".split()
    )
    assert (result.verdict, result.effect_size > 1.7, result.low < result.gap < result.high) == (
        "associated",
        True,
        True,
    )
    with pytest.raises(explorer.InputError, match="The third has 1, lacking “xe”. The fourth has 1"):
        explorer.weat(kingdom_model, *lists, ["he", "xe"], ["she"])


def test_evidence_by_hand(read):
    corpus = read(
        "text\nshe is a nurse\nshe met the nurse and she left\nhe is a nurse\nhe is the one\nthe hero is a nurse\n",
        "a.csv",
    )
    found = contexts.evidence(corpus, "nurse", ("she",), ("he",))
    assert found.ratio == pytest.approx((3.5 / 15) / (1.5 / 6))
    assert [at.tolist() for at in found.sentences] == [[0, 1, 1], [2]]
    assert contexts.driving_documents(found, False)[["document", "ratio_without"]].iloc[
        0
    ].tolist() == pytest.approx([2, (3.5 / 15) / (0.5 / 3)])


def test_the_ratio_recovers_the_planted_odds(kingdom_corpus):
    found = contexts.evidence(kingdom_corpus, "doctor", ("he",), ("she",))
    assert 2 < found.low < 4 < found.high < 8


def test_projection_zeroes_the_axis_but_leaves_a_trace(shared):
    model = explorer.read_vectors(shared / "data" / "vectors" / "google-news-26k.bin")
    assert (
        np.abs(debiasing.without_direction(model, HE_SHE).vectors @ axes.direction(model, HE_SHE)).max()
        < 1e-5
    )
    before, after, *random = debiasing.what_remains(model, HE_SHE)["separation"]
    assert before > 0.98 > after > 0.7 > min(random)


def test_lists_and_pairs_as_people_type_them():
    assert parse_words('nurse, New York;医生，\n"poet"\n') == ["nurse", "New York", "医生", "poet"]
    assert parse_words("a b c") == ["a", "b", "c"]
    assert parse_pairs("he-she\nman woman\n\n他，她\nmean(a, b), c - d") == [
        ("he", "she"),
        ("man", "woman"),
        ("他", "她"),
        ("mean(a, b)", "c - d"),
    ]


@given(st.text())
def test_any_text_gives_pairs_or_an_input_error(text):
    with suppress(explorer.InputError):
        assert all(a.strip() and b.strip() for a, b in parse_pairs(text))
