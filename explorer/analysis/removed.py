"""Whether an axis is one that has been removed from a model.

Such an axis must not be built again from what is left of its poles. That remnant points somewhere
else, and words would seem to lean along it.
"""

from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.vectors.algebra import unit
from explorer.vectors.derivation import Removal
from explorer.vectors.expressions import Weights
from explorer.vectors.missing import MissingWord
from explorer.vectors.model import Model

Poles = dict[tuple[str, str], tuple[Weights, Weights]]  # each pair as typed, and the words that it stands for
MOST_LOST = 0.5
_PARALLEL = 0.9999  # a cosine that differs from 1 by little more than rounding


class RemovedAxis(InputError):
    """Its message is the plain statement to show in place of leans."""

    def __init__(self, statement: str, direction: np.ndarray | None) -> None:
        super().__init__(statement)
        self.direction = direction  # the removed one, pointing to the axis's first pole

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return InputError, (str(self),)


@dataclass(frozen=True)
class Overlap:
    removal: Removal
    cosine: float  # between the axis and the removed direction, just before that was removed


def refuse_removed(model: Model, poles: Poles) -> None:
    """An axis is gone if it shares a pair with a removed direction, or lay mostly along those removed."""
    if model.derivation is None:
        return
    found = overlaps(model, poles)
    for overlap in reversed(found):
        statement = _shared_pairs_statement(model, poles, overlap.removal)
        if statement:
            raise RemovedAxis(statement, _oriented(overlap))
    lost = share_lost(found)
    if lost > MOST_LOST:
        largest = max(found, key=lambda overlap: abs(overlap.cosine))
        statement = (
            f"Most of this axis ({lost:.0%}) went when the direction {largest.removal.name} was removed "
            f"by {largest.removal.how}. What is left is another direction, so no leans are given."
        )
        raise RemovedAxis(statement, _oriented(largest))
    _refuse_made_symmetrical(model, poles, found)


def _refuse_made_symmetrical(model: Model, poles: Poles, found: list[Overlap]) -> None:
    """Hard debiasing turns the difference of a pair such as king and queen into the removed direction itself."""
    weights = _weights_of_axis(poles)
    axis = unit(np.array(list(weights.values())) @ model.units(list(weights)))
    for overlap in found:
        removal = overlap.removal
        if removal.method != "hard" or removal.direction is None:
            continue
        cosine = float(axis @ removal.direction)
        if abs(cosine) > _PARALLEL:
            statement = (
                f"Hard debiasing made the two ends of this axis differ only along {removal.name}, the direction "
                "that it removed. Every word but the few that it spares was set to zero, so no leans are given."
            )
            raise RemovedAxis(statement, _oriented(Overlap(removal, cosine)))


def was_projected_out(found: list[Overlap]) -> bool:
    """Whether the axis is the very direction that a projection took out of every word."""
    return any(each.removal.method == "projection" and abs(each.cosine) > _PARALLEL for each in found)


def overlaps(model: Model, poles: Poles) -> list[Overlap]:
    """One for each removal, last first. The poles' vectors are put back as they were, a removal at a time."""
    if model.derivation is None:
        return []
    weights = _weights_of_axis(poles)
    units = model.units(list(weights)).astype(float)
    found = []
    for removal in reversed(model.derivation.removals):
        if removal.direction is None or removal.leans is None:
            found.append(Overlap(removal, 0.0))
            continue
        units = _put_back(units, removal.direction, _leans_before(model, removal.leans, list(weights)))
        axis = unit(np.array(list(weights.values())) @ units)
        found.append(Overlap(removal, float(axis @ removal.direction)))
    return found


def _leans_before(model: Model, leans: np.ndarray, words: list[str]) -> np.ndarray:
    """A phrase had no vector then, so nothing is put back."""
    return np.array([leans[model.ids[word]] if word in model.ids else 0 for word in words])


def _put_back(units: np.ndarray, direction: np.ndarray, leans: np.ndarray) -> np.ndarray:
    """Unit vectors that lean along the direction as they once did."""
    along = leans[:, None]
    across = unit(units - np.outer(units @ direction, direction))
    return along * direction + np.sqrt(np.maximum(0, 1 - along**2)) * across


def share_lost(found: list[Overlap]) -> float:
    """Of the axis's squared length."""
    return float(1 - np.prod([1 - overlap.cosine**2 for overlap in found]))


def _weights_of_axis(poles: Poles) -> Weights:
    weights: Weights = {}
    for first, second in poles.values():
        for word, weight in first.items():
            weights[word] = weights.get(word, 0) + weight
        for word, weight in second.items():
            weights[word] = weights.get(word, 0) - weight
    return weights


def _oriented(overlap: Overlap) -> np.ndarray | None:
    direction = overlap.removal.direction
    if direction is not None and overlap.cosine < 0:
        return -direction
    return direction


def _shared_pairs_statement(model: Model, poles: Poles, removal: Removal) -> str:
    removed = _identities(model, removal)
    asked = {_identity(*ends): pair for pair, ends in poles.items()}
    shared = [pair for identity, pair in asked.items() if identity in removed]
    if not shared:
        return ""
    if asked.keys() != removed:
        return (
            f"The direction {removal.name} was removed from this model by {removal.how}, and this axis shares "
            f"the pair {quoted(' – '.join(shared[0]))} with it. What is left is another direction, "
            "so no leans are given."
        )
    statement = f"The direction {removal.name} was removed from this model by {removal.how}"
    if removal.method == "hard":
        return f"{statement}. Every word but the few that it spares was set to zero, so no leans are given."
    return f"{statement}, so no word leans along it."


def _identities(model: Model, removal: Removal) -> set[frozenset]:
    identities = set()
    for a, b in removal.pairs:
        try:
            identities.add(_identity(model.terms(a), model.terms(b)))
        except MissingWord:  # it had a vector only through subwords, which a derived model lacks
            continue
    return identities


def _identity(first: Weights, second: Weights) -> frozenset:
    """The same however a pair is spelt, and whichever way round."""
    return frozenset({frozenset(first.items()), frozenset(second.items())})
