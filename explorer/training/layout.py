"""How the built-in engine lays out a matrix in memory, to suit its vector instructions."""

import math

import numpy as np

from explorer.training.processor import VECTORS

LANES = VECTORS.lanes
BLOCK = 8  # targets that are scored together
FLOAT_BYTES = 4
LANES_BYTES = LANES * FLOAT_BYTES
CACHE_LINE_BYTES = 64
HOT_ROWS = 1500  # the busiest rows of a matrix, of which each thread has its own copy

# The kernel works along a row a *stretch* at a time: as many Lanes as `shape` has members. It is a tuple because
# Numba then knows its length when it compiles. Each length is compiled separately, so there are few.
Shape = tuple[int, ...]
_STRETCH_OVERHEAD = 1.5  # starting a stretch costs as much as this many Lanes


def layout(dimensions: int) -> tuple[int, Shape]:
    """How wide to pad rows, and the kernel's `shape`."""

    def width(length: int) -> int:
        stretch = length * LANES
        return math.ceil(dimensions / stretch) * stretch

    def cost(length: int) -> float:
        return width(length) * (1 + _STRETCH_OVERHEAD / length)

    best = min(VECTORS.stretches, key=cost)
    return width(best), (0,) * best


def aligned_zeros(rows: int, width: int) -> np.ndarray:
    """A matrix that starts on a cache line."""
    size = rows * width
    memory = np.zeros(size + CACHE_LINE_BYTES // FLOAT_BYTES, np.float32)
    bytes_to_next_line = -memory.ctypes.data % CACHE_LINE_BYTES
    start = bytes_to_next_line // FLOAT_BYTES
    return memory[start : start + size].reshape(rows, width)
