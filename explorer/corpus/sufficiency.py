"""What a corpus of this size can and cannot support."""

import numpy as np
import pandas as pd

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.phrasing import counted

MEASURABLE = 20  # uses of a word below which no lean is reported
_VERDICTS = (
    (10_000, "Enough to watch how training works, but not to find anything out about the text."),
    (
        200_000,
        "Small. Very frequent words get rough neighbours. Analogies and bias scores will be mostly noise.",
    ),
    (
        1_000_000,
        "Enough to sketch the neighbours of frequent words, though many will be chance. Only strong leans will show.",
    ),
    (
        2_000_000,
        "Enough for the neighbours and maps of frequent words, and for strong leans. Few analogies will work.",
    ),
    (15_000_000, "Good for neighbours, maps and the leans of frequent words. Some analogies will work."),
    (float("inf"), "Plenty for neighbours, maps, analogies and bias scores."),
)


def verdict(corpus: Corpus) -> str:
    text = next(text for limit, text in _VERDICTS if corpus.n_tokens < limit)
    often, enough = corpus.vocabulary_size(100), corpus.vocabulary_size(MEASURABLE)
    return (
        f"{text} It has {counted(enough, 'word')} used at least "
        f"{MEASURABLE} times, and {often:,} used at least 100 times."
    )


@cached
def repeated_share(corpus: Corpus) -> float:
    """How much of the first 10M words is sentences, of five words or more, that have the same words as an earlier one."""
    starts = corpus.sentence_starts[: np.searchsorted(corpus.sentence_starts, 10_000_000) + 1]
    keys = np.random.default_rng(0).integers(2**63, size=len(corpus.words), dtype=np.uint64)
    sums, lengths = np.add.reduceat(keys[corpus.tokens[: starts[-1]]], starts[:-1]), np.diff(starts)
    return float(lengths[pd.Series(sums).duplicated().to_numpy() & (lengths >= 5)].sum() / starts[-1])
