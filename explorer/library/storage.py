"""Which files hold a corpus and a model: NumPy arrays, Parquet and JSON, and never a pickle."""

import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.corpus.corpus import Corpus
from explorer.corpus.options import ReadOptions
from explorer.corpus.tokeniser import Tokeniser
from explorer.disk import read_json, write_json
from explorer.vectors.derivation import Derivation, Original, Removal
from explorer.vectors.model import Model

_CORPUS_ARRAYS = ("frequencies", "tokens", "sentence_starts", "document_starts", "text", "text_spans")
_MODEL_ARRAYS = ("vectors", "counts", "output_vectors", "subwords", "snapshots")
_REMOVAL_ARRAYS = ("direction", "leans")
_REMOVAL_NOTE = re.compile(r"The direction (.+) – (.+) was removed by (projection|hard)(?: debiasing)?\.")


def save_corpus(corpus: Corpus, folder: Path) -> dict[str, Any]:
    """Write the files, and return what belongs in the manifest."""
    _save_arrays(corpus.compacted(), (*_CORPUS_ARRAYS, "index"), folder)
    write_json(folder / "words.json", corpus.words)
    corpus.documents.to_parquet(folder / "documents.parquet")
    return {
        "documents": corpus.n_documents,
        "tokens": corpus.n_tokens,
        "words": len(corpus.words),
        "hash": corpus.fingerprint,
        "notes": corpus.notes,
        "options": asdict(corpus.options),
        "tokeniser": asdict(corpus.tokeniser),
    }


def load_corpus(folder: Path, manifest: dict[str, Any], *, mapped: bool = True) -> Corpus:
    return Corpus(
        **{name: _load_array(folder / f"{name}.npy", mapped) for name in _CORPUS_ARRAYS},
        stored_index=_load_array(folder / "index.npy", mapped) if mapped else None,
        words=read_json(folder / "words.json"),
        documents=pd.read_parquet(folder / "documents.parquet"),
        notes=manifest["notes"],
        options=ReadOptions(**manifest["options"]),
        tokeniser=Tokeniser(**manifest["tokeniser"]),
    )


def save_model(model: Model, folder: Path) -> dict[str, Any]:
    _save_arrays(model, _MODEL_ARRAYS, folder)
    write_json(folder / "words.json", model.words)
    manifest = {
        "words": len(model.words),
        "dimensions": model.dimensions,
        "notes": model.notes,
        "tokeniser": asdict(model.tokeniser),
        "training": model.training,
        "side": model.side,
    }
    if model.derivation:
        manifest["derivation"] = _save_derivation(model.derivation, folder)
    return manifest


def load_model(
    folder: Path, manifest: dict[str, Any], corpus: Corpus | None, *, mapped: bool = True
) -> Model:
    paths = {name: folder / f"{name}.npy" for name in _MODEL_ARRAYS}
    derivation = derivation_in(manifest)
    return Model(
        **{name: _load_array(path, mapped) for name, path in paths.items() if path.name in manifest["files"]},
        words=read_json(folder / "words.json"),
        notes=manifest["notes"],
        tokeniser=Tokeniser(**manifest["tokeniser"]),
        training=manifest["training"],
        side=manifest.get("side", "input"),
        derivation=_with_arrays(derivation, folder, mapped) if derivation else None,
        corpus=corpus,
    )


def _save_derivation(derivation: Derivation, folder: Path) -> dict[str, Any]:
    for number, removal in enumerate(derivation.removals):
        _save_arrays(removal, _REMOVAL_ARRAYS, folder, f"removal_{number}_")
    return {
        "original": asdict(derivation.original),
        "training": derivation.training,
        "side": derivation.side,
        "removals": [
            {"pairs": removal.pairs, "method": removal.method, "axis_method": removal.axis_method}
            for removal in derivation.removals
        ],
    }


def derivation_in(manifest: dict[str, Any]) -> Derivation | None:
    """From a model's manifest alone, so without the removals' arrays."""
    record = manifest.get("derivation")
    if record is None:
        return _derivation_in_notes(manifest["notes"])
    removals = tuple(
        Removal(tuple((a, b) for a, b in each["pairs"]), each["method"], each["axis_method"])
        for each in record["removals"]
    )
    return Derivation(Original(**record["original"]), record["training"], record["side"], removals)


def _derivation_in_notes(notes: list[str]) -> Derivation | None:
    """A stored model may have only a note, which names the first pair of its direction."""
    found = filter(None, map(_REMOVAL_NOTE.fullmatch, notes))
    removals = tuple(Removal(((note[1], note[2]),), note[3]) for note in found)
    return Derivation(Original(), {}, "input", removals) if removals else None


def _with_arrays(derivation: Derivation, folder: Path, mapped: bool) -> Derivation:
    removals = []
    for number, removal in enumerate(derivation.removals):
        arrays = {}
        if removal.axis_method is not None:
            for name in _REMOVAL_ARRAYS:
                arrays[name] = _load_array(folder / f"removal_{number}_{name}.npy", mapped)
        removals.append(replace(removal, **arrays))
    return replace(derivation, removals=tuple(removals))


def _load_array(path: Path, mapped: bool) -> Any:
    """Memory-mapped, so that every user and worker shares one copy. Mapping also checks the size against the file's."""
    array = np.load(path, mmap_mode="r", allow_pickle=False)
    return np.asarray(array) if mapped else np.array(array, order="C")


def _save_arrays(owner: object, names: tuple[str, ...], folder: Path, prefix: str = "") -> None:
    for name in names:
        array = getattr(owner, name)
        if array is not None:
            np.save(folder / f"{prefix}{name}.npy", array, allow_pickle=False)
