"""Every word's nearest neighbours at once, exactly."""

import numpy as np

_BLOCK_CELLS = 8_000_000


def nearest(units: np.ndarray, k: int, rows: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """For each of `rows` (by default all), the k other rows with the highest cosine, best first, and those cosines."""
    n = len(units)
    rows = np.arange(n) if rows is None else rows
    ids, cosines = np.empty((len(rows), k), np.int32), np.empty((len(rows), k), np.float32)
    step = max(1, _BLOCK_CELLS // n)
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        scores = units[block] @ units.T
        scores[np.arange(len(block)), block] = -np.inf
        top = np.argpartition(scores, -k, axis=1)[:, -k:]
        found = np.take_along_axis(scores, top, axis=1)
        order = np.argsort(-found, axis=1, kind="stable")
        ids[start : start + step] = np.take_along_axis(top, order, axis=1)
        cosines[start : start + step] = np.take_along_axis(found, order, axis=1)
    return ids, cosines
