"""The true loss on a fixed sample, measured from the two matrices, and so the same for every engine."""

import numpy as np
from numba import njit

from explorer.training.examples import Examples
from explorer.training.settings import Settings


def mean_loss(inputs: np.ndarray, outputs: np.ndarray, examples: Examples, settings: Settings) -> float:
    """For each prediction: a pair in skip-gram, a window in CBOW. Natural logarithms."""
    flags = settings.architecture == "cbow", settings.objective == "softmax"
    return _mean_loss(_whole_rows(inputs), _whole_rows(outputs), settings.dimensions, *examples, *flags)


def _whole_rows(matrix: np.ndarray) -> np.ndarray:
    """With any padding that was sliced off, since contiguous rows multiply several times faster."""
    return np.lib.stride_tricks.as_strided(matrix, (len(matrix), matrix.strides[0] // matrix.itemsize))


@njit(nogil=True, cache=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def _mean_loss(
    inputs: np.ndarray,
    outputs: np.ndarray,
    dimensions: int,
    words: np.ndarray,
    windows: np.ndarray,
    starts: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    group: int,
    cbow: bool,
    softmax: bool,
) -> float:
    total, predictions, hidden = 0.0, 0, np.zeros(dimensions, np.float32)
    folded = group - 1 if cbow else 0  # targets that an example has no weights for
    for p in range(len(words)):
        step, k = divmod(p, group)
        first, t = starts[step], starts[step + 1] - starts[step] - folded
        left = windows[p, 1] - windows[p, 0] - 1
        share = np.float32(1 / left if cbow else 1)
        for q in range(windows[p, 0], windows[p, 1]):
            if q == p:
                continue
            for d in range(dimensions):
                hidden[d] += share * inputs[words[q], d]
            left -= 1
            if cbow and left:
                continue
            odds = 0.0 if softmax else 1.0  # the softmax's denominator, or 1 / the chance of every answer
            for j in range(len(outputs) if softmax else t):
                weight = 1 if softmax else weights[(first - step * folded) * group + k * t + j]
                if weight == 0:
                    continue
                row = j if softmax else targets[first + (k if cbow and j == 0 else j + folded)]
                score = np.float32(0)
                for d in range(dimensions):
                    score += hidden[d] * outputs[row, d]
                if softmax:
                    odds += np.exp(np.float64(score))
                    total -= score * (row == words[p])
                else:
                    odds *= 1 + np.exp(np.float64(-weight * score))
            total, predictions = total + np.log(odds), predictions + 1
            hidden[:] = 0
    return total / predictions
