"""The Report page's files for others: a site, and a replication pack."""

import io

import streamlit as st

from explorer.jobs.kinds.analyses import MakeSite
from explorer.phrasing import quoted
from explorer.report import pack, site
from explorer.report.methods import describe
from explorer.report.report import Report
from explorer.ui import controls, dialogs, results, retraining, safe, session, url, widgets
from explorer.ui.site import About, as_html

_KINDS = {"words": False, "passages": True}  # `site` in the address, and whether that has passages


def site_button(current: session.Current | None) -> None:
    tip = "One file with word search, the map and your results."
    if st.button("Publish a site", help=tip, disabled=current is None) and current:
        dialogs.ask("A site in one file", lambda: _ask_for_a_site(current))


def _ask_for_a_site(current: session.Current) -> None:
    with_passages = False
    if current.model.corpus is not None:
        with_passages = controls.checkbox("Include passages of my text", dialogs.field("passages", False))
    safe.text(f"Anyone can open it in a browser, offline. From {quoted(current.name)}, it will hold:")
    pins = Report(session.library()).pins()
    widgets.bullets(site.contents(current.model, pins, with_passages=with_passages))
    if st.button("Make the site", type="primary"):
        url.choose(site="passages" if with_passages else "words", site_of=current.id)
        dialogs.close()


def site_in_hand(current: session.Current | None) -> None:
    """Its progress, and then its download. It is only ever of the model that the dialog described."""
    kind = url.read("site", "", _KINDS)
    if not kind or current is None or url.read("site_of", "") != current.id:
        return
    with st.container(border=True), widgets.explaining():
        if retraining.comes_first(current, "The site is made once this model's retrainings are done."):
            return
        table = results.table(MakeSite(model=current.id, side=current.side, with_passages=_KINDS[kind]))
        if table is None:
            return
        library = session.library()
        report = Report(library)

        def content() -> bytes:
            return as_html(
                current.model, table, About(report.outline(), describe(library, current.id), report.pins())
            )

        with st.container(horizontal=True, vertical_alignment="center"):
            safe.text(f"The site is ready, {'with' if _KINDS[kind] else 'without'} passages.", "lead")
            name = safe.file_name(f"{report.outline().title} site", ".html")
            st.download_button(
                "Download the site", content, name, "text/html", on_click="ignore", type="primary"
            )


def pack_button() -> None:
    if st.button(
        "Replication pack",
        help="A zip of tables, figures and settings, with a script that makes the tables again.",
    ):
        dialogs.ask("A replication pack", _ask_for_a_pack)


def _ask_for_a_pack() -> None:
    library = session.library()
    with_data = controls.checkbox("Include my text", dialogs.field("text", False))
    safe.text("For a reviewer or an archive. It will hold:")
    widgets.bullets(pack.contents(library, with_data=with_data))

    def content() -> bytes:
        stream = io.BytesIO()
        pack.write_pack(library, stream, with_data=with_data)
        return stream.getvalue()

    name = safe.file_name(f"{Report(library).outline().title} replication", ".zip")
    st.download_button("Download the pack", content, name, on_click="ignore", type="primary")
