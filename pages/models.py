"""What do I have? Import, export, rename, delete."""

import io
import time

import streamlit as st

from explorer.library.shelf import Item
from explorer.library.transfer import EXPORTS
from explorer.phrasing import counted, quoted
from explorer.progress import silent
from explorer.training.settings import SETTINGS
from explorer.ui import job_view, safe, session, url, widgets
from explorer.ui.views import intake
from explorer.ui.views.samples import sample_cards
from explorer.vectors.writer import export_notes

widgets.heading("Models", "Everything that you have trained or imported.")
library = session.library()


def about(item: Item) -> str:
    manifest = item.manifest
    parts = [counted(manifest["words"], "word"), counted(manifest["dimensions"], "dimension")]
    if settings := manifest["training"].get("settings"):
        corpus = library.corpora.find(manifest.get("corpus"))
        source = quoted(corpus.name) if corpus else "a corpus that is not in the library"
        parts.append(f"{SETTINGS['architecture'].choices[settings['architecture']]} on {source}")
    elif not manifest.get("corpus"):
        parts.append("imported, so no passages or intervals")
    return " · ".join([*parts, time.strftime("%d %b %Y, %H:%M", time.localtime(manifest["created"]))])


@st.dialog("Export")
def export(item: Item) -> None:
    safe.text(item.name, "lead")
    name = st.radio("Format", EXPORTS, format_func=lambda name: EXPORTS[name].label)
    with widgets.explaining():
        model = library.model(item.id, "input" if name == "bundle" else session.side_of(item))

        def contents() -> bytes:
            EXPORTS[name].write(model, stream := io.BytesIO(), silent)
            return stream.getvalue()

        widgets.bullets(export_notes(model, name))
        st.download_button(
            "Download",
            contents,
            safe.file_name(item.name, EXPORTS[name].suffix),
            on_click="ignore",
            type="primary",
        )


def word_limit() -> int | None:
    tip = "Vector files list frequent words first. The rest take memory and are mostly typing errors."
    return st.number_input(
        "Keep at most (words)", 1, None, 400_000, 50_000, placeholder="All", help=tip, width=190
    )


job_view.show_unfinished(*job_view.IMPORTING, "debias")
if library.uploads.find(upload := url.read("upload", "")):
    if not ((job := session.board().find(upload)) and job.active):
        with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
            name, limit = st.text_input("Name", intake.upload_name(upload), max_chars=100), word_limit()
            if st.button("Import", type="primary", disabled=not name.strip()):
                job_view.await_model(
                    session.submit("import", name, id=upload, upload=upload, name=name, limit=limit)
                )
                st.rerun()
            intake.discard_button(upload)
else:
    with st.expander(
        "Import vectors",
        icon=":material/add:",
        expanded=url.read("adding", False) or not library.models.items(),
    ):
        own, public = st.tabs(["From a file", "Public vectors"])
        with own:
            intake.uploader(
                "word2vec, GloVe, fastText .vec, CSV, the Embedding Projector's two files, or a bundle", True
            )
        with public:
            sample_cards(downloads=True, vectors=True, limit=word_limit())

items = library.models.items()
if not items:
    widgets.require_model()
for item in items:
    with st.container(border=True, key=f"model_{item.id}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(safe.render("item", item.name, item.problem or about(item)))
            if not item.problem:
                session.link("neighbours", "Explore", "hub", model=item.id, side=None)
                if st.button("Export", f"export_{item.id}", type="tertiary", icon=":material/download:"):
                    export(item)
            widgets.item_actions(library.models, item, "Its corpus stays.")
        widgets.bullets(item.manifest.get("notes", []))
