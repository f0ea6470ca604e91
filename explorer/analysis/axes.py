"""Directions such as he-she, and where words lie along them. Positive means the first word of each pair."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.phrasing import listed, quoted
from explorer.vectors.missing import reason
from explorer.vectors.model import Model, unit

Pairs = Sequence[tuple[str, str]]


def known_pairs(model: Model, pairs: Pairs) -> list[tuple[str, str]]:
    """A pair is dropped whole when either word is missing."""
    found = [(model.find(a), model.find(b)) for a, b in pairs]
    known = [(a, b) for a, b in found if a is not None and b is not None]
    if not known:
        missing = dict.fromkeys(word for pair in pairs for word in pair if word not in model)
        why = listed([f"{quoted(word)} {reason(word, model)}" for word in missing], 4)
        raise InputError(
            f"No pair of this axis has both its words in the model: {why}. Choose words that your text uses."
        )
    return known


def direction(model: Model, pairs: Pairs) -> np.ndarray:
    first, second = zip(*known_pairs(model, pairs), strict=True)
    axis = (model.units(first) - model.units(second)).mean(axis=0)
    if np.linalg.norm(axis) < 1e-6:
        raise InputError(
            "The two ends of this axis are the same, so it has no direction. Choose different words."
        )
    return unit(axis)


def axis_scores(model: Model, pairs: Pairs, words: Sequence[str]) -> pd.DataFrame:
    known = model.known(words)
    scores = model.units(known) @ direction(model, pairs)
    return pd.DataFrame(
        {
            "word": known,
            "score": scores.astype(float),
            "low": np.nan,
            "high": np.nan,
            "verdict": "uncertainty unknown",
        }
    )
