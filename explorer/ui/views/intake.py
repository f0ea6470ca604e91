"""Getting files in: uploading or pasting them, and coming back to those that were left unsaved."""

import io
import time
from typing import Literal

import streamlit as st

from explorer.jobs import uploads
from explorer.library.shelf import Item, id_for
from explorer.phrasing import counted, listed, quoted, size
from explorer.ui import controls, dialogs, safe, session, url
from explorer.ui.places import Kept, Stored
from explorer.ui.upload_box import UploadBox
from explorer.ui.views.samples import sample_cards

_PASTED = Kept("pasted", "text", "")
_SHOWN_AT_ONCE = 2
_LONGEST_NAME = 80


def ways_in() -> None:
    files, folder, pasted, samples = st.tabs(["Upload files", "A folder", "Paste text", "Samples"])
    with files:
        uploader(
            "Documents, tables, exports from databases or chats, subtitles, or an archive of them, in any language",
            True,
        )
    with folder:
        uploader("Every readable file in the folder becomes part of the corpus", "directory")
    with pasted:
        _paste_box()
    with samples:
        sample_cards(downloads=True)


def _paste_box() -> None:
    text = controls.text_area("Your text", Stored(_PASTED.key, _PASTED.read, _keep_pasted), height=140)
    # Never disabled: the page hears of the text only as the button is pressed.
    if not st.button("Read this text"):
        return
    if not text.strip():
        safe.notice("Paste or type some text first.", "warning")
        return
    file = ("Pasted text.txt", io.BytesIO(text.encode("utf-8-sig", "replace")))
    url.write(upload=uploads.keep_once(session.library(), [file], page=url.page(), request=id_for(text)))
    _PASTED.forget()
    st.rerun()


def _keep_pasted(text: str) -> None:
    quotas = session.library().quotas
    if quotas:
        quotas.check_upload(len(text.encode("utf-8", "replace")))
    _PASTED.write(text)


def uploader(label: str, many: Literal[True, "directory"]) -> None:
    box = UploadBox(f"files_{many}")
    files = box.several(label, many)
    if not files:
        return
    named = ((file.name, io.BytesIO(file.getvalue())) for file in files)
    request = id_for([file.file_id for file in files])
    url.write(upload=uploads.keep_once(session.library(), named, page=url.page(), request=request))
    box.empty()
    st.rerun()


def upload_name(upload: str) -> str:
    """The folder's name, or the first file's."""
    names = [_stem(source.name) for source in session.library().sources(upload)]
    distinct = list(dict.fromkeys(names))
    return listed(distinct, 1) if distinct[0] else "My text"


def _stem(path: str) -> str:
    outermost = path.split("/")[0]
    return outermost.split(".")[0][:_LONGEST_NAME]


def discard_button(upload: str) -> None:
    if st.button("Discard"):
        uploads.discard(session.library(), upload)
        url.write(upload=None, job=None)
        st.rerun()


def waiting_uploads() -> None:
    """Those that were brought to this page, and neither saved nor discarded."""
    items = uploads.waiting(session.library(), url.page())
    with st.container():  # always there, so that the controls below keep their places
        for item in items[:_SHOWN_AT_ONCE]:
            _offer(item)
        older = items[_SHOWN_AT_ONCE:]
        if older:
            with st.expander(f"{counted(len(older), 'older upload')} not saved yet"):
                for item in older:
                    _offer(item)


def _offer(item: Item) -> None:
    if item.problem:
        name = "An upload"
        about = item.problem
    else:
        name = Kept(item.id, "name", "").read().strip() or upload_name(item.id)
        sizes = item.stamp.files.values()
        made = time.strftime("%d %b, %H:%M", time.localtime(item.stamp.created))
        about = f"Not saved yet · {counted(len(sizes), 'file')} · {size(sum(sizes))} · {made}"
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"upload_{item.id}"):
        # On the left, so that a double click here cannot land on the preview's Save corpus, or the reverse.
        if st.button("Check and save", f"resume_{item.id}", disabled=bool(item.problem)):
            url.write(upload=item.id, job=None)
            st.rerun()
        st.html(safe.render("item", name, about))
        if st.button("Discard", f"discard_{item.id}", type="tertiary", icon=":material/delete:"):
            warning = f"The upload {quoted(name)} will be deleted."
            dialogs.confirm(warning, lambda: uploads.discard(session.library(), item.id))
