"""What the Neighbours page lists, for thousands of words at once."""

import numpy as np
import pandas as pd

from explorer.analysis.intervals import FEWEST_REPLICAS
from explorer.analysis.nearest import nearest
from explorer.analysis.neighbourhood import Limits
from explorer.analysis.stability import can_be_asked
from explorer.analysis.suggestions import count_floors
from explorer.progress import Progress
from explorer.vectors.algebra import unit
from explorer.vectors.model import Model

_NONE = -1


def every_neighbourhood(model: Model, n_words: int, progress: Progress) -> pd.DataFrame:
    """A row for each of the first words: the ids of its neighbours, their similarities, and who agrees.

    `out_of` is 0 where too few replicas have the word.
    """
    k = min(Limits.length, len(model.words) - 1)
    floors = count_floors(model)[:n_words]
    progress(0, "Finding each word's neighbours")
    near, similarities = _nearest_of_each(model, np.arange(len(floors)), floors, k)
    found_in = np.zeros(near.shape, int)
    out_of = np.zeros(len(near), int)
    for number, replica in enumerate(model.replicas):
        progress((1 + number) / (1 + len(model.replicas)), "Asking the retrainings")
        if can_be_asked(replica, k):
            theirs = _as_a_replica_has_them(model, replica, floors, k)
            found_in += (near[:, :, None] == theirs[:, None, :]).any(axis=2)
            out_of += theirs[:, 0] != _NONE
    out_of[out_of < FEWEST_REPLICAS] = 0
    columns = {"near": list(near), "similarity": list(similarities), "found_in": list(found_in)}
    return pd.DataFrame({"word": model.words[:n_words], **columns, "out_of": out_of})


def _as_a_replica_has_them(model: Model, replica: Model, floors: np.ndarray, k: int) -> np.ndarray:
    """By the model's ids."""
    ids = np.array([model.ids[word] for word in replica.words])
    rows = np.flatnonzero(ids < len(floors))
    near, _ = _nearest_of_each(replica, rows, floors[ids[rows]] / 2, k)  # it saw half
    theirs = np.full((len(floors), k), _NONE)
    theirs[ids[rows]] = ids[near]
    return theirs


def _nearest_of_each(
    model: Model, rows: np.ndarray, floors: np.ndarray, k: int
) -> tuple[np.ndarray, np.ndarray]:
    units = unit(np.asarray(model.vectors))
    near = np.zeros((len(rows), k), np.int32)
    similarities = np.zeros((len(rows), k), np.float32)
    for floor in np.unique(floors):
        barred = None if model.counts is None else model.counts < floor
        has_it = floors == floor
        near[has_it], similarities[has_it] = nearest(units, k, rows[has_it], barred)
    return near, similarities
