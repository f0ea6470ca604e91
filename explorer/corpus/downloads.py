"""Fetching public corpora and vectors. Nothing here runs unless the user asks for a download."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from explorer.corpus.builder import Document
from explorer.errors import InputError
from explorer.progress import Progress


@contextmanager
def _fetching(what: str) -> Iterator[None]:
    before = socket.getdefaulttimeout()
    socket.setdefaulttimeout(30)  # neither library sets one
    try:
        yield
    except Exception as error:
        # gensim reports being offline as a ValueError, and a bad checksum as a bare Exception.
        if not isinstance(error, OSError | ValueError) and type(error) is not Exception:
            raise
        raise InputError(
            f"{what} could not be downloaded. Check that this computer is online, and try again."
        ) from error
    finally:
        socket.setdefaulttimeout(before)


def newsgroups() -> Iterator[Document]:
    from sklearn.datasets import fetch_20newsgroups

    with _fetching("20 Newsgroups"):
        posts = fetch_20newsgroups(
            subset="all", remove=("headers", "footers", "quotes"), shuffle=False, n_retries=1
        )
    for number, (text, target) in enumerate(zip(posts.data, posts.target, strict=True), 1):
        group = posts.target_names[target]
        yield Document(f"{group}, post {number}", [text], {"group": group})


def gensim_file(name: str, progress: Progress) -> Path:
    from gensim import downloader

    if cached := next(Path(downloader.BASE_DIR, name).glob("*.gz"), None):
        return cached  # gensim would ask the network for its index even so

    def report(blocks: int, block_size: int, size: int, part: int = 0, total_parts: int = 1) -> None:
        progress((part + min(1, blocks * block_size / max(1, size))) / total_parts, "Downloading")

    # Only the path: loading through gensim would run code that it has downloaded.
    with _fetching(name), patch.object(downloader, "_progress", report):
        return Path(downloader.load(name, return_path=True))
