"""Finding the records in a JSON value, and flattening each to text fields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from explorer.corpus.reading import well_formed
from explorer.corpus.text_columns import prose_weight

_GROUP = "group"  # the field that says which of several lists a record came from
_SAMPLE = 50
_DEEPEST_FIELD = 5
_MOST_WORDS_IN_A_LABEL = 5
_IS_GROUP_NAME = re.compile(
    r"(train|test|dev|val|eval)(ing|id|idation|uation)?([_ -]?(set|data|texts?))?"
    r"|pos(itive)?|neg(ative)?|neutral|spam|ham|\d+",
    re.IGNORECASE,
).fullmatch


@dataclass(frozen=True)
class Found:
    records: Iterator[dict[str, str]]
    left_out: list[str]  # the names of other lists that hold running text


@dataclass(frozen=True)
class _Group:
    """One list of records, and the keys that lead to it."""

    path: tuple[str, ...]
    records: list[Any]
    is_wrapper: bool = False  # the plain fields of an object that holds lists

    @cached_property
    def sample(self) -> list[dict[str, str]]:
        step = len(self.records) // _SAMPLE + 1
        return [fields_of(record) for record in self.records[::step]]

    @cached_property
    def weights(self) -> dict[str, float]:
        """The running text of an average record, in each field."""
        fields = dict.fromkeys(field for record in self.sample for field in record)
        weights = {}
        for field in fields:
            cells = [record.get(field, "") for record in self.sample]
            weights[field] = prose_weight(self._column_name(field), cells) / len(cells)
        return weights

    def _column_name(self, field: str) -> str:
        """A bare list's one field is always called "text", so its own key says more."""
        if self.has_named_fields or not self.path:
            return field
        return self.path[-1]

    @property
    def prose(self) -> float:
        return max(self.weights.values(), default=0)

    @property
    def text_field(self) -> str:
        return max(self.weights, key=self.weights.__getitem__)

    @property
    def name(self) -> str:
        keys = [*self.path, self.text_field] if self.is_wrapper else self.path
        return well_formed(".".join(keys))

    @property
    def has_named_fields(self) -> bool:
        return isinstance(self.records[0], dict)


def records_in(value: Any) -> Found:
    """The records in a JSON value, however they are wrapped, and in however many lists."""
    groups = list(_groups(value, ()))
    if len(groups) > 1:
        groups = [group for group in groups if group.weights]
    if len(groups) <= 1:
        return Found(_records(groups), [])
    main = max(groups, key=lambda group: group.prose * len(group.records))
    kept = []
    left_out = []
    for group in groups:
        if group is main or _is_alike(group, main):
            kept.append(group)
        elif _is_worth_naming(group, main):
            left_out.append(group.name)
    return Found(_records(kept), left_out)


def _records(groups: list[_Group]) -> Iterator[dict[str, str]]:
    for group in groups:
        label = {_GROUP: well_formed(".".join(group.path))} if len(groups) > 1 else {}
        for record in group.records:
            yield label | fields_of(record)


def _is_alike(group: _Group, main: _Group) -> bool:
    """Whether its text is in the same field. A bare list has no field to go by, so it must hold as much text."""
    field = main.text_field
    if field not in group.weights:
        return False
    if group.has_named_fields and (main.has_named_fields or group.is_wrapper):
        return True
    if not group.has_named_fields and group.path and _IS_GROUP_NAME(group.path[-1]):
        return True
    return group.weights[field] >= main.prose / 3


def _is_worth_naming(group: _Group, main: _Group) -> bool:
    """A wrapper usually holds a line about the file, which nobody misses."""
    least_letters = 100 if group.is_wrapper else 20
    return group.prose > max(least_letters, main.prose / 4)


def _groups(value: Any, path: tuple[str, ...]) -> Iterator[_Group]:
    if not isinstance(value, dict):
        records = value if isinstance(value, list) else [value]
        yield _Group(path, records)
        return
    table = _rows_under_names(value) or _columns_side_by_side(value) or _records_by_key(value)
    if table:
        yield _Group(path, table)
        return
    bulk = max(value.values(), key=lambda part: len(str(part)), default=None)
    if not isinstance(bulk, dict | list):
        yield _Group(path, _texts_by_key(value) or [value])
        return
    plain = {key: part for key, part in value.items() if not isinstance(part, dict | list)}
    yield _Group(path, [plain], is_wrapper=True)
    for key, part in value.items():
        if key not in plain:
            yield from _groups(part, (*path, key))


