"""Word2vec as a textbook has it: one update in plain NumPy, with every intermediate value kept.

W holds a row for each word as an input, and W′ (`W_out`) a row for each word, or tree node, as an output.

    skip-gram   one input word, and one word near it to predict
    CBOW        several input words, averaged, and the word in their middle to predict

One step, with learning rate η:

    h = mean of W[inputs]            the hidden layer
    u = W′ h                         a score for each row of W′ that takes part
    y = softmax(u), or sigmoid(u)    the prediction
    e = y - t                        the error, where t is the truth
    W′        ← W′        - η e hᵀ
    W[inputs] ← W[inputs] - η W′ᵀ e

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

    # The objective decides which rows of W′ take part, and what each should predict.
    if objective == "softmax":
        rows, t = which_word(target, len(W))
    elif objective == "negative-sampling":
        rows, t = real_or_noise(target, negatives)
    else:
        rows, t = left_or_right(target, paths)

    # Forwards: the scores, the prediction, and how wrong it is.
    u = W_out[rows] @ h
    if objective == "softmax":
        y = softmax(u)
        loss = -log_softmax(u)[target]
    else:
        y = sigmoid(u)
        loss = -np.sum(t * log_sigmoid(u) + (1 - t) * log_sigmoid(-u))  # sigmoid(-u) is 1 - y

    # Backwards: under all three objectives, ∂loss/∂u is simply the prediction minus the truth.
    e = y - t
    output_gradient = np.outer(e, h)
    hidden_gradient = e @ W_out[rows]

    # Downhill. A row that takes part twice is changed twice, which `np.add.at` sees to.
    output_change = np.zeros_like(W_out)
    np.add.at(output_change, rows, -rate * output_gradient)
    # The gradient for each of CBOW's C inputs is 1/C of this. Word2vec gives each the whole of it.
    input_change = np.zeros_like(W)
    np.add.at(input_change, list(inputs), -rate * hidden_gradient)

    return Step(
        hidden=h,
        rows=rows,
        truth=t,
        scores=u,
        prediction=y,
        error=e,
        loss=float(loss),
        hidden_gradient=hidden_gradient,
        input_change=input_change,
        output_change=output_change,
    )


def which_word(target: int, n_words: int) -> tuple[np.ndarray, np.ndarray]:
    """The softmax asks: which of all the words is it?"""
    rows = np.arange(n_words)
    t = np.zeros(n_words)
    t[target] = 1
    return rows, t


def real_or_noise(target: int, negatives: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    """Negative sampling asks of a few words: is this the real one, or noise?"""
    rows = np.array([target, *negatives])
    t = np.zeros(len(rows))
    t[0] = 1
    return rows, t


def left_or_right(target: int, paths: Paths | None) -> tuple[np.ndarray, np.ndarray]:
    """Hierarchical softmax asks at each fork on the way down a tree of words: left or right?"""
    if paths is None:
        raise ValueError("hierarchical softmax needs the tree's paths")
    rows, turns = paths.of(target)
    t = np.where(turns > 0, 1.0, 0.0)
    return rows, t


def sigmoid(u: np.ndarray) -> np.ndarray:
    """1 / (1 + exp(-u))"""
    return np.exp(log_sigmoid(u))


def softmax(u: np.ndarray) -> np.ndarray:
    """exp(u) / Σ exp(u)"""
    return np.exp(log_softmax(u))


def log_sigmoid(u: np.ndarray) -> np.ndarray:
    """-log(1 + exp(-u)), worked out so that it cannot overflow."""
    return -np.logaddexp(0, -u)


def log_softmax(u: np.ndarray) -> np.ndarray:
    """u - log Σ exp(u), worked out so that it cannot overflow."""
    return u - np.logaddexp.reduce(u)


def noise_distribution(counts: np.ndarray) -> np.ndarray:
    """How often each word is drawn as a negative. The power lifts rare words."""
    weights = counts**NOISE_POWER
    return weights / weights.sum()


def keep_probability(counts: np.ndarray, subsample: float) -> np.ndarray:
    """The chance that subsampling keeps an occurrence of each word."""
    if subsample == 0:
        return np.ones(len(counts))
    rarity = subsample * counts.sum() / counts
    return np.minimum(1, np.sqrt(rarity) + rarity)


def window_weight(window: int, distance: int) -> float:
    """The window's reach is drawn from 1 to `window`, so a word at this distance is context this often."""
    return (window + 1 - distance) / window
