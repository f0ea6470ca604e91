"""What a corpus of this size can and cannot support."""

import numpy as np
import pandas as pd

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.phrasing import counted

MEASURABLE = 20  # uses of a word below which no lean is reported
_OFTEN = 100  # uses
_SMALL = 200_000  # words
_SEARCHED_FOR_REPEATS = 10_000_000  # words
_SHORTEST_REPEAT = 5  # words
_HELPED_BY_A_START = range(10_000, 500_000)  # words; see benchmarks/starts.py
_ENGLISH = frozenset(["the", "and", "of", "that", "with", "was", "you", "it", "is"])
_COMMONEST = 50
_ENOUGH_ENGLISH = 4
# Each is for a corpus of fewer words than its number.
_VERDICTS = (
    (10_000, "Enough to watch how training works, but not to find anything out about the text."),
    (
        _SMALL,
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


def wants_a_start(corpus: Corpus) -> bool:
    return corpus.n_tokens in _HELPED_BY_A_START


def is_small(corpus: Corpus) -> bool:
    """Too small for analogies."""
    return corpus.n_tokens < _SMALL


def is_english(corpus: Corpus) -> bool:
    return len(_ENGLISH.intersection(corpus.words[:_COMMONEST])) >= _ENOUGH_ENGLISH


def verdict(corpus: Corpus) -> str:
    text = next(text for limit, text in _VERDICTS if corpus.n_tokens < limit)
    often = corpus.vocabulary_size(_OFTEN)
    enough = corpus.vocabulary_size(MEASURABLE)
    return (
        f"{text} It has {counted(enough, 'word')} used at least "
        f"{MEASURABLE} times, and {often:,} used at least {_OFTEN} times."
    )


@cached
def repeated_share(corpus: Corpus) -> float:
    """How much of the first 10M words is sentences, of five words or more, that have the same words as an earlier one."""
    n_sentences = np.searchsorted(corpus.sentence_starts, _SEARCHED_FOR_REPEATS)
    starts = corpus.sentence_starts[: n_sentences + 1]
    n_tokens = starts[-1]
    lengths = np.diff(starts)
    # With a random number for each word, two sentences have one sum only if they have the same words.
    keys = np.random.default_rng(0).integers(2**63, size=len(corpus.words), dtype=np.uint64)
    sums = np.add.reduceat(keys[corpus.tokens[:n_tokens]], starts[:-1])
    is_repeat = pd.Series(sums).duplicated().to_numpy() & (lengths >= _SHORTEST_REPEAT)
    return float(lengths[is_repeat].sum() / n_tokens)
