import heapq

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.training import textbook
from explorer.training.huffman import huffman_paths

OBJECTIVES = ["softmax", "negative-sampling", "hierarchical-softmax"]
falling_counts = st.lists(st.integers(1, 1000), min_size=2, max_size=40).map(
    lambda c: np.array(sorted(c)[::-1])
)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("inputs", [[2], [1, 3, 3, 5]], ids=["skip-gram", "cbow"])
@given(seed=st.integers(0, 1000))
def test_the_update_is_the_gradient_by_finite_differences(objective, inputs, seed):
    W, W_out = np.random.default_rng(seed).normal(size=(2, 6, 3))
    options = {
        "objective": objective,
        "rate": 0.1,
        "negatives": [0, 1, 1],
        "paths": huffman_paths(np.arange(6, 0, -1)),
    }

    def slope(matrix, cell):
        losses = []
        for nudge in (1e-6, -2e-6):
            matrix[cell] += nudge
            losses.append(textbook.step(W, W_out, inputs, 4, **options).loss)
        matrix[cell] += 1e-6
        return (losses[0] - losses[1]) / 2e-6

    step = textbook.step(W, W_out, inputs, 4, **options)
    for matrix, change, boost in ((W, step.input_change, len(inputs)), (W_out, step.output_change, 1)):
        slopes = np.array([slope(matrix, cell) for cell in np.ndindex(6, 3)]).reshape(6, 3)
        np.testing.assert_allclose(change, -0.1 * boost * slopes, atol=1e-6)


def test_one_step_by_hand():
    step = textbook.step(np.eye(2), np.zeros((2, 2)), [0], 1, objective="softmax", rate=1)
    assert step.loss == pytest.approx(np.log(2))
    np.testing.assert_allclose(step.output_change, [[-0.5, 0], [0.5, 0]])


@given(falling_counts)
def test_the_tree_is_as_short_as_huffmans(counts):
    heap = sorted(counts.tolist())
    least = 0
    while len(heap) > 1:
        joined = heapq.heappop(heap) + heapq.heappop(heap)
        least += joined
        heapq.heappush(heap, joined)
    assert counts @ np.diff(huffman_paths(counts).starts) == least


@given(falling_counts)
def test_the_trees_probabilities_sum_to_one(counts):
    W, W_out = np.random.default_rng(0).normal(size=(2, len(counts), 4))
    options = {"objective": "hierarchical-softmax", "rate": 0, "paths": huffman_paths(counts)}
    chances = [np.exp(-textbook.step(W, W_out, [0], word, **options).loss) for word in range(len(counts))]
    assert sum(chances) == pytest.approx(1)
