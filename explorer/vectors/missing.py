"""Why a model has no vector for a word, and what the user may have meant."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.corpus.uses import STAR, split_exceptions, uses_of
from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.expressions import mean_of, words_of_expression

if TYPE_CHECKING:
    from explorer.vectors.model import Model

_HYPHEN = re.compile(r"(?<=\S)[-\u2010\u2011–—](?=\S)")
_MOST_SENTENCES = 2000  # read in search of a hyphenated word
_MOST_SUGGESTIONS = 5
_LONGEST_SPELLING = 100
_LEAST_LIKENESS = 65  # out of 100, for a near spelling


class MissingWord(InputError):
    """The search for near spellings waits until someone reads the message."""

    def __init__(self, query: str, model: "Model", *, in_expression: bool = False) -> None:
        super().__init__()
        self.query = query
        self._model = model
        self._in_expression = in_expression

    @cached_property
    def cause(self) -> str:
        cause = why_missing(self.query, self._model)
        if _may_be_subtraction(self.query, self._model):
            return f"{cause} To subtract, put spaces around the sign: {_HYPHEN.sub(' - ', self.query)}."
        return cause

    @cached_property
    def suggestions(self) -> list[str]:
        """Each can take the missing word's place."""
        return _suggestions(self.query, self._model, self._in_expression)

    def __str__(self) -> str:
        offered = listed([quoted(word) for word in self.suggestions])
        return f"{self.cause} Try {offered or 'another word'}."

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return InputError, (str(self),)


def spellings(query: str, model: "Model") -> list[str]:
    """The query normalised; with _ for its spaces; and, if it holds any words, those joined by _."""
    plain = model.tokeniser.normalise(query).strip()
    forms = [plain, "_".join(plain.split())]
    words = model.tokeniser.words(query)
    if words and STAR not in query:  # tax* is not tax
        forms.append("_".join(words))
    return forms


def why_missing(query: str, model: "Model") -> str:
    return f"{quoted(query)} {reason(query, model)}."


def reason(query: str, model: "Model") -> str:
    """A phrase that follows the word, such as "is never used in this corpus"."""
    other_cases = _other_cases(query, model)
    if other_cases:
        return f"is stored as {quoted(other_cases[0])}"
    if words_of_expression(query):
        return "is an expression, and only a single word will do here"
    if is_a_list(query):
        return "is a list, and this takes one word at a time"
    corpus = model.corpus
    if corpus is None:
        return "is not in this model"

    forms = spellings(query, model)
    for form in forms:
        if form in corpus.ids:
            return _too_rare(corpus.counts[form], model)
    if forms[0] in map(model.tokeniser.normalise, corpus.options.stop_words):
        return "was removed as a stop word"

    seen = len(uses_of(corpus, query))
    if seen and not _may_be_subtraction(query, model):
        return f"is seen {counted(seen, 'time')}, too few for a vector"
    if seen:
        return "is never written with a hyphen in this corpus"
    return "fits nothing in this corpus" if STAR in query else "is never used in this corpus"


def has_hyphen(query: str) -> bool:
    return _HYPHEN.search(query) is not None


def is_a_list(query: str) -> bool:
    """Such as "king, queen", but not "10,000"."""
    without_exceptions, _ = split_exceptions(query)
    items = [item for item in without_exceptions.split(",") if any(map(str.isalpha, item))]
    return len(items) > 1


def _too_rare(seen: int, model: "Model") -> str:
    record = model.original_record
    limit = f"the minimum of {record.settings.min_count}" if record else "the minimum"
    return f"is seen {counted(seen, 'time')}, under {limit}"


def _suggestions(query: str, model: "Model", in_expression: bool) -> list[str]:
    terms = words_of_expression(query)
    if terms:
        return model.known(terms)[:_MOST_SUGGESTIONS]

    words = model.tokeniser.words(query)
    parts = model.known(words)
    found = _other_cases(query, model)
    closed_up = "".join(words)
    if len(words) > 1 and closed_up in model.ids:  # email, for e-mail
        found.append(closed_up)
    if in_expression and len(parts) > 1:
        found.append(mean_of(parts))  # one part alone would change what the expression means
    elif _HYPHEN.search(query) and len(parts) > 1:
        found += parts
    else:
        found += parts + _near_spellings(query, model)
    return list(dict.fromkeys(found))[:_MOST_SUGGESTIONS]


def _near_spellings(query: str, model: "Model") -> list[str]:
    from rapidfuzz import fuzz, process

    spelling = spellings(query, model)[0][:_LONGEST_SPELLING]
    matches = process.extract(
        spelling, model.words, scorer=fuzz.ratio, limit=_MOST_SUGGESTIONS, score_cutoff=_LEAST_LIKENESS
    )
    return [word for word, _score, _id in matches]


def is_written_hyphenated(text: str, corpus: Corpus) -> bool:
    """Whether the corpus itself has these words with hyphens between them."""
    words = corpus.tokeniser.words(text)
    if len(words) < 2:
        return False
    pattern = re.compile(r"\b" + r"[\W_]{0,3}".join(map(re.escape, words)) + r"\b")
    sentences = np.unique(uses_of(corpus, text).sentences)
    for sentence in sentences[:_MOST_SENTENCES].tolist():
        found = pattern.findall(corpus.tokeniser.normalise(corpus.sentence_text(sentence)))
        if any(map(has_hyphen, found)):
            return True
    return False


def _may_be_subtraction(query: str, model: "Model") -> bool:
    parts = _HYPHEN.split(query.strip())
    if len(parts) < 2 or not all(part in model for part in parts):
        return False
    return model.corpus is None or not is_written_hyphenated(query, model.corpus)


def _other_cases(query: str, model: "Model") -> list[str]:
    cases = []
    for form in spellings(query, model):
        cases += [form.lower(), form.title(), form.upper()]
    return [form for form in dict.fromkeys(cases) if form in model.ids]
