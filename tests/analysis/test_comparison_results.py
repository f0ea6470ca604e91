"""What a comparison of models says, without a page."""

from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer.analysis import comparison_results, sweeps
from explorer.analysis.model_pair import ModelPair, Named, shared_side
from explorer.analysis.scorecard import COMPLETION

HE_SHE = [("he", "she")]


def pair_of(a, b, **said):
    return ModelPair(Named("A", a), Named("B", b), **said)


def on_a_circle(degrees):
    angles = np.radians(list(degrees.values()))
    vectors = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    return explorer.Model(words=list(degrees), vectors=vectors)


def test_imported_models_differ_only_in_what_is_known_of_them(random_model):
    unlike = comparison_results.differences(pair_of(random_model(200), random_model(1500)))
    assert unlike.display.rows == (("Words with a vector", "200", "1,500"),)
    alike = comparison_results.differences(pair_of(random_model(), random_model(seed=1)))
    assert alike.display is None
    assert alike.findings[0].startswith("The two have the same number of words and dimensions.")


def test_shared_neighbours_are_counted():
    a = on_a_circle({"cat": 0, "dog": 10, "cow": 20, "car": 90})
    b = on_a_circle({"cat": 0, "cow": 10, "bus": 20, "dog": 90})
    result = comparison_results.neighbours_in_both(pair_of(a, b), "cat")
    assert result.table.to_dict("list") == {"A": ["dog", "cow", "car"], "B": ["cow", "bus", "dog"]}
    assert result.findings == ("They share 2 of 3 neighbours of “cat”.",)


def test_the_word_that_moves_most_along_an_axis_is_first():
    a = on_a_circle({"he": 0, "she": 180, "baker": 90, "nurse": 120, "pilot": 10})
    b = on_a_circle({"he": 0, "she": 180, "baker": 90, "nurse": 60})
    pairs = [("king", "queen"), *HE_SHE]
    result = comparison_results.slopes(pair_of(a, b), pairs, ["baker", "nurse", "pilot"], "Jobs")
    assert result.moved["word"].tolist() == ["nurse", "baker"]
    assert result.table["score (A)"].tolist() == pytest.approx([0, -0.5], abs=1e-6)
    assert result.table["score (B)"].tolist() == pytest.approx([0, 0.5], abs=1e-6)
    assert result.poles == ("he", "she")
    assert result.method[0].endswith("the axis of “he” – “she”.")
    assert result.notes[-1].startswith("“A” and “B”: Stability is unknown")


def test_an_axis_with_only_rare_words_warns_and_explains_no_picture(kingdom_model):
    counts = np.array(kingdom_model.counts)
    counts[kingdom_model.ids["nurse"]] = 6
    pair = pair_of(kingdom_model, replace(kingdom_model, counts=counts))
    result = comparison_results.slopes(pair, HE_SHE, ["nurse"], "Jobs")
    assert result.moved.empty
    assert result.sentences == [
        "There is too little data: none of these words is frequent enough in both models."
    ]


def test_a_turned_copy_is_mapped_onto_the_original(random_model):
    a = random_model()
    b = replace(a, vectors=a.vectors[:, ::-1].copy())
    table = comparison_results.shared_map(pair_of(a, b), "w3").table.set_index(["model", "word"])
    assert table.loc["A"].index.tolist() == ["w3", *a.neighbours("w3", 8)["word"]]
    np.testing.assert_allclose(table.loc["A"], table.loc["B"], atol=1e-4)


def test_every_result_that_reads_the_vectors_says_which(kingdom_model):
    pair = pair_of(kingdom_model, kingdom_model, warnings=("Unlike.",), notes=("Output.",))
    for result in (
        comparison_results.scores(pair),
        comparison_results.neighbours_in_both(pair, "king"),
        comparison_results.changed_words(pair),
        comparison_results.slopes(pair, HE_SHE, ["nurse"], "Jobs"),
        comparison_results.shared_map(pair, "king"),
    ):
        assert (result.warnings, result.notes[0]) == (("Unlike.",), "Output."), result.title


@pytest.mark.parametrize(
    ("chosen", "only_sides", "side", "said"),
    [
        ("input", [], "input", ""),
        ("input", ["input"], "input", ""),
        ("output", [], "output", "Both models are shown through output vectors."),
        ("mean", ["input"], "input", "“A” has only input vectors, so those are used for both models here."),
        (
            "input",
            ["input", "output"],
            "input",
            "“A” has only input vectors, and “B” has only output vectors. "
            "Much of what differs may come from that alone.",
        ),
    ],
)
def test_a_model_with_a_choice_of_vectors_follows_one_without(random_model, chosen, only_sides, side, said):
    models = [replace(random_model(), side=only) for only in only_sides]
    shared = shared_side(chosen, [Named(name, model) for name, model in zip("AB", models, strict=False)])
    assert (shared.side, "".join(shared.warnings + shared.notes)) == (side, said)


def test_a_sweep_says_when_it_could_not_use_the_chosen_vectors(kingdom_model):
    runs = {"2": kingdom_model, "5": kingdom_model}
    assert sweeps.sweep_result(runs, COMPLETION, "Windows", "input").warnings == ()
    result = sweeps.sweep_result(runs, COMPLETION, "Windows", "output")
    assert result.warnings[0].endswith("so all these scores use input vectors.")
    assert "Scored on: input vectors." in result.notes[0]
