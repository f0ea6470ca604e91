import fnmatch
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.corpus.builder import Document
from explorer.corpus.reader import corpus_from
from explorer.corpus.uses import matched_words

WORDS = ["ab", "abc", "b", "ba", "éa", "the"]
SENTENCES = st.lists(
    st.tuples(st.sampled_from(WORDS), st.booleans(), st.sampled_from([" ", ", ", "-", " “"])), min_size=2
)
QUERIES = st.lists(st.sampled_from([*WORDS, "a*", "*a", "*b*", "zz"]), min_size=1, max_size=3)


def corpus_of(*texts, **options):
    return corpus_from([Document(f"d{number}", [text]) for number, text in enumerate(texts)], **options)


@given(st.lists(SENTENCES, min_size=1, max_size=4), QUERIES)
def test_a_concordance_is_a_plain_scan_of_the_text(documents, query):
    texts = [
        "".join((word.upper() if loud else word) + gap for word, loud, gap in words) for words in documents
    ]
    expected = []
    for number, text in enumerate(texts):
        found = list(re.finditer(r"\w+", text))
        for run in zip(*(found[start:] for start in range(len(query))), strict=False):
            if all(fnmatch.fnmatchcase(word[0].lower(), part) for word, part in zip(run, query, strict=True)):
                expected.append([text[run[0].start() : run[-1].end()], f"d{number}"])
    table = explorer.concordance(corpus_of(*texts), " ".join(query))
    assert table[["match", "document"]].to_numpy().tolist() == expected


@given(st.text(max_size=30))
def test_any_query_gives_rows_and_never_an_error_but_an_input_error(pets, query):
    table = explorer.concordance(pets, query)
    assert list(table) == ["left", "match", "right", "document"]
    assert table["match"].str.len().gt(0).all()


@pytest.mark.parametrize(
    ("text", "options", "query", "line"),
    [
        (
            "A ﬁne of\u00adfice… İş is Civil Rights now.",
            {},
            "civil rights",
            ["A ﬁne of\u00adfice… İş is ", "Civil Rights", " now."],
        ),
        (
            "See www.rights.org on rights today.",
            {},
            "rights",
            ["See www.rights.org on ", "rights", " today."],
        ),
        (
            "Then the State of the Union, he said.",
            {"stop_words": ["the", "of"]},
            "state of the union",
            ["Then the ", "State of the Union", ", he said."],
        ),
        (
            "Then the man, he said so.",
            {"stop_words": ["the", "then", "man"]},
            "he",
            ["Then the man, ", "he", " said so."],
        ),
        (
            "It cost 1,200 dollars then.",
            {"numbers": "merge"},
            "5 dollars",
            ["It cost ", "1,200 dollars", " then."],
        ),
        ("我们热爱中华人民共和国的山河。", {}, "人民共和国", ["我们热爱中华", "人民共和国", "的山河。"]),
        ("او به کتاب‌خانه ملی رفت.", {}, "كتاب‌خانه ملي", ["او به ", "کتاب‌خانه ملی", " رفت."]),
        ("One came. Two went. Three left.", {}, "two", ["One came. ", "Two", " went. Three left."]),
    ],
)
def test_a_line_is_in_the_words_as_written(text, options, query, line):
    (row,) = explorer.concordance(corpus_of(text, "Other words here.", **options), query).to_numpy().tolist()
    assert row[:3] == line


def test_a_phrase_does_not_cross_a_sentence():
    assert explorer.concordance(corpus_of("They were civil. Rights came later."), "civil rights").empty


def test_a_phrase_is_found_whether_or_not_it_was_joined():
    texts = [
        f"We saw New York {word} times and w{number} x{number}." for number, word in enumerate(WORDS * 3)
    ]
    joined = corpus_of(*texts, join_phrases=True)
    assert "new" not in joined.ids or "york" not in joined.ids
    assert explorer.concordance(joined, "we saw new york")["match"].tolist() == ["We saw New York"] * len(
        texts
    )


def test_a_pattern_says_what_it_matched_and_can_leave_some_out():
    corpus = corpus_of("The cats and a cat saw cattle, and the cats ran at 100% of a_b.")
    assert matched_words(corpus, "cat*").to_dict() == {"cats": 2, "cat": 1, "cattle": 1}
    assert matched_words(corpus, "the cat*").to_dict() == {"cats": 2}
    assert explorer.concordance(corpus, "Cat* except cattle cat")["match"].tolist() == ["cats", "cats"]
    assert explorer.concordance(corpus, "c_t*").empty and explorer.concordance(corpus, "*").empty


def test_lines_are_sorted_by_the_nearest_word_and_then_the_next():
    corpus = corpus_of("Zed b x Éclair z. Ant b x fig a. Ant a x eclair a.")
    assert [text[-6:] for text in explorer.concordance(corpus, "x", sort="left")["left"]] == [
        "Ant a ",
        "Ant b ",
        "Zed b ",
    ]
    assert explorer.concordance(corpus, "x", sort="right")["right"].iloc[-1].startswith(" fig")
