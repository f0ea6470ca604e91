"""The app's own Streamlit components. Each is a module in `assets/`, served as it is, with no build step."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from explorer.spreadsheet import to_csv
from explorer.ui import safe, url

Figure = dict[str, Any]  # plotly's own JSON form; its Python objects take longer to build than a click may
OnClick = Callable[[str], None]

_LOADER = """
const module = import(new URL("explorer-assets/%s.js", document.baseURI));
export default async (component) => (await module).default(component);
"""


def select_word(word: str) -> None:
    url.write(word=word)


def mount(module: str, key: str, data: Any, **handlers: Callable[[Any], None]) -> None:
    """Show a component. Each handler is called with the value of the event of its name."""
    # Registered on use: a module is imported once, but there may be several runtimes, as in tests.
    component = st.components.v2.component(
        f"explorer_{module}", html="<div\nclass='wx-root'></div>", js=_LOADER % module, isolate_styles=False
    )

    def listener(event: str) -> Callable[[], None]:
        return lambda: None if (value := st.session_state[key].get(event)) is None else handlers[event](value)

    listeners: dict[str, Any] = {f"on_{event}_change": listener(event) for event in handlers}
    component(key=key, data=data, **listeners)


def clickable(key: str, macro: str, *arguments: Any, on_click: OnClick = select_word) -> None:
    mount("clickable", key, {"html": safe.render(macro, *arguments)}, clicked=on_click)


def figure(
    key: str,
    drawing: Figure,
    title: str,
    table: pd.DataFrame | None = None,
    *,
    on_click: OnClick = select_word,
) -> None:
    """`table` holds the numbers behind the figure."""
    with st.container(gap=None):
        mount("figure", key, {"figure": to_json(drawing), "name": safe.file_name(title)}, clicked=on_click)
        if table is not None:
            toolbar(key, title, table, beside=True)


def toolbar(
    key: str, title: str, table: pd.DataFrame | Callable[[], pd.DataFrame], *, beside: bool = False
) -> None:
    """What can be done with any result. `beside` puts it level with a figure's own buttons."""
    with st.container(
        horizontal=True, gap="xxsmall", key=f"toolbar_{'beside_' * beside}{key}", width="content"
    ):
        st.download_button(
            "CSV",
            lambda: to_csv(table if isinstance(table, pd.DataFrame) else table()),
            safe.file_name(title, ".csv"),
            "text/csv",
            f"csv_{key}",
            on_click="ignore",
        )


def to_json(value: Any) -> str:
    def plain(numbers: Any) -> Any:
        if (array := np.asarray(numbers)).dtype.kind != "f":
            return array.tolist()
        return np.where(np.isfinite(array), array.astype(float).round(5), np.array(None)).tolist()

    return json.dumps(value, default=plain, allow_nan=False)
