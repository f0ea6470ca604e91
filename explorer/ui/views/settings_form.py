"""The training settings, made from their table. Each follows its suggestion until the user changes it."""

from typing import Any

import streamlit as st

from explorer.corpus.corpus import Corpus
from explorer.training.defaults import suggested
from explorer.training.settings import SETTINGS
from explorer.ui import controls, faults, safe, session
from explorer.ui.places import Kept

_COLUMNS = 4


def more_settings(corpus_id: str, corpus: Corpus, architecture: str, preset: str) -> dict[str, Any]:
    chosen: dict[str, Any] = {"architecture": architecture}
    columns = st.columns(_COLUMNS)
    chosen["subwords"] = _control(corpus_id, "subwords", False)
    suggestions = suggested(corpus, preset, chosen)
    remaining = [name for name in SETTINGS if name not in chosen]
    for i, name in enumerate(remaining):
        with columns[i % _COLUMNS]:
            chosen[name] = _control(corpus_id, name, suggestions[name])
    return chosen


def show_changes(corpus_id: str) -> None:
    """The form is folded away, so whatever has been changed in it is said outside."""
    choices = session.library().choices
    changed = {name: value for name, value in choices.of(corpus_id).items() if name in SETTINGS}
    if not changed:
        return
    described = [
        f"{SETTINGS[name].label.lower()} {_as_shown(name, value)}" for name, value in changed.items()
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        safe.text(f"Set by you, whatever the architecture and effort: {', '.join(described)}.", "caption")
        forget = faults.as_notice()(choices.forget)
        st.button("Use the suggested settings", on_click=forget, args=(corpus_id, *changed))


def _as_shown(name: str, value: Any) -> str:
    setting = SETTINGS[name]
    if setting.choices:
        return setting.choices.get(value, value).lower()
    if setting.kind is bool:
        return "on" if value else "off"
    return f"{value:g}" if setting.kind is float else f"{value:,}"


def _control(corpus_id: str, name: str, suggestion: Any) -> Any:
    setting = SETTINGS[name]
    place = Kept(corpus_id, name, suggestion)
    if setting.choices:
        return controls.select(setting.label, place, setting.choices, help=setting.help)
    if setting.kind is bool:
        return controls.toggle(setting.label, place, help=setting.help)
    low = setting.kind(setting.low)
    high = setting.kind(setting.high)
    if setting.kind is float:
        step = suggestion / 2 or 1e-4
        return controls.number(setting.label, place, low, high, help=setting.help, format="%g", step=step)
    return controls.number(setting.label, place, low, high, help=setting.help)
