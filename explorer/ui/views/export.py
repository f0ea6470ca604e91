"""The dialog that exports a model."""

import io

import streamlit as st

from explorer.library.shelf import Item
from explorer.library.transfer import EXPORTS
from explorer.progress import silent
from explorer.ui import controls, dialogs, safe, session, widgets
from explorer.vectors.model import SIDES
from explorer.vectors.writer import export_notes


def ask(item: Item) -> None:
    dialogs.ask("Export", lambda: _draw(item))


def _draw(item: Item) -> None:
    safe.text(item.name, "lead")
    labels = {key: format.label for key, format in EXPORTS.items()}
    key = controls.radio("Format", dialogs.field("format", "text"), labels)
    sides = {side: SIDES[side] for side in session.sides_of(item) if session.available(item, side) == side}
    side = next(iter(sides))
    is_named = key != "bundle" and item.manifest.training is not None  # a bundle holds every side
    if is_named and len(sides) > 1:
        side = controls.buttons("Vectors to export", dialogs.field("side", session.side_of(item)), sides)
    model = session.library().model(item.id, side)
    widgets.bullets(export_notes(model, key))

    def contents() -> bytes:
        stream = io.BytesIO()
        EXPORTS[key].write(model, stream, silent)
        return stream.getvalue()

    name = f"{item.name}, {SIDES[side].lower()}" if is_named else item.name
    if model.start and model.start.name and model.start.name not in name:
        name += f", started from {model.start.name}"
    file_name = safe.file_name(name, EXPORTS[key].suffix, gap=" ")  # an import is named after its file
    st.download_button("Download", contents, file_name, on_click="ignore", type="primary")
