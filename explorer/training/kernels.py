"""The inner loop of training: one structure for both architectures and all three objectives.

A step has *inputs* (skip-gram: context words' vectors; CBOW: the means of contexts) and *targets* (rows of
the output matrix). Each input has a weight for each target: positive to score high, negative to score low,
0 to ignore it. The objectives differ only in targets and weights. As in `textbook.py`, a step is:

    gather    find the inputs and the targets
    score     scores = inputs · targetsᵀ
    correct   errors = rate × (truth - prediction)
    scatter   inputs += errors · targets      targets += errorsᵀ · inputs

Throughout, i counts a step's inputs and j its targets; p is an example's place in `words`, and q a context word's.
Rows are passed around as addresses. The row being changed stays in registers, a stretch at a time (see
`layout.py`), and `offset` says how many bytes along the row that stretch begins.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from explorer.training.compiling import compiled, inlined
from explorer.training.examples import Examples
from explorer.training.layout import BLOCK, FLOAT_BYTES, LANES, LANES_BYTES, Shape
from explorer.training.simd import (
    add,
    add_to,
    broadcast,
    exp,
    filled,
    floats_at,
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
from explorer.training.workspace import (
    Matrix,
    Method,
    Scratch,
    Workspace,
    errors_address,
    hidden_address,
    row_address,
    scratch_for,
    window_of,
    workspace_of,
)

# As in gensim, a score this far wrong is left alone. Otherwise words that recur within one
# window overshoot further with every step.
_HOPELESS = -6.0


class _Step(NamedTuple):
    """One group of examples."""

    number: int
    first_example: int
    end_example: int
    first_context: int  # the place in `words` where the earliest window starts
    gap: int  # the place of a word that is left out of the context, or one past the last word
    n_inputs: int
    first_target: int
    n_targets: int


def learn(inputs: Matrix, outputs: Matrix, examples: Examples, method: Method, shape: Shape) -> None:
    """Change both matrices, by a step for each group of examples."""
    scratch = scratch_for(outputs, examples, method)
    is_one_stretch = inputs.shared.shape[1] == len(shape) * LANES
    take_steps = _kernel(method.cbow, method.softmax, examples.group, is_one_stretch)
    take_steps(inputs, outputs, examples, method.rate, scratch, shape)


@cache
def _kernel(cbow: bool, softmax: bool, group: int, is_one_stretch: bool) -> Callable[..., None]:
    """Compiled with these as constants, so that it holds only the branches that it takes, and loops are unrolled."""

    def take_steps(
        inputs: Matrix, outputs: Matrix, examples: Examples, rate: float, scratch: Scratch, shape: Shape
    ) -> None:
        row_bytes = len(shape) * LANES_BYTES if is_one_stretch else inputs.shared.strides[0]
        work = workspace_of(inputs, outputs, examples, Method(cbow, softmax, rate), scratch, group, row_bytes)
        for number in range(work.n_steps):
            step = _gather(work, number, shape)
            _score(work, step, shape)
            _correct(work, step)
            _scatter(work, step, shape)

    take_steps.__qualname__ = f"take_steps_{cbow:d}{softmax:d}{group}{is_one_stretch:d}"
    return compiled()(take_steps)


@inlined
def _gather(work: Workspace, number: int, shape: Shape) -> _Step:
    """Note where the step's context words and targets are. For CBOW, also average each context."""
    first_example = number * work.group
    end_example = min(work.n_examples, first_example + work.group)

    first_context = work.n_examples
    end_context = 0
    for p in range(first_example, end_example):
        start, end = window_of(work, p)
        first_context = min(first_context, start)
        end_context = max(end_context, end)
    n_context = end_context - first_context
    gap = work.n_examples
    if work.group == 1 and not work.cbow:  # a word alone in its group is nobody's context
        gap = first_example
        n_context -= 1
    for i in range(n_context):
        q = _stepping_over(gap, first_context + i)
        work.context_rows[i] = row_address(work.inputs, work.words[q])

    first_target = work.starts[number]
    n_targets = work.n_outputs if work.softmax else work.starts[number + 1] - first_target
    for j in range(n_targets):
        target = j if work.softmax else work.targets[first_target + j]
        work.target_rows[j] = row_address(work.outputs, target)

    n_inputs = end_example - first_example if work.cbow else n_context
    step = _Step(number, first_example, end_example, first_context, gap, n_inputs, first_target, n_targets)
    if work.cbow:
        _average_contexts(work, step, shape)
    return step