def _rows_under_names(value: dict[str, Any]) -> list[Any]:
    """{"columns": ["id", "text"], "data": [[1, "…"], …]}"""
    names = value.get("columns")
    rows = value.get("data", value.get("rows"))
    if not isinstance(names, list) or not isinstance(rows, list):
        return []
    if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
        return []
    return [dict(zip(map(str, names), row, strict=True)) for row in rows]


def _columns_side_by_side(value: dict[str, Any]) -> list[Any]:
    """{"id": [1, 2], "text": ["…", "…"]}, or with row numbers as keys, as pandas saves it."""
    if len(value) < 2 or not all(isinstance(part, dict | list) for part in value.values()):
        return []
    if all(isinstance(part, list) and _IS_GROUP_NAME(key) for key, part in value.items()):
        return []
    columns = [part if isinstance(part, dict) else _numbered(part) for part in value.values()]
    numbers = list(columns[0])
    if not all(map(str.isdigit, numbers)) or any(list(column) != numbers for column in columns):
        return []
    if any(isinstance(cell, dict) for column in columns for cell in column.values()):
        return []
    named = dict(zip(value, columns, strict=True))
    return [{name: column[number] for name, column in named.items()} for number in numbers]


def _numbered(cells: list[Any]) -> dict[str, Any]:
    return {str(number): cell for number, cell in enumerate(cells)}


def _records_by_key(value: dict[str, Any]) -> list[Any]:
    """{"a17": {"text": "…"}, "a18": {"text": "…"}}"""
    parts = list(value.values())
    if len(parts) < 2 or not all(isinstance(part, dict) for part in parts):
        return []
    if not all(part.keys() & parts[0].keys() for part in parts):
        return []
    if all(map(_only_wraps, value, parts)):
        return []
    return [{"key": key} | part for key, part in value.items()]


def _only_wraps(key: str, part: dict[str, Any]) -> bool:
    """Such as "train": {"size": 2, "rows": [{…}, {…}]}, which is no record itself."""
    if _IS_GROUP_NAME(key) and not key.isdigit():
        return any(isinstance(inner, dict | list) for inner in part.values())
    return all(map(_is_list_of_records, part.values()))


def _is_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 0 and isinstance(value[0], dict)


def _texts_by_key(value: dict[str, Any]) -> list[Any]:
    """{"a17": "…", "a18": "…"}"""
    strings = [part for part in value.values() if isinstance(part, str)]
    texts = sum(len(string.split()) > _MOST_WORDS_IN_A_LABEL for string in strings)
    if texts <= max(3, len(value) / 2):
        return []
    return [{"key": key, "text": part} for key, part in value.items()]


def fields_of(value: Any, name: str = "", depth: int = 0) -> dict[str, str]:
    """A record as flat text fields, such as user.name."""
    if value is None or isinstance(value, bytes):
        return {}
    if not isinstance(value, dict | list):
        return {well_formed(name or "text"): well_formed(str(value))}
    if depth >= _DEEPEST_FIELD:
        return {}
    if isinstance(value, list):
        return _fields_of_list(value, name, depth)
    fields: dict[str, str] = {}
    for key, part in value.items():
        inner_name = f"{name}.{key}" if name else key
        fields |= fields_of(part, inner_name, depth + 1)
    return fields


def _fields_of_list(parts: list[Any], name: str, depth: int) -> dict[str, str]:
    texts_by_field: dict[str, list[str]] = {}
    for part in parts:
        for field, text in fields_of(part, name, depth + 1).items():
            texts_by_field.setdefault(field, []).append(text)
    return {field: _one_text(texts) for field, texts in texts_by_field.items()}


def _one_text(texts: list[str]) -> str:
    """A list of single words is one tokenised text; a list of anything longer is its paragraphs."""
    if any(" " in text for text in texts):
        return "\n\n".join(texts)
    return " ".join(texts)
