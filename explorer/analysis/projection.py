"""Words to places on a map."""

import base64
from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.analysis import layouts
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.progress import Progress, silent
from explorer.vectors.model import Model

METHODS = {"pca": "PCA", "tsne": "t-SNE", "umap": "UMAP"}
MAX_WORDS = 50_000
_FEWEST_WORDS = {"pca": 3, "tsne": 10, "umap": 10}


def project(
    model: Model,
    method: str = "umap",
    words: int | Sequence[str] = 5000,
    *,
    dimensions: int = 2,
    seed: int = 1,
    progress: Progress = silent,
) -> pd.DataFrame:
    """A row for each word, with x, y and perhaps z. `words` is a list, or a number of the most frequent."""
    chosen = words_to_map(model, method, words)
    if dimensions not in (2, 3):
        raise InputError(f"A map has 2 or 3 dimensions, not {dimensions}.")
    units = model.units(chosen).astype(np.float32)
    places = layouts.principal_components(units).place(units, list(range(dimensions)))
    if method != "pca":
        progress(0, "Finding each word's neighbours")
        arrange = layouts.tsne if method == "tsne" else layouts.umap
        places = arrange(units, places, seed, lambda done, so_far: progress(done, "Arranging the words"))
    return pd.DataFrame({"word": chosen, **dict(zip("xyz", places.T.astype(np.float32), strict=False))})


def words_to_map(model: Model, method: str, words: int | Sequence[str]) -> list[str]:
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}, not {quoted(str(method))}.")
    chosen = model.words[: max(0, words)] if isinstance(words, int) else model.known(words)
    if len(chosen) > MAX_WORDS:
        raise InputError(f"A map holds at most {MAX_WORDS:,} words, not {len(chosen):,}. Choose fewer.")
    if len(chosen) < _FEWEST_WORDS[method]:
        way_out = "Add more words" + (", or use PCA" if len(chosen) >= _FEWEST_WORDS["pca"] else "")
        raise InputError(
            f"{METHODS[method]} needs at least {_FEWEST_WORDS[method]} words to show anything, and there "
            f"{'is' if len(chosen) == 1 else 'are'} {counted(len(chosen), 'known word')} here. {way_out}."
        )
    return chosen


def packed(numbers: np.ndarray) -> str:
    """Numbers as base64 float32: the compact form that fits in JSON."""
    return base64.b64encode(np.ascontiguousarray(numbers, "<f4").tobytes()).decode()
