"""Every word's nearest neighbours at once, exactly."""

import math

import numpy as np

_BLOCK_CELLS = 16_000_000


def nearest(
    units: np.ndarray, k: int, rows: np.ndarray | None = None, barred: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each of `rows` (by default all), the k other rows with the highest cosine, best first, and those cosines.

    A row that is `barred` is nobody's neighbour.
    """
    n = len(units)
    if rows is None:
        rows = np.arange(n)
    ids = np.empty((len(rows), k), np.int32)
    cosines = np.empty((len(rows), k), np.float32)

    block_size = max(1, min(len(rows), _BLOCK_CELLS // n))
    folds = max(1, int(math.sqrt(n / k) / 2))
    width = math.ceil(n / folds)
    padded = np.full((block_size, folds * width), -np.inf, np.float32)
    for start in range(0, len(rows), block_size):
        here = slice(start, start + block_size)
        block = rows[here]
        scores = padded[: len(block)]
        np.matmul(units[block], units.T, out=scores[:, :n])
        if barred is not None and barred.any():
            np.copyto(scores[:, :n], -np.inf, where=barred)
        scores[np.arange(len(block)), block] = -np.inf  # a word is not its own neighbour
        ids[here], cosines[here] = _best_among(_candidates(scores, k, folds), scores, k)
    return ids, cosines


def _candidates(scores: np.ndarray, k: int, folds: int) -> np.ndarray:
    """Once a row is folded, its k best lie in the k columns with the best maxima; and maxima are cheap."""
    folded = scores.reshape(len(scores), folds, -1)
    columns = _places_of_largest(folded.max(axis=1), k)
    fold_starts = folded.shape[2] * np.arange(folds)
    in_every_fold = columns[:, None, :] + fold_starts[:, None]
    return in_every_fold.reshape(len(scores), -1)


def _best_among(candidates: np.ndarray, scores: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    best = _places_of_largest(_from_each_row(scores, candidates), k)
    ids = _from_each_row(candidates, best)
    cosines = _from_each_row(scores, ids)
    order = np.argsort(-cosines, axis=1, kind="stable")
    return _from_each_row(ids, order), _from_each_row(cosines, order)


def _places_of_largest(table: np.ndarray, k: int) -> np.ndarray:
    """In each row, in no order."""
    return np.argpartition(table, -k, axis=1)[:, -k:]


def _from_each_row(table: np.ndarray, places: np.ndarray) -> np.ndarray:
    return np.take_along_axis(table, places, axis=1)
