"""Files as other programs export them, with the results in exports/expected.json."""

import json
from pathlib import Path

import pytest

import explorer

EXPORTS = Path(__file__).parent.parent / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))


def of_kind(kind):
    return [name for name, expected in EXPECTED.items() if expected["kind"] == kind]


def paths_of(name):
    return [EXPORTS / part for part in (name, *EXPECTED[name].get("with", []))]


def check_words(found, expected):
    assert [word for word in expected.get("words", []) if word not in found] == []
    assert [word for word in expected.get("absent", []) if word in found] == []


def test_every_export_is_of_a_kind_that_is_checked():
    assert sum(len(of_kind(kind)) for kind in ("corpus", "vectors", "test_set", "word_list")) == 71


@pytest.mark.parametrize("name", of_kind("corpus"))
def test_an_exported_corpus_is_read_whole(name):
    expected = EXPECTED[name]
    answer = "utf-8" if expected.get("may_refuse") else None
    corpus = explorer.read_corpus(paths_of(name), encoding_if_unsure=answer)
    counts = expected.get("counts", {})
    assert {word: corpus.counts.get(word, 0) for word in counts} == counts
    check_words(corpus.counts, expected)
    assert set(map(str.casefold, expected.get("metadata", []))) <= set(map(str.casefold, corpus.columns))
    cells = "\n".join(corpus.documents.to_numpy().ravel())
    assert [part for part in expected.get("names", []) if part not in cells] == []
    assert corpus.n_documents == expected.get("documents", corpus.n_documents)


@pytest.mark.parametrize("name", of_kind("vectors"))
def test_exported_vectors_answer_to_their_words(name):
    expected = EXPECTED[name]
    model = explorer.read_vectors(paths_of(name))
    assert model.dimensions == expected["dimensions"]
    assert len(model.words) == expected.get("rows", len(model.words))
    check_words(model, expected)


@pytest.mark.parametrize("name", of_kind("test_set"))
def test_an_exported_test_set_gives_its_words_first(name):
    expected = EXPECTED[name]
    questions = explorer.read_test_set(EXPORTS / name)
    assert len(questions) == expected["rows"]
    assert questions.iloc[0].tolist()[: len(expected["first_row"])] == expected["first_row"]


@pytest.mark.parametrize("name", of_kind("word_list"))
def test_exported_word_lists_are_kept_apart(name):
    expected = EXPECTED[name]
    lists = [set(words) for words in explorer.read_word_list(EXPORTS / name).values()]
    check_words(set().union(*lists), expected)
    assert [words for words in expected.get("lists", []) if set(words) not in lists] == []
