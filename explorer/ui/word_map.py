"""The word map component, for wherever words are scattered."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from explorer.analysis.projection import packed
from explorer.ui import components, news
from explorer.ui.figures import palette

Colours = dict[str, Any]
PLAIN: Colours = {"scale": palette.scale([palette.TEAL])}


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
    drawn = {"words": list(words), "frames": [packed(frame.T) for frame in frames], "colours": colours}
    return components.to_json(drawn | extras | {"view": view})


def word_map(
    key: str,
    drawn: str,
    title: str,
    *,
    height: int = 480,
    word: str | None = None,
    lit: Sequence[str] = (),
    ringed: Sequence[str] = (),
    fly: str | None = None,
    view: str = "",
    on_click: components.OnClick = components.select_word,
    on_lasso: Callable[[list[str]], None] | None = None,
    can_pin: bool = True,
) -> None:
    """`fly` is a word to centre. It needs the `view` of the points, since the two reach the browser apart."""
    data = {"map": key, "points": drawn, "height": height, "lasso": on_lasso is not None}
    handlers: dict[str, Any] = {"clicked": on_click, "lassoed": on_lasso or (lambda _: None)}
    if can_pin:
        components.picture("word_map", key, data, title, **handlers)
    else:
        components.mount("word_map", key, data, pinned=_refuse_pin, **handlers)
    selection = {"word": word, "lit": list(lit), "ringed": list(ringed), "fly": fly, "view": view}
    components.mount("word_map", f"unseen_{key}", {"map": key, "selection": selection})


def _refuse_pin(_: str) -> None:
    """The button is disabled, but a click on the map before this one may already be on its way."""
    news.toast("Nothing was pinned, because the map is not finished yet.")


def categories(numbers: np.ndarray, colours: list[str]) -> Colours:
    return {"values": packed(numbers), "scale": palette.scale(colours), "range": [0, len(colours) - 1]}


def ramp(values: np.ndarray, colours: list[str], ends: tuple[str, str]) -> Colours:
    low, high = np.quantile(values, [0.02, 0.995])
    return {
        "values": packed(values),
        "scale": palette.scale(colours, 33),
        "range": [low, high + 1e-6],
        "ends": ends,
    }
