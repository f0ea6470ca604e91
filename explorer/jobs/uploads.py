"""Uploads that wait to be saved or discarded, and the page on which each waits."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from explorer.jobs.board import JobBoard
from explorer.library.library import Library
from explorer.library.shelf import Item

_keeping = defaultdict[Path, threading.Lock](threading.Lock)  # one for each library


def keep_once(library: Library, files: Iterable[tuple[str, IO[bytes]]], *, page: str, request: str) -> str:
    """The upload's id. The same `request` again, as from a double click, gives the same upload."""
    with _keeping[library.root]:
        for item in library.uploads.usable():
            if library.choices.of(item.id).get("request") == request:
                return item.id
        upload = library.add_upload(files)
        library.choices.keep(upload, "page", page)
        library.choices.keep(upload, "request", request)
        return upload


def waiting(library: Library, page: str) -> list[Item]:
    """Newest first, without those that a job is reading. One that names no page waits on Corpus."""
    being_read = {job.id for job in JobBoard(library.root).jobs() if job.active}
    return [
        item
        for item in library.uploads.items()
        if library.choices.of(item.id).get("page", "corpus") == page and item.id not in being_read
    ]


def discard(library: Library, upload: str) -> None:
    library.uploads.delete(upload)
    library.choices.forget(upload, *library.choices.of(upload))
    JobBoard(library.root).remove(upload)
