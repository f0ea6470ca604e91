import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.analysis.projection import time_lapse
from explorer.analysis.scorecard import scorecard
from explorer.jobs.saving import add_whole
from explorer.library.library import Library
from explorer.library.transfer import read_model
from explorer.report.methods import describe
from tests.damage import altered, spoiled


@pytest.fixture(scope="module")
def bundle(tmp_path_factory, pets):
    explorer.write_bundle(
        model := explorer.train(pets, replicas=10, watch=["cat"]),
        path := tmp_path_factory.mktemp("bundle") / "a.w2vx",
    )
    return model, path


def test_a_bundle_moves_the_whole_model(bundle, library):
    model, path = bundle
    moved = library.model(add_whole(library, read_model(path), "Moved"))
    assert moved.training == model.training
    assert explorer.passages(moved.corpus, "cat") == explorer.passages(model.corpus, "cat")
    for ours, theirs in zip([model, *model.replicas], [moved, *moved.replicas], strict=True):
        np.testing.assert_array_equal(ours.vectors, theirs.vectors)


def rebuilt(path, target, change):
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(target, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(name, source.read(name)))
    return target


@pytest.mark.parametrize(
    "tokens", [np.full(142, 10**6, np.int32), np.full(142, -1, np.int32), np.array([{}], object)]
)
def test_a_bundle_with_unsafe_arrays_is_refused(bundle, tmp_path, tokens):
    np.save(data := io.BytesIO(), tokens)
    with pytest.raises(explorer.InputError, match="damaged"):
        explorer.read_bundle(
            rebuilt(bundle[1], tmp_path / "b", lambda name, old: data.getvalue() if "tokens" in name else old)
        )


def test_a_bundle_with_a_number_that_is_not_finite_is_refused(bundle, tmp_path):
    snapshots = bundle[0].snapshots.copy()
    snapshots[-1, 0, 0] = np.nan
    explorer.write_bundle(replace(bundle[0].using("single"), snapshots=snapshots), tmp_path / "b")
    with pytest.raises(explorer.InputError, match="damaged"):
        explorer.read_bundle(tmp_path / "b")


@given(data=st.data())
def test_a_damaged_bundle_gives_a_usable_model_or_an_input_error(bundle, tmp_path, data):
    with zipfile.ZipFile(bundle[1]) as archive:
        names = [name for name in archive.namelist() if not name.startswith("replica") or "-0/" in name]
        chosen = data.draw(
            st.sampled_from(["model/manifest.json", "corpus/manifest.json"]) | st.sampled_from(names)
        )
        old = archive.read(chosen)
    new = data.draw(altered(json.loads(old)).map(json.dumps) if chosen.endswith(".json") else spoiled(old))
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, suppress(explorer.InputError):
        read = explorer.read_bundle(
            rebuilt(bundle[1], tmp_path / "b", lambda name, old: new if name == chosen else old)
        )
        library = Library(Path(home))
        model = library.model(id := add_whole(library, read, "Moved"))
        assert len(model.words) == len(model.vectors) == 60
        assert describe(library, id).encode()
        explorer.passages(model.corpus, model.words[0])
        explorer.evaluate(model)
        with suppress(explorer.InputError):
            scorecard(model)
        time_lapse(model)
        for moment, near in zip(
            model.training.get("moments", []), model.training.get("neighbours", []), strict=True
        ):
            assert 0 <= moment <= 1 and all(
                " ".join(near[word]).encode() for word in model.training["neighbours"][0]
            )


def test_importing_ones_own_bundle_adds_no_second_corpus(library, pets, tmp_path):
    corpus = library.add_corpus(pets, "Pets")
    model = explorer.train(library.corpus(corpus), epochs=1)
    explorer.write_bundle(model, tmp_path / "own.w2vx")
    again = add_whole(library, read_model(tmp_path / "own.w2vx"), "Again")
    assert library.models.item(again).manifest.corpus == corpus
    assert len(library.corpora.items()) == 1

    relabelled = replace(pets, documents=pets.documents.assign(party="Whig"))
    other = add_whole(library, replace(model, corpus=relabelled), "Other labels")
    assert "party" in library.model(other).corpus.documents
