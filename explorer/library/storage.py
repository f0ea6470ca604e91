"""Which files hold a corpus, a model and a table: NumPy arrays, Parquet and JSON, and never a pickle."""

import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

import msgspec
import numpy as np
import pandas as pd

from explorer.corpus.corpus import Corpus
from explorer.disk import write_json
from explorer.library.manifests import CorpusManifest, DerivationRecord, ModelManifest, RemovalRecord, Side
from explorer.vectors.derivation import Derivation, Original, Removal
from explorer.vectors.model import Model

TABLE = "table.parquet"
SPLITTER = "splitter.json"  # only a token table has one
_CORPUS_ARRAYS = ("frequencies", "tokens", "sentence_starts", "document_starts", "text", "text_spans")
_MODEL_ARRAYS = ("vectors", "counts", "output_vectors", "subwords", "snapshots", "start_vectors")
_REMOVAL_ARRAYS = ("direction", "leans")
_REMOVAL_NOTE = re.compile(r"The direction (.+) – (.+) was removed by (projection|hard)(?: debiasing)?\.")


def corpus_manifest(corpus: Corpus) -> CorpusManifest:
    return CorpusManifest(
        documents=corpus.n_documents,
        tokens=corpus.n_tokens,
        words=len(corpus.words),
        hash=corpus.fingerprint,
        notes=corpus.notes,
        options=corpus.options,
        tokeniser=corpus.tokeniser,
    )


def save_corpus(corpus: Corpus, folder: Path) -> None:
    _save_arrays(corpus.compacted(), (*_CORPUS_ARRAYS, "index"), folder)
    write_json(folder / "words.json", corpus.words)
    corpus.documents.to_parquet(folder / "documents.parquet")


def load_corpus(folder: Path, manifest: CorpusManifest, *, mapped: bool = True) -> Corpus:
    arrays = {name: _load_array(folder / f"{name}.npy", mapped) for name in _CORPUS_ARRAYS}
    return Corpus(
        **arrays,
        stored_index=_load_array(folder / "index.npy", mapped) if mapped else None,
        words=_load_words(folder),
        documents=pd.read_parquet(folder / "documents.parquet"),
        notes=manifest.notes,
        options=manifest.options,
        tokeniser=manifest.tokeniser,
    )


def model_manifest(model: Model) -> ModelManifest:
    return ModelManifest(
        words=len(model.words),
        dimensions=model.dimensions,
        notes=model.notes,
        tokeniser=model.tokeniser,
        training=model.record,
        side=stored_side(model.side),
        is_paired=model.is_paired,
        derivation=_record_of(model.derivation) if model.derivation else None,
    )


def save_model(model: Model, folder: Path) -> None:
    _save_arrays(model, _MODEL_ARRAYS, folder)
    write_json(folder / "words.json", model.words)
    if model.splitter is not None:
        (folder / SPLITTER).write_bytes(model.splitter.encode())
    if model.derivation:
        for number, removal in enumerate(model.derivation.removals):
            _save_arrays(removal, _REMOVAL_ARRAYS, folder, f"removal_{number}_")


def load_model(folder: Path, manifest: ModelManifest, corpus: Corpus | None, *, mapped: bool = True) -> Model:
    arrays = {}
    for name in _MODEL_ARRAYS:
        path = folder / f"{name}.npy"
        if name == "vectors" or path.exists():
            arrays[name] = _load_array(path, mapped)
    derivation = derivation_in(manifest)
    return Model(
        **arrays,
        words=_load_words(folder),
        notes=manifest.notes,
        tokeniser=manifest.tokeniser,
        splitter=_load_splitter(folder),
        record=manifest.training,
        side=_side_from(manifest.side),
        is_paired=manifest.is_paired,
        derivation=_with_arrays(derivation, folder, mapped) if derivation else None,
        corpus=corpus,
    )


def save_pooled(model: Model, folder: Path) -> None:
    for number, each in enumerate([model, *model.replicas]):
        _save_array(folder / f"{number}.npy", each.vectors)


def load_pooled(folder: Path, replicas: int) -> list[np.ndarray]:
    """The model's matrix, then each replica's."""
    return [_load_array(folder / f"{number}.npy", mapped=True) for number in range(1 + replicas)]


def stored_side(side: str) -> Side:
    return "input" if side == "single" else cast(Side, side)


def _side_from(stored: Side) -> str:
    return "single" if stored == "input" else stored


def derivation_in(manifest: ModelManifest) -> Derivation | None:
    """From a model's manifest alone, so without the removals' arrays."""
    stored = manifest.derivation
    if stored is None:
        return _derivation_in_notes(manifest.notes)
    removals = tuple(Removal(each.pairs, each.method, each.axis_method) for each in stored.removals)
    return Derivation(stored.original, stored.training, _side_from(stored.side), removals)


def _record_of(derivation: Derivation) -> DerivationRecord:
    removals = tuple(
        RemovalRecord(pairs=each.pairs, method=each.method, axis_method=each.axis_method)  # type: ignore[arg-type]
        for each in derivation.removals
    )
    return DerivationRecord(
        original=derivation.original,
        training=derivation.record,
        side=stored_side(derivation.side),
        removals=removals,
    )


def _derivation_in_notes(notes: list[str]) -> Derivation | None:
    """A stored model may have only a note, which names the first pair of its direction."""
    removals = []
    for note in notes:
        match = _REMOVAL_NOTE.fullmatch(note)
        if match:
            first, second, method = match.groups()
            removals.append(Removal(pairs=((first, second),), method=method))
    if not removals:
        return None
    return Derivation(Original(), None, "single", tuple(removals))


def _with_arrays(derivation: Derivation, folder: Path, mapped: bool) -> Derivation:
    removals = []
    for number, removal in enumerate(derivation.removals):
        arrays = {}
        if removal.axis_method is not None:
            for name in _REMOVAL_ARRAYS:
                arrays[name] = _load_array(folder / f"removal_{number}_{name}.npy", mapped)
        removals.append(replace(removal, **arrays))
    return replace(derivation, removals=tuple(removals))


def _load_words(folder: Path) -> list[str]:
    try:
        return msgspec.json.decode((folder / "words.json").read_bytes(), type=list[str])
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from error


def _load_splitter(folder: Path) -> str | None:
    path = folder / SPLITTER
    return path.read_bytes().decode() if path.exists() else None


def _load_array(path: Path, mapped: bool) -> Any:
    """Memory-mapped, so that every user and worker shares one copy. Mapping also checks the size against the file's."""
    array = np.load(path, mmap_mode="r", allow_pickle=False)
    return np.asarray(array) if mapped else np.array(array, order="C")


def _save_arrays(owner: object, names: tuple[str, ...], folder: Path, prefix: str = "") -> None:
    for name in names:
        array = getattr(owner, name)
        if array is not None:
            _save_array(folder / f"{prefix}{name}.npy", array)


def _save_array(path: Path, array: np.ndarray) -> None:
    with path.open("wb") as file:
        # Given a real file, NumPy writes to it by itself, and its errors do not say that the disk is full.
        np.save(SimpleNamespace(write=file.write), array, allow_pickle=False)
