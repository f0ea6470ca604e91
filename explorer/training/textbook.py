"""Word2vec as a textbook has it: one update in plain NumPy, with every intermediate value kept.

W holds a row for each word as an input, and W′ (`W_out`) a row for each word, or tree node, as an output.

    skip-gram   one input word, and one word near it to predict
    CBOW        several input words, averaged, and the word in their middle to predict

The fast kernels are tested against this file, and this file against finite differences.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.training.huffman import Paths

NOISE_POWER = 0.75


@dataclass(frozen=True)
class Step:
    hidden: np.ndarray  # h
    rows: np.ndarray  # the rows of W′ that take part
    truth: np.ndarray  # t: what each should predict
    scores: np.ndarray  # u = W′ h
    prediction: np.ndarray  # y
    error: np.ndarray  # e = y - t
    loss: float
    hidden_gradient: np.ndarray  # ∂loss/∂h
    input_change: np.ndarray  # to add to W
    output_change: np.ndarray  # to add to W′


def step(
    W: np.ndarray,
    W_out: np.ndarray,
    inputs: Sequence[int],
    target: int,
    *,
    objective: str,
    rate: float,
    negatives: Sequence[int] = (),
    paths: Paths | None = None,
) -> Step:
    # The hidden layer is the input word's row of W. For CBOW it is the mean of several rows.
    h = W[list(inputs)].mean(axis=0)

    if objective == "softmax":  # Which of all the words is it?
        rows = np.arange(len(W))
        t = (rows == target).astype(float)
    elif objective == "negative-sampling":  # Is it the real word, or noise?
        rows = np.array([target, *negatives])
        t = np.array([1.0] + [0.0] * len(negatives))
    else:  # At each fork on the way down the tree: left or right?
        if paths is None:
            raise ValueError("hierarchical softmax needs the tree's paths")
        rows, turns = paths.of(target)
        t = (turns > 0).astype(float)

    u = W_out[rows] @ h
    if objective == "softmax":
        y = softmax(u)
        loss = np.logaddexp.reduce(u) - u[target]  # -log y[target]
    else:
        y = sigmoid(u)
        loss = np.sum(np.logaddexp(0, u) - t * u)  # -Σ t log y + (1 - t) log(1 - y)

    # Under all three objectives, ∂loss/∂u is simply the prediction minus the truth.
    e = y - t
    hidden_gradient = e @ W_out[rows]

    output_change = np.zeros_like(W_out)
    np.add.at(output_change, rows, -rate * np.outer(e, h))
    # The gradient for each of CBOW's C inputs is 1/C of this. Word2vec gives each the whole of it.
    input_change = np.zeros_like(W)
    np.add.at(input_change, list(inputs), -rate * hidden_gradient)

    return Step(h, rows, t, u, y, e, float(loss), hidden_gradient, input_change, output_change)


def sigmoid(u: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -u))


def softmax(u: np.ndarray) -> np.ndarray:
    return np.exp(u - np.logaddexp.reduce(u))


def noise_distribution(counts: np.ndarray) -> np.ndarray:
    """How often each word is drawn as a negative. The power lifts rare words."""
    return counts**NOISE_POWER / np.sum(counts**NOISE_POWER)


def keep_probability(counts: np.ndarray, subsample: float) -> np.ndarray:
    """The chance that subsampling keeps an occurrence of each word."""
    if subsample == 0:
        return np.ones(len(counts))
    rarity = subsample * counts.sum() / counts
    return np.minimum(1, np.sqrt(rarity) + rarity)


def window_weight(window: int, distance: int) -> float:
    """The window's reach is drawn from 1 to `window`, so a word at this distance is context this often."""
    return (window + 1 - distance) / window
