"""PCA, t-SNE and UMAP on unit vectors."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

import numpy as np

from explorer.analysis.nearest import nearest
from explorer.vectors.model import unit

Watch = Callable[[float, np.ndarray], None]  # the share done, and the layout so far


@dataclass(frozen=True)
class Components:
    centre: np.ndarray
    axes: np.ndarray  # one a row, by falling variance
    variance: np.ndarray  # each one's share

    def place(self, points: np.ndarray, which: list[int]) -> np.ndarray:
        """Coordinates on the chosen axes, counted from 0. An axis that the data lacks gives zeros."""
        axes = np.vstack([self.axes, np.zeros((max(which) + 1, self.axes.shape[1]), self.axes.dtype)])
        return (points - self.centre) @ axes[which].T


def principal_components(points: np.ndarray) -> Components:
    centre = points.mean(axis=0)
    centred = points - centre
    variance, axes = np.linalg.eigh((centred.T @ centred).astype(float))
    variance, axes = variance[::-1].clip(0), axes.T[::-1]
    # An axis has no sign of its own; fix one, so that a map does not flip between machines.
    axes = axes * np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
    return Components(centre, axes.astype(np.float32), variance / (variance.sum() or 1))


def tsne(units: np.ndarray, start: np.ndarray, seed: int, watch: Watch) -> np.ndarray:
    from openTSNE import TSNEEmbedding, affinity, nearest_neighbors

    n, dimensions = start.shape
    perplexity = min(15, (n - 1) / 3)  # keeps as many neighbours as the usual 30, in two thirds of the time
    ids, cosines = nearest(units, int(3 * perplexity))
    neighbours = nearest_neighbors.PrecomputedNeighbors(ids, np.sqrt((2 - 2 * cosines).clip(0)).astype(float))
    layout = TSNEEmbedding(
        _jittered(start, seed) * 1e-4,
        affinity.PerplexityBasedNN(knn_index=neighbours, perplexity=perplexity),
        negative_gradient_method="fft" if n > 10_000 and dimensions == 2 else "bh",
        theta=1.0,
        n_jobs=-1,
        random_state=seed,
    )
    done, total = 0, 144 if dimensions == 3 and n > 20_000 else 240  # large 3-D maps have no fast method
    for steps, exaggeration in ((total // 6, 12), (total - total // 6, 1)):

        def report(step: int, _: float, so_far: np.ndarray, done: int = done) -> None:
            watch((done + step) / total, np.asarray(so_far))

        layout.optimize(
            steps, exaggeration=exaggeration, inplace=True, callbacks=report, callbacks_every_iters=20
        )
        done += steps
    return np.asarray(layout)


def umap(units: np.ndarray, start: np.ndarray, seed: int, watch: Watch) -> np.ndarray:
    from umap import UMAP

    n, dimensions = start.shape
    k = min(10, n - 1)
    ids, cosines = nearest(units, k - 1)
    # UMAP counts a point as its own first neighbour.
    ids = np.column_stack([np.arange(n, dtype=np.int32), ids])
    distances = np.column_stack([np.zeros(n, np.float32), (1 - cosines).clip(0)])
    watch(0.3, start)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # that later points cannot be added; none are
        return UMAP(
            n_neighbors=k,
            n_components=dimensions,
            metric="cosine",
            precomputed_knn=(ids, distances),
            init=_jittered(start, seed).astype(np.float32),
            n_epochs=300,
            compatibility_layout=False,
            force_approximation_algorithm=True,
            random_state=seed,
        ).fit_transform(units)


def load_tsne() -> None:
    import_module("openTSNE")


def compile_umap() -> None:
    """UMAP compiles itself on first use, for a minute or two. Do that before anyone is waiting."""
    points = unit(np.random.default_rng(0).normal(size=(5000, 8))).astype(np.float32)
    umap(points, points[:, :2], 0, lambda *_: None)


def _jittered(start: np.ndarray, seed: int) -> np.ndarray:
    """Scaled to a spread of 1, with no two points in one place."""
    return start / (start[:, 0].std() or 1) + np.random.default_rng(seed).normal(0, 0.01, start.shape)
