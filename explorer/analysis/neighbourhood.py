"""The shape of a word's neighbourhood, and how the words of a list relate."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.intervals import COSINE, RANGE, interval
from explorer.analysis.own_words import are_new
from explorer.analysis.stability import ranked_with_stability
from explorer.errors import InputError
from explorer.phrasing import counted
from explorer.vectors.algebra import unit
from explorer.vectors.model import Model

MAX_LIST = 40
_FEWEST_IN_A_GRAPH = 6
_LINKS_A_WORD = 3
_WEAKEST_LINK = 0.1
_GAP_BETWEEN_ISLANDS = 1.5  # in links, beyond the longest path
_LAYOUT_STEPS = 60
_WIDENING = 1.25
_SMALLEST_GROUP = 4
_SPLIT = 0.26  # how much more alike within two groups than across them, to call them two


@dataclass(frozen=True)
class Limits:
    """Which words may be a neighbour, and how many are listed."""

    length: int = 12
    least: int = 0  # times seen
    among: int | None = None  # of the most frequent

    @property
    def hides_words(self) -> bool:
        return bool(self.least or self.among)

    @property
    def notes(self) -> tuple[str, ...]:
        if self.least:
            return (f"Among words seen at least {counted(self.least, 'time')}.",)
        if self.among:
            return (f"Among the first {counted(self.among, 'word')}.",)
        return ()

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

    table = ranked_with_stability(model, scores, limits.length, weights)
    if model.start_vectors is not None:
        table["is_new"] = are_new(model, weights, table["word"])
    return table


def similarity_range(model: Model, first: str, second: str) -> tuple[float, float, float]:
    """The score, low and high."""
    table = interval(model, lambda each: {"cosine": each.similarity(first, second)}, limits=COSINE)
    score, low, high = table[RANGE].iloc[0]
    return score, low, high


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
    limits = limits or Limits()
    words = model.neighbours(query, size, min_count=limits.least, among=limits.among)["word"].tolist()
    if len(words) < _FEWEST_IN_A_GRAPH:
        raise InputError(f"A graph needs {_FEWEST_IN_A_GRAPH} neighbours, and there are only {len(words)}.")
    units = model.units(words)
    centre = unit(model.combined(model.terms(query)))
    rest = unit(units - np.outer(units @ centre, centre))
    alike = rest @ rest.T
    links = _links(alike)
    places = _laid_out(_path_lengths(links, len(words)))
    return Graph(words, places, links, _two_groups(rest, alike))


def _links(alike: np.ndarray) -> list[tuple[int, int]]:
    to_others = alike - 2 * np.eye(len(alike))  # puts each word last in its own row
    closest = np.argsort(-to_others, axis=1)[:, :_LINKS_A_WORD]
    links = set()
    for i, row in enumerate(closest.tolist()):
        for j in row:
            if alike[i, j] > _WEAKEST_LINK:
                links.add((min(i, j), max(i, j)))
    return sorted(links)


def _path_lengths(links: list[tuple[int, int]], n: int) -> np.ndarray:
    from scipy.sparse.csgraph import shortest_path

    linked = np.zeros((n, n))
    for i, j in links:
        linked[i, j] = 1
    steps = shortest_path(linked, directed=False)
    longest = steps[np.isfinite(steps)].max()
    return np.minimum(steps, longest + _GAP_BETWEEN_ISLANDS)


def _laid_out(distances: np.ndarray) -> np.ndarray:
    """Stress majorisation from a classical scaling, turned so that its long side is horizontal."""
    n = len(distances)
    jitter = np.random.default_rng(0).normal(0, 0.01, (n, 2))
    places = _classical_scaling(distances) + jitter

    weights = (1 - np.eye(n)) / (distances + np.eye(n)) ** 2
    solver = np.linalg.pinv(_laplacian(weights))
    for _ in range(_LAYOUT_STEPS):
        drawn_distances = np.linalg.norm(places[:, None] - places, axis=2)
        pull = weights * distances / (drawn_distances + 1e-9)
        places = solver @ _laplacian(pull) @ places

    _, _, main_directions = np.linalg.svd(places, full_matrices=False)
    return places @ main_directions.T * [_WIDENING, 1]


def _classical_scaling(distances: np.ndarray) -> np.ndarray:
    n = len(distances)
    centring = np.eye(n) - 1 / n
    _, eigenvectors = np.linalg.eigh(-centring @ distances**2 @ centring)
    return eigenvectors[:, [-1, -2]]  # the largest come last


def _laplacian(weights: np.ndarray) -> np.ndarray:
    return np.diag(weights.sum(axis=1)) - weights


def _two_groups(rest: np.ndarray, alike: np.ndarray) -> np.ndarray:
    """Of the cuts along the neighbours' main direction of difference, the cleanest, if it is clean enough."""
    n = len(rest)
    components, _, _ = np.linalg.svd(rest - rest.mean(axis=0), full_matrices=False)
    order = np.argsort(components[:, 0])
    widest_gap = _SPLIT
    groups = np.zeros(n, int)
    for cut in range(_SMALLEST_GROUP, n - _SMALLEST_GROUP + 1):
        before = order[:cut]
        after = order[cut:]
        within = min(_mean_within(alike, before), _mean_within(alike, after))
        across = alike[np.ix_(before, after)].mean()
        if within - across > widest_gap:
            widest_gap = within - across
            groups = np.isin(np.arange(n), before).astype(int)
    return (groups != groups[0]).astype(int)  # the nearest word's group is 0


def _mean_within(alike: np.ndarray, members: np.ndarray) -> float:
    """Leaving out each word's similarity of 1 with itself."""
    n = len(members)
    return (alike[np.ix_(members, members)].sum() - n) / (n * (n - 1))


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
