"""The Train page's jobs and their results: the loss curves, and a few words' neighbours as they change."""

from statistics import median

import msgspec
import streamlit as st

from explorer.analysis import learning_curves
from explorer.analysis.result import Result
from explorer.corpus.corpus import Corpus
from explorer.jobs.board import Job
from explorer.jobs.kinds.samples import FetchAndTrain
from explorer.jobs.kinds.training import Train
from explorer.library.shelf import Item
from explorer.phrasing import counted, duration, quoted
from explorer.training.record import History
from explorer.training.settings import Settings
from explorer.ui import job_view, pins, safe, session, show, url
from explorer.ui.figures.learning import loss_figure
from explorer.ui.figures.parts import to_json
from explorer.vectors.model import Model


def learning(key: str, history: History, epochs: int, model: Model | None = None) -> None:
    """Until training has finished, and there is a model, the tables cannot be saved."""
    if not history.losses:
        return
    finished = model is not None
    results = learning_curves.of_a_model(model) if model else learning_curves.Learning.of(history)
    losses = results.losses
    by_sample: dict[str, list[float]] = dict(history.losses.items())
    drawing = loss_figure(by_sample, epochs)
    curves, words = st.columns(2, gap="medium")
    with curves:
        if finished:
            show.figure(f"loss_{key}", losses, drawing)
        else:
            show.picture("figure", f"loss_{key}", losses, {"figure": to_json(drawing)})
    if history.watched:
        with words:
            _watched_words(key, results.watched, finished)
    show.caveats(losses)


def _watched_words(key: str, result: Result, finished: bool) -> None:
    if finished:
        show.table(f"watched_{key}", result)
    elif result.display:
        st.html(safe.render("table", result.display.headings, result.display.rows))


def _show_live(job: Job) -> None:
    details = job.progress.details
    learning(job.id, msgspec.convert(details, History), details.get("epochs", 1))


def show_result(id: str | None) -> None:
    library = session.library()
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
    unfinished = job_view.show_unfinished(*job_view.TRAINING, live=_show_live)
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
    runs = [item.manifest.training for item in session.library().models.usable()]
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
