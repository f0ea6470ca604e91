"""Is it learning, and how long will it take?"""

from dataclasses import asdict

import streamlit as st

from explorer.phrasing import counted, duration, quoted
from explorer.training.defaults import settings_for
from explorer.training.settings import SETTINGS
from explorer.ui import job_view, safe, session, url, widgets
from explorer.ui.settings_form import setting_widget

widgets.heading("Train", "Turn a corpus into word vectors.")
library = session.library()

unfinished = job_view.show_unfinished(*job_view.TRAINING)
if job := session.board().find(url.read("job", "") or next((job.id for job in unfinished), None)):
    url.write(job=job.id)
    if job.active:
        job_view.await_model(job.id)
    elif item := library.models.find(job.result.get("model")):
        seconds = duration(item.manifest["training"]["seconds"])
        safe.notice(
            f"{quoted(item.name)} is ready: {counted(item.manifest['words'], 'word')}, trained in {seconds}.",
            "success",
        )
        session.link("neighbours", "**Explore it**", "arrow_forward", model=item.id)

corpora = {item.id: item.name for item in library.corpora.usable()}
if not corpora:
    if not unfinished:
        safe.notice("There is no corpus to train on yet.")
        session.link("corpus", "Bring some text or pick a sample", "arrow_forward")
    st.stop()

left, right = st.columns(2)
id = left.selectbox(
    "Corpus", corpora, format_func=corpora.__getitem__, **url.linked("corpus", next(iter(corpora)), corpora)
)
corpus = library.corpus(id)
suggested = asdict(settings_for(corpus))
with right:
    chosen = {"architecture": setting_widget("architecture", suggested["architecture"], id)}
with st.expander("More settings"):
    columns = st.columns(3)
    for i, name in enumerate(name for name in SETTINGS if name not in chosen):
        with columns[i % 3]:
            chosen[name] = setting_widget(name, suggested[name], id)

settings = settings_for(corpus, **chosen)
name = st.text_input(
    "Name for the model", f"{corpora[id]}, {SETTINGS['architecture'].choices[settings.architecture]}"
)
if st.button("Train", type="primary", disabled=not name.strip()):
    url.write(job=session.submit("train", name, corpus=id, name=name, settings=asdict(settings)))
    st.rerun()
