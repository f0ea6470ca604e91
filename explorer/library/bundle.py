"""A whole model in one file, with its corpus and retrainings, to move it to another installation.

It is a zip of the library's own files. It may come from anyone, so nothing in it is trusted.
"""

import json
import re
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO, TypeVar

import msgspec

from explorer.corpus.corpus import Corpus
from explorer.corpus.files import MAX_MEMBERS, Allowance
from explorer.disk import replacing, write_json
from explorer.errors import InputError
from explorer.library import storage
from explorer.library.bundle_checks import check_replica, checked_corpus, checked_model, require
from explorer.library.manifests import (
    FORMAT_VERSION,
    CorpusManifest,
    M,
    ModelManifest,
    Version,
    as_json,
    from_json,
)
from explorer.paths import is_a_device
from explorer.phrasing import quoted
from explorer.progress import Progress, silent
from explorer.training.pooling import pooled
from explorer.vectors.model import Model
from explorer.vectors.writer import Format

T = TypeVar("T")

_INDEX = "word2vec-explorer.json"
_FIRST_NAME_AT = 30  # where a zip names its first member
_IS_MEMBER = re.compile(r"(model|corpus|replica-[0-9]{1,2})/[a-z_0-9]{1,30}\.(npy|json|parquet)").fullmatch


def write_bundle(model: Model, path: str | PathLike[str]) -> None:
    with replacing(Path(path)) as stream:
        _write(model, stream, silent)


def _write(model: Model, stream: IO[bytes], progress: Progress) -> list[str]:
    model = model.single or model  # pooled vectors are quicker to make again than to check
    parts: dict[str, Model | Corpus] = {"model": model}
    if model.corpus:
        parts["corpus"] = model.corpus
    for number, replica in enumerate(model.replicas):
        parts[f"replica-{number}"] = replica
    _write_parts(parts, stream, progress)
    return []


def write_corpus(corpus: Corpus, stream: IO[bytes]) -> None:
    """A bundle with no model."""
    _write_parts({"corpus": corpus}, stream, silent)


def _write_parts(parts: dict[str, Model | Corpus], stream: IO[bytes], progress: Progress) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(_INDEX, json.dumps(as_json(Version(FORMAT_VERSION))))
        for i, (name, part) in enumerate(parts.items()):
            progress(i / len(parts), "Writing the bundle")
            _write_part(archive, name, part)


def _write_part(archive: zipfile.ZipFile, name: str, part: Model | Corpus) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        if isinstance(part, Corpus):
            storage.save_corpus(part, folder)
            write_json(folder / "manifest.json", as_json(storage.corpus_manifest(part)))
        else:
            storage.save_model(part, folder)
            write_json(folder / "manifest.json", as_json(storage.model_manifest(part)))
        for file in folder.iterdir():
            if file.name != "index.npy":  # quicker to make again than to check
                archive.write(file, f"{name}/{file.name}")


BUNDLE = Format("Bundle for another Word2Vec Explorer (includes your text)", ".w2vx", _write)


def is_bundle(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(_FIRST_NAME_AT)
        return file.read(len(_INDEX)) == _INDEX.encode()


def read_bundle(path: str | PathLike[str]) -> Model:
    return _read(path, _assembled)


def read_corpus_bundle(path: str | PathLike[str]) -> Corpus:
    """A corpus exactly as it was in a library, from a replication pack or from a model's bundle."""
    return _read(path, lambda root: _corpus_in(root / "corpus"))


def _read(path: str | PathLike[str], assemble: Callable[[Path], T]) -> T:
    if not Path(path).is_file():
        raise InputError(f"There is no file {quoted(str(path))}.")
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
            _unpack(Path(path), Path(temporary))
            return assemble(Path(temporary))
    except InputError:
        raise
    except Exception as error:  # a damaged zip, array, table or manifest: each library has its own errors
        raise InputError("This bundle is damaged or incomplete. Export it again.") from error


def _unpack(path: Path, folder: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        Allowance(lambda: path.stat().st_size).spend(sum(member.file_size for member in members))
        require(len(members) <= MAX_MEMBERS)
        if msgspec.json.decode(archive.read(_INDEX), type=Version).format > FORMAT_VERSION:
            raise InputError(
                "This bundle was made by a newer version of Word2Vec Explorer. Upgrade to open it."
            )
        archive.extractall(folder, [member for member in members if _is_wanted(member.filename)])


def _is_wanted(member: str) -> bool:
    return _IS_MEMBER(member) is not None and not is_a_device(Path(member).name)


def _assembled(root: Path) -> Model:
    corpus = _corpus_in(root / "corpus") if (root / "corpus").exists() else None
    model = _model_in(root / "model", corpus)
    require(model.words)
    folders = sorted(root.glob("replica-*"), key=lambda folder: int(folder.name.removeprefix("replica-")))
    replicas = tuple(_model_in(folder, None) for folder in folders)
    for replica in replicas:
        check_replica(replica, model)
    model = replace(model, replicas=replicas)
    can_be_pooled = replicas and model.is_paired and model.record and model.side == "single"
    return pooled(model) if can_be_pooled else model


def _corpus_in(folder: Path) -> Corpus:
    return checked_corpus(storage.load_corpus(folder, _manifest_in(folder, CorpusManifest), mapped=False))


def _model_in(folder: Path, corpus: Corpus | None) -> Model:
    return checked_model(
        storage.load_model(folder, _manifest_in(folder, ModelManifest), corpus, mapped=False)
    )


def _manifest_in(folder: Path, kind: type[M]) -> M:
    """Unlike the standard parser, msgspec's refuses NaN and half characters."""
    return from_json(msgspec.json.decode((folder / "manifest.json").read_bytes()), kind)
