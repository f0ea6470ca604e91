"""Places for the names of dots, so that every name can be read."""

import unicodedata

import numpy as np

_DISTANCES = (5, 14, 26, 40, 56, 74, 94)  # pixels from the dot to its label's edge
_ANGLES = np.radians([90, 270, 0, 180, 135, 315, 45, 225, 112, 292, 158, 338, 68, 248, 22, 202])
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_DOT = np.array([4.0, 4.0])  # half its width and height
_WIDE_LETTER = 12
_NARROW_LETTER = 6.4
_MARGIN = 2
_HALF_HEIGHT = 7


def half_size(word: str) -> np.ndarray:
    """Half a label's width and height, roughly, in pixels."""
    width = sum(_letter_width(letter) for letter in word)
    return np.array([width / 2 + _MARGIN, _HALF_HEIGHT])


def _letter_width(letter: str) -> float:
    is_wide = unicodedata.east_asian_width(letter) in ("W", "F")
    return _WIDE_LETTER if is_wide else _NARROW_LETTER


def place_labels(words: list[str], dots: np.ndarray, corner: np.ndarray) -> np.ndarray:
    """The centre of each word's label: the nearest free place, or else the least crowded.

    All in pixels from the plot's middle; `corner` is its top right. Earlier words choose first.
    """
    # The boxes to keep clear of: every dot, and then each label as it is placed.
    centres = list(dots)
    halves = [_DOT] * len(dots)
    for word, dot in zip(words, dots, strict=True):
        half = half_size(word)
        tried = np.vstack([dot + _WAYS * (half + distance) for distance in _DISTANCES])
        tried = np.clip(tried, half - corner, corner - half)
        apart = np.abs(tried[:, None] - np.array(centres))
        overlap = half + np.array(halves) - apart
        covered = overlap.clip(0).prod(axis=2).sum(axis=1)
        centres.append(tried[covered.argmin()])
        halves.append(half)
    return np.array(centres[len(dots) :])


def edge_towards(dot: np.ndarray, centre: np.ndarray, word: str) -> np.ndarray:
    """Where a line from the dot should meet its label."""
    half = half_size(word)
    return np.clip(dot, centre - half, centre + half)
