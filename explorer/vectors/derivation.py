"""Where a model came from, if it was made from another by removing directions."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from explorer.training.record import TrainingRecord

REMOVAL_METHODS = {"projection": "Projection", "hard": "Hard debiasing"}
AXIS_METHODS = {"mean": "mean", "pca": "first principal component"}


@dataclass(frozen=True, eq=False)
class Removal:
    """One direction that was taken out. The last three fields are None if only a note records it."""

    pairs: tuple[tuple[str, str], ...]
    method: str  # of REMOVAL_METHODS
    axis_method: str | None = None  # of AXIS_METHODS
    direction: np.ndarray | None = None
    leans: np.ndarray | None = None  # every word's cosine with the direction, just before

    @property
    def name(self) -> str:
        return axis_name(self.pairs)

    @property
    def how(self) -> str:
        return REMOVAL_METHODS[self.method].lower()


@dataclass(frozen=True)
class Original:
    """What the library knew of the first model. It is a copy, since that model may be deleted or left behind."""

    id: str = ""
    name: str = ""
    corpus: str = ""  # its corpus's name
    part_of: str = ""  # a sentence, if that corpus was part of another
    sample: str = ""  # the catalogue's key for the corpus, or for downloaded vectors


@dataclass(frozen=True, eq=False)
class Derivation:
    original: Original
    record: "TrainingRecord | None"  # the original's; None if that was imported
    side: str  # which of the original's vectors were taken
    removals: tuple[Removal, ...]  # first to last


def axis_name(pairs: tuple[tuple[str, str], ...]) -> str:
    first = " – ".join(pairs[0])
    if len(pairs) == 1:
        return first
    return f"{first} ({len(pairs)} pairs)"
