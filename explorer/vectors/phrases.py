"""Vectors for what training gave none: phrases, patterns and rare words.

Each is made from the words around its uses, after à la carte embeddings (Khodak et al. 2018). In place of their learnt
map back to the word space, the sum is whitened, which needs no pass over the text.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.sufficiency import MEASURABLE
from explorer.corpus.tokeniser import is_unspaced
from explorer.corpus.uses import Phrase, Uses, fitting, matched_words, uses_of
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.algebra import unit
from explorer.vectors.expressions import words_of_expression
from explorer.vectors.missing import has_hyphen, is_a_list, is_written_hyphenated

if TYPE_CHECKING:
    from explorer.vectors.model import Model

WINDOW = 10
FEWEST_USES = 5  # for a phrase to count as one of a model's words
_MOST_USES = 5000  # beyond which an even sample will do
_TIMES_CHANCE = 5  # a context word counts once it is about this much commoner there than elsewhere
_HALF_WEIGHT_AT = 0.001  # a word's share of the text
_SHORTEST = 1e-12
_WHITENED_ON = 5000  # of the most frequent words
_WEAKEST_DIRECTION = 1e-4  # of the strongest's variance. A weaker one has been removed, and must stay so.
_AROUND_A_NAME = ' "“”„«».,;:!?'
METHOD = (
    f"A phrase, a pattern or a rare word was given a vector from the words within {WINDOW} of its uses, after Khodak et "
    "al. (2018): their unit vectors were weighted by how far their counts exceed chance, summed and whitened."
)


def name_of(model: "Model", query: str) -> str | None:
    """What to call a query that is a phrase or a pattern, and that this model can give a vector."""
    phrase = Phrase.of(query, model.tokeniser)
    is_several_words = len(phrase.words) > 1 or any(map(is_unspaced, phrase.words))
    if not (is_several_words or phrase.is_pattern) or is_a_list(query) or words_of_expression(query):
        return None
    name = " ".join(model.tokeniser.normalise(query).split()).strip(_AROUND_A_NAME)
    may_subtract = has_hyphen(name) and not phrase.is_pattern
    text = model.text
    if text is None:
        return name if not may_subtract and parts_of(model, name) else None
    if name in text.ids or not len(uses_in(model, name)):
        return None
    is_a_fluke = may_subtract and len(uses_of(text, name)) < FEWEST_USES and not _is_hyphenated(name, text)
    return None if is_a_fluke else name


_is_hyphenated = cached(is_written_hyphenated)


def uses_in(model: "Model", query: str) -> Uses:
    """For a replica, only those in its half."""
    if model.half is None:
        return uses_of(model.corpus_for("Finding uses"), query)
    uses = uses_of(model.half.corpus, query)
    return uses[model.half.holds(uses.sentences)]


@cached
def parts_of(model: "Model", query: str) -> list[str]:
    """With no text to go by: a phrase's words, or those that a pattern fits. Empty if any is missing."""
    phrase = Phrase.of(query, model.tokeniser)
    if phrase.is_pattern and len(phrase.words) == 1:
        return [model.words[id] for id in fitting(phrase.words[0], _words(model), phrase.left_out)]
    are_known = len(phrase.words) > 1 and all(word in model.ids for word in phrase.words)
    return list(phrase.words) if are_known else []


@cached
def _words(model: "Model") -> pa.Array:
    return pa.array(model.words, pa.large_string())


def matched(model: "Model", query: str) -> list[str]:
    """The words that a pattern stands for, commonest first. Empty for anything else."""
    if query in model.ids or not Phrase.of(query, model.tokeniser).is_pattern:
        return []
    return parts_of(model, query) if model.text is None else matched_words(model.text, query).index.tolist()


@cached
def rows_of(model: "Model", corpus: Corpus) -> np.ndarray:
    """For each of the corpus's words, its row in the model, or -1. One more -1 at the end is for no word."""
    rows = np.full(len(corpus.words) + 1, -1)
    ids = np.array([corpus.ids.get(word, -1) for word in model.words], int)
    rows[ids[ids >= 0]] = np.flatnonzero(ids >= 0)
    return rows


