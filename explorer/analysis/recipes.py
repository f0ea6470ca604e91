"""How a result was made, so that it can be made again: the name of its analysis, and the arguments.

A function that makes a result is marked `@repeatable("name")`. What it returns then carries its `Recipe`, which a
pin writes out as a call of `analyse`.
"""

import dataclasses
import functools
import inspect
import pkgutil
import types
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from explorer.errors import InputError
from explorer.phrasing import quoted

P = ParamSpec("P")
T = TypeVar("T")

_analyses: dict[str, Callable[..., Any]] = {}


@dataclass(frozen=True)
class Recipe:
    analysis: str
    arguments: dict[str, Any]
    part: str = ""  # which of its results, if it makes several
    has_text: bool = False  # its title or its cells may be the user's sentences, and not marked as passages


def repeatable(
    name: str, *, given: str = "", has_text: bool = False
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`given` names an argument that only saves work, such as a job's table, and that the function can do without.

    It goes above `@cached`, or the cache would keep the model alive.
    """

    def mark(function: Callable[P, T]) -> Callable[P, T]:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def recording(*arguments: P.args, **named: P.kwargs) -> T:
            values = signature.bind(*arguments, **named).arguments
            values.pop(given, None)
            return _with_recipe(function(*arguments, **named), Recipe(name, values, has_text=has_text))

        _analyses[name] = recording
        return recording

    return mark


def _with_recipe(made: Any, recipe: Recipe) -> Any:
    if made is None:
        return None
    if hasattr(made, "recipe"):
        return replace(made, recipe=recipe)
    parts = {name: each for name, each in vars(made).items() if hasattr(each, "recipe")}
    return replace(
        made, **{name: _with_recipe(each, replace(recipe, part=name)) for name, each in parts.items()}
    )


def analyse(analysis: str, /, **arguments: Any) -> Any:
    """What a page shows, by the name that a replication pack's script uses. A group of options is a dict."""
    known = analyses()
    if analysis not in known:
        raise InputError(f"There is no analysis {quoted(analysis)}. Choose from {', '.join(sorted(known))}.")
    function = known[analysis]
    try:
        inspect.signature(function).bind(**arguments)
        typed = _all_typed(arguments, get_type_hints(function))
    except (TypeError, KeyError, msgspec.ValidationError) as error:
        raise InputError(f"These are not the arguments of {quoted(analysis)}: {error}") from error
    return function(**typed)


@functools.cache
def analyses() -> Mapping[str, Callable[..., Any]]:
    for module in pkgutil.iter_modules(import_module(__package__).__path__):
        import_module(f"{__package__}.{module.name}")
    return _analyses


def _all_typed(values: dict[str, Any], kinds: dict[str, Any]) -> dict[str, Any]:
    return {name: _typed(value, kinds[name]) for name, value in values.items()}


def _typed(value: Any, kind: Any) -> Any:
    """Plain values become the type that is wanted. msgspec cannot do this alone, since a model is among them."""
    if not isinstance(value, dict | list | tuple):
        return value
    if get_origin(kind) in (Union, types.UnionType):
        kind = next(each for each in get_args(kind) if each not in (int, str, type(None)))
    if kind is np.ndarray:
        return np.array(value)
    if isinstance(value, dict) and isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return kind(**_all_typed(value, get_type_hints(kind)))
    if get_origin(kind) is dict:
        return dict(value)
    if get_origin(kind) in (list, Sequence, tuple):
        members = [_typed(member, get_args(kind)[0]) for member in value]
        return tuple(members) if get_origin(kind) is tuple else members
    return msgspec.convert(value, kind)
