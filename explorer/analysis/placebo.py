"""What chance alone looks like: the corpus with the poles swapped at random in each document."""

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, axis_scores, usable_pairs
from explorer.corpus.corpus import Corpus
from explorer.errors import InputError
from explorer.progress import Progress, silent
from explorer.training.replicas import REPLICAS, sampling_units
from explorer.training.trainer import train
from explorer.vectors.model import Model


def swapped(corpus: Corpus, pairs: Pairs, seed: int) -> Corpus:
    """On heads, every pole word of a document (or block, if documents are few) changes place with its partner."""
    partner = np.arange(len(corpus.words), dtype=np.int32)
    for a, b in ((corpus.ids[a], corpus.ids[b]) for a, b in pairs):
        if partner[a] == a and partner[b] == b:
            partner[a], partner[b] = b, a
    units = sampling_units(corpus)
    heads = np.repeat(
        (np.random.default_rng(seed).random(units.max() + 1) < 0.5)[units], np.diff(corpus.sentence_starts)
    )
    return corpus.with_tokens(corpus.words, np.where(heads, partner[corpus.tokens], corpus.tokens))


def plain_pairs(model: Model, pairs: Pairs) -> list[tuple[str, str]]:
    """The pairs as words of the corpus, or the reason why there can be no placebo."""
    corpus = model.corpus_for("A placebo")
    if model.record is None:
        raise InputError(
            "A placebo trains again, so it needs a model that was trained here and not altered since."
        )
    poles = usable_pairs(model, pairs)[0].values()
    if any(len(pole) > 1 or next(iter(pole)) not in corpus.ids for pair in poles for pole in pair):
        raise InputError(
            "A placebo swaps words in the text, so each pole must be one word that the text uses."
        )
    return [(next(iter(a)), next(iter(b))) for a, b in poles]


def placebo_scores(
    model: Model,
    pairs: Pairs,
    *,
    method: str = "mean",
    seed: int = 1,
    progress: Progress = silent,
) -> pd.DataFrame:
    """`axis_scores` for every word, from the same side of a model and replicas trained on the swapped corpus."""
    words = plain_pairs(model, pairs)
    corpus = swapped(model.corpus_for("A placebo"), words, seed)
    settings = model.record_for("A placebo").settings
    retrained = train(corpus, replicas=REPLICAS, progress=progress, **vars(settings)).using(model.side)
    return axis_scores(retrained, words, retrained.words[:100_000], method=method)
