"""A model with a direction removed remembers where it came from, and gives no leans along that direction."""

import json
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.analysis import axes
from explorer.analysis.bias_findings import pole_warnings
from explorer.analysis.debiasing import without_direction
from explorer.analysis.placebo import placebo_scores
from explorer.analysis.word_lists import parse_pairs, presets
from explorer.jobs.kinds.models import Debias
from explorer.jobs.saving import add_whole
from explorer.progress import silent
from explorer.report.methods import describe, origin
from explorer.report.references import references_in
from explorer.training.replicas import Retraining
from tests.damage import altered
from tests.library.test_bundle import rebuilt

HE_SHE = [("he", "she")]
TEN = parse_pairs(presets("axes")["Gender, ten pairs"].text)
JOBS = ["soldier", "nurse", "doctor", "weaver"]


@pytest.fixture
def kingdom(library, kingdom_model):
    return library.add_model(
        kingdom_model, "Kingdom", corpus=library.add_corpus(kingdom_model.corpus, "Annals")
    )


def derive(library, model, pairs, side="pooled", **options):
    return Debias(model=model, side=side, name="New", pairs=pairs, **options).run(library, silent).model


@pytest.mark.parametrize("method", ["projection", "hard"])
@pytest.mark.parametrize(
    ("removed", "asked"),
    [
        (TEN, TEN),
        (TEN, TEN[::-1]),
        (TEN, [(b, a) for a, b in TEN]),
        (TEN, HE_SHE),
        (HE_SHE, [("She", "HE")]),
        (HE_SHE, TEN),
        (HE_SHE, [("himself", "herself")]),
    ],
)
def test_a_removed_axis_gives_a_statement_and_no_leans(kingdom_model, method, removed, asked):
    table = explorer.axis_scores(without_direction(kingdom_model, removed, method), asked, JOBS)
    assert table["verdict"].tolist() == ["direction removed"] * 4
    assert table["score"].tolist() == [0] * 4
    assert f"by {method}" in table.attrs["note"]


def test_the_share_of_an_axis_that_was_lost_is_its_squared_cosine_with_the_removed_one():
    vectors = {
        "a": [1, 0, 0],
        "b": [-1, 0, 0],
        "c": [3, 4, 1],
        "d": [-3, -4, 1],
        "e": [4, 3, 1],
        "f": [-4, -3, 1],
    }
    model = explorer.Model(words=list(vectors), vectors=np.array(list(vectors.values()), np.float32))
    after = without_direction(model, [("a", "b")])
    assert "(36%)" in pole_warnings(after, [("c", "d")])[0]
    assert explorer.axis_scores(after, [("c", "d")], ["e"])["score"][0] == pytest.approx(3 / 10**0.5)
    assert "Most of this axis (64%)" in explorer.axis_scores(after, [("e", "f")], ["c"]).attrs["note"]


def test_words_that_hard_debiasing_spares_keep_their_side(kingdom_model):
    after = without_direction(kingdom_model, HE_SHE, "hard")
    king, queen = explorer.axis_scores(after, [("she", "he")], ["king", "queen"])["score"]
    assert king == pytest.approx(-queen) and queen > 0.2


def test_provenance_survives_a_second_removal_a_bundle_and_the_originals_deletion(library, kingdom, tmp_path):
    first = derive(library, kingdom, TEN, side="output", axis_method="pca")
    second = derive(library, first, [("paris", "france")], method="hard", axis_method="mean")
    explorer.write_bundle(library.model(second), tmp_path / "a.w2vx")
    trained = library.model(kingdom).training
    library.models.delete(kingdom)
    moved = add_whole(library, explorer.read_bundle(tmp_path / "a.w2vx"), "Moved")

    for id in (second, moved):
        text = describe(library, id)
        for fact in (
            "made from the single run's output vectors of “Kingdom”",
            "removed by projection: the first principal component of the differences",
            "for he – she; man – woman;",
            "paris – france was removed by hard debiasing (Bolukbasi et al. 2016): the mean of",
            "trained on “Annals” (600 documents",
            trained["corpus_hash"][:12],
            "window 5",
            "seed 1",
        ):
            assert fact in text
        assert any(work.startswith("Bolukbasi") for work in references_in(text))
        for pairs in (TEN, [("france", "paris")]):
            assert set(explorer.axis_scores(library.model(id), pairs, JOBS)["verdict"]) == {axes.REMOVED}
        assert explorer.axis_scores(library.model(id), [("soldier", "paris")], JOBS)["low"].notna().all()


