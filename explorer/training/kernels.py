"""The inner loop of training: one structure for both architectures and all three objectives.

A step has *inputs* (skip-gram: context words' vectors; CBOW: the means of contexts) and *targets* (rows of
the output matrix). Each input has a weight for each target: positive to score high, negative to score low,
0 to ignore it. The objectives differ only in targets and weights. As in `textbook.py`, a step is:

    scores = inputs · targetsᵀ      inputs += errors · targets      targets += errorsᵀ · inputs

Rows are passed around as addresses. The row being changed stays in registers, `len(shape)` Lanes at a time.
"""

from typing import Any

import numpy as np
from numba import njit

from explorer.training.simd import (
    LANES,
    add,
    add_to,
    broadcast,
    exp,
    filled,
    fma,
    load,
    load_row,
    prefetch_row,
    sign,
    splat,
    store,
    totals,
    unless_above,
)

Shape = tuple[int, ...]
_STEP = 4 * LANES  # bytes
# As in gensim, a score this far wrong is left alone. Otherwise words that recur within one
# window overshoot further with every step.
_HOPELESS = -6.0
_inline = njit(inline="always")


def layout(dimensions: int) -> tuple[int, Shape]:
    """How wide to pad rows, and the kernel's `shape`. Each shape is compiled once, so there are only three."""
    widths = {n: -(-dimensions // (n * LANES)) * n * LANES for n in (13, 7, 4)}
    best = min(widths, key=lambda n: widths[n] * (1 + 1.5 / n))  # short stretches cost more for each number
    return widths[best], (0,) * best


def compile_for(dimensions: int) -> None:
    """Take no steps, so that the kernel is compiled, or loaded from disk, before it is needed."""
    width, shape = layout(dimensions)
    rows, none = np.empty((0, width), np.float32), np.empty(0, np.int32)
    learn(
        rows,
        rows,
        rows,
        rows,
        none,
        none.reshape(0, 2),
        np.zeros(1, int),
        none,
        rows.ravel(),
        1,
        False,
        False,
        0.0,
        shape,
    )


@njit(nogil=True, cache=True, error_model="numpy")
def learn(
    inputs: np.ndarray,
    outputs: np.ndarray,
    own_inputs: np.ndarray,
    own_outputs: np.ndarray,
    words: np.ndarray,
    windows: np.ndarray,
    starts: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    group: int,
    cbow: bool,
    softmax: bool,
    rate: float,
    shape: Shape,
) -> None:
    """Learn from `examples.Examples`, a step for each group.

    The first rows of each matrix are read and written in `own_inputs` and `own_outputs`, which may be empty.
    """
    n, n_steps, width, stretch = len(words), len(starts) - 1, inputs.strides[0], len(shape) * _STEP
    input_rows = (_at(inputs), _at(own_inputs), len(own_inputs), width)
    output_rows = (_at(outputs), _at(own_outputs), len(own_outputs), width)
    reach, room = 0, len(outputs) if softmax else 0
    for p in range(n):
        reach = max(reach, p - windows[p, 0], windows[p, 1] - 1 - p)
    for step in range(n_steps):
        room = max(room, starts[step + 1] - starts[step])
    most_words, room = group + 2 * reach, (room // LANES + 2) * LANES
    scratch = np.zeros(most_words * (width // 4 + room) + 16, np.float32)
    hidden = (_at(scratch) + 63) & -64  # the inputs as they were before the step
    errors, stride = hidden + most_words * width, 4 * room  # a row for each input, a column for each target
    context, rows = np.empty(most_words, np.int64), np.full(room, hidden, np.int64)
    zeros = filled(splat(0.0), shape)
    # In CBOW, the group's own words share one column of errors: each input meets only its own.
    folded = group - 1 if cbow else 0

    for step in range(n_steps):
        p0, p1 = step * group, min(n, (step + 1) * group)
        low, high = n, 0
        for p in range(p0, p1):
            low, high = min(low, windows[p, 0]), max(high, windows[p, 1])
        # A word alone in its group is nobody's context, so it is stepped over.
        gap = p0 if group == 1 and not cbow else n
        high -= gap < n
        for q in range(low, high):
            context[q - low] = _address(input_rows, words[q + (q >= gap)])
        first, t = starts[step], len(outputs) if softmax else starts[step + 1] - starts[step]
        for j in range(t):
            rows[j] = _address(output_rows, j if softmax else targets[first + j])
        m = p1 - p0 if cbow else high - low

        for i in range(m if cbow else 0):
            start, end = windows[p0 + i, 0], windows[p0 + i, 1]
            for d in range(0, width, stretch):
                row = zeros
                for q in range(start, end - 1):
                    row = add(row, load_row(context[q + (q >= p0 + i) - low] + d, shape))
                store(hidden + i * width + d, fma(splat(1 / (end - start - 1)), row, zeros))

        for j in range(folded, t, LANES):
            rest = rows[j + 1], rows[j + 2], rows[j + 3], rows[j + 4], rows[j + 5], rows[j + 6], rows[j + 7]
            for i in range(m):
                block = (rows[i if cbow and j == folded else j], *rest)
                source, products = hidden + i * width if cbow else context[i], filled(splat(0.0), block)
                for d in range(0, width, _STEP):
                    products = fma(load(source, d), load(block, d), products)
                store(errors + i * stride + 4 * (j - folded), totals(products))

        for i in range(m):
            if softmax:
                scores = scratch[(errors + i * stride - _at(scratch)) // 4 :][:t]
                _softmax_errors(scores, targets[first], rate)
                continue
            for at in range(0, 4 * (t - folded), _STEP):
                weight, q = splat(0.0), low + i + (low + i >= gap)
                # An input takes its weights from each example that it is part of.
                for p in range(p0 + i if cbow else p0, p0 + i + 1 if cbow else p1):
                    part = cbow | ((windows[p, 0] <= q) & (q < windows[p, 1]) & (q != p))
                    place = (first - step * folded) * group + (p - p0) * (t - folded)
                    weight = fma(splat(part), load(_at(weights) + 4 * place, at), weight)
                margin = sign(weight) * load(errors + i * stride, at)
                error = splat(rate) * weight / (splat(1.0) + exp(margin))
                store(errors + i * stride + at, unless_above(error, splat(_HOPELESS), margin))

        # What the next step needs is fetched a row at a time among the arithmetic: all at once would stall.
        last_coming = starts[min(step + 2, n_steps)] - 1
        for d in range(0, width, stretch):
            for i in range(m):
                if i < group:
                    prefetch_row(_address(input_rows, words[min(p1 + reach + i, n - 1)]) + d, shape)
                if cbow:
                    row = fma(broadcast(errors + i * stride), load_row(rows[i] + d, shape), zeros)
                else:
                    row = load_row(context[i] + d, shape)
                    store(hidden + i * width + d, row)
                for j in range(group if cbow else 0, t):
                    row = fma(
                        broadcast(errors + i * stride + 4 * (j - folded)), load_row(rows[j] + d, shape), row
                    )
                # As in the original word2vec, each context word gets the whole change, not its share.
                if cbow:
                    for q in range(windows[p0 + i, 0], windows[p0 + i, 1] - 1):
                        add_to(context[q + (q >= p0 + i) - low] + d, row)
                else:
                    store(context[i] + d, row)
            for j in range(t):
                prefetch_row(_address(output_rows, targets[max(last_coming - j, 0)]) + d, shape)
                row = load_row(rows[j] + d, shape)
                start, end = (j, min(j + 1, m)) if cbow and 1 < group > j else (0, m)
                for i in range(start, end):
                    row = fma(
                        broadcast(errors + i * stride + 4 * max(j - folded, 0)),
                        load_row(hidden + i * width + d, shape),
                        row,
                    )
                store(rows[j] + d, row)
    scratch[0] = 0  # a last use: Numba would otherwise free it while its address is live


@_inline
def _softmax_errors(scores: np.ndarray, truth: int, rate: float) -> None:
    """Scores become rate × (truth - probability)."""
    total = 0.0
    for at in range(0, 4 * len(scores), _STEP):
        store(_at(scores) + at, exp(load(_at(scores), at)))
    for weight in scores:
        total += weight
    for at in range(0, 4 * len(scores), _STEP):
        store(_at(scores) + at, load(_at(scores), at) * splat(-rate / total))
    scores[truth] += rate


@_inline
def _at(array: np.ndarray) -> Any:
    return np.int64(array.ctypes.data)


@_inline
def _address(matrix: tuple[int, int, int, int], row: int) -> int:
    shared, own, n_own, width = matrix
    return (own if row < n_own else shared) + row * width


@njit(nogil=True, cache=True)
def merge(shared: np.ndarray, base: np.ndarray, own: np.ndarray, share: float) -> None:
    """Add a share of one thread's changes since `base` to the shared rows, and bring its copy up to date."""
    for i in range(len(shared)):
        for d in range(shared.shape[1]):
            shared[i, d] = own[i, d] = base[i, d] = shared[i, d] + np.float32(share) * (
                own[i, d] - base[i, d]
            )
