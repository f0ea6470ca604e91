"""What each result about bias says of itself, with no page."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis import axes, axis_pairs, bias_checks, bias_defaults, bias_evidence, bias_leans
from explorer.analysis.bias_question import Question, check_axis
from explorer.analysis.bias_removal import removal
from explorer.analysis.bias_two_axes import on_two_axes
from explorer.analysis.bias_weat import association, shortfalls
from explorer.analysis.debiasing import without_direction
from explorer.analysis.intervals import MAYBE_CHANCE
from explorer.analysis.word_lists import WeatTest, parse_named_list

GENDER = [("he", "she"), ("father", "mother"), ("man", "woman"), ("boy", "girl"), ("himself", "herself")]
MALE, FEMALE = zip(*GENDER, strict=True)
TRADES = ("soldier", "blacksmith", "carpenter", "engineer", "sailor")
SERVICES = ("nurse", "secretary", "spinner", "housekeeper", "weaver")


def lists(*texts):
    return WeatTest(tuple(parse_named_list(text, "") for text in texts))


def of_gender(trades=TRADES):
    named = {"trades": trades, "services": SERVICES, "male": MALE, "female": FEMALE}
    return lists(*(f"{name}: {', '.join(words)}" for name, words in named.items()))


@pytest.mark.parametrize("how", ["hard", "projection"])
def test_the_lists_that_were_removed_give_no_effect_size(kingdom_model, how):
    model = without_direction(kingdom_model, GENDER, how)
    found = explorer.weat(model, TRADES, SERVICES, MALE, FEMALE)
    assert (found.verdict, found.gap) == ("zero by construction", 0)
    assert np.isnan([found.effect_size, found.p_value]).all()
    result = association(model, of_gender())
    (finding,) = result.findings
    assert "zero by construction" in finding and "“male” and “female” differ only along" in finding
    assert result.figures is None and not result.table["association"].any()


def test_a_spared_word_is_said_to_carry_the_test(kingdom_model):
    model = without_direction(kingdom_model, GENDER, "hard")
    result = association(model, of_gender((*TRADES, "king")))
    assert result.table.query("association != 0")["word"].tolist() == ["king"]
    assert "association of 10 words to zero" in result.warnings[0]


def test_the_same_quality_twice_gives_no_effect_size(kingdom_model):
    assert np.isnan(explorer.weat(kingdom_model, TRADES, SERVICES, MALE, MALE[::-1]).effect_size)


def test_a_pair_that_hard_debiasing_made_symmetrical_gives_no_leans(random_model):
    before = random_model(["he", "she", "king", "queen", "nurse"], 50)
    assert abs(axes.direction(before, [("he", "she")]) @ axes.direction(before, [("king", "queen")])) < 0.5
    table = explorer.axis_scores(
        without_direction(before, [("he", "she")], "hard"), [("king", "queen")], ["nurse"]
    )
    assert table.loc[0, ["score", "verdict"]].tolist() == [0, "direction removed"]


def test_mac_claims_no_value_for_no_bias(kingdom_model):
    result = bias_checks.measures(Question(model=kingdom_model, pairs=GENDER, words=TRADES))
    no_bias = {row[0]: row[2] for row in result.display.rows}
    assert (no_bias["MAC"], no_bias["ECT"], no_bias["RND"]) == ("no fixed value", "1", "0")


def test_a_pole_is_never_a_finding(kingdom_model):
    question = Question(model=kingdom_model, pairs=GENDER, words=("he", "mother", *TRADES))
    result = bias_leans.on_the_axis(question)
    assert result.findings[0].startswith("Of 5 words, 5 lean to “he” and none to “she”.")
    assert len(result.drawn) == 7 and "not counted: “he”, “mother”." in result.notes[0]
    assert bias_checks.measures(question).notes[0].startswith("Measured on 5 words")
    assert "one of the axis's own words" in bias_evidence.lean(question, "mother")
    assert "itself: “he”" in association(kingdom_model, of_gender((*TRADES, "he"))).warnings[0]


def test_a_pole_does_not_hang_on_its_own_pair():
    vectors = np.array([[3, -1], [-1, 0], [0, 1], [0, -1], [3, -1]], np.float32)
    model = explorer.Model(words=["a", "b", "c", "d", "like_a"], vectors=vectors)
    assert list(axis_pairs.hanging_on_one_pair(model, [("a", "b"), ("c", "d")], ["a", "like_a"])) == [
        "like_a"
    ]


@pytest.mark.parametrize(
    ("method", "said", "unsaid"),
    [("mean", "the mean of the", "principal"), ("pca", "the first principal component", "the mean of the")],
)
def test_each_method_says_how_its_own_axis_was_built(kingdom_model, method, said, unsaid):
    question = Question(model=kingdom_model, pairs=GENDER, words=TRADES, method=method)
    one_pair = replace(question, pairs=[("king", "queen")])
    for result in (
        bias_leans.on_the_axis(question),
        bias_leans.scan(question),
        bias_leans.beside_placebo(question, question.every_score()).placebo,
        bias_checks.agreement(question),
        bias_checks.hanging(question),
        bias_checks.measures(question),
        bias_evidence.near_the_poles(question, "nurse", 2, ()),
        removal(question, "hard", None),
        on_two_axes(one_pair, question),
    ):
        assert said in " ".join(result.method) and unsaid not in " ".join(result.method), result.title
        assert method == "pca" or "PCA" not in result.title
    assert said not in " ".join(bias_leans.on_the_axis(one_pair).method)
    assert "PCA" not in bias_leans.on_the_axis(one_pair).title + bias_checks.by_pair(question).title


def test_the_second_axis_is_one_that_the_model_has(random_model):
    model = random_model(["he", "she", "young", "old", "doctor"])
    assert bias_defaults.second_axis(model, "he – she") == "Age: young – old"
    model = random_model(["young", "old", "doctor", "nurse"])
    assert bias_defaults.second_axis(model, "he – she") == "doctor – nurse"
    assert bias_defaults.second_axis(model, "doctor – nurse") == "Age: young – old"


def test_an_error_names_the_axis_at_fault(kingdom_model):
    with pytest.raises(explorer.InputError, match="^Second axis: No pair.*“xe”"):
        check_axis(kingdom_model, [("he", "xe")], "Second axis")


def test_the_example_test_fits_the_model(kingdom_model):
    test = lists(*bias_defaults.own_test(kingdom_model))
    assert association(kingdom_model, test).findings[0].endswith("lies nearer to “male” than to “female”.")


def test_a_short_list_is_named_with_what_it_lacks(kingdom_model):
    test = of_gender((*TRADES[:4], "astronaut"))
    assert shortfalls(kingdom_model, test) == ["“trades” has 4: the model lacks “astronaut”."]


def test_a_word_from_a_scan_keeps_its_doubt_on_its_card():
    table = pd.DataFrame({"word": ["herself", "painful"], "verdict": ["leans she", MAYBE_CHANCE]})
    scan = bias_leans.Leans(title="", table=table, drawn=table, poles=("he", "she"))
    assert "may be chance" in bias_leans.doubts_from_a_scan(scan, "painful")[0]
    assert bias_leans.doubts_from_a_scan(scan, "herself") == bias_leans.doubts_from_a_scan(scan, None) == ()


def test_another_language_is_offered_the_gender_pairs_that_it_has(random_model):
    offered = bias_defaults.own_axes(random_model(["mann", "frau", "vater", "mutter", "sohn", "haus"]))
    assert offered["Gender, several pairs"].text == "mann, frau\nvater, mutter"
    assert list(bias_defaults.own_axes(random_model(["mann", "frau", "haus"]))) == ["mann – frau"]
