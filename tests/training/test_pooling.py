from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes
from scipy.stats import false_discovery_control, ortho_group

import explorer
from explorer.analysis import intervals
from explorer.corpus.builder import Document
from explorer.corpus.reader import corpus_from
from explorer.training.pooling import pooled, rotation_onto
from explorer.training.replicas import Retraining
from explorer.vectors.algebra import unit


def test_a_pair_shares_the_corpus_and_never_splits_a_document(kingdom_model):
    single = kingdom_model.using("single")
    documents = single.corpus.sentence_documents()
    halves = [Retraining.of(single).sentences(number) for number in range(10)]
    for first, second in zip(halves[::2], halves[1::2], strict=True):
        assert np.flatnonzero(~(first | second)).tolist() == sorted(single.record.held_out_sentences)
        assert not set(documents[first]) & set(documents[second])
        assert first.mean() == pytest.approx(0.5, abs=0.05)
        assert np.count_nonzero(np.diff(np.unique(documents[first])) > 1) < 20  # runs of neighbours
    assert len({half.tobytes() for half in halves}) == 10


def test_an_authors_documents_stay_in_one_half():
    rows = [
        Document(f"d{i}", [f"the cat number {i} sat on a mat. " * 5], {"author": f"a{i % 12}"})
        for i in range(120)
    ]
    model = explorer.train(corpus_from(rows), replicas=2, together="author", epochs=1).using("single")
    authors = model.corpus.documents["author"].to_numpy()[model.corpus.sentence_documents()]
    first, second = (set(authors[Retraining.of(model).sentences(number)]) for number in (0, 1))
    assert (len(first), len(second), len(first | second)) == (6, 6, 12)


def test_too_few_groups_are_refused_before_training():
    rows = [Document(f"d{i}", [f"the cat number {i} sat."], {"party": "ab"[i % 2]}) for i in range(50)]
    with pytest.raises(explorer.InputError, match="“party” makes 2 groups"):
        explorer.train(corpus_from(rows), together="party")


@given(st.integers(0, 1000))
def test_the_rotation_is_scipys(seed):
    target, source = np.random.default_rng(seed).normal(size=(2, 30, 6))
    np.testing.assert_allclose(
        rotation_onto(target, source), orthogonal_procrustes(source, target)[0], atol=1e-8
    )


def test_pooling_does_not_depend_on_how_a_replica_is_turned(kingdom_model):
    single = kingdom_model.using("single")
    turned = []
    for seed, replica in enumerate(single.replicas):
        turn = ortho_group.rvs(single.dimensions, random_state=seed).astype(np.float32)
        turned.append(
            replace(replica, vectors=replica.vectors @ turn, output_vectors=replica.output_vectors @ turn)
        )
    again = pooled(replace(single, replicas=tuple(turned)))
    np.testing.assert_allclose(unit(again.vectors), unit(kingdom_model.vectors), atol=2e-3)


def test_the_single_run_is_plain_word2vec(kingdom_corpus, kingdom_model):
    plain = explorer.train(kingdom_corpus)
    np.testing.assert_array_equal(kingdom_model.using("single").vectors, plain.vectors)
    assert not np.allclose(kingdom_model.vectors, plain.vectors)


def test_two_seeds_agree_better_when_pooled(lee):
    a, b = (explorer.train(lee, replicas=10, seed=seed) for seed in (1, 2))

    def shared(side):
        lists = [[set(m.using(side).nearest_words(word, 10)) for word in a.words[:200]] for m in (a, b)]
        return np.mean([len(one & other) for one, other in zip(*lists, strict=True)])

    assert shared("pooled") > shared("single") + 0.5


def test_a_paired_interval_is_the_formula(kingdom_model):
    values = np.array([replica.similarity("king", "queen") for replica in kingdom_model.replicas])
    table = intervals.interval(kingdom_model, lambda each: {"x": each.similarity("king", "queen")})
    margin = 2.5706 * np.sqrt(np.mean((values[::2] - values[1::2]) ** 2 / 4))
    expected = [values.mean(), values.mean() - margin, values.mean() + margin]
    assert table.loc["x", intervals.RANGE].tolist() == pytest.approx(expected, abs=1e-4)


@given(st.lists(st.floats(0, 1).map(lambda p: round(p**4, 7) + 1e-9).filter(lambda p: p <= 1), min_size=1))
def test_discoveries_are_scipys(p_values):
    assert (
        intervals.discoveries(pd.Series(p_values)).tolist()
        == (false_discovery_control(p_values) <= 0.05).tolist()
    )
