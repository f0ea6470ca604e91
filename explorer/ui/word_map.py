"""The word map component, for wherever words are scattered."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from explorer.analysis.projection import packed
from explorer.analysis.result import Result
from explorer.ui import components, news, show
from explorer.ui.figures import palette

Colours = dict[str, Any]
PLAIN: Colours = {"scale": palette.scale([palette.TEAL])}
_RAMP_QUANTILES = (0.02, 0.995)  # so that a few extreme words do not wash out the rest
_RAMP_STEPS = 33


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
    first), `steps` (a name for each frame), `unfinished` (it cannot be saved or pinned yet).
    """
    packed_frames = [packed(frame.T) for frame in frames]
    drawn = {"words": list(words), "frames": packed_frames, "colours": colours}
    return components.to_json(drawn | extras | {"view": view})


def word_map(
    key: str,
    drawn: str,
    result: Result | None,
    *,
    height: int = 480,
    word: str | None = None,
    lit: Sequence[str] = (),
    ringed: Sequence[str] = (),
    fly: str | None = None,
    view: str = "",
    on_click: components.OnClick = components.select_word,
    on_lasso: Callable[[list[str]], None] | None = None,
) -> None:
    """`fly` is a word to centre. It needs the `view` of the points, since the two reach the browser apart.

    A map with no `result` is unfinished, and cannot be pinned.
    """
    data = {"map": key, "points": drawn, "height": height, "lasso": on_lasso is not None}
    handlers: dict[str, Any] = {"clicked": on_click, "lassoed": on_lasso or (lambda _: None)}
    if result is None:
        components.mount("word_map", key, data, pinned=_refuse_pin, **handlers)
    else:
        show.picture("word_map", key, result, data, **handlers)
    selection = {"word": word, "lit": list(lit), "ringed": list(ringed), "fly": fly, "view": view}
    components.mount("word_map", f"unseen_{key}", {"map": key, "selection": selection})


def _refuse_pin(_: str) -> None:
    """The button is disabled, but a click on the map before this one may already be on its way."""
    news.toast("Nothing was pinned, because the map is not finished yet.")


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
