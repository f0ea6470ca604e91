import csv
import gzip
import re
from contextlib import suppress

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import explorer
from tests.damage import spoiled
from tests.expectations import CASES, EXPECTED

FACTS = {
    "v06": "1 duplicate row.*“the”.*the first was kept",
    "v07": "says 2,000,000 words, but 6 were found",
    "v12": "line 7 has 1 value instead of 4",
    "v13": "1 all-zero row.*1 non-finite row",
    "v15": r"fastText model.*\.vec",
    "v16": "pickle.*not opened.*save_word2vec_format",
    "v17": "Git LFS pointer",
}
AWKWARD = ["the", "</s>", "=1+1", "'-x", '"', "null", "2020", "0.5", "a,b", "café", "猫", "a\u00a0b"]


@pytest.mark.parametrize("name", EXPECTED["vectors"])
def test_a_file_as_users_save_it(name):
    expected = EXPECTED["vectors"][name]
    if expected["outcome"] == "refuse":
        with pytest.raises(explorer.InputError, match=FACTS[name[:3]]):
            explorer.read_vectors(CASES / name)
        return
    choices = []
    for other in expected.get("with_each_of", []):
        choices.append([CASES / other, CASES / name])
        choices.append([CASES / name, CASES / other])
    for paths in choices or [CASES / name]:
        model = explorer.read_vectors(paths)
        assert model.vectors.shape == (expected["words"], expected["dimension"])
        assert set(expected["must_have"]) <= set(model.words)
        assert not set(expected.get("must_not_have", [])) & set(model.words)
        for word, vector in expected["vector_of"].items():
            np.testing.assert_allclose(model.vector(word), vector, atol=1e-6)
        assert bool(model.notes) == (expected["outcome"] == "warn")
        assert re.search(FACTS.get(name[:3], ""), " ".join(model.notes))


def test_the_projectors_vectors_alone_ask_for_their_words():
    with pytest.raises(explorer.InputError, match="metadata file"):
        explorer.read_vectors(CASES / "v14_projector_tensors.tsv")


def test_another_case_is_offered():
    with pytest.raises(explorer.InputError, match="“king” is stored as “King”"):
        explorer.read_vectors(CASES / "v09_c_tool_binary.bin").neighbours("king")


@pytest.mark.parametrize("suffix", ["txt", "bin", "zip", "csv"])
@given(words=st.permutations(AWKWARD), dimensions=st.integers(2, 9), seed=st.integers(0, 99))
def test_every_export_loads_again(random_model, tmp_path, suffix, words, dimensions, seed):
    model = random_model(words, dimensions, seed)
    path = tmp_path / f"out.{suffix}"
    notes = explorer.write_vectors(model, path)
    again = explorer.read_vectors(path.replace(tmp_path / "no suffix"))
    assert again.words == [word.replace("\u00a0", "_") if notes else word for word in words]
    assert again.notes == []
    np.testing.assert_array_equal(again.vectors, model.vectors)
    if suffix in ("txt", "bin"):
        keyed = KeyedVectors.load_word2vec_format(tmp_path / "no suffix", binary=suffix == "bin")
        assert keyed.index_to_key == again.words
        np.testing.assert_array_equal(keyed.vectors, model.vectors)


def test_spaces_are_replaced_without_merging_words(random_model, tmp_path):
    notes = explorer.write_vectors(random_model(["new york", "new_york"]), tmp_path / "a.txt")
    assert explorer.read_vectors(tmp_path / "a.txt").words == ["new_york_", "new_york"]
    assert notes == ["Spaces became _ in 1 word."]


def test_no_exported_cell_is_a_formula(random_model, tmp_path):
    explorer.write_vectors(random_model(["=A1", "+1", "-x", "@SUM", "\t=1", "plain"]), tmp_path / "a.csv")
    assert [row[0] for row in csv.reader((tmp_path / "a.csv").open())][1:] == [
        "'=A1",
        "'+1",
        "'-x",
        "'@SUM",
        "'\t=1",
        "plain",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "a 0.5 -1\nb 2 0.25".encode("utf-16"),
        b"a\t0.5\t-1\r\nb\t2\t0.25\r\n\r\n",
        b"2 2\na  0.5 -1 \nb 2  2.5e-1 \n",
        b"word;d1;d2\na;0,5;-1\nb;2;0,25\n",
        b"word\td1\td2\na\t0,5\t-1\nb\t2\t0,25\n",
        b",0,1\na,0.5,-1\nb,2,0.25\n",
        gzip.compress(b"a 0.5 -1\nb 2 0.25"),
    ],
)
def test_resaved_files_give_the_same_vectors(tmp_path, content):
    (tmp_path / "a.bin").write_bytes(content)
    model = explorer.read_vectors(tmp_path / "a.bin")
    assert (model.words, model.vectors.tolist(), model.notes) == (["a", "b"], [[0.5, -1], [2, 0.25]], [])


def test_a_header_is_not_trusted_and_a_limit_is_kept(tmp_path, random_model):
    path = tmp_path / "a.bin"
    explorer.write_vectors(random_model(50, 4), path)
    assert explorer.read_vectors(path, limit=7).words == [f"w{i}" for i in range(7)]
    for count in (b"999999999999", b"3"):
        (tmp_path / "b.bin").write_bytes(count + path.read_bytes()[2:])
        assert len(explorer.read_vectors(tmp_path / "b.bin").words) == 50
    (tmp_path / "b.bin").write_bytes(b"50 999999999" + path.read_bytes()[4:])
    with pytest.raises(explorer.InputError, match="dimensions"):
        explorer.read_vectors(tmp_path / "b.bin")


def test_running_text_is_sent_to_the_corpus_page():
    with pytest.raises(explorer.InputError, match="Corpus page"):
        explorer.read_vectors(CASES / "c01_notepad_utf8_bom_crlf.txt")


@pytest.mark.parametrize("name", ["glove-100d-50k.bin", "google-news-26k.bin"])
def test_real_files_read_as_in_gensim(shared, name):
    path = shared / "data" / "vectors" / name
    model = explorer.read_vectors(path)
    keyed = KeyedVectors.load_word2vec_format(path, binary=True)
    assert model.words == keyed.index_to_key
    np.testing.assert_array_equal(model.vectors, keyed.vectors)


@pytest.fixture(scope="module")
def good_files(tmp_path_factory, random_model):
    folder = tmp_path_factory.mktemp("good")
    for suffix in ("txt", "bin", "csv", "zip"):
        explorer.write_vectors(
            random_model(["cat", "1999", "a b", "né", "=x", "nan"], 3), folder / f"a.{suffix}"
        )
    return [*sorted(folder.iterdir()), *sorted(CASES.glob("v*"))]


@given(data=st.data())
def test_a_damaged_vector_file_gives_a_model_or_an_input_error(good_files, tmp_path, data):
    good = data.draw(st.sampled_from(good_files))
    (tmp_path / "damaged").write_bytes(data.draw(spoiled(good.read_bytes())))
    paths = [tmp_path / "damaged"]
    if good.name.startswith("v14"):
        partner = "metadata_2col" if "tensors" in good.name else "tensors"
        paths.append(CASES / f"v14_projector_{partner}.tsv")
    with suppress(explorer.InputError):
        model = explorer.read_vectors(paths)
        assert np.isfinite(model.lengths).all() and len(set(model.words)) == len(model.vectors) > 0
        explorer.write_vectors(model, tmp_path / "again.bin")
        explorer.evaluate(model)
