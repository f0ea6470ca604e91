"""What is done to vectors everywhere."""

import numpy as np


def centred(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors, without the direction that they all share."""
    units = unit(vectors)
    return unit(units - units.mean(axis=0))


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each vector scaled to length 1. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)
