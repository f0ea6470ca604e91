"""The training settings, made from their table. Each follows its suggestion until the user changes it."""

from typing import Any

import streamlit as st

from explorer.corpus.corpus import Corpus
from explorer.training.defaults import suggested
from explorer.training.settings import SETTINGS
from explorer.ui import controls, faults, safe, session
from explorer.ui.places import Kept

_COLUMNS = 4
_ON_TOGETHER = (
    "Ranges come from retraining on one half of the text and on the other. Documents by one author or speaker, or "
    "from one thread, are alike: if they fall in both halves, a habit of theirs passes for a finding."
)


def more_settings(
    corpus_id: str, corpus: Corpus, architecture: str, preset: str, start_dimensions: int | None
) -> dict[str, Any]:
    chosen: dict[str, Any] = {"architecture": architecture}
    columns = st.columns(_COLUMNS)
    chosen["subwords"] = _control(corpus_id, "subwords", False)
    suggestions = suggested(corpus, preset, chosen, start_dimensions)
    if start_dimensions is not None:
        chosen["dimensions"] = start_dimensions
    remaining = [name for name in SETTINGS if name not in chosen]
    for i, name in enumerate(remaining):
        with columns[i % _COLUMNS]:
            chosen[name] = _control(corpus_id, name, suggestions[name])
    return chosen


def together(corpus_id: str, corpus: Corpus) -> str | None:
    if not corpus.columns:
        return None
    # By number, since a column may have any name.
    options = {0: "No column: only neighbouring rows", **dict(enumerate(corpus.columns, 1))}
    chosen = controls.select(
        "Keep documents together by", Kept(corpus_id, "together", 0), options, help=_ON_TOGETHER
    )
    return options[chosen] if chosen else None


def show_changes(corpus_id: str, *, has_start: bool) -> None:
    """The form is folded away, so whatever has been changed in it is said outside."""
    choices = session.library().choices
    changed = {name: value for name, value in choices.of(corpus_id).items() if name in SETTINGS}
    if has_start:
        changed.pop("dimensions", None)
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
