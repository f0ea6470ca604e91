"""Writing a result's recipe out as Python, for a pin to keep."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

from explorer.analysis.bias_question import Question
from explorer.analysis.concept_results import Concept
from explorer.analysis.recipes import Recipe
from explorer.analysis.word_lists import NamedList
from explorer.corpus.corpus import Corpus
from explorer.library.library import Library
from explorer.library.manifests import Remake, Use
from explorer.vectors.model import Model


class _NotInTheLibrary(Exception):
    """As an upload's preview is not."""


def remake_of(recipe: Recipe | None, library: Library, sides: Mapping[str, str]) -> Remake | None:
    """`sides` says which models the page has used, by id, and which of their vectors."""
    if recipe is None:
        return None
    writer = _Writer(library, sides)
    try:
        call = writer.call(recipe)
    except _NotInTheLibrary:
        return None
    return Remake(call=call, uses=tuple(writer.uses), lists=writer.lists)


class _Writer:
    def __init__(self, library: Library, sides: Mapping[str, str]) -> None:
        self._library = library
        self._sides = sides
        self.uses: dict[Use, None] = {}
        self.lists: dict[str, list[str]] = {}

    def call(self, recipe: Recipe) -> str:
        arguments = [f"{name}={self._written(value)}" for name, value in recipe.arguments.items()]
        call = f"explorer.analyse({', '.join([repr(recipe.analysis), *arguments])})"
        return f"{call}.{recipe.part}" if recipe.part else call

    def _written(self, value: Any) -> str:
        if isinstance(value, Model):
            return self._model(value)
        if isinstance(value, Corpus):
            return self._corpus(value)
        if getattr(value, "recipe", None):
            return self.call(value.recipe)
        self.lists |= _lists_in(value)
        value = _plain(value)
        if isinstance(value, dict):
            return "{" + ", ".join(f"{name!r}: {self._written(each)}" for name, each in value.items()) + "}"
        if isinstance(value, list | tuple):
            return "[" + ", ".join(map(self._written, value)) + "]"
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        return repr(value)

    def _model(self, model: Model) -> str:
        for id, side in self._sides.items():
            if _are_the_same(self._library.model(id, side), model):
                variable = self._variable(Use(kind="model", id=id, replicas=len(model.replicas)))
                is_usual = model.record is None or model.side == ("pooled" if model.replicas else "single")
                return variable if is_usual else f"{variable}.using({model.side!r})"
        raise _NotInTheLibrary

    def _corpus(self, corpus: Corpus) -> str:
        for item in self._library.corpora.usable():
            if item.manifest.hash == corpus.fingerprint and self._library.corpus(item.id).is_same_as(corpus):
                return self._variable(Use(kind="corpus", id=item.id))
        raise _NotInTheLibrary

    def _variable(self, use: Use) -> str:
        self.uses[use] = None
        return use.variable


def _are_the_same(stored: Model, model: Model) -> bool:
    return stored is model or np.array_equal(stored.vectors, model.vectors)


def _plain(value: Any) -> Any:
    """One level of it, without what has its default value."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, msgspec.Struct):
        return msgspec.to_builtins(value)
    if not dataclasses.is_dataclass(value):
        return value
    fields = [field for field in dataclasses.fields(value) if field.compare]
    return {
        field.name: getattr(value, field.name)
        for field in fields
        if getattr(value, field.name) != field.default
    }


def _lists_in(value: Any) -> dict[str, list[str]]:
    if isinstance(value, Concept | NamedList):
        return {value.name: list(value.words)}
    if not isinstance(value, Question):
        return {}
    first, second = zip(*value.pairs, strict=True)
    lists = {f"{value.axis_name}, first pole": list(first), f"{value.axis_name}, second pole": list(second)}
    return lists | {value.list_name: list(value.words)} if value.words else lists
