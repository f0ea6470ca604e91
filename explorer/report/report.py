"""Pins, and the report made of them. A pin holds a copy of all that it needs, so it outlives its model."""

import threading
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from explorer.analysis.result import Result
from explorer.corpus.passages import Passage
from explorer.disk import read_json, write_json
from explorer.errors import InputError
from explorer.library.library import Library
from explorer.library.manifests import Basis, PinManifest, Remake
from explorer.library.shelf import Item, id_for, new_id
from explorer.phrasing import joined

MAX_ROWS = 60
MAX_PICTURE_BYTES = 12_000_000
LONGEST_NOTE = 5000
LONGEST_TITLE = 300
_CSV = "table.csv"
_changing = threading.RLock()  # a report may be open on two devices


Cell = str | list[tuple[str, bool]]  # text, or a passage in parts, each marked or not


@dataclass(frozen=True)
class PinnedTable:
    columns: list[str]
    rows: list[list[Cell]]
    more: int  # rows that there was no room for


@dataclass(frozen=True)
class Pin:
    id: str
    title: str
    note: str
    basis: Basis
    svg: bytes | None
    table: PinnedTable | None
    csv: Path | None = None  # its whole table, unrounded
    remake: Remake | None = None
    has_text: bool = False  # outside its passages


@dataclass
class Outline:
    """The part of a report that its author goes on changing."""

    title: str = "My findings"
    author: str = ""
    order: list[str] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)  # by pin, where edited since it was pinned
    titles: dict[str, str] = field(default_factory=dict)  # likewise


class Report:
    def __init__(self, library: Library) -> None:
        self._shelf = library.pins
        self._path = library.root / "report.json"

    def outline(self) -> Outline:
        try:
            return msgspec.convert(read_json(self._path), Outline)
        except (OSError, ValueError):
            return Outline()

    def change(self, **values: Any) -> None:
        with _changing:
            write_json(self._path, asdict(self.outline()) | values)

    def note(self, id: str) -> str:
        return self.outline().notes.get(id, self._shelf.item(id).manifest.note)

    def set_note(self, id: str, note: str) -> None:
        with _changing:
            self.change(notes=self.outline().notes | {id: note})

    def set_title(self, id: str, title: str) -> None:
        with _changing:
            self.change(titles=self.outline().titles | {id: title})

    def pin(
        self,
        result: Result,
        models: dict[str, str],
        *,
        title: str,
        note: str = "",
        svg: str | None = None,
        remake: Remake | None = None,
        id: str | None = None,
    ) -> str:
        """`models` holds a description of each that the result rests on, by name.

        Pinning again under the same id changes nothing.
        """
        basis = Basis(result.sentences, models, list(result.method))
        has_text = result.recipe is not None and result.recipe.has_text
        manifest = PinManifest(title=title, note=note, basis=basis, remake=remake, has_text=has_text)
        if svg is not None and len(svg) > MAX_PICTURE_BYTES:
            raise InputError("This picture is too large to pin. Zoom in, or show fewer words.")
        id = id or new_id()
        with self._shelf.adding("Pin", manifest, id) as folder:
            (folder / _CSV).write_bytes(result.csv())
            if svg is None:
                write_json(folder / "table.json", asdict(_first_rows(_as_shown(result))))
            else:
                (folder / "picture.svg").write_bytes(svg.encode(errors="replace"))
        return id

    def pins(self) -> list[Pin]:
        outline = self.outline()
        place = {id: i for i, id in enumerate(outline.order)}
        items = sorted(
            self._shelf.usable(), key=lambda item: (place.get(item.id, len(place)), item.stamp.created)
        )
        return [_pin(item, outline) for item in items]

    def edition(self) -> str:
        """Differs once the author has changed anything."""
        outline = asdict(self.outline())
        if not outline["titles"]:
            del outline["titles"]  # reports that were handed in before pins could be renamed have not changed
        return id_for(outline, [item.id for item in self._shelf.usable()])

    def clear(self) -> None:
        for item in self._shelf.items():
            self._shelf.delete(item.id)
        write_json(self._path, asdict(Outline(author=self.outline().author)))

    def move(self, id: str, by: int) -> None:
        order = [pin.id for pin in self.pins()]
        if id not in order:
            return
        new_place = max(0, order.index(id) + by)
        order.remove(id)
        order.insert(new_place, id)
        self.change(order=order)


def methods_of(pins: list[Pin]) -> list[str]:
    """A paragraph for each model, then the analyses."""
    return _model_paragraphs(pins) + _analysis_paragraphs(pins)


def _model_paragraphs(pins: list[Pin]) -> list[str]:
    found = list(dict.fromkeys(text for pin in pins for text in pin.basis.models.values()))

    def has_fuller_form(text: str) -> bool:
        """As when a model was first pinned before its replicas were ready."""
        return any(other != text and other.startswith(text) for other in found)

    return [text for text in found if not has_fuller_form(text)]


def _analysis_paragraphs(pins: list[Pin]) -> list[str]:
    """Each says which pins it is about, since two figures may have been made in different ways."""
    numbers_of: dict[str, list[int]] = defaultdict(list)
    for number, pin in enumerate(pins, 1):
        for sentence in dict.fromkeys(pin.basis.methods):
            numbers_of[sentence].append(number)

    sentences_of: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for sentence, numbers in numbers_of.items():
        sentences_of[tuple(numbers)].append(sentence)

    paragraphs = []
    for about, sentences in sentences_of.items():
        is_about_all = len(about) == len(pins)
        opening = [] if is_about_all else [f"{_results_numbered(about)}:"]
        paragraphs.append(" ".join(opening + sentences))
    return paragraphs


def _results_numbered(numbers: tuple[int, ...]) -> str:
    noun = "Result" if len(numbers) == 1 else "Results"
    return f"{noun} {joined([str(number) for number in numbers], len(numbers))}"


def _pin(item: Item[PinManifest], outline: Outline) -> Pin:
    is_picture = "picture.svg" in item.stamp.files
    svg = (item.folder / "picture.svg").read_bytes() if is_picture else None
    table = None if is_picture else msgspec.convert(read_json(item.folder / "table.json"), PinnedTable)
    title = outline.titles.get(item.id, item.manifest.title)
    note = outline.notes.get(item.id, item.manifest.note)
    csv = item.folder / _CSV if _CSV in item.stamp.files else None
    manifest = item.manifest
    return Pin(item.id, title, note, manifest.basis, svg, table, csv, manifest.remake, manifest.has_text)


def _as_shown(result: Result) -> pd.DataFrame:
    display = result.display
    return result.table if display is None else pd.DataFrame(display.rows, columns=display.headings)


def _first_rows(table: pd.DataFrame) -> PinnedTable:
    first = table.head(MAX_ROWS).itertuples(index=False)
    rows = [[_cell(value) for value in row] for row in first]
    return PinnedTable(list(map(str, table)), rows, more=len(table) - len(rows))


def _cell(value: Any) -> Cell:
    if isinstance(value, Passage):
        return value.parts
    is_missing = value is None or value is pd.NA or value != value
    if is_missing:
        return ""
    if isinstance(value, float) and abs(value) < 1000:
        return f"{value:.3g}"
    return str(value)
