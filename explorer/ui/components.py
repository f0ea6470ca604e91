"""The app's own Streamlit components. Each is a module in `assets/`, served as it is, with no build step."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from explorer.library.shelf import new_id
from explorer.ui import binding, safe, url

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


def clickable(
    key: str, macro: str, *arguments: Any, on_click: OnClick = select_word, file: str = "parts.html"
) -> None:
    mount("clickable", key, {"html": safe.render(macro, *arguments, file=file)}, clicked=on_click)


def save_file(content: bytes, name: str, media_type: str) -> None:
    """Call this when a plain button has been pressed.

    Streamlit's download button would miss what was typed just before the click, or fail because of it.
    """
    file = {"id": new_id(), "name": name, "type": media_type, "content": base64.b64encode(content).decode()}
    mount("save", "unseen_file", file)
