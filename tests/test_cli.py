import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from gensim.models import KeyedVectors

import explorer
from explorer.cli import main
from explorer.paths import APP_ROOT

PETS = APP_ROOT / "sample_corpora" / "cats_and_dogs.txt"


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.mark.parametrize("suffix", ["txt", "bin"])
def test_train_then_export_gives_a_file_that_gensim_reads(library, tmp_path, suffix):
    trained = run("train", PETS, "--name", "Pets", "--dimensions", 7, "--architecture", "cbow")
    assert "Read 142 words" in trained.output
    assert run("export", "Pets", tmp_path / f"pets.{suffix}").exit_code == 0
    keyed = KeyedVectors.load_word2vec_format(tmp_path / f"pets.{suffix}", binary=suffix == "bin")
    model = library.model(library.models.named("Pets").id)
    assert model.training["settings"]["architecture"] == "cbow"
    assert keyed.vectors.shape == (60, 7)
    assert keyed.index_to_key == model.words
    np.testing.assert_array_equal(keyed.vectors, model.vectors)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", PETS, "--name", "x", "--window", 0], "Window (window) must be a whole number from 1"),
        (["train", PETS, "--name", "x", "--min-count", 500], "min_count"),
        (["train", PETS, "--name", " "], "name cannot be empty"),
        (["export", "nothing", "out.bin"], "no model called “nothing”"),
        (["--host", "0.0.0.0", "--no-browser"], "refused"),
    ],
)
def test_mistakes_get_a_message_and_save_nothing(library, arguments, cause):
    result = run(*arguments)
    assert (result.exit_code, cause in result.output) == (1, True), result.output
    assert library.corpora.items() == library.models.items() == []


def test_help_loads_no_heavy_library():
    code = "import sys, explorer.cli; print({'numpy', 'pandas', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_probe_passes_a_sound_model_and_fails_a_zeroed_vector(tmp_path, kingdom_model):
    explorer.write_vectors(kingdom_model, tmp_path / "sound.bin")
    assert run("import", tmp_path / "sound.bin", "--name", "Sound").exit_code == 0
    result = run("probe", "Sound", "--json", "--words", "king, zebra")
    found = json.loads(result.output)
    assert (result.exit_code, found["broken"], found["neighbours"]["zebra"]) == (
        0,
        False,
        "is not in this model",
    )
    assert [analogy["answer"] for analogy in found["analogies"]] == ["queen", "tokyo", "swam"]

    for value in (0, np.nan):
        vectors = np.array(kingdom_model.vectors)
        vectors[kingdom_model.ids["king"]] = value
        explorer.write_vectors(
            explorer.Model(words=kingdom_model.words, vectors=vectors), tmp_path / "bad.txt"
        )
        result = run("probe", tmp_path / "bad.txt")
        assert (result.exit_code, "in length: “king”" in result.output) == (3, True)


def test_probe_prints_each_check_analogy_and_word(tmp_path, kingdom_model):
    explorer.write_vectors(kingdom_model, tmp_path / "sound.bin")
    lines = run("probe", tmp_path / "sound.bin", "--words", "king, zebra").output.splitlines()
    keyed = kingdom_model.to_gensim()
    answer, cosine = keyed.most_similar(["king", "woman"], ["man"])[0]
    near = [word for word, _ in keyed.most_similar("king", topn=5)]
    assert lines[0].startswith("Nothing is broken.")
    assert "Symmetry (good): A is as similar to B as B is to A." in lines
    assert f"man is to king as woman is to: {answer} ({cosine:.2f})" in lines
    assert lines[-2:] == [f"king: {', '.join(near)}", "zebra is not in this model"]


def test_training_that_cannot_fit_in_memory_is_refused(library, monkeypatch):
    monkeypatch.setattr("explorer.training.cost.available_bytes", lambda: 1e6)
    result = run("train", PETS, "--name", "Pets", "--dimensions", 1000)
    refusal = result.output.splitlines()[-1]
    assert result.exit_code == 1
    assert refusal.startswith("Error: Training 60 words in 1,000 dimensions needs about")
    assert "only 1 MB is available" in refusal
    assert library.corpora.items() == library.models.items() == []


@pytest.mark.parametrize(("code", "state"), [(errno.EROFS, "is read-only"), (errno.ENOSPC, "is full")])
def test_a_library_that_cannot_be_written_is_named_before_any_work(home, monkeypatch, code, state):
    def refuse(path, _):
        raise OSError(code, os.strerror(code), str(path))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    result = run("train", PETS, "--name", "Pets")
    (line,) = result.output.splitlines()
    assert result.exit_code == 1
    assert f"folder {home} {state}" in line
