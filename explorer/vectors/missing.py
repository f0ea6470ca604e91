"""Why a model has no vector for a word, and what the user may have meant."""

from functools import cached_property
from typing import TYPE_CHECKING

from explorer.errors import InputError
from explorer.phrasing import counted, listed, quoted

if TYPE_CHECKING:
    from explorer.vectors.model import Model


class MissingWord(InputError):
    """The search for near spellings waits until someone reads the message."""

    def __init__(self, query: str, model: "Model") -> None:
        super().__init__()
        self.query, self._model = query, model

    @cached_property
    def cause(self) -> str:
        return why_missing(self.query, self._model)

    @cached_property
    def suggestions(self) -> list[str]:
        return suggestions(self.query, self._model)

    def __str__(self) -> str:
        return f"{self.cause} Try {listed([quoted(word) for word in self.suggestions]) or 'another word'}."

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return InputError, (str(self),)


def why_missing(query: str, model: "Model") -> str:
    return f"{quoted(query)} {reason(query, model)}."


def reason(query: str, model: "Model") -> str:
    """A phrase that follows the word, such as "is never used in this corpus"."""
    if other := _other_cases(query, model):
        return f"is stored as {quoted(other[0])}"
    corpus, forms = model.corpus, model.spellings(query)
    if corpus is not None:
        if seen := next((int(corpus.frequencies[corpus.ids[f]]) for f in forms if f in corpus.ids), 0):
            minimum = model.settings.get("min_count")
            return f"is seen {counted(seen, 'time')}, under the minimum" + (
                f" of {minimum}" if minimum else ""
            )
        if forms[0] in map(model.tokeniser.normalise, corpus.options.stop_words):
            return "was removed as a stop word"
    if len(words := model.tokeniser.words(query)) > 1:
        return (
            f"is read as {len(words)} separate words"
            + " (an upload's Join phrases option may make it one)"
            * (corpus is not None and not corpus.options.join_phrases)
        )
    return "is not in this model" if corpus is None else "is never used in this corpus"


def suggestions(query: str, model: "Model", most: int = 5) -> list[str]:
    from rapidfuzz import fuzz, process

    near = process.extract(
        model.spellings(query)[0][:100], model.words, scorer=fuzz.ratio, limit=most, score_cutoff=65
    )
    found = [
        *_other_cases(query, model),
        *model.known(model.tokeniser.words(query)),
        *(word for word, *_ in near),
    ]
    return list(dict.fromkeys(found))[:most]


def _other_cases(query: str, model: "Model") -> list[str]:
    cases = (case(form) for form in model.spellings(query) for case in (str.lower, str.title, str.upper))
    return [form for form in dict.fromkeys(cases) if form in model.ids]
