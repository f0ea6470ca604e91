import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import PCA

import explorer
from explorer.analysis import contexts, neighbourhood, pca
from explorer.analysis.analogies import rank_of, solve
from explorer.analysis.clusters import clusters
from explorer.analysis.nearest import nearest
from explorer.analysis.projection import kept, matching_words, time_lapse
from explorer.vectors.algebra import unit

METHODS = ["pca", "tsne", "umap"]


@pytest.fixture(scope="module")
def blobs():
    """Four well separated groups of fifty."""
    random = np.random.default_rng(0)
    vectors = np.tile(random.normal(size=(4, 20)), (50, 1)) + random.normal(0, 0.25, (200, 20))
    return explorer.Model(words=[f"w{i}" for i in range(200)], vectors=vectors.astype(np.float32))


@given(st.integers(2, 400), st.integers(1, 12), st.integers(0, 99))
def test_nearest_is_exact(n, k, seed):
    units, k = unit(np.random.default_rng(seed).normal(size=(n, 5))).astype(np.float32), min(k, n - 1)
    expected = -np.sort(-(units @ units.T - 9 * np.eye(n)), axis=1)[:, :k]
    ids, cosines = nearest(units, k)
    np.testing.assert_allclose(cosines, expected, atol=1e-6)
    np.testing.assert_allclose(np.einsum("id,ikd->ik", units, units[ids]), expected, atol=1e-6)


def test_pca_is_scikit_learns(blobs):
    table, reference = explorer.project(blobs, "pca", components=[3, 1]), PCA(3, svd_solver="full")
    places = reference.fit_transform(unit(blobs.vectors))
    np.testing.assert_allclose(table[["x", "y"]].abs(), np.abs(places[:, [2, 0]]), atol=1e-4)
    np.testing.assert_allclose(
        table.attrs["variance"], reference.explained_variance_ratio_[[2, 0]], atol=1e-5
    )


@pytest.mark.parametrize(("n_words", "dimensions"), [(50, 10_000), (1100, 1200)])
def test_pca_of_many_dimensions_is_exact_without_a_matrix_of_their_square(n_words, dimensions, monkeypatch):
    random = np.random.default_rng(0)
    # The answer is planted: points on six known directions, so PCA of their six coordinates must agree.
    coordinates = unit(random.normal(size=(n_words, 6)) * [6, 5, 4, 3, 2, 1])
    directions, _ = np.linalg.qr(random.normal(size=(dimensions, 6)))
    vectors = (coordinates @ directions.T).astype(np.float32)
    model = explorer.Model(words=[f"w{i}" for i in range(n_words)], vectors=vectors)
    reference = PCA(3, svd_solver="full")
    places = reference.fit_transform(coordinates)

    monkeypatch.delattr(pca, "_from_products_of_dimensions")
    table = explorer.project(model, "pca", components=[3, 1])
    np.testing.assert_allclose(table[["x", "y"]].abs(), np.abs(places[:, [2, 0]]), atol=1e-4)
    shares = reference.explained_variance_ratio_[[2, 0]]
    np.testing.assert_allclose(table.attrs["variance"], shares, atol=1e-5)


def test_a_component_that_few_words_do_not_fill_is_zero(random_model):
    table = explorer.project(random_model(3, dimensions=2000), "pca", components=[1, 2000])
    assert table["y"].tolist() == [0, 0, 0]
    assert table.attrs["variance"][1] == 0


def test_two_threads_never_fit_umap_at_once(blobs, monkeypatch):
    """Numba's fallback threading layer would abort. A real UMAP would take a minute to compile under it."""
    fitting = []
    at_once = []

    def fit_transform(units):
        fitting.append(units)
        time.sleep(0.2)
        at_once.append(len(fitting))
        fitting.pop()
        return units[:, :2]

    stand_in = SimpleNamespace(UMAP=lambda **_: SimpleNamespace(fit_transform=fit_transform))
    monkeypatch.setitem(sys.modules, "umap", stand_in)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda seed: explorer.project(blobs, "umap", seed=seed), [1, 2]))
    assert at_once == [1, 1]


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS[1:])
def test_maps_keep_groups_together_and_are_seeded(blobs, method, dimensions):
    table, same, other = (
        explorer.project(blobs, method, dimensions=dimensions, seed=seed) for seed in (1, 1, 2)
    )
    places = table.iloc[:, 1:].to_numpy()
    closest = np.argsort(np.linalg.norm(places[:, None] - places, axis=2), axis=1)[:, 1]
    assert (closest % 4 == np.arange(200) % 4).all()
    assert table.equals(same) and not table.equals(other)
    assert table.attrs["kept"] > explorer.project(blobs, "pca").attrs["kept"]


