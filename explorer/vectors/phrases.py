"""Vectors for what training gave none: phrases, patterns and rare words. `company.py` has the arithmetic."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE
from explorer.corpus.tokeniser import is_unspaced
from explorer.corpus.uses import Phrase, Uses, fitting, matched_words, uses_of
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.algebra import unit
from explorer.vectors.company import WINDOW, Company, company_of
from explorer.vectors.expressions import words_of_expression
from explorer.vectors.missing import has_hyphen, is_a_list, is_written_hyphenated

if TYPE_CHECKING:
    from explorer.vectors.model import Model

FEWEST_USES = 5  # for a phrase to count as one of a model's words
_AROUND_A_NAME = ' "“”„«».,;:!?'
METHOD = (
    f"A phrase, a pattern or a rare word was given a vector from the words within {WINDOW} of its uses, after Khodak "
    "et al. (2018): their unit vectors were weighted by how far their counts exceed chance, summed, and mapped by a "
    "ridge regression learnt on the commonest words."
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


def own_words(model: "Model", query: str) -> list[str]:
    return [*Phrase.of(query, model.tokeniser).words, *matched(model, query)]


@cached
def company(model: "Model", query: str) -> Company:
    return company_of(model, query, uses_in(model, query))


@cached
def vector_of(model: "Model", query: str) -> np.ndarray:
    """As long as a typical word's, and as far from the model's centre."""
    if model.text is None:
        return model.units(parts_of(model, query)).mean(axis=0) * np.median(model.lengths)
    direction = unit(company(model, query).foretold(model))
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
    if model.text is None:
        return ("A phrase or a pattern was taken as the mean of its words' unit vectors.",)
    return (METHOD,)
