"""For a model that began from other vectors: what its own text did to them, apart from what it inherited.

A word's *shift* is how far training moved it along an axis. The axis is built from the poles' output vectors, which
begin at zero and so hold only how this text uses the poles. On an axis of their input vectors, a text with no lean
at all would shift every word, merely by blurring the leans that it inherited.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from explorer.cache import cached
from explorer.errors import InputError
from explorer.vectors import phrases
from explorer.vectors.algebra import centred, unit
from explorer.vectors.company import learnt_map
from explorer.vectors.expressions import Weights
from explorer.vectors.model import Model

Part = Literal["shift", "end"]
WEAKENED = "inherited lean weakened"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _View(Model):
    """Its `vectors` are taken at the length that they have, and its poles come from a model of their own."""

    run: Model
    poles: Model

    def vector(self, query: str) -> np.ndarray:
        word = self.word(query)
        if word in self.ids:
            return self.vectors[self.ids[word]]
        # A phrase's vector is a sum of its company's, so its shift is the same sum of theirs.
        near = phrases.company(self, word)
        length = np.linalg.norm(near.foretold(self.run)) or 1
        return near.weights @ self.vectors[near.rows] @ learnt_map(self.run) / length

    def units(self, words: Sequence[str]) -> np.ndarray:
        return self.rows(words)

    def similarities(self, direction: np.ndarray) -> np.ndarray:
        return self.vectors @ unit(direction).astype(np.float32)

    def combined(self, weights: Weights) -> np.ndarray:
        return self.poles.combined(weights)


def has_start(model: Model) -> bool:
    """Whether its leans are shifts. A model made from it by removing a direction has no start to go back to."""
    return model.record is not None and model.record.start is not None


def only_weakens(shifts: pd.DataFrame, ends: pd.DataFrame) -> np.ndarray:
    """For each row of two tables of intervals: whether a clear shift fails to end clearly on the side that it moves to.

    A text with no lean of its own does as much, by wearing away what was inherited.
    """
    rises = (shifts["low"] > 0) & ~(ends["low"] > 0)
    falls = (shifts["high"] < 0) & ~(ends["high"] < 0)
    return (rises | falls).to_numpy()


def of_the_text(model: Model, part: Part = "shift") -> Model:
    """The model as an axis should see it: itself, unless it had a start."""
    if not has_start(model) or isinstance(model, _View):
        return model
    if model.side not in ("pooled", "single"):
        raise InputError(
            "This model began from other vectors, and what the text added shows only in its input vectors. "
            "Choose the pooled vectors or the single run."
        )
    return _view(model, part)


@cached
def _view(model: Model, part: Part) -> Model:
    single = model.single or model
    replicas = tuple(_view_of_run(replica, single, part) for replica in single.replicas if replica.words)
    if len(replicas) < len(single.replicas):
        replicas = ()
    return replace(
        _view_of_run(single, single, part),
        corpus=model.corpus,
        record=model.record,
        side=model.side,
        is_paired=model.is_paired,
        replicas=replicas,
    )


def _view_of_run(run: Model, single: Model, part: Part) -> Model:
    if single.start_vectors is None or run.output_vectors is None:
        raise InputError("This model has lost the vectors that it began from. Train it again.")
    start = np.array(single.start_vectors[[single.ids[word] for word in run.words]])
    is_known = start.any(axis=1)
    if is_known.any():
        start[is_known] = centred(start[is_known])  # on this run's words, as its own vectors are
    end = centred(run.vectors)
    return _View(
        words=run.words,
        vectors=end if part == "end" else end - start,
        run=run,
        poles=replace(run, vectors=centred(run.output_vectors), replicas=()),
        half=run.half,
        counts=run.counts,
        tokeniser=run.tokeniser,
    )
