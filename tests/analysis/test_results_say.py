"""What the results of Neighbours and Evaluate say, without a page."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import explorer
from explorer.analysis import health_results, neighbour_results, question_results, scorecard, task_results
from explorer.analysis.neighbourhood import Limits
from explorer.analysis.question_sets import parse_test_set
from explorer.analysis.scoring import CANDIDATES


def taken(model, lines):
    questions = parse_test_set("\n".join(lines).encode())
    return question_results.own_test(model, "Mine", "", scorecard.take_test(model, questions))


def test_a_list_says_nothing_that_holds_only_on_the_page(kingdom_model):
    result = neighbour_results.nearest_result(kingdom_model, "king", Limits(least=480))
    assert result.title == "Neighbours of king (seen at least 480 times)"
    assert result.notes[0] == "Among words seen at least 480 times."
    assert not any(word in " ".join(result.sentences).lower() for word in ("faded", "click"))


def test_an_empty_list_blames_the_filter(kingdom_model):
    result = neighbour_results.nearest_result(kingdom_model, "king", Limits(least=10**8))
    assert result.sentences == ["No word passes the filter.", "Among words seen at least 100,000,000 times."]


def test_a_graph_names_two_planted_senses():
    noise = np.random.default_rng(0).normal(0, 0.05, (31, 8))
    senses = np.array([[1, 0]] + [[1, 0.7]] * 15 + [[1, -0.9]] * 15)
    vectors = (np.pad(senses, ((0, 0), (0, 6))) + noise).astype(np.float32)
    words = ["bank", *(f"money{i}" for i in range(15)), *(f"river{i}" for i in range(15))]
    result = neighbour_results.graph_result(explorer.Model(words=words, vectors=vectors), "bank", Limits())
    assert "“bank” may have two senses" in result.findings[0]
    groups = {(row.word[:5], row.group) for row in result.table.itertuples()}
    assert groups == {("money", 1), ("river", 2)}


def test_a_broken_models_neighbours_carry_the_warning(random_model):
    model = random_model()
    assert health_results.check_up(model).neighbours.warnings == ()
    zeroed = replace(model, vectors=model.vectors * (np.arange(200) > 0)[:, None])
    assert health_results.check_up(zeroed).neighbours.warnings == (
        "This model is broken. Do not use its results.",
    )


@pytest.mark.parametrize(
    ("accuracy", "said"), [(0.9, "better than"), (0.65, "about as well as"), (0.4, "worse than")]
)
def test_classification_compares_ranges_and_not_scores(accuracy, said):
    table = pd.DataFrame({"method": ["Mean word vectors", "TF-IDF word counts"], "accuracy": [accuracy, 0.6]})
    table = table.assign(low=table["accuracy"] - 0.05, high=table["accuracy"] + 0.05)
    table.attrs = {"documents": 100, "labels": 2, "near_duplicates": 0}
    assert (
        f"the label {said} counting" in task_results.classification_result(None, "topic", table).findings[0]
    )


def test_skipped_pairs_are_named_with_the_reason(kingdom_model):
    pairs = [f"king,{word},{rating}" for rating, word in enumerate(kingdom_model.words[50:58])]
    test = taken(kingdom_model, [*pairs, "queen,zebra,3"])
    coverage = "The model has the words for 8 of 9 pairs (89%). Left out: “queen – zebra”."
    assert coverage in question_results.ratings_result(test).notes
    skipped = question_results.skipped_result(test)
    assert skipped.display.rows == (("queen – zebra", "“zebra” is never used in this corpus."),)
    assert skipped.table.to_numpy().tolist() == [["queen", "zebra", 3, "zebra"]]


def test_a_question_may_be_skipped_for_a_word_that_the_model_has(random_model):
    test = taken(random_model(CANDIDATES + 1, 2), ["w1 w2 w3 w4", f"w1 w2 w3 w{CANDIDATES}"])
    assert question_results.skipped_result(test).display.rows == (
        ("w1 : w2, w3 : w30000", "“w30000” is not among the 30,000 most frequent words."),
    )


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["w1,w2,1", "w3,w4,2"], "This test has 2 pairs, and a score needs at least 5."),
        ([f"w0,w{i},7" for i in range(1, 9)], "are all the same"),
        (["w1,w2,1", *(f"w0,x{i},{i}" for i in range(9))], "1 of 10 pairs (10%). That is too few"),
    ],
)
def test_a_test_with_no_score_gives_the_real_cause(random_model, lines, cause):
    test = taken(random_model(), lines)
    assert not test.score.is_fair
    assert cause in question_results.why_unscored(test)


def test_every_category_keeps_its_own_bar_up_to_a_limit(random_model):
    names = ["grammar", *(f"{'long' * 8}{i}" for i in range(49))]
    lines = []
    for name in names:
        lines += [f": {name}", *["w1 w2 w3 w4"] * 5]
    result = question_results.categories_result(taken(random_model(), lines))
    assert len(result.scores) == 40
    assert next(iter(result.scores)) == "grammar (100%)"
    assert "Only the first 40 of 50 are shown." in result.notes[0]
