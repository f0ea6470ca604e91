"""Is it learning, and how long will it take?"""

from dataclasses import asdict
from statistics import median

import msgspec
import streamlit as st

from explorer.analysis.suggestions import words_to_watch
from explorer.analysis.word_lists import parse_words
from explorer.corpus.corpus import Corpus
from explorer.corpus.halves import check_together
from explorer.jobs.board import Job
from explorer.jobs.kinds.samples import FetchAndTrain
from explorer.jobs.kinds.training import Train
from explorer.library.shelf import Item
from explorer.phrasing import counted, duration, quoted
from explorer.training.cost import check_memory, estimated_seconds
from explorer.training.defaults import settings_for
from explorer.training.record import History
from explorer.training.settings import PRESET, SETTINGS, Settings
from explorer.ui import controls, job_view, pins, safe, session, url, widgets
from explorer.ui.places import Address, Kept
from explorer.ui.views import settings_form, start_choice
from explorer.ui.views.training import learning

ARCHITECTURE = SETTINGS["architecture"]
MOST_WATCHED = 4

widgets.heading("Train", "Turn a corpus into word vectors, and watch it learn.")
library = session.library()


def show_live(job: Job) -> None:
    details = job.progress.details
    learning(job.id, msgspec.convert(details, History), details.get("epochs", 1))


def show_result(id: str | None) -> None:
    item = library.models.get(id)
    if item is None or item.manifest.training is None:
        return
    training = item.manifest.training
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            words = counted(item.manifest.words, "word")
            seconds = duration(training.seconds)
            safe.text(f"{quoted(item.name)} is ready: {words}, trained in {seconds}.", "lead")
            if st.button("Explore it", type="primary"):
                session.go("neighbours", model=item.id)
        pins.cite_model(item.id)
        learning(item.id, training, training.settings.epochs, library.model(item.id, "single"))


def show_jobs() -> Job | None:
    """Returns the one that this page follows."""
    unfinished = job_view.show_unfinished(*job_view.TRAINING, live=show_live)
    job = session.board().find(url.read("job", "")) or next(iter(unfinished), None)
    if job is None:
        return None
    url.write(job=job.id)
    if job.active:
        job_view.await_model(job.id)
    show_result(job.made.model)
    return job


def first_corpus(corpora: dict[str, Item], job: Job | None) -> str:
    if job is not None:
        task = job.task.training if isinstance(job.task, FetchAndTrain) else job.task
        latest = task.corpus if isinstance(task, Train) else job.made.corpus
        if latest is not None and latest in corpora:
            return latest
    return session.likely_corpus(corpora)


def pace(engine: str) -> float:
    """How this machine compares with the estimate, going by its last few models."""
    runs = [item.manifest.training for item in library.models.usable()]
    timed = [run for run in runs if run and run.seconds > 1 and run.settings.engine == engine]
    ratios = [run.seconds / run.estimated_seconds for run in timed]
    return median(ratios[:5] or [1])


def summary_of(corpus: Corpus, settings: Settings) -> str:
    vocabulary = counted(corpus.vocabulary_size(settings.min_count), "word")
    parts = [
        f"{vocabulary} seen at least {counted(settings.min_count, 'time')}",
        counted(settings.dimensions, "dimension"),
        f"window {settings.window}",
        counted(settings.epochs, "epoch"),
        f"learning rate {settings.learning_rate:g}",
        f"subsampling {settings.subsample:g}",
    ]
    return " · ".join(parts)


with st.container():
    job = show_jobs()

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
    id = controls.item("Corpus", Address("corpus", first_corpus(corpora, job)), labels, "corpus")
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
summary.caption(summary_of(corpus, settings))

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
    check_together(corpus, together)
    check_memory(corpus, settings)
    seconds = estimated_seconds(corpus, settings) * pace(settings.engine)
    st.caption(f"This will take about {duration(seconds)}{', after the download' if start.download else ''}.")

current = session.current()
if job is None and current is not None and current.model.corpus is corpus:
    show_result(current.id)
