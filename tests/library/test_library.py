import io
import json
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

import explorer
from explorer.library import storage


def test_a_corpus_and_its_model_come_back_whole(library, kingdom_corpus, kingdom_model):
    corpus_id = library.add_corpus(kingdom_corpus, "Kingdom")
    model = library.model(library.add_model(kingdom_model, "Kingdom", corpus=corpus_id))
    assert model.words == kingdom_model.words
    assert model.training == kingdom_model.training
    np.testing.assert_array_equal(model.vectors, kingdom_model.vectors)
    for side in ("single", "output"):
        np.testing.assert_array_equal(model.using(side).vectors, kingdom_model.using(side).vectors)
    assert model.corpus.fingerprint == kingdom_corpus.fingerprint
    assert explorer.passages(model.corpus, "queen") == explorer.passages(kingdom_corpus, "queen")
    assert {path.suffix for path in library.root.rglob("*") if path.is_file()} == {
        ".json",
        ".npy",
        ".parquet",
    }


def test_a_model_outlives_its_corpus(library, kingdom_corpus, kingdom_model):
    corpus = library.add_corpus(kingdom_corpus, "Kingdom")
    id = library.add_model(kingdom_model, "Kingdom", corpus=corpus)
    assert library.model(id).corpus is not None
    library.corpora.delete(corpus)
    assert library.model(id).corpus is None
    assert library.model(id).neighbours("king").equals(kingdom_model.neighbours("king"))


def test_names_stay_distinct_and_never_become_paths(library, random_model):
    ids = [library.add_model(random_model(), "../a/b") for _ in range(2)]
    assert [library.models.item(id).name for id in ids] == ["../a/b", "../a/b (2)"]
    library.models.rename(ids[1], "Second")
    assert library.models.named("Second").id == ids[1]
    assert library.models.find(f"../models/{ids[0]}") is None
    upload = library.add_upload([("../../escape.txt", io.BytesIO(b"one two"))])
    assert [(s.path.name, s.name) for s in library.sources(upload)] == [("0", "../../escape.txt")]


def test_damaged_and_newer_items_are_listed_and_do_not_stop_the_rest(library, random_model, tmp_path):
    good, cut, newer, garbled = (library.add_model(random_model(), name) for name in "abcd")
    folder = library.models.folder
    (folder / cut / "vectors.npy").write_bytes(b"\x93NUMPY")
    (folder / garbled / "manifest.json").write_text("[1, ")
    manifest = json.loads((folder / newer / "manifest.json").read_text())
    (folder / newer / "manifest.json").write_text(json.dumps(manifest | {"format": 99}))
    reopened = type(library)(library.root.rename(tmp_path / "moved"))
    problems = {item.id: item.problem for item in reopened.models.items()}
    assert problems[good] is None
    assert (
        "damaged" in problems[cut] and "damaged" in problems[garbled] and "newer version" in problems[newer]
    )
    assert len(reopened.model(good).words) == 200
    with pytest.raises(explorer.InputError, match="damaged"):
        reopened.model(cut)


def test_a_full_disk_leaves_nothing_behind(library, random_model, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(storage, "write_json", full)
    with pytest.raises(explorer.InputError, match="is full"):
        library.add_model(random_model(), "Too big")
    assert list(library.models.folder.iterdir()) == []


def test_deleting_works_where_open_files_cannot_be_moved(library, random_model, monkeypatch):
    id = library.add_model(random_model(), "Mapped")
    with monkeypatch.context() as windows:
        windows.setattr(Path, "rename", Mock(side_effect=PermissionError))
        library.models.delete(id)
    assert library.models.items() == []
    library.tidy()
    assert list(library.models.folder.iterdir()) == []


def test_models_to_compare_come_in_order_of_kinship(library, random_model):
    original = library.add_model(random_model(), "Original", corpus="a")
    library.add_model(random_model(), "Retrained", corpus="b", retrained_from=original)
    library.add_model(random_model(), "Same corpus", corpus="a")
    library.add_model(random_model(), "Newest", corpus="c")
    assert [item.name for item in library.related_first(original)] == ["Retrained", "Same corpus", "Newest"]
