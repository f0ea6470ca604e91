"""The one cache of things in memory. It is bounded in bytes, and lets go of what has been deleted.

A stored corpus or model is known by the folders that it came from, so results outlast the object and go with the
folder. Any other is known by identity, and its results go when it does. No key keeps an object alive.
"""

import dataclasses
import functools
import gc
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from types import NoneType
from typing import Any, ParamSpec, TypeVar

import msgspec
from cachetools import LRUCache

P = ParamSpec("P")
T = TypeVar("T")

MOST_BYTES = 1_000_000_000
_LEAST_BYTES = 50_000  # charged for any entry, which bounds their number too
_MAPPED_BYTES = 300_000  # charged for a memory-mapped array, which holds only a file open
_SAMPLE = 20  # members of a list that are measured
_PLAIN = (str, int, float, NoneType)  # each is its own key


@dataclass(frozen=True)
class _Key:
    parts: Hashable
    owners: frozenset[Hashable]  # folders, and the tokens of objects that are not stored


def _cost(value: Any) -> int:
    return min(max(_LEAST_BYTES, _bytes_in(value, depth=0)), MOST_BYTES // 3)


_lock = threading.RLock()
_entries: LRUCache[_Key, Any] = LRUCache(MOST_BYTES, _cost)
_names: weakref.WeakKeyDictionary[Any, _Key] = weakref.WeakKeyDictionary()
_gone: deque[Hashable] = deque()  # filled by finalisers, which may run at any moment


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remember a function's results. Callers must not change them.

    An argument that is a path says that the result came from that folder.
    """

    @functools.wraps(function)
    def remembering(*arguments: P.args, **named: P.kwargs) -> T:
        with _lock:
            _drop_the_gone()
            owners: set[Hashable] = set()
            parts = function, _key_of(arguments, owners), _key_of(named, owners)
            key = _Key(parts, frozenset(owners))
            if key in _entries:
                return _entries[key]
        value = function(*arguments, **named)
        with _lock:
            _entries[key] = value
            is_from_a_folder = any(isinstance(owner, Path) for owner in owners)
            if is_from_a_folder and _is_known_by_identity(value):
                _names.setdefault(value, key)
        return value

    return remembering


def forget(folder: Path) -> None:
    """Everything that came from this folder, or from one inside it."""
    _drop(lambda owner: isinstance(owner, Path) and owner.is_relative_to(folder))
    gc.collect()  # pages that have finished hold their model in cycles, and Streamlit's own collection is off


def clear() -> None:
    with _lock:
        _entries.clear()


def _drop(is_gone: Callable[[Hashable], bool]) -> None:
    with _lock:
        for key in [key for key in _entries if any(map(is_gone, key.owners))]:
            del _entries[key]


def _drop_the_gone() -> None:
    gone = set()
    while _gone:
        gone.add(_gone.popleft())
    if gone:
        _drop(gone.__contains__)


def _key_of(value: Any, owners: set[Hashable]) -> Hashable:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, Path):
        owners.add(value)
        return value
    if isinstance(value, list | tuple):
        return tuple([member if isinstance(member, str) else _key_of(member, owners) for member in value])
    if isinstance(value, dict):
        return _key_of(list(value.items()), owners)
    if _is_known_by_identity(value):
        name = _name_of(value)
        owners |= name.owners
        return name.parts
    if isinstance(value, msgspec.Struct):
        return _key_of(msgspec.structs.astuple(value), owners)
    if dataclasses.is_dataclass(value):
        return type(value).__qualname__, _key_of(
            [getattr(value, field.name) for field in dataclasses.fields(value)], owners
        )
    return value


def _is_known_by_identity(value: Any) -> bool:
    """Such as a model or a corpus: a dataclass that is too large to compare."""
    return dataclasses.is_dataclass(value) and type(value).__eq__ is object.__eq__


def _name_of(value: Any) -> _Key:
    if value not in _names:
        token = object()
        _names[value] = _Key(token, frozenset([token]))
        weakref.finalize(value, _gone.append, token)
    return _names[value]


def _bytes_in(value: Any, depth: int) -> int:
    """Roughly."""
    if hasattr(value, "memory_usage"):  # a table
        return 40 * value.size
    if hasattr(value, "nbytes"):
        return _MAPPED_BYTES if _is_mapped(value) else value.nbytes
    if depth > 4:
        return sys.getsizeof(value)
    if isinstance(value, dict):
        return _bytes_in(list(value.values()), depth)
    if isinstance(value, list | tuple):
        sample = value[:_SAMPLE]
        return sum(_bytes_in(member, depth + 1) for member in sample) * len(value) // max(1, len(sample))
    if dataclasses.is_dataclass(value):
        members = [getattr(value, field.name) for field in dataclasses.fields(value)]
        return sum(_bytes_in(member, depth + 1) for member in members if not _is_another_entry(member))
    return sys.getsizeof(value)


def _is_another_entry(value: Any) -> bool:
    return _is_known_by_identity(value) and value in _names


def _is_mapped(array: Any) -> bool:
    while array is not None and type(array).__name__ != "memmap":
        array = getattr(array, "base", None)
    return array is not None
