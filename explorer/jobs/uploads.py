"""Uploads that wait to be saved or discarded, and the page on which each waits."""

import shutil
import threading
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from explorer import cache
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.previews import PreviewUpload, previews_of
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
    unread = [item for item in library.uploads.items() if item.id not in being_read]
    return [item for item in unread if _page_of(library, item) == page]


def _page_of(library: Library, upload: Item) -> str:
    return library.choices.of(upload.id).get("page", "corpus")


def drop_previews(library: Library, upload: str) -> None:
    """From the disk, from memory and from the job board. One that is being made then stops."""
    board = JobBoard(library.root)
    for job in board.jobs(PreviewUpload):
        if isinstance(job.task, PreviewUpload) and job.task.upload == upload:
            board.remove(job.id)
    if library.uploads.get(upload):
        folder = previews_of(library, upload).folder
        cache.forget(folder)
        shutil.rmtree(folder, ignore_errors=True)


def discard(library: Library, upload: str) -> None:
    drop_previews(library, upload)
    library.uploads.delete(upload)
    library.choices.forget(upload, *library.choices.of(upload))
    JobBoard(library.root).remove(upload)
