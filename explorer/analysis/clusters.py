"""Groups of similar words, each named by its typical members."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.vectors.algebra import unit

_WORDS_FITTED = 4000  # at most; the rest join the nearest centre
_ROUNDS = 25
_FEWEST_NAME_CANDIDATES = 12
_MOST_NAME_CANDIDATES = 150
_RIVALS_WEIGHT = 0.5  # against a word that is near another cluster's centre too
_STEM = 4  # letters; two words that share them would make a dull name
_MEMBERS_SEARCHED_FOR_HEART = 300


@dataclass(frozen=True)
class Clusters:
    of_word: np.ndarray
    names: list[str]


def clusters(words: list[str], units: np.ndarray, most: int = 10, content: Container[str] = ()) -> Clusters:
    """Spherical k-means on the vectors themselves, so a word's group does not depend on the map.

    Groups are named after their words that are in `content`, where they have such.
    It is written out because importing scikit-learn would hold up the first map for over a second.
    """
    suited_to_the_size = round(len(words) ** 0.5 / 2.5)
    k = max(1, min(most, suited_to_the_size))
    centred = unit(units - units.mean(axis=0))
    closeness = centred @ _centres(_thinned(centred, _WORDS_FITTED), k).T
    of_word, used_centres = pd.factorize(closeness.argmax(axis=1))
    names = []
    for number, centre in enumerate(used_centres):
        members = np.flatnonzero(of_word == number)
        with_a_subject = [member for member in members if words[member] in content]
        named_after = np.array(with_a_subject) if len(with_a_subject) > 1 else members
        best_rival = np.delete(closeness, centre, axis=1).max(axis=1, initial=0)
        lead = closeness[:, centre] - _RIVALS_WEIGHT * best_rival
        names.append(_name(words, named_after, lead))
    return Clusters(of_word, names)


def _centres(points: np.ndarray, k: int) -> np.ndarray:
    centres = points[np.random.default_rng(0).choice(len(points), k, replace=False)]
    for _ in range(_ROUNDS):
        closest = (points @ centres.T).argmax(axis=1)
        membership = np.eye(k, dtype=np.float32)[closest]
        centres = unit(membership.T @ points)
    return centres


def _name(words: list[str], members: np.ndarray, closeness: np.ndarray) -> str:
    """The two most characteristic of its frequent members."""
    n_candidates = np.clip(len(members) // 3, _FEWEST_NAME_CANDIDATES, _MOST_NAME_CANDIDATES)
    frequent = members[:n_candidates]
    typical_first = frequent[np.argsort(-closeness[frequent])]
    first = words[typical_first[0]]
    for member in typical_first[1:]:
        if words[member][:_STEM] != first[:_STEM]:
            return f"{first} · {words[member]}"
    return first


def heart(places: np.ndarray, members: np.ndarray) -> int:
    """The member in the densest part of its group on a map, which is where the group's name belongs."""
    sample = _thinned(members, _MEMBERS_SEARCHED_FOR_HEART)
    distances = np.linalg.norm(places[sample, None] - places[sample], axis=2)
    to_nearest_quarter = np.sort(distances, axis=1)[:, : len(sample) // 4 + 1]
    return int(sample[to_nearest_quarter.sum(axis=1).argmin()])


def _thinned(rows: np.ndarray, most: int) -> np.ndarray:
    step = len(rows) // most + 1
    return rows[::step]
