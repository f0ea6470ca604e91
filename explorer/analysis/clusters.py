"""Groups of similar words, each named by its typical members."""

from dataclasses import dataclass

import numpy as np

from explorer.vectors.model import unit

_SAMPLE = 4000


@dataclass(frozen=True)
class Clusters:
    of_word: np.ndarray
    names: list[str]


def clusters(words: list[str], units: np.ndarray, most: int = 10) -> Clusters:
    """Spherical k-means on the vectors themselves, so a word's group does not depend on the map.

    It is written out because importing scikit-learn would hold up the first map for over a second.
    """
    k = max(1, min(most, round(len(words) ** 0.5 / 2.5)))
    centred = unit(units - units.mean(axis=0))
    sample = centred[:: len(words) // _SAMPLE + 1]
    centres = sample[np.random.default_rng(0).choice(len(sample), k, replace=False)]
    for _ in range(25):
        centres = unit(np.eye(k, dtype=np.float32)[(sample @ centres.T).argmax(axis=1)].T @ sample)
    closeness = centred @ centres.T
    used, of_word = np.unique(closeness.argmax(axis=1), return_inverse=True)
    names = []
    for number, centre in enumerate(used):
        members = np.flatnonzero(of_word == number)
        frequent = members[: max(12, min(150, len(members) // 3))]
        first, *others = (words[i] for i in frequent[np.argsort(-closeness[frequent, centre])])
        names.append(" · ".join([first, *[word for word in others if word[:4] != first[:4]][:1]]))
    return Clusters(of_word, names)


def heart(places: np.ndarray, members: np.ndarray) -> int:
    """The member in the densest part of its group on a map, which is where the group's name belongs."""
    sample = members[:: len(members) // 300 + 1]
    distances = np.linalg.norm(places[sample, None] - places[sample], axis=2)
    return int(sample[np.sort(distances, axis=1)[:, : len(sample) // 4 + 1].sum(axis=1).argmin()])
