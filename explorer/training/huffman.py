"""The Huffman tree of hierarchical softmax: frequent words get short paths."""

from dataclasses import dataclass

import numpy as np

_NOWHERE = -1  # the parent of the root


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
    parents, turns = _tree(counts)
    root = 2 * len(counts) - 2

    # Every word climbs at once, a level at a time, until all have gone past the root.
    leaves = np.arange(len(counts) - 1, -1, -1, dtype=np.int32)
    levels = [leaves]
    while (levels[-1] != _NOWHERE).any():
        levels.append(parents[levels[-1]])
    places = np.array(levels[::-1]).T  # a row for each word, from the top down

    forks = parents[places]
    on_path = forks != _NOWHERE
    ends = np.cumsum(on_path.sum(axis=1))
    return Paths(
        starts=np.concatenate([[0], ends]).astype(np.int32),
        nodes=(root - forks[on_path]).astype(np.int32),
        turns=turns[places][on_path],
    )


def _tree(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each node's parent, and the turn that leads from there to it. The rarest word is first, and the root last."""
    n_words = len(counts)
    n_nodes = 2 * n_words - 1
    weights = counts[::-1].tolist() + [np.inf] * (n_words - 1)
    # One more entry at the end, so that the parent of _NOWHERE is _NOWHERE.
    parents = [_NOWHERE] * (n_nodes + 1)
    turns = [0] * (n_nodes + 1)

    # Leaves and finished nodes are each in order of weight already, so two queues do the work of a heap.
    next_leaf = 0
    next_inner = n_words
    for node in range(n_words, n_nodes):
        total = 0.0
        for turn in (1, -1):
            if next_leaf < n_words and weights[next_leaf] <= weights[next_inner]:
                child = next_leaf
                next_leaf += 1
            else:
                child = next_inner
                next_inner += 1
            parents[child] = node
            turns[child] = turn
            total += weights[child]
        weights[node] = total
    return np.array(parents, np.int32), np.array(turns, np.int8)
