"""Was my text read correctly, and is there enough of it?"""

import streamlit as st

from explorer.jobs.kinds.corpora import AddColumns, ReadUpload, SaveInParts, SavePart
from explorer.ui import controls, job_view, safe, session, url, widgets
from explorer.ui.places import Address
from explorer.ui.views import added_columns, intake, splitting, start_choice
from explorer.ui.views.corpus import saved_corpus
from explorer.ui.views.upload_preview import check_upload

widgets.heading("Corpus", "Was your text read correctly, and is there enough of it?")
library = session.library()

upload = url.read("upload", "")
# The job that saves an upload has the upload's id, so a link to either leads to the corpus.
job = session.board().find(url.read("job", "") or upload)
if job and job.active:
    job_view.show(job)
    raise session.PageEnd
if job and job.state == "done":
    url.write(corpus=job.made.corpus, job=None, upload=None)
    upload = ""
job_view.show_unfinished(ReadUpload, SavePart, SaveInParts, AddColumns)

if library.uploads.get(upload):
    check_upload(upload)
    raise session.PageEnd
if upload and library.uploads.find(upload) is None:
    controls.say_gone("upload")
    url.write(upload=None, job=None)
intake.waiting_uploads()

corpora = {item.id: item for item in library.corpora.items()}
if not corpora and url.holds("corpus"):
    controls.say_gone("corpus")
has_chosen_one = bool(corpora) and url.holds("corpus")
with st.expander("Add a corpus", expanded=not has_chosen_one, icon=":material/add:"):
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
        with st.container(gap="xsmall"):
            added_columns.offer(library.corpus(item.id), item)
            splitting.offer(library.corpus(item.id))
            if start_choice.recommend(item.id, library.corpus(item.id)):
                session.go("train", corpus=item.id)
        saved_corpus(item)