def rarity_weights(model: "Model") -> np.ndarray:
    """Near 1 for most words, and small for the commonest."""
    counts = np.asarray(model.counts, np.float32)
    return _HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + counts / counts.sum())


@dataclass(frozen=True)
class Lens:
    """How a sum of context words' unit vectors is brought back to the word space."""

    usual: np.ndarray  # the mean context, anywhere in the text
    whitening: np.ndarray  # weakens the directions that contexts have in common


@cached
def lens(model: "Model") -> Lens:
    weights = (model.counts * rarity_weights(model)).astype(np.float32)
    usual = (weights / weights.sum() / model.lengths.clip(min=_SHORTEST)) @ model.vectors
    units = unit(np.asarray(model.vectors[:_WHITENED_ON])) - usual
    variances, directions = np.linalg.eigh(units.T @ (weights[:_WHITENED_ON, None] / weights.sum() * units))
    is_kept = variances > _WEAKEST_DIRECTION * variances.max()
    kept = directions[:, is_kept]
    return Lens(usual, (kept / np.sqrt(variances[is_kept])) @ kept.T)


@dataclass(frozen=True)
class Company:
    """The words around something's uses, as rows of a model, and how much each tells of it."""

    rows: np.ndarray
    weights: np.ndarray

    def summed(self, model: "Model") -> np.ndarray:
        return self.weights @ (unit(model.vectors[self.rows]) - model.centre) @ lens(model).whitening

    def closest(self, model: "Model", k: int) -> list[str]:
        """Those that tell most."""
        return [model.words[row] for row in self.rows[np.argsort(-self.weights, kind="stable")[:k]]]


@cached
def company(model: "Model", query: str) -> Company:
    return company_of(model, query, uses_in(model, query))


def company_of(model: "Model", query: str, uses: Uses) -> Company:
    uses = uses.at_most(_MOST_USES)
    corpus = uses.corpus
    counts = uses.context_counts(WINDOW)
    ids = np.flatnonzero(counts)
    by_chance = counts.sum() * corpus.frequencies[ids] / corpus.n_tokens
    weights = np.log1p(counts[ids] / (_TIMES_CHANCE * by_chance + 1))
    rows = rows_of(model, corpus)[ids]
    is_used = (rows >= 0) & (rows != model.ids.get(query, -1))
    return Company(rows[is_used], weights[is_used].astype(np.float32))


@cached
def vector_of(model: "Model", query: str) -> np.ndarray:
    """As long as a typical word's, and as far from the model's centre."""
    if model.text is None:
        return model.units(parts_of(model, query)).mean(axis=0) * np.median(model.lengths)
    direction = unit(company(model, query).summed(model))
    spread = np.sqrt(max(0, 1 - model.centre @ model.centre))
    return (unit(model.centre + spread * direction) * np.median(model.lengths)).astype(np.float32)


def made_among(model: "Model", words: Iterable[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word not in model.ids and not model.is_spelt_out(word)]


def how_made(model: "Model", word: str) -> str:
    """One sentence, for a word of `made_among`."""
    if model.text is None:
        parts = listed([quoted(part) for part in parts_of(model, word)])
        return f"With no text to find {quoted(word)} in, it stands for the mean of {parts}."
    count = model.count(word) or 0
    origin = f"The vector of {quoted(word)} is made from the words around its {counted(count, 'use')}"
    return f"{origin}: too few to trust it." if count < MEASURABLE else f"{origin}."


def notes_on(model: "Model", words: Iterable[str]) -> tuple[str, ...]:
    made = made_among(model, words)
    if len(made) < 2 or model.text is None:
        return tuple(how_made(model, word) for word in made)
    named = listed([f"{quoted(word)} ({model.count(word):,})" for word in made])
    return (f"These have vectors made from the words around their uses: {named}.",)


def method_for(model: "Model", words: Iterable[str]) -> tuple[str, ...]:
    if not made_among(model, words):
        return ()
    return (
        "A phrase or a pattern was taken as the mean of its words' unit vectors."
        if model.text is None
        else METHOD,
    )
