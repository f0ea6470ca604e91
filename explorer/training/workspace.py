"""What the kernel's steps work on.

A `Workspace` holds only numbers, addresses and pointers. Numba counts references to an array each time that one is
handed to a step, even an inlined one, and that would cost more than some of the steps do.
"""

from typing import Any, NamedTuple

import numpy as np

from explorer.training.compiling import compiled, inlined
from explorer.training.examples import Examples
from explorer.training.layout import LANES, aligned_zeros
from explorer.training.simd import address_of, pointer_to


class Matrix(NamedTuple):
    shared: np.ndarray
    own: np.ndarray  # this thread's copy of the first rows, which it uses in their place; may be empty


class Method(NamedTuple):
    cbow: bool
    softmax: bool
    rate: float


class Scratch(NamedTuple):
    """Room for the largest step."""

    hidden: np.ndarray  # each input, as it was before the step
    errors: np.ndarray  # a row for each input, a column for each target; scores at first
    context_rows: np.ndarray  # the address of each context word's row
    target_rows: np.ndarray  # the address of each target's row
    reach: int  # the furthest that any window goes from its word


class Rows(NamedTuple):
    """Where a `Matrix` is."""

    shared: int
    own: int
    n_own: int
    row_bytes: int


class Workspace(NamedTuple):
    inputs: Rows
    outputs: Rows
    n_outputs: int
    row_bytes: int
    # From `Method`:
    cbow: bool
    softmax: bool
    rate: float
    # From `Examples`:
    words: Any
    windows: Any
    starts: Any
    targets: Any
    weights: int
    group: int
    n_examples: int
    n_steps: int
    # In CBOW, an input meets only its own word of the group. So the group's words share the first column of
    # errors and of weights, which saves this many columns.
    folded: int
    # From `Scratch`:
    hidden: int
    errors: int
    error_row_bytes: int
    context_rows: Any
    target_rows: Any
    reach: int


def scratch_for(outputs: Matrix, examples: Examples, method: Method) -> Scratch:
    n_outputs, width = outputs.shared.shape
    reach, most_targets = _extent(examples.windows, examples.starts)
    if method.softmax:
        most_targets = n_outputs
    most_inputs = examples.group + 2 * reach
    # Targets are scored a whole Lanes at a time, so there are spare columns, whose rows must be readable.
    columns = (most_targets // LANES + 2) * LANES
    hidden = aligned_zeros(most_inputs, width)
    return Scratch(
        hidden=hidden,
        errors=aligned_zeros(most_inputs, columns),
        context_rows=np.empty(most_inputs, np.int64),
        target_rows=np.full(columns, hidden.ctypes.data, np.int64),
        reach=reach,
    )


@compiled()
def _extent(windows: np.ndarray, starts: np.ndarray) -> tuple[int, int]:
    """The longest reach of any window, and the most targets of any step."""
    reach = 0
    for p in range(len(windows)):
        reach = max(reach, p - windows[p, 0])
        reach = max(reach, windows[p, 1] - 1 - p)
    most_targets = 0
    for step in range(len(starts) - 1):
        most_targets = max(most_targets, starts[step + 1] - starts[step])
    return reach, most_targets


@inlined
def workspace_of(
    inputs: Matrix,
    outputs: Matrix,
    examples: Examples,
    method: Method,
    scratch: Scratch,
    group: int,
    row_bytes: int,
) -> Workspace:
    """It is valid only while someone holds the arguments."""
    folded = group - 1 if method.cbow else 0
    return Workspace(
        inputs=Rows(address_of(inputs.shared), address_of(inputs.own), len(inputs.own), row_bytes),
        outputs=Rows(address_of(outputs.shared), address_of(outputs.own), len(outputs.own), row_bytes),
        n_outputs=len(outputs.shared),
        row_bytes=row_bytes,
        cbow=method.cbow,
        softmax=method.softmax,
        rate=method.rate,
        words=pointer_to(examples.words),
        windows=pointer_to(examples.windows),
        starts=pointer_to(examples.starts),
        targets=pointer_to(examples.targets),
        weights=address_of(examples.weights),
        group=group,
        n_examples=len(examples.words),
        n_steps=len(examples.starts) - 1,
        folded=folded,
        hidden=address_of(scratch.hidden),
        errors=address_of(scratch.errors),
        error_row_bytes=scratch.errors.strides[0],
        context_rows=pointer_to(scratch.context_rows),
        target_rows=pointer_to(scratch.target_rows),
        reach=scratch.reach,
    )


@inlined
def row_address(matrix: Rows, row: int) -> int:
    start = matrix.own if row < matrix.n_own else matrix.shared
    return start + row * matrix.row_bytes


@inlined
def window_of(work: Workspace, example: int) -> tuple[int, int]:
    """Its start and end, as places in `words`."""
    return work.windows[2 * example], work.windows[2 * example + 1]


@inlined
def hidden_address(work: Workspace, i: int) -> int:
    return work.hidden + i * work.row_bytes


@inlined
def errors_address(work: Workspace, i: int) -> int:
    return work.errors + i * work.error_row_bytes
