"""What is done to vectors everywhere."""

import numpy as np

_SAMPLED_FOR_EACH = 200  # scores looked at first, for each of the best that is wanted


def centred(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors, without the direction that they all share."""
    units = unit(vectors)
    return unit(units - units.mean(axis=0))


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each vector scaled to length 1. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def highest(scores: np.ndarray, n: int) -> np.ndarray:
    """The ids of the n highest scores, highest first. Of equal scores, the more frequent word's comes first."""
    n = min(n, len(scores))
    if n == 0:
        return np.empty(0, int)
    # The best of a sample is a floor for the best of all, and a comparison is cheaper than a partition.
    step = max(1, len(scores) // (_SAMPLED_FOR_EACH * n))
    floor = np.partition(scores[::step], -n)[-n]
    contenders = np.flatnonzero(scores >= floor)
    top = contenders[np.argpartition(scores[contenders], -n)[-n:]]
    return top[np.lexsort((top, -scores[top]))]
