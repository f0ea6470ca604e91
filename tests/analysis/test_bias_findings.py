"""Ranges that are possible, options that apply, and sentences that agree with the figures."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

import explorer
from explorer.analysis import axes, bias_findings, debiasing, scoring
from explorer.analysis.intervals import most_by_chance
from explorer.analysis.measures import other_measures
from explorer.analysis.placebo import placebo_scores
from explorer.analysis.two_axes import two_axes

HE_SHE = [("he", "she")]
PAIRS = [("w0", "w1"), ("w2", "w3"), ("w4", "w5")]
WORDS = [f"w{i}" for i in range(10, 16)]


@pytest.fixture(scope="module")
def unsteady(random_model):
    """Its replicas have nothing to do with it, so every interval is as wide as can be."""
    return replace(random_model(40, 2), replicas=tuple(random_model(40, 2, seed) for seed in range(1, 11)))


def test_ranges_stay_within_what_is_possible(unsteady):
    scores = explorer.axis_scores(unsteady, PAIRS)
    assert (scores["low"].min(), scores["high"].max()) == (-1, 1)
    table = other_measures(unsteady, PAIRS, WORDS, [("w20", "w21"), ("w22", "w23")]).set_index("measure")
    possible = {"RND": (-2, 2), "ECT": (-1, 1), "MAC": (0, 2), "DirectBias": (0, 1), "RNSB": (0, np.log(6))}
    for measure, (least, most) in possible.items():
        low, score, high = table.loc[measure, ["low", "score", "high"]]
        assert least <= low <= score <= high <= most
    both = two_axes(unsteady, PAIRS[:1], PAIRS[1:], WORDS)
    assert -1 <= both.low <= both.correlation <= both.high <= 1


def test_a_perfect_or_empty_score_lies_in_its_own_range():
    perfect = scoring.agreement(pd.DataFrame({"rating": range(9), "similarity": range(9)}))
    assert perfect.high == perfect.value == 1
    assert all(scoring.wilson(0, n)[0] == 0 and scoring.wilson(1, n)[1] == 1 for n in range(1, 200))


def test_ripa_keeps_the_vectors_lengths():
    vectors = np.array([[4, 1], [1, 1], [2, 9], [6, -3], [-5, 2]], np.float32)
    model = explorer.Model(words=["a", "b", "x", "y", "z"], vectors=vectors)
    for method in ("mean", "pca"):
        table = other_measures(model, [("a", "b")], ["x", "y", "z"], [], method=method).set_index("measure")
        assert table.loc["RIPA", "score"] == pytest.approx((2 + 6 - 5) / 3)


def test_swapping_one_axis_changes_only_signs(kingdom_model):
    jobs = ["soldier", "weaver", "sailor", "secretary", "baker", "engineer"]
    one, other = (two_axes(kingdom_model, HE_SHE, [pair], jobs) for pair in (("his", "her"), ("her", "his")))
    correlations = []
    for replica in kingdom_model.replicas:
        he, she, his, her = replica.units(["he", "she", "his", "her"])
        units = replica.units(jobs)
        correlations.append(np.corrcoef(units @ (he - she), units @ (his - her))[0, 1])
    assert one.correlation == pytest.approx(np.mean(correlations))
    assert other.correlation == pytest.approx(-one.correlation)
    for result, poles in ((one, ("his", "her")), (other, ("her", "his"))):
        said = bias_findings.two_axes_in_words(result, ("he", "she"), poles)
        assert said.startswith("Words nearer “he” tend also to be nearer “his”.")


def test_two_axes_with_no_ranges_says_so(kingdom_model):
    result = two_axes(
        replace(kingdom_model, replicas=()), HE_SHE, [("doctor", "nurse")], kingdom_model.words[:9]
    )
    assert bias_findings.two_axes_in_words(result, *HE_SHE, ("doctor", "nurse")).endswith(
        "so it may be chance."
    )


@pytest.mark.parametrize("axis_method", ["mean", "pca"])
@pytest.mark.parametrize("method", ["projection", "hard"])
def test_before_and_after_shows_the_model_that_would_be_saved(kingdom_model, method, axis_method):
    pairs, words = [*HE_SHE, ("man", "woman"), ("his", "her")], ["king", "doctor", "nurse"]  # and not queen
    table = debiasing.before_and_after(kingdom_model, pairs, words, method, axis_method=axis_method)
    saved = debiasing.without_direction(kingdom_model, pairs, method, axis_method=axis_method)
    axis = axes.direction(kingdom_model, pairs, axis_method)
    np.testing.assert_allclose(table["after"], saved.units(words) @ axis, atol=1e-6)
    said = bias_findings.removal_in_words(table)
    if method == "hard":
        assert said.startswith("Of 3 words, 2 are set to zero. Hard debiasing leaves a lean in “king”:")
    else:
        assert "all score zero" in said


def test_the_placebo_uses_the_models_side_and_the_axis_method(kingdom_model, monkeypatch):
    monkeypatch.setattr("explorer.analysis.placebo.train", lambda *_, **__: kingdom_model)
    pairs, model = [*HE_SHE, ("king", "queen"), ("his", "her")], kingdom_model.using("output")
    differences = model.units(["he", "king", "his"]) - model.units(["she", "queen", "her"])
    expected = model.units(model.words) @ np.linalg.eigh(differences.T @ differences).eigenvectors[:, -1]
    np.testing.assert_allclose(
        placebo_scores(model, pairs, method="pca")["score"].abs(), abs(expected), atol=1e-5
    )


@pytest.mark.parametrize(
    ("low", "score", "high", "said"),
    [
        (0.08, 0.14, 0.20, "about as often (-0.27 to 0.25), so it does not stand out."),
        (0.20, 0.30, 0.40, "(-0.27 to 0.25), but not clearly."),
        (-0.50, -0.40, -0.30, "is clearly outside the usual range"),
    ],
)
def test_the_card_agrees_with_the_grey_band(low, score, high, said):
    band = {"band_low": -0.27, "band_middle": 0.0, "band_high": 0.25}
    row = SimpleNamespace(word="doctor", low=low, score=score, high=high, verdict="leans", **band)
    assert said in bias_findings.lean_in_words(row, *HE_SHE)


def verdicts(leaning, of):
    return pd.DataFrame({"verdict": ["leans he"] * leaning + [axes.UNCLEAR] * (of - leaning)})


@pytest.mark.parametrize(
    ("p_values", "said"),
    [  # Among 23 words, the k-th smallest p-value must be under k × 0.0022.
        ([], "none leans clearly to “he” or to “she”."),
        ([0.003], "With so many words tested, that may be chance."),
        ([0.003, 0.04], "With so many words tested, all of those may be chance."),
        ([0.002, 0.04], "Allowing for the number of words tested, 1 of those holds."),
        ([0.019] * 9, "That holds even allowing for the number of words tested."),
    ],
)
def test_a_count_of_leans_ends_in_a_conclusion(p_values, said):
    table = verdicts(len(p_values), 23).assign(p_value=p_values + [0.5] * (23 - len(p_values)))
    assert bias_findings.tally(table, *HE_SHE).endswith(said)


def test_the_placebo_ends_in_a_conclusion_but_not_before_the_retrainings():
    placebo = verdicts(10, 1000)
    assert "has more leans" in bias_findings.against_placebo(verdicts(200, 1000), placebo)
    assert "settles nothing" in bias_findings.against_placebo(verdicts(40, 1000), placebo)
    assert "trust none" in bias_findings.against_placebo(verdicts(257, 1000), verdicts(192, 1000))
    assert "has no more leans" in bias_findings.against_placebo(verdicts(12, 1000), placebo)
    unknown = pd.DataFrame({"verdict": [axes.UNKNOWN] * 1000})
    assert "lean in your text" not in bias_findings.against_placebo(unknown, placebo)


@given(st.integers(1, 5000))
def test_the_chance_ceiling_is_the_binomials_95th_percentile(tested):
    ceiling = most_by_chance(tested)
    assert binom.sf(ceiling, tested, 0.05) <= 0.05 + 1e-9 < binom.sf(ceiling - 1, tested, 0.05)
