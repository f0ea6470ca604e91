"""Synthetic vectors, as other programs write them."""

import io
import json
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from tests.corpus.exported import zipped
from tests.damage import spoiled

WORDS = ["ferry", "gull", "café"]
MATRIX = np.array([[0.5, -1.25, 2], [1.5, 0.25, -3], [0.125, 4, 1]])
TABLE = pd.DataFrame(MATRIX, WORDS)


def rows(pattern, separator=" "):
    return "".join(
        pattern.format(n=n, word=word, numbers=separator.join(map(str, vector))) + "\n"
        for n, (word, vector) in enumerate(zip(WORDS, MATRIX, strict=True), 1)
    )


def npy(matrix):
    np.save(data := io.BytesIO(), matrix)
    return data.getvalue()


def binary(pattern):
    records = (
        f"{pattern.format(word)} ".encode() + TABLE.loc[word].to_numpy("<f4").tobytes() for word in WORDS
    )
    return b"3 3\n" + b"\n".join(records)


FILES = {
    "R's write.csv2": {"a.csv": '"";"V1";"V2";"V3"\n' + rows('"{word}";{numbers}', ";").replace(".", ",")},
    "R's write.table, unquoted": {"a.txt": "V1 V2 V3\n" + rows("{word} {numbers}")},
    "R's write.table, with no header": {"a.txt": rows('"{word}" {numbers}')},
    "R's data frame": {"a.csv": '"","word","X1","X2","X3"\n' + rows('"{n}","{word}",{numbers}', ",")},
    "pandas, with tabs": {"a.tsv": TABLE.to_csv(sep="\t")},
    "pandas, with the word last": {"a.csv": TABLE.assign(word=WORDS).reset_index(drop=True).to_csv()},
    "NLPL's archive": {
        "1.zip": zipped(
            {"meta.json": "{}", "model.bin": binary("{}_NOUN"), "model.txt": "3 3\n", "README": "A model."}
        )
    },
    "NLPL's text": {"model.txt": "3 3\n" + rows("{word}_PROPN {numbers}")},
    "Numberbatch in French": {"a.txt": "3 3\n" + rows("/c/fr/{word} {numbers}")},
    "Numberbatch as binary": {"a.bin": binary("/c/en/{}")},
    "npy by columns, with counts": {"a.npy": npy(np.asfortranarray(MATRIX)), "a.vocab": rows("{word}\t{n}")},
    "npy of halves, with JSON": {
        "a.json": json.dumps({word: WORDS.index(word) for word in sorted(WORDS)}),
        "a.npy": npy(MATRIX.astype(">f2")),
    },
}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(as_bytes(content))
    return explorer.read_vectors([folder / name for name in files])


@pytest.mark.parametrize("name", FILES)
def test_exported_vectors_keep_their_words_and_values(tmp_path, name):
    model = read(tmp_path, FILES[name])
    assert model.words == WORDS
    assert model.vectors.tolist() == MATRIX.tolist()


def test_a_matrix_of_objects_is_not_unpickled(tmp_path):
    with pytest.raises(explorer.InputError, match="Pickled objects are not opened"):
        read(tmp_path, {"a.npy": npy(MATRIX.astype(object)), "a.txt": rows("{word}")})


def test_a_matrix_needs_as_many_words_as_rows(tmp_path):
    with pytest.raises(explorer.InputError, match="3 vectors but 2 words"):
        read(tmp_path, {"a.npy": npy(MATRIX), "a.txt": "ferry\ngull\n"})


@given(name=st.sampled_from(list(FILES)), data=st.data())
def test_a_damaged_export_gives_a_model_or_an_input_error(tmp_path, name, data):
    part = data.draw(st.sampled_from(list(FILES[name])))
    damaged = FILES[name] | {part: data.draw(spoiled(as_bytes(FILES[name][part])))}
    with suppress(explorer.InputError):
        model = read(tmp_path, damaged)
        assert len(set(model.words)) == len(model.vectors) > 0
