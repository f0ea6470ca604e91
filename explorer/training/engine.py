"""What the trainer needs from an engine."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from explorer.training.huffman import Paths

FINAL_RATE = 0.004  # as a share of the first


class Engine(Protocol):
    paths: Paths | None  # under hierarchical softmax, the tree whose nodes the output rows are

    def train(
        self, sentences: np.ndarray, tick: Callable[[float], None], end_epoch: Callable[[], None]
    ) -> None:
        """Run every epoch on these sentences, calling `tick` often with the share done. Either call may raise."""

    def inputs(self, n: int | None = None) -> np.ndarray:
        """The first n words' vectors as they now are."""

    def outputs(self) -> np.ndarray: ...

    def subwords(self) -> np.ndarray | None: ...
