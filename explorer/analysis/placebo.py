"""What chance alone looks like: the corpus with the poles swapped at random in each document."""

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, axis_scores, usable_pairs
from explorer.corpus.corpus import Corpus
from explorer.corpus.halves import sampling_units
from explorer.errors import InputError
from explorer.progress import Progress, silent
from explorer.training.replicas import REPLICAS
from explorer.training.start import Start
from explorer.training.trainer import train
from explorer.vectors.expressions import Weights
from explorer.vectors.model import Model

_MOST_SCORED = 100_000  # of the most frequent words


def swapped(corpus: Corpus, pairs: Pairs, seed: int, together: str | None = None) -> Corpus:
    """On heads, every pole word of a document, or of whatever stays together, changes place with its partner."""
    partner = np.arange(len(corpus.words), dtype=np.int32)
    for first, second in pairs:
        a = corpus.ids[first]
        b = corpus.ids[second]
        are_both_free = partner[a] == a and partner[b] == b
        if are_both_free:
            partner[a] = b
            partner[b] = a
    units = sampling_units(corpus, together)
    heads_by_unit = np.random.default_rng(seed).random(units.max() + 1) < 0.5
    heads_by_token = np.repeat(heads_by_unit[units], np.diff(corpus.sentence_starts))
    tokens = np.where(heads_by_token, partner[corpus.tokens], corpus.tokens)
    return corpus.with_tokens(corpus.words, tokens)


def plain_pairs(model: Model, pairs: Pairs) -> list[tuple[str, str]]:
    """The pairs as words of the corpus, or the reason why there can be no placebo."""
    corpus = model.corpus_for("A placebo")
    if model.record is None:
        raise InputError(
            "A placebo trains again, so it needs a model that was trained here and not altered since."
        )
    poles, _ = usable_pairs(model, pairs)
    return [(_only_word(corpus, first), _only_word(corpus, second)) for first, second in poles.values()]


def _only_word(corpus: Corpus, pole: Weights) -> str:
    word, *others = pole
    if others or word not in corpus.ids:
        raise InputError(
            "A placebo swaps words in the text, so each pole must be one word that the text uses."
        )
    return word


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
    corpus = swapped(model.corpus_for("A placebo"), words, seed, model.together)
    settings = model.record_for("A placebo").settings
    retrained = train(
        corpus,
        replicas=REPLICAS,
        start_from=Start.of(model.single or model),
        together=model.together,
        progress=progress,
        **vars(settings),
    )
    same_side = retrained.using(model.side)
    return axis_scores(same_side, words, same_side.words[:_MOST_SCORED], method=method)
