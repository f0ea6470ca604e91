"""A whole model in one file, with its corpus and retrainings, to move it to another installation.

It is a zip of the library's own files. It may come from anyone, so nothing in it is trusted.
"""

import json
import re
import tempfile
import zipfile
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO, Any

from explorer.corpus.corpus import Corpus
from explorer.corpus.files import MAX_MEMBERS, Allowance
from explorer.disk import read_json, replacing, write_json
from explorer.errors import InputError
from explorer.library import storage
from explorer.library.bundle_checks import checked_corpus, checked_model, require
from explorer.library.shelf import FORMAT_VERSION
from explorer.progress import Progress, silent
from explorer.vectors.model import Model
from explorer.vectors.writer import Format

_INDEX = "word2vec-explorer.json"
_MEMBER = re.compile(r"(model|corpus|replica-[0-9]{1,2})/[a-z_0-9]{1,30}\.(npy|json|parquet)").fullmatch


def write_bundle(model: Model, path: str | PathLike[str]) -> None:
    with replacing(Path(path)) as stream:
        _write(model, stream, silent)


def _write(model: Model, stream: IO[bytes], progress: Progress) -> list[str]:
    parts: dict[str, Any] = {"model": model} | ({"corpus": model.corpus} if model.corpus else {})
    parts |= {f"replica-{number}": replica for number, replica in enumerate(model.replicas)}
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(_INDEX, json.dumps({"format": FORMAT_VERSION}))
        for i, (name, part) in enumerate(parts.items()):
            progress(i / len(parts), "Writing the bundle")
            with tempfile.TemporaryDirectory() as temporary:
                folder = Path(temporary)
                write_json(
                    folder / "manifest.json",
                    (storage.save_corpus if name == "corpus" else storage.save_model)(part, folder),
                )
                for file in folder.iterdir():
                    if file.name != "index.npy":  # quicker to make again than to check
                        archive.write(file, f"{name}/{file.name}")
    return []


BUNDLE = Format("Bundle for another Word2Vec Explorer (includes your text)", ".w2vx", _write)


def is_bundle(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(30 + len(_INDEX))[30:] == _INDEX.encode()  # a zip names its first member here


def read_bundle(path: str | PathLike[str]) -> Model:
    try:
        with (
            zipfile.ZipFile(path) as archive,
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary,
        ):
            members = archive.infolist()
            Allowance(lambda: Path(path).stat().st_size).spend(sum(member.file_size for member in members))
            require(len(members) <= MAX_MEMBERS)
            if json.loads(archive.read(_INDEX))["format"] > FORMAT_VERSION:
                raise InputError(
                    "This bundle was made by a newer version of Word2Vec Explorer. Upgrade to open it."
                )
            archive.extractall(temporary, [member for member in members if _MEMBER(member.filename)])
            return _assembled(Path(temporary))
    except InputError:
        raise
    except Exception as error:  # a damaged zip, array, table or manifest: each library has its own errors
        raise InputError("This bundle is damaged or incomplete. Export it again.") from error


def _assembled(root: Path) -> Model:
    def manifest(folder: Path) -> dict[str, Any]:
        return read_json(folder / "manifest.json") | {"files": [file.name for file in folder.iterdir()]}

    def model(folder: Path, corpus: Corpus | None = None) -> Model:
        return checked_model(storage.load_model(folder, manifest(folder), corpus, mapped=False))

    folder = root / "corpus"
    corpus = (
        checked_corpus(storage.load_corpus(folder, manifest(folder), mapped=False))
        if folder.exists()
        else None
    )
    main, replicas = model(root / "model", corpus), tuple(map(model, sorted(root.glob("replica-*"))))
    require(all((r.output_vectors is None) == (main.output_vectors is None) for r in replicas))
    return replace(main, replicas=replicas)
