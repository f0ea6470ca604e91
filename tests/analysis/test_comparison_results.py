"""What a comparison of models says, without a page."""

from dataclasses import replace

import numpy as np
import pytest

import explorer
from explorer.analysis import comparison_results, sweeps
from explorer.analysis.debiasing import without_direction
from explorer.analysis.model_pair import ModelPair, Named, Offer, shared_side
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


OFFERS = {
    "pooled": {"sides": ("pooled", "single", "output", "mean")},
    "not pooled": {"sides": ("single", "output", "mean")},
    "imported": {"sides": ("pooled", "single"), "is_imported": True},
    "from pooled": {"sides": ("pooled",)},
    "from single": {"sides": ("single",)},
    "from output": {"sides": ("output",)},
}
SINGLE = "shown through the single run's input vectors"


def test_what_each_kind_of_model_offers(kingdom_model, random_model):
    single = kingdom_model.using("single")
    models = {
        "pooled": kingdom_model,
        "not pooled": single,
        "imported": random_model(),
        "from pooled": without_direction(kingdom_model, HE_SHE),
        "from single": without_direction(single, HE_SHE),
        "from output": without_direction(single.using("output"), HE_SHE),
    }
    for kind, model in models.items():
        assert Offer.of("A", model) == Offer("A", **OFFERS[kind]), kind


@pytest.mark.parametrize(
    ("chosen", "kinds", "side", "note", "warning"),
    [
        ("pooled", ("pooled", "pooled"), "pooled", "", ""),
        ("pooled", ("pooled", "imported"), "pooled", "", ""),
        ("pooled", ("from pooled", "pooled"), "pooled", "", ""),
        ("single", ("imported", "imported"), "single", "", ""),
        ("single", ("pooled", "imported"), "single", f"“A” is {SINGLE}.", ""),
        (
            "output",
            ("pooled", "not pooled"),
            "output",
            "Both models are shown through the single run's output vectors.",
            "",
        ),
        (
            "pooled",
            ("pooled", "not pooled"),
            "single",
            f"Both models are {SINGLE}, for want of pooled vectors in “B”.",
            "",
        ),
        (
            "pooled",
            ("from single", "pooled"),
            "single",
            f"Both models are {SINGLE}, for want of pooled vectors in “A”.",
            "",
        ),
        (
            "pooled",
            ("imported", "not pooled"),
            "single",
            f"“B” is {SINGLE}, for want of pooled vectors in “B”.",
            "",
        ),
        (
            "output",
            ("pooled", "imported"),
            "pooled",
            "",
            "“A” is shown through the pooled vectors, for want of output vectors in “B”.",
        ),
    ],
)
def test_a_model_with_a_choice_of_vectors_follows_one_without(chosen, kinds, side, note, warning):
    shared = shared_side(chosen, Offer("A", **OFFERS[kinds[0]]), Offer("B", **OFFERS[kinds[1]]))
    assert shared.sides == (side, side)
    assert ("".join(shared.notes), "".join(shared.warnings)) == (note, warning)


def test_models_that_share_no_kind_of_vectors_get_a_warning():
    shared = shared_side("pooled", Offer("A", **OFFERS["imported"]), Offer("B", **OFFERS["from output"]))
    assert shared.sides == ("pooled", "output")
    assert shared.warnings == (
        "“A” is shown through the vectors that were imported, and “B” through the single run's output vectors. "
        "Much of what differs may come from that alone.",
    )


def test_a_sweep_says_when_it_could_not_use_the_chosen_vectors(kingdom_model):
    runs = dict.fromkeys(["2", "5"], kingdom_model.using("single"))
    assert sweeps.sweep_result(runs, COMPLETION, "Windows", "single").warnings == ()
    result = sweeps.sweep_result(runs, COMPLETION, "Windows", "output")
    assert result.warnings[0].endswith("so all these scores use the input vectors.")
    assert "Scored on: single run." in result.notes[0]
