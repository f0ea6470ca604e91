"""Words to places on a map."""

import base64
import fnmatch
import re
from collections.abc import Sequence
from itertools import islice

import numpy as np
import pandas as pd

from explorer.analysis import layouts
from explorer.analysis.nearest import nearest
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.progress import Progress, silent
from explorer.vectors.model import Model, unit

METHODS = {"pca": "PCA", "tsne": "t-SNE", "umap": "UMAP"}
MAX_WORDS = 50_000
FEWEST_WORDS = {"pca": 3, "tsne": 10, "umap": 10}


def project(
    model: Model,
    method: str = "umap",
    words: int | Sequence[str] = 5000,
    *,
    dimensions: int = 2,
    components: Sequence[int] | None = None,
    seed: int = 1,
    progress: Progress = silent,
) -> pd.DataFrame:
    """A row for each word, with x, y and perhaps z. `words` is a list, or a number of the most frequent.

    `components` chooses PCA's axes, counted from 1. The table's `attrs` hold `kept`, and for PCA `variance`.
    """
    chosen = words_to_map(model, method, words)
    if method != "pca" or not components:
        components = range(1, dimensions + 1)
    which = [number - 1 for number in components]
    _check_components(which, most=max(3, model.dimensions))
    units = model.units(chosen).astype(np.float32)
    if np.ptp(units, axis=0).max() < 1e-6:
        raise InputError(
            "These words all have the same vector, so there is nothing to map. Choose others, or train again."
        )
    principal = layouts.principal_components(units)
    places = principal.place(units, which)
    if method != "pca":
        progress(0, "Finding each word's neighbours")

        def watch(done: float, so_far: np.ndarray) -> None:
            progress(done, "Arranging the words", frame=packed(fitted(so_far).T))

        arrange = layouts.tsne if method == "tsne" else layouts.umap
        places = arrange(units, places, seed, watch)
    table = pd.DataFrame({"word": chosen, **dict(zip("xyz", places.T.astype(np.float32), strict=False))})
    table.attrs = {"kept": kept(units, places)}
    if method == "pca":
        table.attrs["variance"] = np.append(principal.variance, [0, 0])[which].tolist()
    return table


def _check_components(which: list[int], most: int) -> None:
    are_different = len(set(which)) == len(which)
    are_in_range = all(0 <= each < most for each in which)
    if len(which) not in (2, 3) or not are_different or not are_in_range:
        raise InputError(f"A map needs 2 or 3 different components, from 1 to {most}.")


def kept(units: np.ndarray, places: np.ndarray, sample: int = 400) -> float:
    """The share of each word's nearest neighbours (ten, given enough words) that are also its nearest on the map."""
    n = len(units)
    k, rows = min(10, max(1, (n - 1) // 3)), np.unique(np.linspace(0, n - 1, min(n, sample)).astype(int))
    places = (places - places.mean(axis=0)).astype(float)
    shown = []
    for block in np.array_split(rows, len(rows) * n // 4_000_000 + 1):
        closeness = 2 * places[block] @ places.T - (places**2).sum(axis=1)
        closeness[np.arange(len(block)), block] = -np.inf
        shown.append(np.argpartition(closeness, -k, axis=1)[:, -k:])
    return float((nearest(units, k, rows)[0][:, :, None] == np.vstack(shown)[:, None, :]).any(axis=2).mean())


def fitted(places: np.ndarray) -> np.ndarray:
    """Centred and scaled into -1 to 1, so that successive layouts fill the same view."""
    low, high = places.min(axis=0), places.max(axis=0)
    return (places - (low + high) / 2) / ((high - low).max() / 2 or 1)


def time_lapse(model: Model) -> np.ndarray:
    """The most frequent words at each snapshot of training, on the axes of the finished model."""
    if model.snapshots is None:
        raise InputError(
            "A time-lapse needs snapshots from training, which only a trained model's input vectors have."
        )
    frames = unit(np.asarray(model.snapshots, np.float32))
    return layouts.principal_components(frames[-1]).place(frames, [0, 1])


def words_to_map(model: Model, method: str, words: int | Sequence[str]) -> list[str]:
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}, not {quoted(str(method))}.")
    chosen = model.words[: max(0, words)] if isinstance(words, int | np.integer) else model.known(words)
    if len(chosen) > MAX_WORDS:
        raise InputError(f"A map holds at most {MAX_WORDS:,} words, not {len(chosen):,}. Choose fewer.")
    if len(chosen) < FEWEST_WORDS[method]:
        verb = "is" if len(chosen) == 1 else "are"
        way_out = "Add more words"
        if len(chosen) >= FEWEST_WORDS["pca"]:
            way_out += ", or use PCA"
        raise InputError(
            f"{METHODS[method]} needs at least {FEWEST_WORDS[method]} words to show anything, "
            f"and there {verb} {counted(len(chosen), 'known word')} here. {way_out}."
        )
    return chosen


def packed(numbers: np.ndarray) -> str:
    """Numbers as base64 float32: the compact form that fits in JSON."""
    return base64.b64encode(np.ascontiguousarray(numbers, "<f4").tobytes()).decode()


def unpacked(text: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text), "<f4")


def matching_words(model: Model, pattern: str) -> list[str]:
    """Words that fit a pattern in which * is any letters and ? is one. With neither, words that contain it."""
    pattern = model.tokeniser.normalise(pattern).strip().replace("[", "[[]")
    fits = re.compile(
        fnmatch.translate(pattern if "*" in pattern or "?" in pattern else f"*{pattern}*")
    ).match
    return list(islice(filter(fits, model.words), MAX_WORDS))
