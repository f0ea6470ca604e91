"""What `sample_corpora/catalogue.toml` lists: sample corpora and public vectors."""

import tomllib
from dataclasses import dataclass
from functools import cache

import msgspec

from explorer.paths import APP_ROOT

SAMPLES_FOLDER = APP_ROOT / "sample_corpora"


@dataclass(frozen=True)
class RemoteFile:
    name: str  # in the downloads folder
    url: str
    hash: str  # the algorithm, a colon and the digest


@dataclass(frozen=True)
class HubModel:
    repository: str
    revision: str  # a commit, so that everyone gets the same vectors


@dataclass(frozen=True)
class Entry:
    title: str
    about: str
    size: str
    source: str
    licence: str
    download: str | None = None  # its size, for an entry that must be fetched
    file: RemoteFile | None = None
    hub: HubModel | None = None  # for a token table
    vectors: bool = False


@cache
def catalogue() -> dict[str, Entry]:
    text = (SAMPLES_FOLDER / "catalogue.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Entry])
