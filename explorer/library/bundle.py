"""A whole model in one file, with its corpus and retrainings, to move it to another installation.

It is a zip of the library's own files. It may come from anyone, so nothing in it is trusted.
"""

import json
import re
import tempfile
import zipfile
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np

from explorer.corpus.corpus import NAME, Corpus, count_ids
from explorer.corpus.files import MAX_MEMBERS, Allowance
from explorer.corpus.options import ReadOptions
from explorer.disk import read_json, replacing, write_json
from explorer.errors import InputError
from explorer.library import storage
from explorer.library.shelf import FORMAT_VERSION
from explorer.training.settings import Settings
from explorer.vectors.model import Model
from explorer.vectors.writer import Format

_INDEX = "word2vec-explorer.json"
_MEMBER = re.compile(r"(model|corpus|replica-[0-9]{1,2})/[a-z_]{1,30}\.(npy|json|parquet)").fullmatch


def write_bundle(model: Model, path: str | PathLike[str]) -> None:
    with replacing(Path(path)) as stream:
        _write(model, stream)


def _write(model: Model, stream: IO[bytes]) -> list[str]:
    parts: dict[str, Any] = {"model": model, "corpus": model.corpus}
    parts |= {f"replica-{number}": replica for number, replica in enumerate(model.replicas)}
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(_INDEX, json.dumps({"format": FORMAT_VERSION}))
        for name, part in filter(lambda pair: pair[1] is not None, parts.items()):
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
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as temporary:
            members = archive.infolist()
            Allowance(lambda: Path(path).stat().st_size).spend(sum(member.file_size for member in members))
            _require(len(members) <= MAX_MEMBERS)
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
        return _checked_model(storage.load_model(folder, manifest(folder), corpus, mapped=False))

    folder = root / "corpus"
    corpus = (
        _checked_corpus(storage.load_corpus(folder, manifest(folder), mapped=False))
        if folder.exists()
        else None
    )
    main, replicas = model(root / "model", corpus), tuple(map(model, sorted(root.glob("replica-*"))))
    _require(all((r.output_vectors is None) == (main.output_vectors is None) for r in replicas))
    return replace(main, replicas=replicas)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("inconsistent bundle")


def _are_words(words: Any) -> bool:
    return isinstance(words, list) and bool("".join(words).encode() or not words)


def _checked_corpus(corpus: Corpus) -> Corpus:
    """The trainer reads these arrays with no bounds checks."""
    for starts, end in (
        (corpus.sentence_starts, corpus.n_tokens),
        (corpus.document_starts, corpus.n_sentences),
    ):
        _require(starts.dtype == np.int64 and starts.ndim == 1 and starts[0] == 0 and starts[-1] == end)
        _require((starts >= 0).all() and (np.diff(starts) > 0).all())
    _require(_are_words(corpus.words) and _are_words(corpus.notes) and len(corpus.ids) == len(corpus.words))
    _require(
        corpus.tokens.dtype == np.int32 and corpus.tokens.ndim == 1 and corpus.frequencies.dtype == np.int64
    )
    _require(0 <= corpus.tokens.min() <= corpus.tokens.max() < len(corpus.words))
    _require(np.array_equal(count_ids(corpus.tokens, len(corpus.words)), corpus.frequencies))
    _require((np.diff(corpus.frequencies) <= 0).all() and corpus.frequencies[-1] > 0)
    _require(corpus.text.dtype == np.uint8 and corpus.text.ndim == 1 and corpus.text_spans.dtype == np.int64)
    _require(corpus.text_spans.shape == (corpus.n_sentences, 2))
    _require((np.diff(corpus.text_spans.ravel(), prepend=0, append=len(corpus.text)) >= 0).all())
    _require(len(corpus.documents) == corpus.n_documents and NAME in corpus.documents)
    return replace(
        corpus, documents=corpus.documents.astype("str").fillna("").rename(columns=str).reset_index(drop=True)
    )


def _checked_model(model: Model) -> Model:
    size, training = len(model.words), model.training
    _require(_are_words(model.words) and _are_words(model.notes) and len(model.ids) == size)
    _require(model.vectors.shape == (size, model.dimensions) and model.dimensions > 0)
    for array, ndim in (
        (model.vectors, 2),
        (model.output_vectors, 2),
        (model.subwords, 2),
        (model.snapshots, 3),
    ):
        _require(
            array is None
            or (array.dtype.kind == "f" and array.ndim == ndim and array.shape[-1] == model.dimensions)
        )
    _require(model.output_vectors is None or len(model.output_vectors) == size)
    _require(model.counts is None or (model.counts.shape == (size,) and model.counts.dtype.kind == "i"))
    _require(
        isinstance(training, dict)
        and (model.snapshots is None or len(model.snapshots) == len(training["moments"]))
    )
    if training:
        _require(
            training.keys()
            >= {"corpus_hash", "corpus_words", "corpus_documents", "software", "repeatable", "neighbours"}
        )
        ReadOptions(**training["reading"])
        settings = Settings(**training["settings"])
        _require(
            asdict(settings) == training["settings"]
            and training["seconds"] >= 0
            and training["estimated_seconds"] > 0
        )
        _require(all(np.array(curve, float).ndim == 1 for curve in training["losses"].values()))
        _require(
            model.corpus is None
            or model.corpus.words[: model.corpus.vocabulary_size(settings.min_count)] == model.words
        )
    return model
