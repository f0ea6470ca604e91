"""t-SNE and UMAP on unit vectors, each from a starting layout."""

import threading
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from explorer.analysis.nearest import nearest
from explorer.vectors.algebra import unit

Watch = Callable[[float, np.ndarray], None]  # the share done, and the layout so far

_PERPLEXITY = 15  # keeps as many neighbours as the usual 30, in two thirds of the time
_NEIGHBOURS_PER_PERPLEXITY = 3
_TSNE_STEPS = 240
_TSNE_STEPS_IF_SLOW = 144  # large 3-D maps have no fast method
_MOST_WORDS_AT_FULL_STEPS_IN_3D = 20_000
_MOST_WORDS_FOR_BARNES_HUT = 10_000
_EARLY_EXAGGERATION = 12
_TSNE_STARTING_SPREAD = 1e-4
_STEPS_BETWEEN_FRAMES = 20
_UMAP_NEIGHBOURS = 10
_UMAP_EPOCHS = 300
_JITTER = 0.01

# Without OpenMP or TBB, Numba aborts the whole process if two threads run its parallel code at once.
_one_umap_at_a_time = threading.Lock()


def tsne(units: np.ndarray, start: np.ndarray, seed: int, watch: Watch) -> np.ndarray:
    from openTSNE import TSNEEmbedding

    n_words, dimensions = start.shape
    is_large_and_flat = dimensions == 2 and n_words > _MOST_WORDS_FOR_BARNES_HUT
    is_large_and_solid = dimensions == 3 and n_words > _MOST_WORDS_AT_FULL_STEPS_IN_3D
    layout = TSNEEmbedding(
        _jittered(start, seed) * _TSNE_STARTING_SPREAD,
        _affinities(units),
        negative_gradient_method="fft" if is_large_and_flat else "bh",
        theta=1.0,
        n_jobs=-1,
        random_state=seed,
    )
    n_steps = _TSNE_STEPS_IF_SLOW if is_large_and_solid else _TSNE_STEPS

    def optimise(first_step: int, last_step: int, exaggeration: int) -> None:
        def report(step: int, _error: float, so_far: np.ndarray) -> None:
            watch((first_step + step) / n_steps, np.asarray(so_far))

        layout.optimize(
            last_step - first_step,
            exaggeration=exaggeration,
            inplace=True,
            callbacks=report,
            callbacks_every_iters=_STEPS_BETWEEN_FRAMES,
        )

    n_early_steps = n_steps // 6
    optimise(0, n_early_steps, _EARLY_EXAGGERATION)
    optimise(n_early_steps, n_steps, exaggeration=1)
    return np.asarray(layout)


def _affinities(units: np.ndarray) -> Any:
    from openTSNE import affinity, nearest_neighbors

    perplexity = min(_PERPLEXITY, (len(units) - 1) / _NEIGHBOURS_PER_PERPLEXITY)
    ids, cosines = nearest(units, int(_NEIGHBOURS_PER_PERPLEXITY * perplexity))
    distances = np.sqrt((2 - 2 * cosines).clip(0))  # Euclidean, between unit vectors
    neighbours = nearest_neighbors.PrecomputedNeighbors(ids, distances.astype(float))
    return affinity.PerplexityBasedNN(knn_index=neighbours, perplexity=perplexity)


def umap(units: np.ndarray, start: np.ndarray, seed: int, watch: Watch) -> np.ndarray:
    from umap import UMAP

    n_words, dimensions = start.shape
    k = min(_UMAP_NEIGHBOURS, n_words - 1)
    ids, cosines = nearest(units, k - 1)
    # UMAP counts a point as its own first neighbour.
    ids = np.column_stack([np.arange(n_words, dtype=np.int32), ids])
    distances = np.column_stack([np.zeros(n_words, np.float32), (1 - cosines).clip(0)])
    watch(0.3, start)
    reducer = UMAP(
        n_neighbors=k,
        n_components=dimensions,
        metric="cosine",
        precomputed_knn=(ids, distances),
        init=_jittered(start, seed).astype(np.float32),
        n_epochs=_UMAP_EPOCHS,
        compatibility_layout=False,
        force_approximation_algorithm=True,
        random_state=seed,
    )
    with _one_umap_at_a_time, warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # that later points cannot be added; none are
        return reducer.fit_transform(units)


def load_tsne() -> None:
    import_module("openTSNE")


def compile_umap() -> None:
    """UMAP compiles itself on first use, for a minute or two. Do that before anyone is waiting."""
    noise = np.random.default_rng(0).normal(size=(5000, 8))
    points = unit(noise).astype(np.float32)
    umap(points, start=points[:, :2], seed=0, watch=lambda *_: None)


def _jittered(start: np.ndarray, seed: int) -> np.ndarray:
    """Scaled to a spread of 1, with no two points in one place."""
    spread = start[:, 0].std() or 1
    jitter = np.random.default_rng(seed).normal(0, _JITTER, start.shape)
    return start / spread + jitter
