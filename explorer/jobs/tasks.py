"""The long pieces of work. Each takes a library, a progress callback and JSON arguments, and returns ids."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import pandas as pd

from explorer.analysis import debiasing
from explorer.analysis.classification import classify
from explorer.analysis.placebo import placebo_scores
from explorer.analysis.projection import project
from explorer.analysis.suggestions import words_to_watch
from explorer.corpus import catalogue, downloads
from explorer.corpus.corpus import Corpus
from explorer.corpus.parts import Rule, selection
from explorer.corpus.reader import read_corpus
from explorer.jobs.commons import once
from explorer.jobs.saving import add_whole, save_both, save_corpus, save_model, uninterrupted
from explorer.library.library import Library, id_for, sample_id
from explorer.library.readings import settled_readings
from explorer.library.transfer import read_model
from explorer.progress import Progress, part
from explorer.training.defaults import settings_for
from explorer.training.replicas import train_replica
from explorer.training.trainer import train
from explorer.vectors.model import Model
from explorer.vectors.reader import read_vectors

Ids = dict[str, Any]
AUTOMATIC_REPLICAS = 20_000_000  # words; above this, the user is asked first


def read_upload(
    library: Library, progress: Progress, *, upload: str, name: str, options: dict[str, Any]
) -> Ids:
    corpus = read_corpus(library.sources(upload), progress=part(progress, 0, 0.9), **options)
    progress(0.9, "Saving")
    id = save_corpus(library, corpus, name)
    library.uploads.delete(upload)
    return {"corpus": id}


def save_part(library: Library, progress: Progress, *, corpus: str, rule: Rule, name: str) -> Ids:
    text, about_text = _selected(library, corpus, rule)
    return {"corpus": save_corpus(library, text, name, **about_text)}


def _selected(library: Library, corpus: str, rule: Rule) -> tuple[Corpus, dict[str, Any]]:
    """A part of a corpus, and what its manifest should say of where it came from."""
    text, part_of = selection(library.corpus(corpus), library.corpora.item(corpus).name, rule)
    return text, {"part_of": part_of, "readings": settled_readings(library, corpus)}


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
    if rule:
        text, about_text = _selected(library, corpus, rule)
        model = _trained(library, progress, text, settings, watch)
        return asdict(save_both(library, model, text, name, about_corpus=about_text, about_model=about))
    model = _trained(library, progress, library.corpus(corpus), settings, watch)
    return {"corpus": corpus, "model": save_model(library, model, name, corpus=corpus, **about)}


def _trained(
    library: Library, progress: Progress, text: Corpus, settings: dict[str, Any], watch: list[str] | None
) -> Model:
    watched = words_to_watch(text) if watch is None else watch
    chosen = vars(settings_for(text, **settings))
    key = id_for("model", text.fingerprint, vars(text.tokeniser), vars(text.options), chosen, watched)
    model = once(library, key, lambda: train(text, watch=watched, progress=progress, **chosen))
    progress(1, "Saving")
    return model


def add_sample(
    library: Library,
    progress: Progress,
    *,
    sample: str,
    dials: dict[str, Any] | None = None,
    name: str | None = None,
    settings: dict[str, Any] | None = None,
) -> Ids:
    """Read a sample, unless the library has it already, and train on it.

    The corpus stays even if the training does not finish: it may have been downloaded, and other jobs may share it.
    """
    entry = catalogue.catalogue()[sample]
    dials = dials or {}
    id = sample_id(sample, dials)
    share = 0.5 if entry.download else 0.1
    item = library.corpora.find(id)
    if item is None or item.problem:
        library.corpora.delete(id)
        title = ", ".join([entry.title, *(f"{dial} {value}" for dial, value in dials.items())])
        text = catalogue.read_sample(sample, progress=part(progress, 0, share), **dials)
        save_corpus(library, text, title, id, sample=sample)
    about: dict[str, Any] = {} if name else {"sample": sample}
    return train_model(
        library,
        part(progress, share, 1),
        corpus=id,
        name=name or entry.title,
        settings=settings or {},
        **about,
    )


SWEEPS: dict[str, list[Any]] = {
    "architecture": ["skip-gram", "cbow"],
    "window": [2, 5, 10],
    "dimensions": [25, 50, 100, 200],
    "subsample": [0, 1e-3, 1e-4, 1e-5],
    "objective": ["negative-sampling", "hierarchical-softmax"],
}


def sweep(
    library: Library, progress: Progress, *, corpus: str, settings: dict[str, Any], setting: str
) -> Ids:
    """One after another, so that their times can be compared."""
    values = SWEEPS[setting]
    title = library.corpora.item(corpus).name[:60]
    for i, value in enumerate(values):
        varied = settings | {setting: value}
        if library.trained_with(corpus, varied):
            continue
        stage = part(progress, i / len(values), (i + 1) / len(values))
        name = f"{title}, {setting} {value}"
        train_model(library, stage, corpus=corpus, name=name, settings=varied, watch=[])
    return {}


def retrain(library: Library, progress: Progress, *, model: str, number: int) -> Ids:
    replica = once(
        library,
        replica_key(library, model, number),
        lambda: train_replica(library.model(model), number, progress),
    )
    with uninterrupted():
        library.add_replica(model, number, replica)
    return {}


def replica_key(library: Library, model: str, number: int) -> str:
    manifest = library.models.item(model).manifest
    # The library's own hash: a bundle could claim any.
    text = library.corpora.item(manifest["corpus"]).manifest["hash"]
    return id_for("replica", text, manifest["tokeniser"], manifest["training"]["settings"], number)


def import_upload(library: Library, progress: Progress, *, upload: str, name: str, limit: int | None) -> Ids:
    id = add_whole(library, read_model(library.sources(upload), limit=limit, progress=progress), name)
    library.uploads.delete(upload)
    return {"model": id}


def fetch_vectors(library: Library, progress: Progress, *, sample: str, limit: int | None) -> Ids:
    model = read_vectors(
        downloads.gensim_file(sample, part(progress, 0, 0.8)), limit=limit, progress=part(progress, 0.8, 1)
    )
    return {"model": save_model(library, model, catalogue.catalogue()[sample].title, sample=sample)}


def debias(library: Library, progress: Progress, *, model: str, side: str, name: str, **request: Any) -> Ids:
    result = debiasing.without_direction(library.model(model, side), **request)
    corpus = library.models.item(model).manifest.get("corpus")
    return {"model": save_model(library, result, name, corpus=corpus)}


ANALYSES: dict[str, Callable[..., pd.DataFrame]] = {
    "map": project,
    "placebo": placebo_scores,
    "classification": classify,
    "remains": debiasing.what_remains,
}


def result_id(analysis: str, side: str, request: dict[str, Any]) -> str:
    return id_for(analysis, side, request)


def analyse(
    library: Library, progress: Progress, *, model: str, side: str, analysis: str, request: dict[str, Any]
) -> Ids:
    """Work out a table from a model, and keep it with the model."""
    id = result_id(analysis, side, request)
    subject = library.model(model, side)
    table = once(
        library, id_for(model, id), lambda: ANALYSES[analysis](subject, progress=progress, **request)
    )
    with uninterrupted():
        library.add_result(model, id, table)
    return {}
