"""Test sets in the layouts that they are published and typed in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.analysis.question_sets import parse_test_set

PAIRS = [["carry", "count", 8.5], ["mend", "borrow", 0.25], ["paint", "clean", 3], ["row", "sail", 7]]
QUESTIONS = [
    ["man", "king", "woman", "queen", "royal"],
    ["boy", "prince", "girl", "princess", "royal"],
    ["paris", "france", "rome", "italy", "places"],
    ["oslo", "norway", "bern", "switzerland", "places"],
]


def saved(rows, separator):
    return "\n".join(separator.join(map(str, row)) for row in rows).encode()


@given(
    columns=st.permutations(["word1", "word2", "score", "SD", "POS", "id", "relation"]),
    separator=st.sampled_from("\t,; "),
)
def test_named_columns_of_pairs_can_be_in_any_order(columns, separator):
    rows = [
        {"word1": a, "word2": b, "score": n, "SD": 1.5, "POS": "V", "id": i, "relation": "NONE"}
        for i, (a, b, n) in enumerate(PAIRS)
    ]
    data = saved([columns, *([row[column] for column in columns] for row in rows)], separator)
    assert parse_test_set(data).to_numpy().tolist() == PAIRS


@given(
    layout=st.sampled_from(
        ["a b V n NONE", "a b V NONE n", "i a b n", "V a b n", "n a b", "a b n 1.5 2", "pi a b n"]
    ),
    separator=st.sampled_from("\t; "),
    point=st.sampled_from(".,"),
)
def test_pairs_with_no_header_are_found_among_other_columns(layout, separator, point):
    rows = []
    for i, (a, b, n) in enumerate(PAIRS):
        cells = {"a": a, "b": b, "n": str(n).replace(".", point), "i": i, "pi": f"p{i}"}
        rows.append([cells.get(name, name) for name in layout.split()])
    assert parse_test_set(saved(rows, separator)).to_numpy().tolist() == PAIRS


def test_raters_columns_are_not_the_rating():
    rows = [["Word 1", "Word 2", "Human (mean)", 1, 2], *([*pair, 9, 4] for pair in PAIRS)]
    assert parse_test_set(saved(rows, ",")).to_numpy().tolist() == PAIRS


@pytest.mark.parametrize("place", [0, 4])
@pytest.mark.parametrize("rating", ["", "NA", "#DIV/0!"])
def test_a_pair_with_no_rating_is_named(place, rating):
    rows = [[*pair, "V"] for pair in PAIRS]
    rows.insert(place, ["cat", "dog", rating, "N"])
    with pytest.raises(explorer.InputError, match="“cat dog .*N” should be two words and a number"):
        parse_test_set(saved(rows, ","))


@given(
    header=st.sampled_from(
        ["a b c d category", "Wort1 Wort2 Wort3 Wort4 Kategorie", "word_a word_b word_c expected type"]
    ),
    order=st.permutations(range(5)),
)
def test_named_columns_of_analogies_can_be_in_any_order(header, order):
    rows = [[row[i] for i in order] for row in [header.split(), *QUESTIONS]]
    assert parse_test_set(saved(rows, ";")).to_numpy().tolist() == QUESTIONS


@given(is_last=st.booleans(), is_numbered=st.booleans(), separator=st.sampled_from("\t, "))
def test_the_category_is_found_at_either_end(is_last, is_numbered, separator):
    rows = QUESTIONS if is_last else [[row[4], *row[:4]] for row in QUESTIONS]
    if is_numbered:
        rows = [[i, *row] for i, row in enumerate(rows)]
    assert parse_test_set(saved(rows, separator)).to_numpy().tolist() == QUESTIONS


def test_numbers_can_be_the_words_of_an_analogy():
    assert parse_test_set(b"one 1 two 2\nsix 6 ten 10").iloc[1].tolist() == ["six", "6", "ten", "10", "all"]


@given(st.lists(st.lists(st.sampled_from(["a", "b", "c", "d", "word1", "", "1", "2.5", ":", "cat"]))))
def test_any_rows_give_whole_questions_or_an_input_error(rows):
    try:
        questions = parse_test_set(saved(rows, ","))
    except explorer.InputError:
        return
    assert len(questions) > 0
    assert (questions != "").all(axis=None)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(explorer.InputError, match="cannot be opened"):
        explorer.read_test_set(tmp_path / "pairs.txt")
