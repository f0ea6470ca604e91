"""The long pieces of work. Each takes a library, a progress callback and JSON arguments, and returns ids."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from explorer.analysis import debiasing, layouts
from explorer.analysis.examples import words_to_watch
from explorer.analysis.placebo import placebo_scores
from explorer.analysis.projection import project
from explorer.corpus import catalogue, downloads
from explorer.corpus.parts import Rule, matching
from explorer.corpus.reader import read_corpus
from explorer.library.library import Library, id_for
from explorer.library.transfer import add_whole, read_model
from explorer.progress import Progress, part
from explorer.training.replicas import train_replica
from explorer.training.trainer import train
from explorer.vectors.reader import read_vectors

Ids = dict[str, Any]
AUTOMATIC_REPLICAS = 20_000_000  # words; above this, the user is asked first


def read_upload(
    library: Library, progress: Progress, *, upload: str, name: str, options: dict[str, Any]
) -> Ids:
    corpus = read_corpus(library.sources(upload), progress=part(progress, 0, 0.9), **options)
    progress(0.9, "Saving")
    id = library.add_corpus(corpus, name)
    library.uploads.delete(upload)
    return {"corpus": id}


def save_part(library: Library, progress: Progress, *, corpus: str, rule: Rule, name: str) -> Ids:
    whole = library.corpus(corpus)
    return {"corpus": library.add_corpus(whole.select(matching(whole, rule)), name)}


def train_model(
    library: Library,
    progress: Progress,
    *,
    corpus: str,
    name: str,
    settings: dict[str, Any],
    watch: list[str] | None = None,
    rule: Rule | None = None,
    **about: Any,
) -> Ids:
    """With a `rule`, on the documents that match it, which are saved as a corpus of their own."""
    text = library.corpus(corpus)
    if rule:
        text = text.select(matching(text, rule))
    model = train(text, watch=words_to_watch(text) if watch is None else watch, progress=progress, **settings)
    progress(1, "Saving")
    corpus = library.add_corpus(text, name) if rule else corpus
    return {"corpus": corpus, "model": library.add_model(model, name, corpus=corpus, **about)}


def add_sample(
    library: Library,
    progress: Progress,
    *,
    sample: str,
    dials: dict[str, Any] | None = None,
    name: str | None = None,
    settings: dict[str, Any] | None = None,
) -> Ids:
    """Read a sample, unless the library has it already, and train on it."""
    entry, dials = catalogue.catalogue()[sample], dials or {}
    id, share = id_for("sample", sample, dials), 0.5 if entry.download else 0.1
    if (item := library.corpora.find(id)) is None or item.problem:
        library.corpora.delete(id)
        title = ", ".join([entry.title, *(f"{dial} {value}" for dial, value in dials.items())])
        library.add_corpus(
            catalogue.read_sample(sample, progress=part(progress, 0, share), **dials),
            title,
            id,
            sample=sample,
        )
    about: dict[str, Any] = {} if name else {"sample": sample}
    return train_model(
        library,
        part(progress, share, 1),
        corpus=id,
        name=name or entry.title,
        settings=settings or {},
        **about,
    )


def retrain(library: Library, progress: Progress, *, model: str, number: int) -> Ids:
    library.add_replica(model, number, train_replica(library.model(model), number, progress))
    return {}


def import_upload(library: Library, progress: Progress, *, upload: str, name: str, limit: int | None) -> Ids:
    id = add_whole(library, read_model(library.sources(upload), limit=limit, progress=progress), name)
    library.uploads.delete(upload)
    return {"model": id}


def fetch_vectors(library: Library, progress: Progress, *, sample: str, limit: int | None) -> Ids:
    model = read_vectors(
        downloads.gensim_file(sample, part(progress, 0, 0.8)), limit=limit, progress=part(progress, 0.8, 1)
    )
    return {"model": library.add_model(model, catalogue.catalogue()[sample].title, sample=sample)}


def debias(library: Library, progress: Progress, *, model: str, side: str, name: str, **request: Any) -> Ids:
    result = debiasing.without_direction(library.model(model, side), **request)
    return {
        "model": library.add_model(result, name, corpus=library.models.item(model).manifest.get("corpus"))
    }


ANALYSES: dict[str, Callable[..., pd.DataFrame]] = {
    "map": project,
    "placebo": placebo_scores,
    "remains": debiasing.what_remains,
}


def result_id(analysis: str, side: str, request: dict[str, Any]) -> str:
    return id_for(analysis, side, request)


def analyse(
    library: Library, progress: Progress, *, model: str, side: str, analysis: str, request: dict[str, Any]
) -> Ids:
    """Work out a table from a model, and keep it with the model."""
    table = ANALYSES[analysis](library.model(model, side), progress=progress, **request)
    library.add_result(model, result_id(analysis, side, request), table)
    return {}


@dataclass(frozen=True)
class Lane:
    """A pool of workers. Lanes keep one kind of work from waiting behind another."""

    workers: int
    niceness: int
    warm_up: Callable[[], object] = os.getpid


@dataclass(frozen=True)
class Task:
    run: Callable[..., Ids]
    lane: Callable[[dict[str, Any]], str] = lambda _: "main"
    derived: bool = False  # its result is found through its model, so the job is forgotten once done


def _compile_trainer() -> None:
    from explorer.training import kernels

    kernels.compile_for(100)


def _analysis_lane(arguments: dict[str, Any]) -> str:
    if arguments["analysis"] == "placebo":
        return "main"
    return "umap" if arguments["request"].get("method") == "umap" else "analysis"


_CORES = os.cpu_count() or 1
LANES = {
    "main": Lane(max(2, min(4, _CORES)), 5, _compile_trainer),
    "analysis": Lane(1, 4, layouts.load_tsne),
    "umap": Lane(1, 12, layouts.compile_umap),
    "background": Lane(min(5, _CORES), 19),
}
TASKS = {
    "read": Task(read_upload),
    "part": Task(save_part),
    "train": Task(train_model),
    "sample": Task(add_sample),
    "import": Task(import_upload),
    "fetch": Task(fetch_vectors),
    "debias": Task(debias),
    "replica": Task(retrain, lambda _: "background", derived=True),
    "analyse": Task(analyse, _analysis_lane, derived=True),
}
