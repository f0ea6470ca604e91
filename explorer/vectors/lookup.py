"""From what a user types to a model's own words."""

from functools import partial
from typing import TYPE_CHECKING

from explorer.corpus.uses import STAR
from explorer.errors import InputError
from explorer.vectors import expressions, phrases
from explorer.vectors.expressions import Weights
from explorer.vectors.missing import MissingWord, is_written_hyphenated, spellings
from explorer.vectors.subwords import spelled_out

if TYPE_CHECKING:
    from explorer.vectors.model import Model


def find(model: "Model", query: str) -> str | None:
    """A word in another spelling, else a phrase or a pattern, else a word that fastText's pieces can make."""
    forms = spellings(query, model)
    for form in forms:
        if form in model.ids:
            return form
    phrase = phrases.name_of(model, query)
    if phrase is not None:
        count = model.count(phrase)
        return phrase if count is None or count >= phrases.FEWEST_USES else None
    if model.subwords is None or expressions.words_of_expression(query) or STAR in query:
        return None
    as_one_word = forms[1]
    has_known_pieces = spelled_out(as_one_word, model.subwords).any()
    return as_one_word if has_known_pieces else None


def find_rare(model: "Model", query: str) -> str | None:
    """What the text uses too seldom for `find`, if there are known words around it to make a vector from."""
    if model.corpus is None or model.counts is None:
        return None
    rare_words = [form for form in spellings(query, model) if form in model.corpus.ids]
    rare = rare_words[0] if rare_words else phrases.name_of(model, query)
    return rare if rare and len(phrases.company(model, rare).rows) else None


def terms(model: "Model", query: str) -> Weights:
    if not query.strip():
        raise InputError("Type a word.")
    if _is_stored(model, query) or not expressions.is_arithmetic(query):
        return {model.word(query): 1.0}
    written = expressions.parse(query, partial(_is_one_word, model))
    weights: Weights = {}
    for text, weight in written.items():
        word = model.find_even_if_rare(text)
        if word is None:
            raise MissingWord(text, model, in_expression=len(written) > 1)
        weights[word] = weights.get(word, 0) + weight
    return weights


def respelled(model: "Model", query: str, wrong: str, right: str) -> str:
    """A word or an expression, with one of its words changed."""
    return expressions.respelled(query, wrong, right, partial(_is_one_word, model))


def _is_stored(model: "Model", text: str) -> bool:
    plain = model.tokeniser.normalise(text).strip()
    if text in model.ids or plain in model.ids:
        return True
    return not plain.startswith("-") and plain.replace("-", "_") in model.ids


def _is_one_word(model: "Model", hyphenated: str) -> bool:
    if _is_stored(model, hyphenated):
        return True
    return model.text is not None and is_written_hyphenated(hyphenated, model.text)
