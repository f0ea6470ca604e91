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
from explorer.analysis.pca import principal_components
from explorer.cache import cached
from explorer.errors import InputError
from explorer.phrasing import counted, quoted
from explorer.progress import Progress, silent
from explorer.vectors.algebra import unit
from explorer.vectors.model import Model

METHODS = {"pca": "PCA", "tsne": "t-SNE", "umap": "UMAP"}
MAX_WORDS = 50_000
FEWEST_WORDS = {"pca": 3, "tsne": 10, "umap": 10}
_NEIGHBOURS_CHECKED = 10
_BLOCK_CELLS = 4_000_000
_BLOCK_WORDS = 100
_NO_DIFFERENCE = 1e-6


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
    check_not_all_alike(model, chosen)

    units = model.units(chosen).astype(np.float32, copy=False)
    principal = principal_components(units, count=max(which) + 1)
    places = principal.place(units, which)
    if method != "pca":
        places = _arranged(method, units, places, seed, progress)

    coordinates = dict(zip("xyz", places.T.astype(np.float32), strict=False))
    table = pd.DataFrame({"word": chosen, **coordinates})
    table.attrs = {"kept": kept(units, places)}
    if method == "pca":
        table.attrs["variance"] = [principal.share(number) for number in which]
    return table


def _arranged(method: str, units: np.ndarray, start: np.ndarray, seed: int, progress: Progress) -> np.ndarray:
    def watch(done: float, so_far: np.ndarray) -> None:
        progress(done, "Arranging the words", frame=packed(fitted(so_far).T))

    progress(0, "Finding each word's neighbours")
    arrange = layouts.tsne if method == "tsne" else layouts.umap
    return arrange(units, start, seed, watch)


def _check_components(which: list[int], most: int) -> None:
    are_different = len(set(which)) == len(which)
    are_in_range = all(0 <= each < most for each in which)
    if len(which) not in (2, 3) or not are_different or not are_in_range:
        raise InputError(f"A map needs 2 or 3 different components, from 1 to {most}.")


def check_not_all_alike(model: Model, words: list[str]) -> None:
    """It looks no further than the first block of words with a difference."""
    for start in range(0, len(words), _BLOCK_WORDS):
        units = model.units([words[0], *words[start : start + _BLOCK_WORDS]])
        if np.ptp(units, axis=0).max() >= _NO_DIFFERENCE:
            return
    raise InputError(
        "These words all have the same vector, so there is nothing to map. Choose others, or train again."
    )


def kept(units: np.ndarray, places: np.ndarray, sample: int = 400) -> float:
    """The share of each word's nearest neighbours (ten, given enough words) that are also its nearest on the map."""
    n = len(units)
    k = min(_NEIGHBOURS_CHECKED, max(1, (n - 1) // 3))
    evenly_spread = np.linspace(0, n - 1, min(n, sample))
    rows = np.unique(evenly_spread.astype(int))
    true_neighbours, _ = nearest(units, k, rows)
    shown_neighbours = _nearest_on_the_map(places, k, rows)
    matches = true_neighbours[:, :, None] == shown_neighbours[:, None, :]
    return float(matches.any(axis=2).mean())


def _nearest_on_the_map(places: np.ndarray, k: int, rows: np.ndarray) -> np.ndarray:
    places = (places - places.mean(axis=0)).astype(float)
    squared_lengths = (places**2).sum(axis=1)
    n_blocks = len(rows) * len(places) // _BLOCK_CELLS + 1
    found = []
    for block in np.array_split(rows, n_blocks):
        # Minus the squared distance, but for a term that is the same along each row.
        closeness = 2 * places[block] @ places.T - squared_lengths
        closeness[np.arange(len(block)), block] = -np.inf
        found.append(np.argpartition(closeness, -k, axis=1)[:, -k:])
    return np.vstack(found)


def fitted(places: np.ndarray) -> np.ndarray:
    """Centred and scaled into -1 to 1, so that successive layouts fill the same view."""
    low = places.min(axis=0)
    high = places.max(axis=0)
    middle = (low + high) / 2
    reach = (high - low).max() / 2
    return (places - middle) / (reach or 1)


@cached
def time_lapse(model: Model) -> np.ndarray:
    """The most frequent words at each snapshot of training, on the axes of the finished model."""
    if model.snapshots is None:
        raise InputError(
            "A time-lapse needs snapshots from training, which only a trained model's input vectors have."
        )
    frames = unit(np.asarray(model.snapshots, np.float32))
    return principal_components(frames[-1], count=2).place(frames, [0, 1])


def words_to_map(model: Model, method: str, words: int | Sequence[str]) -> list[str]:
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}, not {quoted(str(method))}.")
    chosen = model.words[: max(0, words)] if isinstance(words, int | np.integer) else model.known(words)
    if len(chosen) > MAX_WORDS:
        raise InputError(f"A map holds at most {MAX_WORDS:,} words, not {len(chosen):,}. Choose fewer.")
    if len(chosen) < FEWEST_WORDS[method]:
        way_out = "Add more words"
        if len(chosen) >= FEWEST_WORDS["pca"]:
            way_out += ", or use PCA"
        raise InputError(
            f"{METHODS[method]} needs at least {FEWEST_WORDS[method]} words to show anything, "
            f"and {there_are_known(len(chosen))}. {way_out}."
        )
    return chosen


def there_are_known(n_words: int) -> str:
    verb = "is" if n_words == 1 else "are"
    return f"there {verb} {counted(n_words, 'known word')} here"


def packed(numbers: np.ndarray) -> str:
    """Numbers as base64 float32: the compact form that fits in JSON."""
    return base64.b64encode(np.ascontiguousarray(numbers, "<f4").tobytes()).decode()


def unpacked(text: str) -> np.ndarray:
    return np.frombuffer(base64.b64decode(text), "<f4")


def matching_words(model: Model, pattern: str) -> list[str]:
    """Words that fit a pattern in which * is any letters and ? is one. With neither, words that contain it."""
    pattern = model.tokeniser.normalise(pattern).strip()
    pattern = pattern.replace("[", "[[]")  # a bracket stands for itself
    if "*" not in pattern and "?" not in pattern:
        pattern = f"*{pattern}*"
    fits = re.compile(fnmatch.translate(pattern)).match
    return list(islice(filter(fits, model.words), MAX_WORDS))
