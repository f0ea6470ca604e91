"""What do I have? Import, export, rename, delete."""

import time

import streamlit as st

from explorer.library.methods import origin
from explorer.library.shelf import Item
from explorer.phrasing import counted
from explorer.ui import controls, job_view, safe, session, url, widgets
from explorer.ui.places import Kept
from explorer.ui.views import export, intake
from explorer.ui.views.samples import sample_cards

widgets.heading("Models", "Everything that you have trained or imported.")
library = session.library()


def about(item: Item) -> str:
    manifest = item.manifest
    made = time.strftime("%d %b %Y, %H:%M", time.localtime(manifest["created"]))
    parts = [counted(manifest["words"], "word"), counted(manifest["dimensions"], "dimension")]
    return " · ".join([*parts, origin(library, item), made])


def word_limit(scope: str) -> int | None:
    tip = "Vector files list frequent words first. The rest take memory and are mostly typing errors."
    place = Kept(scope, "limit", 400_000)
    return controls.number("Keep at most (0 for all)", place, 0, step=50_000, help=tip, width=190) or None


job_view.show_unfinished(*job_view.IMPORTING, "debias")
if library.uploads.find(upload := url.read("upload", "")):
    if not ((job := session.board().find(upload)) and job.active):
        with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
            name = controls.text("Name", Kept(upload, "name", intake.upload_name(upload)), max_chars=100)
            limit = word_limit(upload)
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
            sample_cards(downloads=True, vectors=True, limit=word_limit("public_vectors"))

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
                    export.ask(item)
            widgets.item_actions(library.models, item, "Its corpus stays.")
        widgets.bullets(item.manifest.get("notes", []))
