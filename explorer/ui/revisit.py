"""The menu leads back to a page as it was left, for as long as the text being explored is the same."""

from dataclasses import dataclass

import streamlit as st

from explorer.ui import session, url

# These belong to the menu's own link, to one model, or to one moment.
_NOT_KEPT = frozenset(["model", "side", "from_lesson", "making", "lasso"])


@dataclass(frozen=True)
class _Visit:
    text: str | None
    query: dict[str, str]


def remember() -> None:
    query = {name: value for name, value in st.query_params.items() if name not in _NOT_KEPT}
    _visits()[url.page()] = _Visit(_text(), query)


def queries() -> dict[str, dict[str, str]]:
    """By page. The open page has none, since its link starts it afresh."""
    text = _text()
    here = url.page()
    return {page: visit.query for page, visit in _visits().items() if page != here and visit.text == text}


def forget(id: str) -> None:
    """An item that has been deleted."""
    for page, visit in _visits().items():
        _visits()[page] = _Visit(
            visit.text, {name: value for name, value in visit.query.items() if value != id}
        )


def _text() -> str | None:
    """Models of one corpus have much the same words. One without a corpus stands for itself."""
    item = session.library().models.get(st.session_state.get("model"))
    if item is None:
        return None
    return item.manifest.corpus or item.id


def _visits() -> dict[str, _Visit]:
    return st.session_state.setdefault("visits", {})
