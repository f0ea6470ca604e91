"""Was my text read correctly, and is there enough of it?"""

import streamlit as st

from explorer.ui import controls, job_view, safe, session, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import intake
from explorer.ui.views.corpus import what_was_read

widgets.heading("Corpus", "Was your text read correctly, and is there enough of it?")
library = session.library()

if job := session.board().find(url.read("job", "")):
    if job.state == "done":
        url.write(corpus=job.result["corpus"], job=None, upload=None)
    elif job.active:
        job_view.show(job)
        raise session.PageEnd
job_view.show_unfinished("read", "part")

if library.uploads.find(upload := url.read("upload", "")):
    intake.check_upload(upload)
    raise session.PageEnd

corpora = {item.id: item for item in library.corpora.items()}
with st.expander(
    "Add a corpus", expanded=not corpora or "corpus" not in st.query_params, icon=":material/add:"
):
    intake.ways_in()

if corpora:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {id: item.label for id, item in corpora.items()}
        place = Address("corpus", session.likely_corpus(corpora))
        item = corpora[controls.item("Saved corpus", place, labels, "corpus")]
        widgets.item_actions(library.corpora, item, "Models trained on it stay, without their passages.")
        if st.button("Train on it", type="primary", disabled=bool(item.problem)):
            session.go("train", corpus=item.id)
    if item.problem:
        safe.notice(item.problem, "error")
    else:
        what_was_read(library.corpus(item.id), item)
