from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.vectors import lookup
from explorer.vectors.expressions import parse


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("king - man + woman", {"king": 1, "man": -1, "woman": 1}),
        ("king-man+woman", {"king": 1, "man": -1, "woman": 1}),
        ("king − 0.5 man", {"king": 1, "man": -0.5}),
        ("2 * (a - b) / 4 + a", {"a": 1.5, "b": -0.5}),
        ("mean(a, b - c) - d * 3", {"a": 0.5, "b": 0.5, "c": -0.5, "d": -3}),
        ('"c++" - “a-b” + New York', {"c++": 1, "a-b": -1, "New York": 1}),
        ("1999 - 1 + mean", {"1999": 1, "1": -1, "mean": 1}),
        ("-sad", {"sad": -1}),
    ],
)
def test_weights(text, weights):
    assert parse(text) == weights


@pytest.mark.parametrize(
    "text", ["a +", "(a", "a)", '"a', "a / 0", "mean()", "(" * 50 + "a", "__import__('os').x()"]
)
def test_mistakes_are_input_errors(text):
    with pytest.raises(explorer.InputError):
        parse(text)


sums = st.recursive(
    st.sampled_from("abc"),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-"), inner)
        | st.builds("{} * ({})".format, st.integers(0, 9), inner)
    ),
    max_leaves=6,
)


@given(sums)
def test_an_expression_means_what_it_means_in_python(text):
    expected = eval(text, dict(zip("abc", np.eye(3), strict=True)))
    assert [parse(text).get(word, 0) for word in "abc"] == expected.tolist()


@given(st.text('ab1.+-*/(), "\n') | st.text())
def test_any_text_gives_weights_or_an_input_error(text):
    with suppress(explorer.InputError):
        assert np.isfinite(list(parse(text).values())).all()


@given(
    st.lists(st.sampled_from([*'ab+-*/(),"“” −', "mean(", "0", "0.5", "999999", ".", "A"]), max_size=14).map(
        "".join
    )
)
def test_any_expression_gives_neighbours_or_an_input_error(random_model, text):
    with suppress(explorer.InputError):
        found = random_model(["a", "b", "c", "d", "a-b", "0"]).neighbours(text)
        assert (found["similarity"].abs() <= 1.0001).all()


def test_a_stored_word_is_never_taken_for_arithmetic(random_model):
    model = random_model(["</s>", "e-mail", "c++", "e", "mail", "x"])
    assert [model.terms(text) for text in ("</s>", "C++", "e-mail - x")] == [
        {"</s>": 1},
        {"c++": 1},
        {"e-mail": 1, "x": -1},
    ]


def test_an_expression_is_a_query_and_a_pole(kingdom_model):
    assert kingdom_model.neighbours("king - man + woman").equals(
        kingdom_model.analogy("man", "king", "woman")
    )
    scores = explorer.axis_scores(kingdom_model, [("mean(he, his)", "mean(she, her)")], ["soldier", "nurse"])[
        "score"
    ]
    assert scores[0] > 0 > scores[1]


@pytest.mark.filterwarnings(
    "ignore:Call to deprecated `init_sims`:DeprecationWarning"
)  # gensim calls it itself
@given(st.integers(0, 999))
def test_3cosmul_equals_gensims(random_model, seed):
    model = random_model(50, 8, seed)
    ours, theirs = (
        model.analogy("w1", "w2", "w3", method="mul"),
        model.to_gensim().most_similar_cosmul(["w2", "w3"], ["w1"]),
    )
    assert ours["word"].tolist() == [word for word, _ in theirs]
    np.testing.assert_allclose(ours["similarity"], [score for _, score in theirs], rtol=1e-3)


@pytest.fixture(scope="module")
def society(tmp_path_factory):
    path = tmp_path_factory.mktemp("society") / "text.txt"
    path.write_text("The middle-class king met a poor man. A woman of the Middle-Class spoke.\n" * 9)
    return explorer.train(explorer.read_corpus(path), epochs=1)


@pytest.mark.parametrize(
    ("query", "terms"),
    [
        ("Middle-class", {"middle-class": 1}),
        ("middle-class - poor", {"middle-class": 1, "poor": -1}),
        ("middle-class+poor", {"middle-class": 1, "poor": 1}),
        ("mean(middle class, poor)", {"middle class": 0.5, "poor": 0.5}),
        ("2 * mid* - poor*2", {"mid*": 2, "poor": -2}),
        ("*man except woman + poor", {"*man except woman": 1, "poor": 1}),
    ],
)
def test_a_hyphenated_word_or_a_pattern_is_one_term(society, query, terms):
    assert society.terms(query) == terms


@pytest.mark.parametrize(
    "query", ["king - man + woman", "king-man+woman", "king−man + woman", "(king-man)*1+woman"]
)
def test_a_subtraction_is_still_one(society, query):
    assert society.terms(query) == {"king": 1, "man": -1, "woman": 1}


def test_a_bare_hyphen_that_may_be_a_minus_says_how_to_write_one(society, random_model):
    for model in (society, random_model(["king", "man"])):
        with pytest.raises(explorer.InputError, match="put spaces around the sign: king - man"):
            model.terms("king-man")


@pytest.mark.parametrize(
    ("query", "wrong", "right", "mended"),
    [
        ("woman - man + oman", "oman", "woman", "woman - man + woman"),
        ("king - man + kin", "kin", "king", "king - man + king"),
        ("kin-man+kin", "kin", "king", "king-man+king"),
        ('"kin" + kings', "kin", "c++", '"c++" + kings'),
        ("middle-class - poor", "middle-class", "class", "class - poor"),
        (" kin ", " kin ", "king", "king"),
    ],
)
def test_only_the_misspelt_word_is_respelled(society, query, wrong, right, mended):
    assert lookup.respelled(society, query, wrong, right) == mended


@pytest.mark.parametrize("query", ["middle-class + poor", "poor + middle-class"])
def test_with_no_corpus_a_hyphenated_word_is_offered_as_its_parts(society, query):
    society = replace(society, corpus=None)
    with pytest.raises(explorer.InputError) as error:
        society.terms(query)
    mended = lookup.respelled(society, query, error.value.query, error.value.suggestions[0])
    assert society.terms(mended) == {"middle": 0.5, "class": 0.5, "poor": 1}


def test_a_hyphenated_word_may_be_stored_closed_up(random_model):
    with pytest.raises(explorer.InputError) as error:
        random_model(["e", "mail", "email", "post"]).terms("e-mail + post")
    assert error.value.suggestions == ["email", "mean(e, mail)"]


def test_an_expression_where_a_word_is_wanted_is_called_one(society):
    with_subwords = replace(society, subwords=np.ones((50, society.dimensions), np.float32))
    assert "kingly" in with_subwords
    for model in (society, with_subwords):
        with pytest.raises(explorer.InputError, match="is an expression, and only a single word") as error:
            model.word("king - man + woman")
        assert error.value.suggestions == ["king", "man", "woman"]
