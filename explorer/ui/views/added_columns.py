"""Adding metadata to a saved corpus: from a table, or from parts of the documents' names."""

import io

import streamlit as st

from explorer.cache import cached
from explorer.corpus.added_columns import from_names, parts_of_names
from explorer.corpus.corpus import NAME, Corpus
from explorer.jobs import uploads
from explorer.jobs.kinds.corpora import AddColumns
from explorer.library.shelf import Item
from explorer.phrasing import listed, quoted
from explorer.ui import controls, dialogs, news, safe, session, url, widgets
from explorer.ui.places import Kept
from explorer.ui.upload_box import UploadBox

VIEW = "Columns"
_MOST_NAMES = 100_000  # that are taken apart in the page
_TABLE_BOX = UploadBox("table_file", megabytes=50)
_FEWEST_TO_COMPARE = 10  # documents
_MOST_FILES = 5000  # more documents than this are rows, with no names of their own
_parts_of_names = cached(parts_of_names)


def offer(corpus: Corpus, saved: Item) -> None:
    """For several files, which have nothing to be compared by."""
    has_a_use = not corpus.columns and _FEWEST_TO_COMPARE <= corpus.n_documents <= _MOST_FILES
    if not has_a_use or saved.lent or url.read("view", "") == VIEW:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        safe.text("With a date or a group for each document, you can see how a word's use differs.")
        st.button("Add columns", on_click=url.choose, kwargs={"view": VIEW})


def show(corpus: Corpus, saved: Item) -> None:
    if corpus.columns:
        safe.text(
            f"Its documents can be compared by {listed([quoted(name) for name in corpus.columns], 12)}."
        )
    else:
        safe.text(
            "With a date, an author or a group for each document, you can see how a word's use differs."
        )
    if saved.lent:
        st.caption("Only your teacher can add columns to this corpus.")
        return
    with st.container():
        for item in session.library().added_columns(saved.id).usable():
            _added(saved, item, corpus.n_documents)
    table, names = st.columns(2, gap="large")
    with table:
        _from_a_table(corpus, saved)
    with names:
        _from_the_names(corpus, saved)


def _added(saved: Item, item: Item, n_documents: int) -> None:
    columns = listed([quoted(name) for name in item.manifest.columns])
    about = f"Added from {item.name} · {item.manifest.filled:,} of {n_documents:,} documents have a value"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.html(safe.render("item", columns, about))
        if st.button("Remove", f"remove_{item.id}", type="tertiary", icon=":material/delete:"):
            dialogs.confirm(
                f"{columns} will go.", lambda: session.library().remove_columns(saved.id, item.id)
            )


def _from_a_table(corpus: Corpus, saved: Item) -> None:
    safe.text("From a table", "heading")
    example = quoted(corpus.documents[NAME][0])
    safe.text(f"It needs headings, and a column with each document's name, such as {example}.", "caption")
    file = _TABLE_BOX.one("CSV or Excel")
    if file is None:
        return
    named = [(file.name, io.BytesIO(file.getvalue()))]
    upload = uploads.keep_once(session.library(), named, page=VIEW, request=file.file_id)
    url.write(job=session.submit(AddColumns(corpus=saved.id, upload=upload)))
    _TABLE_BOX.empty()
    st.rerun()


def _from_the_names(corpus: Corpus, saved: Item) -> None:
    safe.text("From the documents' names", "heading")
    parts = _parts_of_names(corpus) if corpus.n_documents <= _MOST_NAMES else None
    if parts is None or parts.columns.empty:
        st.caption("These names have no parts to use, as 1961_Kennedy.txt has a year and an author.")
        return
    st.caption("Name the parts that you want.")
    places = {int(part): Kept(saved.id, f"part_{part}", "") for part in parts.columns}
    names = {}
    for part, place in places.items():
        examples = listed([quoted(value) for value in parts[part].unique() if value], 3)
        names[part] = controls.text(
            safe.label(examples), place, placeholder="Leave out", max_chars=50
        ).strip()
    # Never disabled: the page hears of a name only as the button is pressed.
    if not st.button("Add these columns"):
        return
    wanted = {part: name for part, name in names.items() if name}
    if not wanted:
        safe.notice("Type a name, such as year, under at least one part.", "warning")
        return
    taken = {name.casefold() for name in corpus.documents.columns}
    for name in wanted.values():
        if name.casefold() in taken:
            safe.notice(f"There is a column called {quoted(name)} already. Choose another name.", "warning")
            return
    with widgets.explaining():
        session.library().add_columns(saved.id, from_names(corpus, wanted), "the documents' names")
        for place in places.values():
            place.forget()
        news.toast("Added. Every model of this corpus has them now.")
        st.rerun()
