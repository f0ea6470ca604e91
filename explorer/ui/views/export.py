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
    side = "input"
    if key != "bundle" and session.has_sides(item):  # a bundle holds every side
        side = controls.buttons("Vectors to export", dialogs.field("side", session.side_of(item)), SIDES)
    model = session.library().model(item.id, side)
    widgets.bullets(export_notes(model, key))

    def contents() -> bytes:
        stream = io.BytesIO()
        EXPORTS[key].write(model, stream, silent)
        return stream.getvalue()

    name = item.name if side == "input" else f"{item.name}, {SIDES[side].lower()}"
    file_name = safe.file_name(name, EXPORTS[key].suffix, gap=" ")  # an import is named after its file
    st.download_button("Download", contents, file_name, on_click="ignore", type="primary")
