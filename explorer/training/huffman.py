"""The Huffman tree of hierarchical softmax: frequent words get short paths."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Paths:
    """Each word's way down from the root. Inner nodes are rows of the output matrix; a turn is +1 or -1."""

    starts: np.ndarray
    nodes: np.ndarray
    turns: np.ndarray

    def of(self, word: int) -> tuple[np.ndarray, np.ndarray]:
        span = slice(self.starts[word], self.starts[word + 1])
        return self.nodes[span], self.turns[span]


def huffman_paths(counts: np.ndarray) -> Paths:
    """For counts in falling order. Node 0 is the root, and busier nodes have lower numbers."""
    n = len(counts)
    # Leaves and finished nodes are each in order of weight already, so two queues do the work of a heap.
    weights, parent, turn = (
        [*counts[::-1].tolist(), *[np.inf] * (n - 1)],
        [-1] * (2 * n - 1),
        [0] * (2 * n - 1),
    )
    leaf, inner = 0, n
    for node in range(n, 2 * n - 1):
        total = 0.0
        for side in (1, -1):
            if leaf < n and weights[leaf] <= weights[inner]:
                child, leaf = leaf, leaf + 1
            else:
                child, inner = inner, inner + 1
            parent[child], turn[child], total = node, side, total + weights[child]
        weights[node] = total

    parents, turns = np.array([*parent, -1], np.int32), np.array([*turn, 0], np.int8)
    climb = [np.arange(n - 1, -1, -1, dtype=np.int32)]  # every word's place, one level at a time
    while (climb[-1] >= 0).any():
        climb.append(parents[climb[-1]])
    places = np.array(climb[::-1]).T
    on_path = parents[places] >= 0
    starts = np.concatenate([[0], np.cumsum(on_path.sum(axis=1))]).astype(np.int32)
    return Paths(starts, (2 * n - 2 - parents[places][on_path]).astype(np.int32), turns[places][on_path])
