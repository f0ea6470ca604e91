"""Files as other programs export them, with the results in exports/expected.json."""

import json
from pathlib import Path

import pytest

import explorer

EXPORTS = Path(__file__).parent.parent / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))


def of_kind(kind):
    return [name for name, expected in EXPECTED.items() if expected["kind"] == kind]


@pytest.mark.parametrize("name", of_kind("corpus"))
def test_an_exported_corpus_is_read_whole(name):
    expected = EXPECTED[name]
    corpus = explorer.read_corpus(EXPORTS / name)
    assert {word: corpus.counts.get(word, 0) for word in expected["counts"]} == expected["counts"]
    assert [word for word in expected.get("absent", []) if word in corpus.counts] == []
    assert set(expected.get("metadata", [])) <= set(corpus.columns)
    if "documents" in expected:
        assert corpus.n_documents == expected["documents"]


@pytest.mark.parametrize("name", of_kind("test_set"))
def test_an_exported_test_set_gives_its_words_first(name):
    expected = EXPECTED[name]
    questions = explorer.read_test_set(EXPORTS / name)
    assert len(questions) == expected["rows"]
    assert questions.iloc[0].tolist()[: len(expected["first_row"])] == expected["first_row"]
