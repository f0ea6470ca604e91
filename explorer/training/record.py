"""What is known of how a model was trained. Its limits are checked whenever it is read from a file."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from explorer.corpus.options import ReadOptions
from explorer.phrasing import quoted
from explorer.training.settings import Settings

Count = Annotated[int, Meta(ge=0, le=10**15)]
Amount = Annotated[float, Meta(ge=0, le=1e15)]
Share = Annotated[float, Meta(ge=0, le=1)]
Sample = Literal["training", "held_out"]
_OVERFITTING_RISE = 1.05


@dataclass(frozen=True, kw_only=True)
class History:
    """What was measured as training went."""

    # Before the first epoch, and after each.
    losses: dict[Sample, Annotated[list[Amount], Meta(min_length=1)]] = field(default_factory=dict)
    moments: list[Share] = field(default_factory=list)  # how much was done at each snapshot
    # Those of each watched word, at each moment.
    neighbours: list[dict[str, list[str]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        if len(self.neighbours) != len(self.moments):
            raise ValueError("each moment has its neighbours")
        if any(list(near) != self.watched for near in self.neighbours):
            raise ValueError("the same words are watched throughout")

    @property
    def watched(self) -> list[str]:
        return list(self.neighbours[0]) if self.neighbours else []

    @property
    def held_out_losses(self) -> list[float]:
        return self.losses.get("held_out", [])

    @property
    def overfitting_from(self) -> int | None:
        """The epoch with the lowest held-out loss, if that loss has since risen by over a twentieth."""
        losses = self.held_out_losses
        if losses and losses[-1] > _OVERFITTING_RISE * min(losses):
            return int(np.argmin(losses))
        return None


@dataclass(frozen=True, kw_only=True)
class StartRecord:
    """What training began from. It is a copy, since that model may be deleted."""

    name: str = ""
    source: str = ""  # for a download
    words: Count  # of the model's, that it had
    length: Annotated[float, Meta(gt=0, le=100)]  # at which their vectors began

    @property
    def in_words(self) -> str:
        return quoted(self.name) if self.name else "other vectors"


@dataclass(frozen=True, kw_only=True)
class TrainingRecord(History):
    settings: Settings
    repeatable: bool
    corpus_hash: str
    corpus_words: Count
    corpus_documents: Count
    reading: ReadOptions
    held_out_sentences: list[Count]
    together: str | None = None  # the column whose documents stay in one half, when it is retrained
    start: StartRecord | None = None
    software: str
    seconds: Amount
    estimated_seconds: Annotated[float, Meta(gt=0, le=1e15)]
