"""Is it learning, and how long will it take?"""

from dataclasses import asdict

import streamlit as st

from explorer.analysis.suggestions import words_to_watch
from explorer.analysis.word_lists import parse_words
from explorer.corpus.halves import check_together
from explorer.jobs.kinds.samples import FetchAndTrain
from explorer.jobs.kinds.training import Train
from explorer.phrasing import duration, quoted
from explorer.training.cost import check_memory, estimated_seconds
from explorer.training.defaults import settings_for
from explorer.training.settings import PRESET, SETTINGS
from explorer.ui import controls, safe, session, url, widgets
from explorer.ui.places import Address, Kept
from explorer.ui.views import settings_form, start_choice
from explorer.ui.views import training as views

ARCHITECTURE = SETTINGS["architecture"]
MOST_WATCHED = 4

widgets.heading("Train", "Turn a corpus into word vectors, and watch it learn.")
library = session.library()


with st.container():
    job = views.show_jobs()

corpora = {item.id: item for item in library.corpora.usable()}
if not corpora:
    if url.holds("corpus"):
        controls.say_gone("corpus")
    if job is None:
        safe.notice("There is no corpus to train on yet.")
        session.link("corpus", "Bring some text or pick a sample", "arrow_forward")
    raise session.PageEnd

with st.container(horizontal=True, gap="medium"):
    labels = {id: item.label for id, item in corpora.items()}
    id = controls.item("Corpus", Address("corpus", views.first_corpus(corpora, job)), labels, "corpus")
    architecture = controls.buttons(
        ARCHITECTURE.label, Address("architecture", "skip-gram"), ARCHITECTURE.choices, help=ARCHITECTURE.help
    )
    preset = controls.buttons(PRESET.label, Address("preset", "balanced"), PRESET.choices, help=PRESET.help)
    start = start_choice.choose(id)
corpus = library.corpus(id)
with st.container():
    start_choice.explain(start)
    if start.dimensions is None and start_choice.recommend(id, corpus):
        st.rerun()

summary = st.container()
with st.expander("More settings"):
    chosen = settings_form.more_settings(id, corpus, architecture, preset, start.dimensions)
    together = settings_form.together(id, corpus)
    usual_words = Kept(id, "watch", ", ".join(words_to_watch(corpus)))
    watch = parse_words(controls.text(f"Words to watch as it learns (up to {MOST_WATCHED})", usual_words))
with st.container():
    settings_form.show_changes(id, has_start=start.dimensions is not None)
    if together:
        safe.text(f"Retrainings keep together the documents with the same {quoted(together)}.", "caption")
settings = settings_for(corpus, start_dimensions=start.dimensions, **chosen)
summary.caption(views.summary_of(corpus, settings))

with st.container(horizontal=True, vertical_alignment="bottom"):
    usual_name = f"{corpora[id].name[:85]}, {ARCHITECTURE.choices[architecture]}"
    if start.name:
        usual_name = f"{corpora[id].name[:55]}, from {start.name[:35]}"
    typed = controls.text(
        "Name for the model", Kept(id, "model_name", ""), placeholder=usual_name, max_chars=100
    )
    name = typed.strip() or usual_name
    if st.button("Download and train" if start.download else "Train", type="primary"):
        request = Train(
            corpus=id,
            name=name,
            settings=asdict(settings),
            start=start.model,
            together=together,
            watch=watch[:MOST_WATCHED],
        )
        task = FetchAndTrain(sample=start.download, training=request) if start.download else request
        url.write(job=session.submit(task))
        st.rerun()
with widgets.explaining():
    start_choice.check(start, corpus, settings.min_count)
    check_together(corpus, together)
    check_memory(corpus, settings)
    seconds = estimated_seconds(corpus, settings) * views.pace(settings.engine)
    st.caption(f"This will take about {duration(seconds)}{', after the download' if start.download else ''}.")

current = session.current()
if job is None and current is not None and current.model.corpus is corpus:
    views.show_result(current.id)
