"""What the benchmarks share: a corpus cut to size, a stopwatch, and a table printed as it grows."""

import time
from collections.abc import Callable
from typing import TypeVar

from explorer.corpus.corpus import Corpus

T = TypeVar("T")


def first_words(corpus: Corpus, n: float) -> Corpus:
    """Whole documents, up to about n words."""
    document_ends = corpus.sentence_starts[corpus.document_starts[1:]]
    return corpus.select(document_ends <= n)


def timed(work: Callable[[], T]) -> tuple[float, T]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def seconds_for(work: Callable[..., object], *arguments: object, **options: object) -> float:
    seconds, _ = timed(lambda: work(*arguments, **options))
    return seconds


def row(*cells: object) -> None:
    shown = [f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print("|", " | ".join(shown), "|", flush=True)
