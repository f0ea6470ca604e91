"""Finding the records in a JSON value, and flattening each to text fields."""

from typing import Any

from explorer.corpus.reading import well_formed


def records_in(value: Any) -> list[Any]:
    """The list of records in a JSON value, however it is wrapped."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    if len(parts) > 1 and all(isinstance(part, dict | list) for part in parts):
        keys = [list(part) if isinstance(part, dict) else list(map(str, range(len(part)))) for part in parts]
        cells = [list(part.values()) if isinstance(part, dict) else part for part in parts]
        by_column = all(k == keys[0] for k in keys) and all(key.isdigit() for key in keys[0])
        # As pandas saves it.
        if by_column and not any(isinstance(cell, dict) for column in cells for cell in column):
            return [dict(zip(value, row, strict=True)) for row in zip(*cells, strict=True)]
        if all(isinstance(part, dict) and set(part) & set(keys[0]) for part in parts):
            return [{"key": key} | part for key, part in value.items()]
    bulk = max(parts, key=lambda part: len(str(part)), default=None)
    if isinstance(bulk, dict | list):
        return records_in(bulk)
    if sum(isinstance(part, str) and len(part.split()) > 5 for part in parts) > max(3, len(parts) / 2):
        return [{"key": key, "text": part} for key, part in value.items()]
    return [value]


def fields_of(value: Any, name: str = "", depth: int = 0) -> dict[str, str]:
    """A record as flat text fields, such as user.name."""
    if isinstance(value, dict) and depth < 5:
        inner = (fields_of(part, f"{name}.{key}" if name else key, depth + 1) for key, part in value.items())
        return {key: text for fields in inner for key, text in fields.items()}
    if isinstance(value, list) and depth < 5:
        merged: dict[str, list[str]] = {}
        for part in value:
            for key, text in fields_of(part, name, depth + 1).items():
                merged.setdefault(key, []).append(text)
        # A list of single words is one tokenised text; a list of anything longer is its paragraphs.
        return {
            key: ("\n\n" if any(" " in text for text in texts) else " ").join(texts)
            for key, texts in merged.items()
        }
    if value is None or isinstance(value, dict | list):
        return {}
    return {well_formed(name or "text"): well_formed(str(value))}
