"""The shape of a word's neighbourhood, and how the words of a list relate."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.stability import ranked_with_stability
from explorer.errors import InputError
from explorer.phrasing import counted
from explorer.vectors.model import Model, unit

_SPLIT = 0.26  # how much more alike within two groups than across them, to call them two
MAX_LIST = 40


@dataclass(frozen=True)
class Limits:
    """Which words may be a neighbour, and how many are listed."""

    length: int = 12
    least: int = 0  # times seen
    among: int | None = None  # of the most frequent

    @property
    def sentence(self) -> str:
        if self.least:
            return f"Among words seen at least {counted(self.least, 'time')}."
        if self.among:
            return f"Among the first {counted(self.among, 'word')}."
        return ""

    @property
    def in_a_title(self) -> str:
        if self.least:
            return f" (seen at least {counted(self.least, 'time')})"
        if self.among:
            return f" (among the first {self.among:,})"
        return ""


def nearest_words(model: Model, query: str, limits: Limits) -> pd.DataFrame:
    """`model.neighbours`, with how many of the retrainings list each word too."""
    weights = model.terms(query)

    def scores(each: Model) -> np.ndarray:
        least = limits.least if each is model else limits.least / 2  # a replica saw half
        return each.of_frequent(each.scores(weights), least, limits.among)

    return ranked_with_stability(model, scores, limits.length, weights)


@dataclass(frozen=True)
class Graph:
    words: list[str]  # the nearest first
    places: np.ndarray
    links: list[tuple[int, int]]
    groups: np.ndarray  # 0 or 1 for each word; all 0 unless the neighbourhood falls in two

    def group(self, number: int) -> list[str]:
        return [word for word, group in zip(self.words, self.groups, strict=True) if group == number]


def graph(model: Model, query: str, limits: Limits | None = None, size: int = 30) -> Graph:
    """Neighbours linked to those of them that they are most like, apart from what they share with the word."""
    from scipy.sparse.csgraph import shortest_path

    limits = limits or Limits()
    words = model.neighbours(query, size, min_count=limits.least, among=limits.among)["word"].tolist()
    if len(words) < 6:
        raise InputError(f"A graph needs 6 neighbours, and there are only {len(words)}.")
    units, centre = model.units(words), unit(model.combined(model.terms(query)))
    rest = unit(units - np.outer(units @ centre, centre))
    alike = rest @ rest.T
    closest = np.argsort(-(alike - 2 * np.eye(len(words))), axis=1)[:, :3]
    links = sorted(
        {(min(i, j), max(i, j)) for i, row in enumerate(closest.tolist()) for j in row if alike[i, j] > 0.1}
    )
    linked = np.zeros_like(alike)
    for i, j in links:
        linked[i, j] = 1
    steps = shortest_path(linked, directed=False)
    steps = np.minimum(steps, steps[np.isfinite(steps)].max() + 1.5)
    return Graph(words, _laid_out(steps), links, _two_groups(rest, alike))


def _laid_out(distances: np.ndarray) -> np.ndarray:
    """Stress majorisation from a classical scaling, turned so that its long side is horizontal."""
    n = len(distances)
    centring = np.eye(n) - 1 / n
    places = np.linalg.eigh(-centring @ distances**2 @ centring)[1][:, :-3:-1] + np.random.default_rng(
        0
    ).normal(0, 0.01, (n, 2))
    weights = (1 - np.eye(n)) / (distances + np.eye(n)) ** 2
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _ in range(60):
        pull = weights * distances / (np.linalg.norm(places[:, None] - places, axis=2) + 1e-9)
        places = solver @ (np.diag(pull.sum(axis=1)) - pull) @ places
    return places @ np.linalg.svd(places, full_matrices=False)[2].T * [1.25, 1]


def _two_groups(rest: np.ndarray, alike: np.ndarray) -> np.ndarray:
    """Of the cuts along the neighbours' main direction of difference, the cleanest, if it is clean enough."""
    n = len(rest)
    order = np.argsort(np.linalg.svd(rest - rest.mean(axis=0), full_matrices=False)[0][:, 0])
    best, groups = _SPLIT, np.zeros(n, int)
    for cut in range(4, n - 3):
        sides = order[:cut], order[cut:]
        within = min(
            (alike[np.ix_(side, side)].sum() - len(side)) / (len(side) * (len(side) - 1)) for side in sides
        )
        if (gap := within - alike[np.ix_(*sides)].mean()) > best:
            best, groups = gap, np.isin(np.arange(n), sides[0]).astype(int)
    return groups ^ groups[0]


def similarity_table(model: Model, words: list[str]) -> pd.DataFrame:
    known = model.known(words)
    if not 2 <= len(known) <= MAX_LIST:
        raise InputError(
            f"Type from 2 to {MAX_LIST} words that the model knows; there are {len(known)} here."
        )
    units = model.units(known)
    return pd.DataFrame(units @ units.T, index=known, columns=known)


def odd_one_out(similarities: pd.DataFrame) -> str:
    """The word furthest from the mean of them all."""
    return str(similarities.sum().idxmin())
