from dataclasses import replace

import numpy as np

import explorer
from explorer.analysis import suggestions
from explorer.analysis.stability import ranked_with_stability


def test_a_rare_favourite_is_not_the_example(random_model):
    model = random_model([*(f"common{chr(97 + i % 26) * (1 + i // 26)}" for i in range(60)), "cat"])
    assert suggestions.example_word(replace(model, counts=np.array([500] * 60 + [30]))).startswith("common")
    assert suggestions.example_word(replace(model, counts=np.array([500] * 61))) == "cat"


def test_the_first_axis_is_in_the_models_language(random_model):
    assert suggestions.he_and_she(random_model(["le", "il", "elle", "he", "she"])) == ("il", "elle")
    assert suggestions.he_and_she(random_model(["cat", "dog"])) is None


def test_a_she_that_also_means_they_is_not_the_first_axis(random_model):
    assert suggestions.he_and_she(random_model(["er", "sie", "mann", "frau"])) == ("mann", "frau")
    assert suggestions.he_and_she(random_model(["hij", "zij", "man", "vrouw"])) == ("man", "vrouw")


def test_rare_neighbours_are_left_out_only_for_a_frequent_word_of_a_large_corpus(kingdom_model):
    model = explorer.Model(
        words=["king", "queen", "canute", "1171"],
        vectors=np.array([[1, 0], [1, 0.5], [1, 0.1], [1, 0.15]], np.float32),
        counts=np.array([5000, 1000, 12, 6]),
        record=replace(kingdom_model.record, corpus_words=17_000_000),
    )
    assert suggestions.usual_neighbours(model, "king", 2) == ["queen"]
    assert suggestions.usual_neighbours(model, "canute", 1) == ["1171"]
    small = replace(model, record=replace(model.record, corpus_words=300_000))
    assert suggestions.usual_neighbours(small, "king", 1) == ["canute"]


def test_a_list_is_scored_only_by_the_replicas_that_have_its_word(random_model):
    model, lacking = random_model(40), random_model([f"w{i}" for i in range(1, 40)])

    def ranked(able):
        replicas = (model,) * able + (lacking,) * (10 - able)
        return ranked_with_stability(
            replace(model, replicas=replicas), lambda m: m.scores({"w0": 1}), 3, ["w0"]
        )

    assert ranked(6)[["found_in", "out_of"]].to_numpy().tolist() == [[6, 6]] * 3
    assert "found_in" not in ranked(4)
