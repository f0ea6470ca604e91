"""Is it learning, and how long will it take?"""

from dataclasses import asdict
from statistics import median

import streamlit as st

from explorer.analysis.suggestions import words_to_watch
from explorer.analysis.word_lists import parse_words
from explorer.library.jobs import Job
from explorer.phrasing import counted, duration, quoted
from explorer.training.cost import estimated_seconds
from explorer.training.defaults import settings_for, suggested
from explorer.training.settings import PRESET, SETTINGS
from explorer.ui import controls, job_view, pins, safe, session, url, widgets
from explorer.ui.places import Address
from explorer.ui.views.settings_form import setting_widget
from explorer.ui.views.training import learning

widgets.heading("Train", "Turn a corpus into word vectors, and watch it learn.")
library = session.library()


def live(job: Job) -> None:
    learning(job.id, job.details, job.details.get("epochs", 1), finished=False)


def result(id: str | None) -> None:
    if (item := library.models.find(id)) and (training := item.manifest.get("training")):
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                words, seconds = counted(item.manifest["words"], "word"), duration(training["seconds"])
                safe.text(f"{quoted(item.name)} is ready: {words}, trained in {seconds}.", "lead")
                if st.button("Explore it", type="primary"):
                    session.go("neighbours", model=item.id)
            pins.cite_model(item.id)
            learning(item.id, training, training["settings"]["epochs"], finished=True)


def pace(engine: str) -> float:
    """How this machine compares with the estimate, going by its last few models."""
    runs = [
        run for item in library.models.usable() if (run := item.manifest["training"]).get("seconds", 0) > 1
    ]
    ratios = [
        run["seconds"] / run["estimated_seconds"] for run in runs if run["settings"]["engine"] == engine
    ]
    return median(ratios[:5] or [1])


unfinished = job_view.show_unfinished(*job_view.TRAINING, live=live)
if job := session.board().find(url.read("job", "") or next((job.id for job in unfinished), None)):
    url.write(job=job.id)
    if job.active:
        job_view.await_model(job.id)
    result(job.result.get("model"))

corpora = {item.id: item for item in library.corpora.usable()}
if not corpora:
    if not unfinished:
        safe.notice("There is no corpus to train on yet.")
        session.link("corpus", "Bring some text or pick a sample", "arrow_forward")
    raise session.PageEnd

with st.container(horizontal=True, gap="medium"):
    latest = job.result.get("corpus") or job.arguments.get("corpus") if job else None
    place = Address("corpus", latest if latest in corpora else session.likely_corpus(corpora))
    id = controls.item("Corpus", place, {id: item.label for id, item in corpora.items()}, "corpus")
    architecture = SETTINGS["architecture"]
    chosen = {
        "architecture": controls.buttons(
            "Architecture", Address("architecture", "skip-gram"), architecture.choices, help=architecture.help
        )
    }
    preset = controls.buttons(PRESET.label, Address("preset", "balanced"), PRESET.choices, help=PRESET.help)
corpus, summary = library.corpus(id), st.container()
with st.expander("More settings"):
    columns = st.columns(4)
    chosen["subwords"] = setting_widget("subwords", False, id)
    values = suggested(corpus, preset, chosen)
    for i, name in enumerate([name for name in SETTINGS if name not in chosen]):
        with columns[i % 4]:
            chosen[name] = setting_widget(name, values[name], id)
    watch = parse_words(st.text_input("Words to watch as it learns", ", ".join(words_to_watch(corpus))))[:4]

settings = settings_for(corpus, **chosen)
seconds = estimated_seconds(corpus, settings) * pace(settings.engine)
summary.caption(
    f"{counted(corpus.vocabulary_size(settings.min_count), 'word')} seen at least {counted(settings.min_count, 'time')} · "
    f"{counted(settings.dimensions, 'dimension')} · window {settings.window} · {counted(settings.epochs, 'epoch')} · "
    f"learning rate {settings.learning_rate:g} · subsampling {settings.subsample:g}"
)
with st.container(horizontal=True, vertical_alignment="bottom"):
    name = st.text_input(
        "Name for the model",
        f"{corpora[id].name}, {architecture.choices[settings.architecture]}",
        max_chars=130,
    )
    if st.button("Train", type="primary", disabled=not name.strip()):
        url.write(
            job=session.submit("train", name, corpus=id, name=name, settings=asdict(settings), watch=watch)
        )
        st.rerun()
st.caption(f"This will take about {duration(seconds)}.")

if not job and (current := session.current()) and current.model.corpus is corpus:
    result(current.id)