@inlined
def _stepping_over(gap: int, place: int) -> int:
    """Places from the gap onwards move up by one. There is no branch, which could not be predicted."""
    return place + (place >= gap)


@inlined
def _average_contexts(work: Workspace, step: _Step, shape: Shape) -> None:
    zeros = filled(splat(0.0), shape)
    for i in range(step.n_inputs):
        p = step.first_example + i
        start, end = window_of(work, p)
        share = splat(1 / (end - start - 1))
        for offset in range(0, work.row_bytes, len(shape) * LANES_BYTES):
            total = zeros
            for place in range(start, end - 1):
                context_row = work.context_rows[_stepping_over(p, place) - step.first_context]
                total = add(total, load_row(context_row + offset, shape))
            store(hidden_address(work, i) + offset, fma(share, total, zeros))


@inlined
def _score(work: Workspace, step: _Step, shape: Shape) -> None:
    """Multiply each input by eight targets at a time, and leave the scores in `errors`."""
    rows = work.target_rows
    for j in range(work.folded, step.n_targets, BLOCK):
        column = j - work.folded
        others = rows[j + 1], rows[j + 2], rows[j + 3], rows[j + 4], rows[j + 5], rows[j + 6], rows[j + 7]
        for i in range(step.n_inputs):
            is_own_word = work.cbow and column == 0
            first = i if is_own_word else j
            block = (rows[first], *others)
            input_row = hidden_address(work, i) if work.cbow else work.context_rows[i]
            products = filled(splat(0.0), block)
            for stretch in range(0, work.row_bytes, len(shape) * LANES_BYTES):
                for lane in range(len(shape)):
                    offset = stretch + lane * LANES_BYTES
                    products = fma(load(input_row, offset), load(block, offset), products)
            store(errors_address(work, i) + column * FLOAT_BYTES, totals(products))


@inlined
def _correct(work: Workspace, step: _Step) -> None:
    """Replace each score by its error: rate × (truth - prediction)."""
    for i in range(step.n_inputs):
        if work.softmax:
            _softmax_errors(work, step, i)
        else:
            _sigmoid_errors(work, step, i)


@inlined
def _softmax_errors(work: Workspace, step: _Step, i: int) -> None:
    scores = errors_address(work, i)
    n_bytes = step.n_targets * FLOAT_BYTES
    for at in range(0, n_bytes, LANES_BYTES):
        store(scores + at, exp(load(scores, at)))
    numbers = floats_at(scores)
    total = 0.0
    for j in range(step.n_targets):
        total += numbers[j]
    for at in range(0, n_bytes, LANES_BYTES):
        store(scores + at, load(scores, at) * splat(-work.rate / total))
    truth = work.targets[step.first_target]
    numbers[truth] += work.rate


@inlined
def _sigmoid_errors(work: Workspace, step: _Step, i: int) -> None:
    scores = errors_address(work, i)
    n_columns = step.n_targets - work.folded
    weights_before = (step.first_target - step.number * work.folded) * work.group
    q = _stepping_over(step.gap, step.first_context + i)
    for at in range(0, n_columns * FLOAT_BYTES, LANES_BYTES):
        weights = work.weights + weights_before * FLOAT_BYTES + at
        if work.cbow:  # an input is part of only its own example
            weight = load(weights, i * n_columns * FLOAT_BYTES)
        elif work.group == 1:
            weight = load(weights, 0)
        else:
            weight = _weight_in_a_group(work, step, q, weights, n_columns)
        margin = sign(weight) * load(scores, at)
        error = splat(work.rate) * weight / (splat(1.0) + exp(margin))
        store(scores + at, unless_above(error, splat(_HOPELESS), margin))