def test_kept_is_one_for_a_perfect_map_and_chance_for_a_random_one():
    circle, elsewhere = unit(np.random.default_rng(0).normal(size=(2, 300, 2))).astype(np.float32)
    assert kept(circle, circle) > 0.99
    assert kept(circle, elsewhere) == pytest.approx(10 / 299, abs=0.015)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [1, 2, 3, 10])
def test_tiny_maps_work_or_explain_themselves(blobs, method, n):
    if n < (3 if method == "pca" else 10):
        with pytest.raises(explorer.InputError, match=r"needs at least .* Add more words"):
            explorer.project(blobs, method, n)
    else:
        assert np.isfinite(explorer.project(blobs, method, n)[["x", "y"]]).all(axis=None)


@pytest.mark.parametrize("method", METHODS)
def test_identical_vectors(blobs, method):
    with pytest.raises(explorer.InputError, match="same vector"):
        explorer.project(replace(blobs, vectors=np.ones((200, 4), np.float32)), method)
    two_kinds = replace(blobs, vectors=np.tile(np.eye(2, dtype=np.float32), (100, 1)))
    assert np.isfinite(explorer.project(two_kinds, method)[["x", "y"]]).all(axis=None)


def test_clusters_do_not_mix_the_groups(blobs):
    found = clusters(blobs.words, unit(blobs.vectors))
    assert len(set(zip(found.of_word, np.arange(200) % 4, strict=True))) == len(found.names)


def test_patterns(random_model):
    model = random_model(["sing", "singer", "ring", "a[b", "a.c"])
    assert [matching_words(model, p) for p in ("*ING", "sing", "?ing", "[", ".")] == [
        ["sing", "ring"],
        ["sing", "singer"],
        ["sing", "ring"],
        ["a[b"],
        ["a.c"],
    ]


def test_the_time_lapse_ends_on_the_finished_pca_map(kingdom_model):
    finished = explorer.project(kingdom_model.using("single"), "pca")
    np.testing.assert_allclose(time_lapse(kingdom_model)[-1], finished[["x", "y"]], atol=5e-3)


def test_two_senses_show_in_the_graph_and_one_does_not(shared):
    glove = explorer.read_vectors(shared / "data" / "vectors" / "glove-100d-50k.bin")
    assert [neighbourhood.graph(glove, word).groups.any() for word in ("mouse", "tuesday", "plant")] == [
        True,
        False,
        False,
    ]
    words = ["breakfast", "cereal", "dinner", "lunch"]
    assert neighbourhood.odd_one_out(
        neighbourhood.similarity_table(glove, words)
    ) == glove.to_gensim().doesnt_match(words)


def test_shared_contexts_are_the_planted_ones(kingdom_model):
    assert set(contexts.shared_contexts(kingdom_model, "france", "paris", 3)["word"]) == {
        "french",
        "wine",
        "seine",
    }


def test_an_answer_that_is_merely_a_neighbour_is_called_so():
    vectors = np.array([[1, 0, 0], [1, 0.1, 0], [0, 0, 1], [0, 0.3, 1], [0, 1, 0]], np.float32)
    model = explorer.Model(words=["a", "b", "c", "near", "far"], vectors=vectors)
    solution = solve(model, weights := model.analogy_terms("a", "b", "c"))
    assert (solution.winner, solution.answers["word"][0], solution.merely_near) == ("c", "near", "c")
    assert rank_of(model, weights, "far") == 2
