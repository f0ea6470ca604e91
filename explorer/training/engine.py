"""What the trainer needs from an engine."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.training.cost import check_memory
from explorer.training.huffman import Paths
from explorer.training.settings import Settings


class Engine(Protocol):
    paths: Paths | None  # under hierarchical softmax, the tree whose nodes the output rows are

    def prepare(self) -> None:
        """Do any compiling now, off the training clock."""

    def train(
        self, sentences: np.ndarray, tick: Callable[[float], None], end_epoch: Callable[[], None]
    ) -> None:
        """Run every epoch on these sentences, calling `tick` often with the share done. Either call may raise."""

    def inputs(self, n: int | None = None) -> np.ndarray:
        """The first n words' vectors as they now are."""

    def outputs(self) -> np.ndarray: ...

    def subwords(self) -> np.ndarray | None: ...


def new_engine(corpus: Corpus, settings: Settings) -> Engine:
    """Refuses, before anything large is allocated, if the run would not fit in memory."""
    kind = _engine_class(settings)  # first, so that the memory its libraries take is counted
    check_memory(corpus, settings)
    return kind(corpus, settings)


def _engine_class(settings: Settings) -> Callable[[Corpus, Settings], Engine]:
    if settings.engine == "gensim":
        from explorer.training.gensim_engine import GensimEngine

        return GensimEngine
    from explorer.training.builtin_engine import BuiltinEngine

    return BuiltinEngine
