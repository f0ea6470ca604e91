"""Principal components, by whichever exact method suits the shape of the data."""

from dataclasses import dataclass

import numpy as np

_SMALL = 1024  # the side of a square matrix that is decomposed whole in a fraction of a second
_FEW = 0.1  # the share of all components up to which finding only those is quicker
_ROUNDING = 1e-12  # a component with a smaller share of the variance is not in the data


@dataclass(frozen=True)
class Components:
    centre: np.ndarray
    axes: np.ndarray  # one a row, by falling variance
    variance: np.ndarray  # each one's share

    def place(self, points: np.ndarray, which: list[int]) -> np.ndarray:
        """Coordinates on the chosen axes, counted from 0. An axis that the data lacks gives zeros."""
        chosen = np.zeros((len(which), self.axes.shape[1]), self.axes.dtype)
        for row, number in enumerate(which):
            if number < len(self.axes):
                chosen[row] = self.axes[number]
        return (points - self.centre) @ chosen.T

    def share(self, number: int) -> float:
        return float(self.variance[number]) if number < len(self.variance) else 0.0


def principal_components(points: np.ndarray, count: int = 3) -> Components:
    """The first `count`, or as many as the data has."""
    centre = points.mean(axis=0)
    centred = points - centre
    n_points, dimensions = centred.shape
    shorter_side = min(n_points, dimensions)
    if shorter_side > _SMALL and count <= _FEW * shorter_side:
        squares, axes = _by_iteration(centred, count)
    elif dimensions > max(_SMALL, n_points):
        squares, axes = _from_products_of_points(centred, count)
    else:
        squares, axes = _from_products_of_dimensions(centred, count)
    total = np.einsum("ij,ij->", centred, centred, dtype=float)
    return Components(centre, _with_fixed_signs(axes).astype(np.float32), squares / (total or 1))


def _from_products_of_dimensions(centred: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Like the other two methods, it gives the sum of squares along each axis, and the axes."""
    return _largest_eigenvectors((centred.T @ centred).astype(float), count)


def _from_products_of_points(centred: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """With fewer points than dimensions, each axis is a weighted sum of the points."""
    precise = centred.astype(float)
    squares, weights = _largest_eigenvectors(precise @ precise.T, count)
    is_real = squares > _ROUNDING * squares.sum()
    axes = weights[is_real] @ precise
    return squares[is_real], axes / np.linalg.norm(axes, axis=1, keepdims=True)


def _by_iteration(centred: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Lanczos's method, in which each step is one pass over the points."""
    from scipy.sparse.linalg import svds

    start = np.random.default_rng(0).normal(size=min(centred.shape))
    _, lengths, axes = svds(centred, count, v0=start, return_singular_vectors="vh")
    largest_first = np.argsort(-lengths)
    return lengths[largest_first].astype(float) ** 2, axes[largest_first]


def _largest_eigenvectors(products: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Their eigenvalues, and the vectors, one a row."""
    values, columns = np.linalg.eigh(products)
    return values[::-1][:count].clip(0), columns.T[::-1][:count]


def _with_fixed_signs(axes: np.ndarray) -> np.ndarray:
    """An axis has no sign of its own. Its largest entry is made positive, so that no machine flips a map."""
    largest = np.abs(axes).argmax(axis=1, keepdims=True)
    return axes * np.sign(np.take_along_axis(axes, largest, axis=1))
