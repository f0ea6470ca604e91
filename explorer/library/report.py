"""Pins, and the report made of them. A pin holds a copy of all that it needs, so it outlives its model."""

from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

from explorer.disk import read_json, write_json
from explorer.errors import InputError
from explorer.library.library import Library
from explorer.library.shelf import new_id

MAX_ROWS, MAX_PICTURE_BYTES = 60, 12_000_000


@dataclass(frozen=True)
class Pin:
    id: str
    title: str
    note: str
    models: list[str]  # their names
    methods: list[str]
    svg: bytes | None
    table: dict[str, Any] | None  # columns, rows, and how many more rows there were


@dataclass
class Outline:
    """The part of a report that its author goes on changing."""

    title: str = "My findings"
    author: str = ""
    order: list[str] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)


class Report:
    def __init__(self, library: Library) -> None:
        self._shelf, self._path = library.pins, library.root / "report.json"

    def outline(self) -> Outline:
        try:
            return Outline(**read_json(self._path))
        except (OSError, ValueError, TypeError):
            return Outline()

    def change(self, **values: Any) -> None:
        write_json(self._path, asdict(self.outline()) | values)

    def add(
        self, title: str, note: str, content: str | pd.DataFrame, models: list[str], methods: list[str]
    ) -> str:
        """The content is a picture as SVG, or a table."""
        with self._shelf.adding(
            "Pin", {"title": title, "note": note, "models": models, "methods": methods}, id := new_id()
        ) as folder:
            if isinstance(content, pd.DataFrame):
                rows = [
                    [_cell(value) for value in row] for row in content.head(MAX_ROWS).itertuples(index=False)
                ]
                write_json(
                    folder / "table.json",
                    {"columns": list(map(str, content)), "rows": rows, "more": len(content) - len(rows)},
                )
            elif len(content) > MAX_PICTURE_BYTES:
                raise InputError("This picture is too large to pin. Zoom in, or show fewer words.")
            else:
                (folder / "picture.svg").write_bytes(content.encode(errors="replace"))
        return id

    def pins(self) -> list[Pin]:
        outline = self.outline()
        place = {id: i for i, id in enumerate(outline.order)}
        return [
            Pin(
                item.id,
                note=outline.notes.get(item.id, item.manifest["note"]),
                **{key: item.manifest[key] for key in ("title", "models", "methods")},
                svg=(item.folder / "picture.svg").read_bytes()
                if "picture.svg" in item.manifest["files"]
                else None,
                table=read_json(item.folder / "table.json")
                if "table.json" in item.manifest["files"]
                else None,
            )
            for item in sorted(
                self._shelf.usable(),
                key=lambda item: (place.get(item.id, len(place)), item.manifest["created"]),
            )
        ]

    def move(self, id: str, by: int) -> None:
        if id in (order := [pin.id for pin in self.pins()]):
            order.insert(max(0, order.index(id) + by), order.pop(order.index(id)))
            self.change(order=order)


def _cell(value: Any) -> str:
    if value is None or value != value:
        return ""
    return f"{value:.3g}" if isinstance(value, float) and abs(value) < 1000 else str(value)
