"""The true loss on a fixed sample, measured from the two matrices, and so the same for every engine."""

import numpy as np

from explorer.training.compiling import compiled, inlined
from explorer.training.examples import Examples
from explorer.training.settings import Settings


def mean_loss(inputs: np.ndarray, outputs: np.ndarray, examples: Examples, settings: Settings) -> float:
    """For each prediction: a pair in skip-gram, a window in CBOW. Natural logarithms."""
    cbow = settings.architecture == "cbow"
    softmax = settings.objective == "softmax"
    hidden = np.zeros(settings.dimensions, np.float32)
    return _mean_loss(_whole_rows(inputs), _whole_rows(outputs), hidden, examples, cbow, softmax)


def _whole_rows(matrix: np.ndarray) -> np.ndarray:
    """With any padding that was sliced off, since contiguous rows multiply several times faster."""
    width = matrix.strides[0] // matrix.itemsize
    return np.lib.stride_tricks.as_strided(matrix, (len(matrix), width))


@compiled(fastmath={"reassoc", "contract"})
def _mean_loss(
    inputs: np.ndarray, outputs: np.ndarray, hidden: np.ndarray, examples: Examples, cbow: bool, softmax: bool
) -> float:
    total = 0.0
    predictions = 0
    dimensions = len(hidden)
    for p in range(len(examples.words)):
        start = examples.windows[p, 0]
        end = examples.windows[p, 1]
        words_left = end - start - 1
        share = np.float32(1 / words_left if cbow else 1)
        for q in range(start, end):
            if q == p:
                continue
            word = examples.words[q]
            for d in range(dimensions):
                hidden[d] += share * inputs[word, d]
            words_left -= 1
            if cbow and words_left > 0:  # CBOW predicts once, from the whole context
                continue
            if softmax:
                total += _softmax_loss(hidden, outputs, examples.words[p])
            else:
                total += _sigmoid_loss(hidden, outputs, examples, p, cbow)
            predictions += 1
            for d in range(dimensions):
                hidden[d] = 0
    return total / predictions


@inlined
def _softmax_loss(hidden: np.ndarray, outputs: np.ndarray, truth: int) -> float:
    denominator = 0.0
    for row in range(len(outputs)):
        denominator += np.exp(_score(hidden, outputs, row))
    return np.log(denominator) - _score(hidden, outputs, truth)


@inlined
def _sigmoid_loss(hidden: np.ndarray, outputs: np.ndarray, examples: Examples, p: int, cbow: bool) -> float:
    """Over example p's targets. `Examples` says how they and their weights are laid out."""
    step, k = divmod(p, examples.group)
    folded = examples.group - 1 if cbow else 0  # targets that an example has no weights for
    first_target = examples.starts[step]
    n_columns = examples.starts[step + 1] - first_target - folded
    first_weight = (first_target - step * folded) * examples.group + k * n_columns
    odds = 1.0  # 1 / the chance of getting every answer right
    for column in range(n_columns):
        weight = examples.weights[first_weight + column]
        if weight == 0:
            continue
        is_own_word = cbow and column == 0
        j = k if is_own_word else column + folded
        score = _score(hidden, outputs, examples.targets[first_target + j])
        odds *= 1 + np.exp(-weight * score)
    return np.log(odds)


@inlined
def _score(hidden: np.ndarray, outputs: np.ndarray, row: int) -> np.float64:
    score = np.float32(0)
    for d in range(len(hidden)):
        score += hidden[d] * outputs[row, d]
    return np.float64(score)