def test_the_line_that_says_where_a_model_came_from(library, kingdom, random_model):
    imported = library.add_model(random_model(), "Found")
    ids = [
        kingdom,
        derive(library, kingdom, HE_SHE, "mean"),
        imported,
        derive(library, imported, [("w0", "w1")]),
    ]
    ids.append(library.add_model(library.model(kingdom), "Again", retrained_from=kingdom))
    library.models.rename(kingdom, "Realm")
    assert [origin(library, library.models.item(id)) for id in ids] == [
        "Skip-gram on “Annals”",
        "made from “Realm” (Skip-gram on “Annals”; the mean of the single run's input and output vectors), without he – she",
        "imported, so no passages or intervals",
        "made from “Found” (imported, so no passages or intervals), without w0 – w1",
        "Skip-gram on a corpus that is not in the library, retrained from “Realm”",
    ]


def test_a_derived_model_is_never_taken_for_its_original(library, kingdom):
    model = library.model(derive(library, kingdom, HE_SHE))
    corpus = library.models.item(kingdom).manifest.corpus
    assert library.trained_with(corpus, library.model(kingdom).record.settings).id == kingdom
    with pytest.raises(explorer.InputError, match="Retraining needs"):
        Retraining.of(model)
    with pytest.raises(explorer.InputError, match="not altered since"):
        placebo_scores(model, [("paris", "france")])
    with pytest.raises(explorer.InputError, match="was removed from this model"):
        without_direction(model, HE_SHE)


def test_a_stored_model_with_only_a_note_opens_and_gives_no_leans(library, kingdom_model, tmp_path):
    note = "The direction he – she was removed by projection."
    id = library.add_model(
        replace(without_direction(kingdom_model, TEN), derivation=None, notes=[note]), "Old"
    )
    assert library.models.item(id).manifest.derivation is None
    assert set(explorer.axis_scores(library.model(id), TEN[::-1], JOBS)["verdict"]) == {axes.REMOVED}
    assert note in describe(library, id)
    assert origin(library, library.models.item(id)) == "made from another model, without he – she"
    explorer.write_bundle(library.model(derive(library, id, [("paris", "france")])), tmp_path / "a.w2vx")
    removals = explorer.read_bundle(tmp_path / "a.w2vx").derivation.removals
    assert [removal.name for removal in removals] == ["he – she", "paris – france"]


@pytest.fixture(scope="module")
def derived_bundle(tmp_path_factory, pets):
    path = tmp_path_factory.mktemp("derived") / "a.w2vx"
    explorer.write_bundle(without_direction(explorer.train(pets), [("cat", "dog")]), path)
    return path


@given(data=st.data())
def test_a_damaged_derivation_gives_a_usable_model_or_an_input_error(derived_bundle, library, tmp_path, data):
    with zipfile.ZipFile(derived_bundle) as archive:
        manifest = json.loads(archive.read("model/manifest.json"))
    manifest["derivation"] = data.draw(altered(manifest["derivation"]))

    def change(name, old):
        return json.dumps(manifest) if name == "model/manifest.json" else old

    with suppress(explorer.InputError):
        id = library.add_model(explorer.read_bundle(rebuilt(derived_bundle, tmp_path / "b", change)), "Moved")
        assert describe(library, id).encode() and origin(library, library.models.item(id)).encode()
        assert len(explorer.axis_scores(library.model(id), [("cat", "dog")])) == 60
        library.models.delete(id)
