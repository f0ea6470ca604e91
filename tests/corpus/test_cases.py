"""Small files as users really save them, with the results in cases/expected.json."""

import unicodedata

import pytest

import explorer
from tests.expectations import CASES, EXPECTED

FACTS = {
    "c15": ["photo.png", "skipped"],
    "c17": ["only one word", "no context"],
    "c20": ["1 byte could not be read", "line 4"],
    "c21": ["the file has no text"],
}


@pytest.mark.parametrize("name", EXPECTED["corpora"])
def test_a_file_as_users_save_it(name):
    expected = EXPECTED["corpora"][name]
    if expected["outcome"] == "refuse":
        with pytest.raises(explorer.InputError, match=".*".join(FACTS[name[:3]])):
            explorer.read_corpus(CASES / name)
        return
    corpus = explorer.read_corpus(CASES / name, **expected.get("read_with", {}))
    notes, words = " ".join(corpus.notes), set(corpus.counts)
    assert {unicodedata.normalize("NFC", word) for word in expected["must_have"]} <= words
    assert not words & set(expected["must_not_have"])
    assert all(any(part in word for word in words) for part in expected.get("some_token_contains", []))
    assert corpus.counts.items() >= expected.get("counts", {}).items()
    assert corpus.n_documents == expected.get("documents", corpus.n_documents)
    assert corpus.n_tokens == expected.get("total_tokens", corpus.n_tokens)
    assert expected.get("text_column", "") in notes
    assert all(fact in notes for fact in (FACTS[name[:3]] if expected["outcome"] == "warn" else []))


def test_a_doubtful_encoding_is_asked_about():
    question = (
        "“c20_utf8_one_bad_byte.txt” is unclear.*as utf-8, “Мы пьём чай.*as cp1252.*encoding=.*--encoding"
    )
    with pytest.raises(explorer.InputError, match=question):
        explorer.read_corpus(CASES / "c20_utf8_one_bad_byte.txt")


def test_queries_find_words_however_they_are_typed():
    assert (
        explorer.train(explorer.read_corpus(CASES / "c03_excel_semicolon_cp1252.csv")).word("Straße")
        == "straße"
    )
    persian = explorer.train(explorer.read_corpus(CASES / "c10_persian_zwnj.txt"))
    assert persian.word("\u0643تاب") == "\u06a9تاب"
    assert persian.count("\u06a9تاب") == 2


@pytest.mark.parametrize(
    ("name", "documents", "word", "near"),
    [
        ("medical-abstracts.csv", 2888, "left", "right"),
        ("german-news.csv", 1028, "montag", "dienstag mittwoch donnerstag freitag"),
        ("chinese.txt", 1, "年", "月"),
        ("japanese.txt", 1, "月", "日 年"),
        ("persian.txt", 1, "میلیون", "میلیارد"),
        ("thai.txt", 1, "บาท", "ล้าน พัน แพง ราคา"),
    ],
)
def test_real_corpora_give_sensible_neighbours_with_default_settings(shared, name, documents, word, near):
    corpus = explorer.read_corpus(shared / "data" / "corpora" / f"{name}.xz")
    assert corpus.n_documents == documents
    assert set(near.split()) & set(explorer.train(corpus).neighbours(word, min_count=30)["word"])
