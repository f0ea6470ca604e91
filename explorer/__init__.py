"""Word2Vec Explorer: train word vectors on your own text, then see, question and check them."""

from importlib import import_module
from typing import Any

# Imported on first use, so that the command line answers before NumPy and pandas have loaded.
_HOMES = {
    "InputError": "errors",
    "Corpus": "corpus.corpus",
    "read_corpus": "corpus.reader",
    "read_sample": "corpus.catalogue",
    "split_documents": "corpus.splitting",
    "passages": "corpus.passages",
    "Model": "vectors.model",
    "read_vectors": "vectors.reader",
    "read_bundle": "library.bundle",
    "write_bundle": "library.bundle",
    "evaluate": "analysis.health",
    "read_test_set": "analysis.question_sets",
    "weat": "analysis.weat",
    "write_vectors": "vectors.writer",
    "train": "training.trainer",
    "project": "analysis.projection",
    "axis_scores": "analysis.axes",
    "concordance": "analysis.concordance",
    "contrast": "analysis.contrasts",
    "trend": "analysis.trends",
    "grow_list": "analysis.concepts",
    "score_documents": "analysis.document_scores",
    "read_word_list": "analysis.list_files",
    "analyse": "analysis.recipes",
    "read_corpus_bundle": "library.bundle",
    "write_site": "ui.site",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(import_module(f"explorer.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