@inlined
def _weight_in_a_group(work: Workspace, step: _Step, q: int, weights: int, n_columns: int) -> Any:
    """Skip-gram: a context word takes its weights from each example whose window it is in."""
    weight = splat(0.0)
    for k in range(work.group):
        p = step.first_example + k
        start, end = window_of(work, min(p, step.end_example - 1))  # the last group may be short
        is_part = (start <= q) & (q < end) & (q != p) & (p < step.end_example)  # without branches
        weight = fma(splat(is_part), load(weights, k * n_columns * FLOAT_BYTES), weight)
    return weight


@inlined
def _scatter(work: Workspace, step: _Step, shape: Shape) -> None:
    """Move the inputs, then the targets.

    What the next step needs is fetched a row at a time among the arithmetic: all at once would stall.
    """
    first_coming_word = step.end_example + work.reach
    last_coming_target = work.starts[min(step.number + 2, work.n_steps)] - 1
    for offset in range(0, work.row_bytes, len(shape) * LANES_BYTES):
        for i in range(step.n_inputs):
            if i < work.group:
                coming_word = work.words[min(first_coming_word + i, work.n_examples - 1)]
                prefetch_row(row_address(work.inputs, coming_word) + offset, shape)
            if work.cbow:
                _move_context(work, step, i, offset, shape)
            else:
                _move_input(work, step, i, offset, shape)
        for j in range(step.n_targets):
            coming_target = work.targets[max(last_coming_target - j, 0)]
            prefetch_row(row_address(work.outputs, coming_target) + offset, shape)
            _move_target(work, step, j, offset, shape)


@inlined
def _move_input(work: Workspace, step: _Step, i: int, offset: int, shape: Shape) -> None:
    """Skip-gram: input i += its errors · targets."""
    errors = errors_address(work, i)
    row = load_row(work.context_rows[i] + offset, shape)
    store(hidden_address(work, i) + offset, row)  # the targets will need it as it was
    for j in range(step.n_targets):
        error = broadcast(errors + j * FLOAT_BYTES)
        row = fma(error, load_row(work.target_rows[j] + offset, shape), row)
    store(work.context_rows[i] + offset, row)


@inlined
def _move_context(work: Workspace, step: _Step, i: int, offset: int, shape: Shape) -> None:
    """CBOW: each word in input i's context += the input's errors · targets."""
    errors = errors_address(work, i)
    own_word = load_row(work.target_rows[i] + offset, shape)
    change = fma(broadcast(errors), own_word, filled(splat(0.0), shape))
    for j in range(work.group, step.n_targets):
        error = broadcast(errors + (j - work.folded) * FLOAT_BYTES)
        change = fma(error, load_row(work.target_rows[j] + offset, shape), change)
    # As in the original word2vec, each context word gets the whole change, not its share.
    p = step.first_example + i
    start, end = window_of(work, p)
    for place in range(start, end - 1):
        context_row = work.context_rows[_stepping_over(p, place) - step.first_context]
        add_to(context_row + offset, change)


@inlined
def _move_target(work: Workspace, step: _Step, j: int, offset: int, shape: Shape) -> None:
    """Target j += its errors · inputs."""
    first = 0
    end = step.n_inputs
    if work.folded > 0 and j < work.group:  # one of the group's own words, which only its own input has met
        first = j
        end = min(j + 1, step.n_inputs)
    column = max(j - work.folded, 0)
    row = load_row(work.target_rows[j] + offset, shape)
    for i in range(first, end):
        error = broadcast(errors_address(work, i) + column * FLOAT_BYTES)
        row = fma(error, load_row(hidden_address(work, i) + offset, shape), row)
    store(work.target_rows[j] + offset, row)


@compiled()
def merge(shared: np.ndarray, base: np.ndarray, own: np.ndarray, share: float) -> None:
    """Add a share of one thread's changes since `base` to the shared rows, and bring its copy up to date."""
    for row in range(len(shared)):
        for d in range(shared.shape[1]):
            change = own[row, d] - base[row, d]
            merged = shared[row, d] + np.float32(share) * change
            shared[row, d] = merged
            own[row, d] = merged
            base[row, d] = merged
