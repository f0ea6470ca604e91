"""The 20 Newsgroups archive as documents, cleaned and ordered as scikit-learn's loader gives them.

Stored samples and lessons depend on that text and order, so neither is left to a library that may change it.
"""

import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import numpy as np

from explorer.corpus.builder import Document

_HALVES = ("20news-bydate-train", "20news-bydate-test")
_QUOTES_SOMEONE = re.compile(r"writes in|writes:|wrote:|says:|said:|^(In article|Quoted from|[|>])").search


@dataclass(frozen=True)
class _Post:
    half: str
    group: str
    file_name: str
    text: str


def newsgroup_documents(archive: Path) -> Iterator[Document]:
    posts = list(_posts_in(archive))
    ordered: list[_Post] = []
    for half in _HALVES:
        ordered += _shuffled([post for post in posts if post.half == half])
    for number, post in enumerate(ordered, 1):
        yield Document(f"{post.group}, post {number}", [_own_words(post.text)], {"group": post.group})


def _posts_in(archive: Path) -> Iterator[_Post]:
    with tarfile.open(archive, "r:gz") as members:
        for member in members:
            stream = members.extractfile(member)
            path = PurePosixPath(member.name).parts
            if stream is not None and len(path) == 3:
                half, group, file_name = path
                yield _Post(half, group, file_name, stream.read().decode("latin-1"))


def _shuffled(posts: list[_Post]) -> list[_Post]:
    by_name = sorted(posts, key=lambda post: (post.group, post.file_name))
    order = np.random.RandomState(0).permutation(len(by_name))  # NumPy never changes this generator
    return [by_name[i] for i in order]


def _own_words(post: str) -> str:
    """Without the header, the signature and what it quotes."""
    body = post.partition("\n\n")[2]
    lines = _without_signature(body).split("\n")
    return "\n".join(line for line in lines if not _QUOTES_SOMEONE(line))


def _without_signature(body: str) -> str:
    """A signature is whatever follows the last line that is blank, or all hyphens."""
    lines = body.strip().split("\n")
    for number in range(len(lines) - 1, 0, -1):
        if not lines[number].strip().strip("-"):
            return "\n".join(lines[:number])
    return body
