"""The long pieces of work. Each takes a library, a progress callback and JSON arguments, and returns ids.

The app runs them as jobs; the command line calls them directly.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explorer.analysis import layouts
from explorer.analysis.examples import words_to_watch
from explorer.analysis.projection import project
from explorer.corpus import catalogue
from explorer.corpus.reader import read_corpus
from explorer.library.library import Library, id_for
from explorer.progress import Progress, part
from explorer.training.trainer import train


def read_upload(
    library: Library, progress: Progress, *, upload: str, name: str, options: dict[str, Any]
) -> dict[str, Any]:
    corpus = read_corpus(library.sources(upload), progress=part(progress, 0, 0.9), **options)
    progress(0.9, "Saving")
    id = library.add_corpus(corpus, name)
    library.uploads.delete(upload)
    return {"corpus": id}


def train_model(
    library: Library,
    progress: Progress,
    *,
    corpus: str,
    name: str,
    settings: dict[str, Any],
    watch: list[str] | None = None,
) -> dict[str, Any]:
    text = library.corpus(corpus)
    model = train(text, watch=words_to_watch(text) if watch is None else watch, progress=progress, **settings)
    progress(1, "Saving")
    return {"corpus": corpus, "model": library.add_model(model, name, corpus=corpus)}


def add_sample(library: Library, progress: Progress, *, sample: str) -> dict[str, Any]:
    """Read a sample, unless the library has it already, and train on it."""
    id, title = id_for("sample", sample), catalogue.catalogue()[sample].title
    if (item := library.corpora.find(id)) is None or item.problem:
        library.corpora.delete(id)
        library.add_corpus(
            catalogue.read_sample(sample, progress=part(progress, 0, 0.1)), title, id, sample=sample
        )
    return train_model(library, part(progress, 0.1, 1), corpus=id, name=title, settings={})


def draw_map(
    library: Library, progress: Progress, *, model: str, side: str, request: dict[str, Any]
) -> dict[str, Any]:
    table = project(library.model(model, side), progress=progress, **request)
    library.add_result(model, id_for("map", side, request), table)
    return {}


@dataclass(frozen=True)
class Lane:
    """A pool of workers. Lanes keep one kind of work from waiting behind another."""

    workers: int
    niceness: int
    prepare: Callable[[], object] = lambda: None


@dataclass(frozen=True)
class Task:
    run: Callable[..., dict[str, Any]]
    lane: Callable[[dict[str, Any]], str] = lambda _: "main"


LANES = {"main": Lane(2, 5), "umap": Lane(1, 12, layouts.compile_umap)}
TASKS = {
    "read": Task(read_upload),
    "train": Task(train_model),
    "sample": Task(add_sample),
    "map": Task(draw_map, lambda arguments: "umap" if arguments["request"]["method"] == "umap" else "main"),
}
