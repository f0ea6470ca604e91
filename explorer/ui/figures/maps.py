"""What the word map is given to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.analysis import content_words
from explorer.analysis.clusters import heart
from explorer.analysis.map_colours import Colouring
from explorer.analysis.projection import packed
from explorer.ui.figures import palette
from explorer.ui.figures.parts import to_json
from explorer.vectors.model import Model

Colours = dict[str, Any]
PLAIN: Colours = {"scale": palette.scale([palette.TEAL])}
_RAMP_QUANTILES = (0.02, 0.995)  # so that a few extreme words do not wash out the rest
_RAMP_STEPS = 33
_FEWEST_FOR_CLUSTER_NAMES = 61
_SHARE_WITHIN_THE_SCALE = 0.97  # of the words, on an axis's colours


def points(
    words: Sequence[str],
    frames: Sequence[np.ndarray],
    *,
    view: str,
    colours: Colours = PLAIN,
    **extras: Any,
) -> str:
    """What the map draws. Earlier words get their labels first. The zoom is kept for as long as `view` is the same.

    Extras: `clusters` (names to write on the map), `links` (lines between points), `first` (points to label
    first), `steps` (a name for each frame), `unfinished` (it cannot be saved or pinned yet), `order` (in which
    the rest are labelled), `fills` (it may be stretched to fill its frame).
    """
    packed_frames = [packed(frame.T) for frame in frames]
    drawn = {"words": list(words), "frames": packed_frames, "colours": colours}
    return to_json(drawn | extras | {"view": view})


def look_of(colouring: Colouring, places: np.ndarray) -> dict[str, Any]:
    """The arguments of `points` that colour the map."""
    values = colouring.values
    if colouring.kind == "cluster":
        return clustered(values, colouring.names, places)
    if colouring.kind == "groups":
        colours = categories(values + 1, [palette.FAINT, *palette.GROUPS])
        legend = list(zip(colouring.names, palette.GROUPS, strict=False))
        return {
            "colours": colours | {"legend": legend, "ungrouped": palette.FAINT},
            "first": np.flatnonzero(values >= 0),
        }
    low, high = colouring.names
    if colouring.kind == "axis":
        reach = float(np.quantile(np.abs(values), _SHARE_WITHIN_THE_SCALE)) or 1
        return {"colours": ramp(values, palette.DIVERGING, (low, high)) | {"range": [-reach, reach]}}
    return {"colours": ramp(values, palette.SEQUENTIAL, (low, high))}


def clustered(numbers: np.ndarray, names: list[str], places: np.ndarray) -> dict[str, Any]:
    labels = []
    if len(places) >= _FEWEST_FOR_CLUSTER_NAMES:
        for number, name in enumerate(names):
            at = heart(places, np.flatnonzero(numbers == number))
            labels.append({"name": name, "at": at, "colour": palette.GROUPS[number]})
    return {"colours": categories(numbers, palette.GROUPS), "clusters": labels}


def label_order(model: Model, words: Sequence[str]) -> np.ndarray:
    """Content words are named before the others."""
    content = content_words.in_a_model(model)
    return np.argsort([word not in content for word in words], kind="stable")


def categories(numbers: np.ndarray, colours: list[str]) -> Colours:
    return {"values": packed(numbers), "scale": palette.scale(colours), "range": [0, len(colours) - 1]}


def ramp(values: np.ndarray, colours: list[str], ends: tuple[str, str]) -> Colours:
    low, high = np.quantile(values, _RAMP_QUANTILES)
    return {
        "values": packed(values),
        "scale": palette.scale(colours, _RAMP_STEPS),
        "range": [low, high + 1e-6],
        "ends": ends,
    }
