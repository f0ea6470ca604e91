"""The app's own Streamlit components. Each is a module in `assets/`, served as it is, with no build step."""

import base64
import json
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import streamlit as st

from explorer.library.shelf import new_id
from explorer.spreadsheet import to_csv
from explorer.ui import binding, pins, safe, url
from explorer.ui.figures.parts import Figure

Table: TypeAlias = pd.DataFrame | Callable[[], pd.DataFrame]
OnClick = Callable[[str], None]

_LOADER = """
const module = import(new URL("explorer-assets/%s.js", document.baseURI));
export default async (component) => {
  const close = await (await module).default(component);
  // Streamlit also calls this when new data overtakes a component that is still loading, and stays on the page.
  return () => setTimeout(() => component.parentElement.isConnected || close?.());
};
"""


def select_word(word: str) -> None:
    url.choose(word=word)


def mount(module: str, key: str, data: Any, **handlers: Callable[[Any], None]) -> Any:
    """Show a component. Each handler is called with the value of the event of its name, before the page is drawn."""
    # Registered on use: a module is imported once, but there may be several runtimes, as in tests.
    component = st.components.v2.component(
        f"explorer_{module}", html="<div\nclass='wx-root'></div>", js=_LOADER % module, isolate_styles=False
    )

    _handlers()[key] = handlers
    listeners: dict[str, Any] = {f"on_{event}_change": partial(_hear, key, event) for event in handlers}
    return component(key=key, data=data, **listeners)


def start_page() -> None:
    """Streamlit never lets go of a callback, and a page's holds its model. So they are kept here, for one visit."""
    if st.session_state.get("handlers_page") != url.page():
        st.session_state["handlers_page"] = url.page()
        _handlers().clear()


def _handlers() -> dict[str, dict[str, Callable[[Any], None]]]:
    return st.session_state.setdefault("handlers", {})


def _hear(key: str, event: str) -> None:
    value = st.session_state[key].get(event)
    handler = _handlers().get(key, {}).get(event)
    if value is not None and handler is not None:
        binding.save_edits()  # they came before the click
        handler(value)


def picture(
    module: str, key: str, data: dict[str, Any], title: str, **handlers: Callable[[Any], None]
) -> None:
    """A component with PNG, SVG and Pin buttons of its own."""
    events = mount(
        module, key, data | {"name": safe.file_name(pins.titled(title))}, pinned=lambda _: None, **handlers
    )
    if isinstance(svg := events.get("pinned"), str):
        pins.ask(title, svg)


def clickable(
    key: str, macro: str, *arguments: Any, on_click: OnClick = select_word, file: str = "parts.html"
) -> None:
    mount("clickable", key, {"html": safe.render(macro, *arguments, file=file)}, clicked=on_click)


def figure(key: str, drawing: Figure, title: str, numbers: pd.DataFrame | None = None) -> None:
    with st.container(gap=None):
        picture("figure", key, {"figure": to_json(drawing)}, title, clicked=select_word)
        if numbers is not None:
            toolbar(key, title, numbers, beside=True)


def table(
    key: str,
    title: str,
    columns: list[str],
    rows: list[list[Any]],
    *,
    whole: Table | None = None,
    on_click: OnClick = select_word,
) -> None:
    """A cell is text, a list of words, or {"words": [...]} to make them clickable.

    `whole` is for the CSV, if these rows are only a part.
    """

    def as_shown() -> pd.DataFrame:
        cells = ([cell["words"] if isinstance(cell, dict) else cell for cell in row] for row in rows)
        return pd.DataFrame(
            [[", ".join(cell) if isinstance(cell, list) else cell for cell in row] for row in cells],
            columns=columns,
        )

    with st.container(gap="xsmall"):
        clickable(key, "table", columns, rows, on_click=on_click)
        toolbar(key, title, as_shown if whole is None else whole, shown=as_shown)


def toolbar(
    key: str,
    title: str,
    whole: Table,
    *,
    shown: Table | None = None,
    findings: list[str] | None = None,
    beside: bool = False,
) -> None:
    """Download a table, or pin what is `shown` of it. `beside` puts it level with a picture's own buttons."""

    def made(table: Table) -> pd.DataFrame:
        return table if isinstance(table, pd.DataFrame) else table()

    name = f"toolbar_beside_{key}" if beside else f"toolbar_{key}"
    with st.container(horizontal=True, gap="xxsmall", key=name, width="content"):
        wants_csv = st.button("CSV", f"csv_{key}")
        if not beside and st.button("Pin", f"pin_{key}"):
            pins.ask(title, made(whole if shown is None else shown), findings)
        if wants_csv:
            save_file(to_csv(made(whole)), safe.file_name(pins.titled(title), ".csv"), "text/csv")


def save_file(content: bytes, name: str, media_type: str) -> None:
    """Call this when a plain button has been pressed.

    Streamlit's download button would miss what was typed just before the click, or fail because of it.
    """
    file = {"id": new_id(), "name": name, "type": media_type, "content": base64.b64encode(content).decode()}
    mount("save", "unseen_file", file)


def to_json(value: Any) -> str:
    def plain(numbers: Any) -> Any:
        array = np.asarray(numbers)
        if array.dtype.kind != "f":
            return array.tolist()
        rounded = array.astype(float).round(5)
        return np.where(np.isfinite(array), rounded, np.array(None)).tolist()

    return json.dumps(value, default=plain, allow_nan=False)
