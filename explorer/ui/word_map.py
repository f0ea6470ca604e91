"""The word map component, for wherever words are scattered."""

from collections.abc import Callable, Sequence
from typing import Any

from explorer.analysis.result import Result
from explorer.ui import components, news, show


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
