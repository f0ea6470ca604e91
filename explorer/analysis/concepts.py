"""Growing a list of words for one idea, from those that have been taken and those that have been turned down."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.stability import ranked_with_stability
from explorer.analysis.suggestions import count_floor
from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.uses import matcher, uses_of
from explorer.errors import InputError
from explorer.phrasing import first_sentences
from explorer.vectors.algebra import unit
from explorer.vectors.missing import why_missing
from explorer.vectors.model import Model

_CONTENDERS = 500  # nearest to the list as a whole, which are then looked at one by one
_AVOIDANCE = 1.0  # for each step that a word is nearer to a rejected word than to any member
_FEWEST_USES = 10
_ENOUGH_TO_CHOOSE_FROM = 1000  # words


def members(model: Model, words: Sequence[str]) -> list[str]:
    """Those that the model knows. Says why, if there are none."""
    if isinstance(words, str):
        raise InputError('Give the words as a list, such as ["war", "army"].')
    known = model.known(words)
    if not known:
        reasons = first_sentences([why_missing(word, model) for word in words])
        raise InputError(f"{reasons} Give at least one word that the model knows.".strip())
    return known


def centred_units(model: Model, words: Sequence[str]) -> np.ndarray:
    return unit(model.units(words) - model.centre).astype(np.float32)


def direction(model: Model, words: Sequence[str], against: Sequence[str] = ()) -> np.ndarray:
    """Towards the list's mean and, if there is another, away from that."""
    towards = unit(centred_units(model, members(model, words)).mean(axis=0))
    if not against:
        return towards
    difference = towards - direction(model, against)
    if np.linalg.norm(difference) < 1e-5:
        raise InputError("The two lists are the same, so nothing lies between them. Change one.")
    return unit(difference)


def grow_list(
    model: Model, words: Sequence[str], *, without: Sequence[str] = (), k: int = 20
) -> pd.DataFrame:
    """The next k candidates for a list: like its words, and unlike those of `without`."""
    if isinstance(without, str):
        raise InputError('Give without as a list, such as ["navy"].')
    taken = members(model, words)
    rejected = model.known(without)
    least = least_uses(model)

    def scores(each: Model) -> np.ndarray:
        return _scores(each, taken, rejected, least if each is model else least / 2, k)

    return ranked_with_stability(model, scores, k, [*taken, *rejected])


def least_uses(model: Model) -> int:
    """A rare word adds little to a list, and is often near it by accident."""
    if model.counts is None or np.count_nonzero(model.counts >= _FEWEST_USES) < _ENOUGH_TO_CHOOSE_FROM:
        return 0
    return max(_FEWEST_USES, count_floor(model, []))


@cached
def _have_digits(model: Model) -> np.ndarray:
    return pd.Series(model.words, dtype="str").str.contains(r"\d").to_numpy(bool)


def _scores(model: Model, taken: list[str], rejected: list[str], least: float, k: int) -> np.ndarray:
    known = members(model, taken)
    rough = model.of_frequent(model.similarities(direction(model, known)), least, None)
    ids = model.best(rough, max(_CONTENDERS, 2 * k), without=[*taken, *rejected])
    ids = ids[~_have_digits(model)[ids]]
    units = unit(unit(np.asarray(model.vectors[ids])) - model.centre)
    scores = np.full(len(model.words), -np.inf, np.float32)
    scores[ids] = units @ direction(model, known)
    unwanted = model.known(rejected)
    if unwanted:
        nearest_member = (units @ centred_units(model, known).T).max(axis=1)
        nearest_rejected = (units @ centred_units(model, unwanted).T).max(axis=1)
        scores[ids] -= _AVOIDANCE * np.maximum(0, nearest_rejected - nearest_member)
    return scores


def fit(model: Model, words: Sequence[str]) -> pd.Series:
    """Each member's cosine with the mean of the others, least first. NaN for a list of one."""
    known = members(model, words)
    units = centred_units(model, known)
    cosines = np.sum(units * unit(units.sum(axis=0) - units), axis=1) if len(known) > 1 else [np.nan]
    return pd.Series(cosines, known, float).sort_values()


@cached
def listed_tokens(corpus: Corpus, words: tuple[str, ...]) -> np.ndarray:
    """Where each use of a list's words starts. Uses that start together, as war and war* do, count once."""
    is_listed = np.zeros(len(corpus.words), bool)
    starts = []
    for word in words:
        ids = matcher(corpus, word).single_tokens
        if ids is None:
            starts.append(uses_of(corpus, word).starts)
        else:
            is_listed[ids] = True
    of_single_words = np.flatnonzero(is_listed[corpus.tokens])
    return np.unique(np.concatenate([of_single_words, *starts])) if starts else of_single_words


@dataclass(frozen=True)
class Coverage:
    uses: int
    share_of_words: float
    share_of_documents: float


def coverage(corpus: Corpus, words: Sequence[str]) -> Coverage:
    places = listed_tokens(corpus, tuple(words))
    in_each = np.diff(np.searchsorted(places, corpus.document_bounds))
    return Coverage(len(places), len(places) / corpus.n_tokens, float(np.mean(in_each > 0)))
