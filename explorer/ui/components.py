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


def figure(key: str, drawing: Figure, title: str, *, on_click: OnClick = select_word) -> None:
    mount("figure", key, {"figure": to_json(drawing), "name": safe.file_name(title)}, clicked=on_click)


def download(key: str, table: pd.DataFrame, title: str, label: str = "CSV") -> None:
    name = safe.file_name(title, ".csv")
    st.download_button(
        label,
        lambda: to_csv(table),
        name,
        "text/csv",
        f"csv_{key}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def to_json(value: Any) -> str:
    def plain(numbers: Any) -> Any:
        if (array := np.asarray(numbers)).dtype.kind != "f":
            return array.tolist()
        return np.where(np.isfinite(array), array.astype(float).round(5), np.array(None)).tolist()

    return json.dumps(value, default=plain, allow_nan=False)
