"""Which files hold a corpus and a model: NumPy arrays, Parquet and JSON, and never a pickle."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.corpus.corpus import Corpus
from explorer.corpus.options import ReadOptions
from explorer.corpus.tokeniser import Tokeniser
from explorer.disk import read_json, write_json
from explorer.vectors.model import Model

_CORPUS_ARRAYS = ("frequencies", "tokens", "sentence_starts", "document_starts", "text", "text_spans")
_MODEL_ARRAYS = ("vectors", "counts", "output_vectors", "subwords", "snapshots")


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
    return {
        "words": len(model.words),
        "dimensions": model.dimensions,
        "notes": model.notes,
        "tokeniser": asdict(model.tokeniser),
        "training": model.training,
    }


def load_model(
    folder: Path, manifest: dict[str, Any], corpus: Corpus | None, *, mapped: bool = True
) -> Model:
    paths = {name: folder / f"{name}.npy" for name in _MODEL_ARRAYS}
    return Model(
        **{name: _load_array(path, mapped) for name, path in paths.items() if path.name in manifest["files"]},
        words=read_json(folder / "words.json"),
        notes=manifest["notes"],
        tokeniser=Tokeniser(**manifest["tokeniser"]),
        training=manifest["training"],
        corpus=corpus,
    )


def _load_array(path: Path, mapped: bool) -> Any:
    """Memory-mapped, so that every user and worker shares one copy. Mapping also checks the size against the file's."""
    array = np.load(path, mmap_mode="r", allow_pickle=False)
    return np.asarray(array) if mapped else np.array(array, order="C")


def _save_arrays(owner: object, names: tuple[str, ...], folder: Path) -> None:
    for name in names:
        if (array := getattr(owner, name)) is not None:
            np.save(folder / f"{name}.npy", array, allow_pickle=False)
