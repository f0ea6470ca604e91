"""Pooled vectors: a model's single run and its replicas, turned to fit one another and averaged.

Much of what one run says is the luck of training, which the average leaves out. `docs/methods.md` has the recipe.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.progress import Progress, silent
from explorer.training.record import TrainingRecord
from explorer.vectors.algebra import centred, unit
from explorer.vectors.model import Model

_REPLICA_WEIGHT = 0.5  # against the single run, which saw twice the text
_USES_FOR_HALF_WEIGHT = 40
_OUTPUT_TAKEN_OFF = 0.15
_STRENGTH_POWER = 0.25  # of each direction's variance
_FEWEST_WORDS = 20  # with fewer, a replica has no shape to fit


def pooled(single: Model, progress: Progress = silent) -> Model:
    """`single` has its replicas."""
    record = single.record_for("Pooling")
    target = _directions(single, record)
    total = target.copy()
    steadied = []
    for number, replica in enumerate(single.replicas):
        progress(number / len(single.replicas), "Pooling the retrainings")
        if len(replica.words) < _FEWEST_WORDS:
            steadied.append(replica.vectors)
            continue
        ids = np.array([single.ids[word] for word in replica.words])
        trust = _trust(replica)
        weighted = trust * _directions(replica, record)
        total[ids] += _REPLICA_WEIGHT * weighted @ rotation_onto(target[ids], weighted)
        if record.start:  # its weak directions are inherited, and no noise
            steadied.append(centred(replica.vectors) * replica.lengths[:, None])
        else:
            steadied.append(_steadied(replica, trust))
    return assembled(single, unit(total) * single.lengths[:, None], steadied)


def assembled(single: Model, vectors: np.ndarray, steadied: Sequence[np.ndarray]) -> Model:
    """The pooled model, from matrices that `pooled` has worked out."""
    replicas = [
        replace(replica, vectors=matrix, output_vectors=None)
        for replica, matrix in zip(single.replicas, steadied, strict=True)
    ]
    return replace(
        single, vectors=vectors, output_vectors=None, replicas=tuple(replicas), side="pooled", single=single
    )


def rotation_onto(target: np.ndarray, source: np.ndarray) -> np.ndarray:
    """What the rows of `source` must be multiplied by to lie nearest to those of `target` (orthogonal Procrustes)."""
    left, _, right = np.linalg.svd(source.T @ target)
    return left @ right


def takes_off_outputs(record: TrainingRecord) -> bool:
    """It steadies skip-gram's neighbours and analogies, but not CBOW's or those after a start."""
    settings = record.settings
    if record.start or settings.subwords:  # pieces of words have no output vectors
        return False
    has_outputs = settings.objective != "hierarchical-softmax"
    return settings.architecture == "skip-gram" and has_outputs


def _directions(run: Model, record: TrainingRecord) -> np.ndarray:
    inputs = centred(run.vectors)
    if run.output_vectors is None or not takes_off_outputs(record):
        return inputs
    return unit(inputs - _OUTPUT_TAKEN_OFF * centred(run.output_vectors))


def _trust(replica: Model) -> np.ndarray:
    """A column with a weight for each word, from 0 if the replica hardly saw it to 1."""
    squares = np.asarray(replica.counts, np.float32)[:, None] ** 2
    return squares / (squares + _USES_FOR_HALF_WEIGHT**2)


def _steadied(replica: Model, trust: np.ndarray) -> np.ndarray:
    """As intervals use it: centred, and with its weak directions, which are mostly noise, made weaker still.

    Averaging does the same to the pooled vectors. A replica must do without, or it would see the other half.
    """
    units = centred(replica.vectors)
    variances, directions = np.linalg.eigh(units.T @ (trust * units))
    strengths = variances.clip(min=0) ** _STRENGTH_POWER
    reweighted = units @ (directions * strengths @ directions.T)
    return unit(reweighted) * replica.lengths[:, None]
