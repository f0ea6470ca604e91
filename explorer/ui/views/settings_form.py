"""Widgets for the training settings, made from their table."""

from typing import Any

import streamlit as st

from explorer.training.settings import SETTINGS


def setting_widget(name: str, value: Any, scope: str) -> Any:
    """A widget keeps the user's value for as long as `scope` and the suggested value stay the same."""
    setting = SETTINGS[name]
    shared: dict[str, Any] = {
        "help": setting.help,
        "key": f"setting_{name}_{scope}_{value}",
        "persist_state": "session",
    }
    if setting.choices:
        return st.selectbox(
            setting.label,
            setting.choices,
            list(setting.choices).index(value),
            setting.choices.__getitem__,
            **shared,
        )
    if setting.kind is bool:
        return st.toggle(setting.label, value, **shared)
    if setting.kind is float:
        shared |= {"format": "%g", "step": float(value) / 2 or 1e-4}
    return st.number_input(
        setting.label, setting.kind(setting.low), setting.kind(setting.high), value, **shared
    )
