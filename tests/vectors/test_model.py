import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer


@given(seed=st.integers(0, 10_000), dimensions=st.integers(3, 40), k=st.integers(1, 15))
def test_neighbours_and_analogies_equal_gensims(random_model, seed, dimensions, k):
    model = random_model(60, dimensions, seed)
    keyed = model.to_gensim()
    for ours, theirs in [
        (model.neighbours("w3", k), keyed.most_similar("w3", topn=k)),
        (model.analogy("w1", "w2", "w3", k), keyed.most_similar(["w2", "w3"], ["w1"], topn=k)),
    ]:
        assert ours["word"].tolist() == [word for word, _ in theirs]
        np.testing.assert_allclose(ours["similarity"], [cosine for _, cosine in theirs], atol=1e-5)


def test_asking_for_more_neighbours_than_there_are_words_gives_them_all(random_model):
    assert sorted(random_model(4).neighbours("w0", 50)["word"]) == ["w1", "w2", "w3"]


def test_a_zero_vector_has_similarity_zero_and_not_nan(random_model):
    model = random_model(5)
    model.vectors[2] = 0
    assert model.neighbours("w0").set_index("word")["similarity"]["w2"] == 0


def test_queries_are_normalised_as_the_corpus_was(kingdom_model):
    assert {kingdom_model.word(query) for query in ("KING", " King ", "ｋｉｎｇ", "king.")} == {"king"}


def test_a_missing_word_says_why_and_offers_near_spellings(pets):
    model = explorer.train(pets, min_count=3, epochs=1)
    assert model.neighbours("vet").attrs["note"].endswith("around its 2 uses: too few to trust it.")
    with pytest.raises(explorer.InputError, match=r"“vet” is seen 2 times, under the minimum of 3"):
        explorer.axis_scores(model, [("vet", "cat")])
    with pytest.raises(explorer.InputError, match=r"“catt” is never used in this corpus. Try “cat”"):
        model.neighbours("catt")
    with pytest.raises(explorer.InputError, match="“cat dog” is never used in this corpus"):
        model.neighbours("cat dog")


def test_gensim_gets_the_real_counts(kingdom_model, kingdom_corpus):
    assert kingdom_model.to_gensim().get_vecattr("queen", "count") == kingdom_corpus.counts["queen"]
