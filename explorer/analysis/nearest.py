"""Every word's nearest neighbours at once, exactly."""

import numpy as np

_BLOCK_CELLS = 16_000_000


def nearest(units: np.ndarray, k: int, rows: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """For each of `rows` (by default all), the k other rows with the highest cosine, best first, and those cosines."""
    n = len(units)
    rows = np.arange(n) if rows is None else rows
    ids, cosines = np.empty((len(rows), k), np.int32), np.empty((len(rows), k), np.float32)
    step, folds = max(1, min(len(rows), _BLOCK_CELLS // n)), max(1, int((n / k) ** 0.5 / 2))
    width = -(-n // folds)
    padded = np.full((step, folds * width), -np.inf, np.float32)
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        scores = padded[: len(block)]
        np.matmul(units[block], units.T, out=scores[:, :n])
        scores[np.arange(len(block)), block] = -np.inf
        # The k best lie in the k columns with the best maxima, once each row is folded; and maxima are cheap.
        columns = np.argpartition(scores.reshape(len(block), folds, -1).max(axis=1), -k, axis=1)[:, -k:]
        candidates = (columns[:, None] + width * np.arange(folds)[:, None]).reshape(len(block), -1)
        best = np.argpartition(np.take_along_axis(scores, candidates, axis=1), -k, axis=1)[:, -k:]
        top = np.take_along_axis(candidates, best, axis=1)
        found = np.take_along_axis(scores, top, axis=1)
        order = np.argsort(-found, axis=1, kind="stable")
        ids[start : start + step] = np.take_along_axis(top, order, axis=1)
        cosines[start : start + step] = np.take_along_axis(found, order, axis=1)
    return ids, cosines
