import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from tests.ui.pages import Page

PROSE = "It was a long day, and nothing came of it. Chapter and verse were quoted at him. " * 8


def book(headings, contents=""):
    return contents + "".join(f"\n\n{heading}\n\n{PROSE}" for heading in headings)


@pytest.mark.parametrize(
    "headings",
    [
        ["CHAPTER I. Down the Hole", "CHAPTER II. The Pool", "CHAPTER XIV. The End"],
        ["Chapter One", "Chapter Two", "Epilogue"],
        ["I.", "II.", "III."],
        ["第一章 出发", "第二章 路上", "第十二章 回家"],
        ["Глава 1", "Глава 2", "Глава 3"],
        ["The Old House", "A Letter Arrives", "Home Again"],
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_book_is_split_at_its_headings(read, headings, newline):
    parts = explorer.split_documents(read(book(headings).replace("\n", newline)))
    assert parts.documents["document"].tolist() == headings
    assert parts.column("position").values.tolist() == [1, 2, 3]


@pytest.mark.parametrize("pattern", [None, "chapter #"])
@pytest.mark.parametrize("preface", ["", f"\n\n{PROSE}"])
def test_a_table_of_contents_makes_no_parts(read, pattern, preface):
    headings = [f"Chapter {number}. A Title" for number in range(1, 5)]
    parts = explorer.split_documents(
        read(book(headings, "Contents\n\n" + "\n\n".join(headings) + preface)), pattern
    )
    assert parts.documents["document"].tolist() == ["Opening", *headings]
    assert parts.column("position").values.tolist() == [0, 1, 2, 3, 4]


def test_a_title_goes_with_the_first_chapter(read):
    headings = ["Chapter 1", "Chapter 2"]
    parts = explorer.split_documents(read(book(headings, "The Old House")))
    assert parts.documents["document"].tolist() == headings
    assert parts.sentence_text(0) == "The Old House"


def test_a_transcript_is_split_at_its_turns_and_names_stay_distinct(read):
    text = "Q: Why is that so?\nI do not know why.\nQ: Why is that so?\nNobody does.\n(c++) Next we have this.\nYes we do."
    parts = explorer.split_documents(read(text), "q: | (c++)")
    assert parts.documents["document"].tolist() == [
        "Q: Why is that so?",
        "Q: Why is that so? (2)",
        "(c++) Next we have this.",
    ]


def test_passages_get_the_chapters_name(read):
    parts = explorer.split_documents(read(book(["Chapter 1", "Chapter 2"]) + " A zebra came."))
    assert explorer.passages(parts, "zebra")[0].document == "Chapter 2"


@given(st.integers(2, 30))
def test_equal_parts_lose_nothing(lee, n):
    one = lee.select(np.arange(lee.n_documents) < 40)
    parts = explorer.split_documents(one, parts=n)
    assert list(parts.sentences()) == list(one.sentences())
    assert set(one.document_starts) < set(parts.document_starts)
    assert len(parts.documents) == parts.n_documents


@given(st.text("#|*(\\ chapter1", max_size=12))
def test_any_pattern_gives_parts_or_an_input_error(read, pattern):
    corpus = read(book(["Chapter 1", "Chapter 2"]))
    try:
        assert explorer.split_documents(corpus, pattern).n_documents == 2
    except explorer.InputError as error:
        assert "begin" in str(error)


def test_the_page_previews_the_parts_and_saves_a_copy(library, read):
    whole = library.add_corpus(read(book([f"Chapter {n}" for n in range(1, 41)])), "Novel")
    page = Page(library, "corpus", corpus=whole).press("Split it")
    assert "40 Chapter 40 138" in page.text
    page.press("Save a copy in 40 parts").finish_jobs()
    assert library.corpus(page.query["corpus"]).n_documents == 40
    assert library.corpus(whole).n_documents == 1
    assert "Split it" not in [button.label for button in page.app.button]
