"""What do I have? Import, export, rename, delete."""

import io
import time

import streamlit as st

from explorer.library.shelf import Item
from explorer.phrasing import counted, quoted
from explorer.training.settings import SETTINGS
from explorer.ui import safe, session, widgets
from explorer.vectors.writer import FORMATS

widgets.heading("Models", "Everything that you have trained or imported.")
library = session.library()


def about(item: Item) -> str:
    manifest = item.manifest
    parts = [counted(manifest["words"], "word"), counted(manifest["dimensions"], "dimension")]
    if settings := manifest["training"].get("settings"):
        corpus = library.corpora.find(manifest.get("corpus"))
        source = quoted(corpus.name) if corpus else "a corpus that is not in the library"
        parts.append(f"{SETTINGS['architecture'].choices[settings['architecture']]} on {source}")
    return " · ".join([*parts, time.strftime("%d %b %Y, %H:%M", time.localtime(manifest["created"]))])


@st.dialog("Export")
def export(item: Item) -> None:
    format = FORMATS[st.radio("Format", FORMATS, format_func=lambda name: FORMATS[name].label)]

    def contents() -> bytes:
        format.write(library.model(item.id), stream := io.BytesIO())
        return stream.getvalue()

    st.download_button(
        "Download", contents, safe.file_name(item.name, format.suffix), on_click="ignore", type="primary"
    )


items = library.models.items()
if not items:
    widgets.require_model()
for item in items:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"model_{item.id}"):
        st.html(safe.render("item", item.name, item.problem or about(item)))
        if not item.problem:
            session.link("neighbours", "Explore", "hub", model=item.id, side=None)
            if st.button("Export", f"export_{item.id}", type="tertiary", icon=":material/download:"):
                export(item)
        widgets.item_actions(library.models, item, "Its corpus stays.")
