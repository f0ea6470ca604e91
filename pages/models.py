"""What do I have? Import, export, rename, delete."""

import time

import streamlit as st

from explorer.jobs.kinds.models import Debias, ImportUpload
from explorer.jobs.kinds.samples import FetchVectors
from explorer.library.shelf import Item
from explorer.phrasing import counted, quoted
from explorer.report.methods import origin
from explorer.ui import controls, job_view, safe, session, url, widgets
from explorer.ui.places import Address, Kept
from explorer.ui.views import encodings, export, intake
from explorer.ui.views.samples import sample_cards

AT_ONCE = 20

widgets.heading("Models", "Everything that you have trained or imported.")
library = session.library()


def about(item: Item) -> str:
    manifest = item.manifest
    made = time.strftime("%d %b %Y, %H:%M", time.localtime(item.stamp.created))
    parts = [counted(manifest.words, "word"), counted(manifest.dimensions, "dimension")]
    return " · ".join([*parts, origin(library, item), made])


def word_limit(scope: str) -> int | None:
    tip = "Vector files list frequent words first. The rest take memory and are mostly typing errors."
    place = Kept(scope, "limit", 400_000)
    return controls.number("Keep at most (0 for all)", place, 0, step=50_000, help=tip, width=190) or None


def check_upload(upload: str) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
        usual_name = intake.upload_name(upload)
        name = controls.text("Name", Kept(upload, "name", usual_name), max_chars=100).strip() or usual_name
        limit = word_limit(upload)
        encoding = encodings.choose(upload, "Work it out")
        if st.button("Import", type="primary"):
            job_view.await_model(
                session.submit(ImportUpload(upload=upload, name=name, limit=limit, encoding=encoding))
            )
            url.write(upload=None)
            st.rerun()
        intake.discard_button(upload)


def ways_in() -> None:
    intake.waiting_uploads()
    is_wanted = url.read("adding", False) or not items
    with st.expander("Import vectors", icon=":material/add:", expanded=is_wanted):
        own, public = st.tabs(["From a file", "Public vectors"])
        with own:
            kinds = (
                "word2vec, GloVe, fastText .vec, CSV, .npy with its words, "
                "the Projector's two files, a token table, or a bundle"
            )
            intake.uploader(kinds, True)
        with public:
            sample_cards(downloads=True, vectors=True, limit=word_limit("public_vectors"))


def card(item: Item) -> None:
    with st.container(border=True, key=f"model_{item.id}", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(safe.render("item", item.name, item.problem or about(item)))
            if not item.problem:
                session.link("neighbours", "Explore", "hub", model=item.id, side=None)
                if st.button("Export", f"export_{item.id}", type="tertiary", icon=":material/download:"):
                    export.ask(item)
            widgets.item_actions(library.models, item, "Its corpus stays.")
        if not item.problem:
            widgets.bullets(item.manifest.notes)


def one_screenful() -> list[Item]:
    if len(items) <= AT_ONCE:
        return items
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = controls.text("Find by name", Address("find", "", clears=["first"]), width=320)
        found = [item for item in items if wanted.strip().casefold() in item.name.casefold()]
        if not found:
            safe.text(f"No model's name holds {quoted(wanted)}.", "caption")
            return []
        starts = range(0, len(found), AT_ONCE)
        stretches = {
            start: f"{start + 1} to {min(start + AT_ONCE, len(found))} of {len(found)}" for start in starts
        }
        first = controls.select("Newest first", Address("first", 0), stretches, width=200)
    return found[first : first + AT_ONCE]


items = library.models.items()
job_view.show_unfinished(ImportUpload, FetchVectors, Debias)
upload = library.uploads.find(url.read("upload", ""))
with st.container():
    if upload and not upload.problem:
        check_upload(upload.id)
    else:
        ways_in()
if upload is None and url.holds("upload"):
    controls.say_gone("upload")

if not items:
    widgets.require_model()
for item in one_screenful():
    card(item)
