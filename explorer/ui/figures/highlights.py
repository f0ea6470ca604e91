"""The small pictures on Start. They are plain SVG, so that the first page need not load plotly."""

from dataclasses import dataclass, field

import numpy as np

from explorer.analysis.highlights import Highlight
from explorer.cache import cached
from explorer.phrasing import shortened
from explorer.ui.figures import labels, palette

WIDTH = 280
HEIGHT = 180
_LABELS_END = 96  # pixels from the left
_LONGEST_LABEL = 13
_GAP = 8
_AXIS = 22  # pixels, for the names along one


@dataclass
class Sketch:
    # Each is x, y, width, height and colour.
    boxes: list[tuple[float, float, float, float, str]] = field(default_factory=list)
    dots: list[tuple[float, float, str, bool]] = field(default_factory=list)  # x, y, colour, is filled
    texts: list[tuple[float, float, str, str]] = field(default_factory=list)  # x, y, anchor, text


@cached
def sketch_of(highlight: Highlight) -> Sketch:
    draw = {"bars": _bars, "columns": _columns, "leans": _leans, "places": _places}[highlight.picture]
    return draw(highlight)


def _short(label: str) -> str:
    return shortened(label, _LONGEST_LABEL)


def _rows(highlight: Highlight, top: float) -> tuple[Sketch, np.ndarray]:
    """With each row's label, and the middle of each row."""
    names = highlight.table["label"]
    middles = top + (np.arange(len(names)) + 0.5) * (HEIGHT - top) / len(names)
    texts = [
        (float(_LABELS_END - _GAP), y, "end", _short(name)) for y, name in zip(middles, names, strict=True)
    ]
    return Sketch(texts=texts), middles


def _bars(highlight: Highlight) -> Sketch:
    sketch, middles = _rows(highlight, top=0)
    for y, value in zip(middles, highlight.table["value"], strict=True):
        length = np.clip(value, 0, 1) * (WIDTH - _LABELS_END - 34)
        sketch.boxes.append((_LABELS_END, y - 7, length, 14, palette.TEAL))
        sketch.texts.append((_LABELS_END + length + 5, y, "start", f"{value:.2f}"))
    return sketch


def _columns(highlight: Highlight) -> Sketch:
    table = highlight.table
    step = WIDTH / len(table)
    floor = HEIGHT - _AXIS
    heights = np.maximum(1, floor * table["value"] / (table["value"].max() or 1))
    boxes = [
        (step * i + 1, floor - height, step - 2, height, palette.TEAL) for i, height in enumerate(heights)
    ]
    first, last = table["label"].iloc[[0, -1]]
    y = HEIGHT - _GAP
    return Sketch(boxes=boxes, texts=[(0, y, "start", first), (WIDTH, y, "end", last)])


def _leans(highlight: Highlight) -> Sketch:
    table = highlight.table
    sketch, middles = _rows(highlight, top=_AXIS)
    zero = (_LABELS_END + WIDTH) / 2
    scale = (WIDTH - zero - _GAP) / table[["value", "low", "high"]].abs().max().max()
    sketch.boxes.append((zero - 0.5, _AXIS, 1, HEIGHT - _AXIS, palette.GREY))
    first, second = map(_short, highlight.poles)
    sketch.texts += [(zero - _GAP, _GAP, "end", f"← {second}"), (zero + _GAP, _GAP, "start", f"{first} →")]
    for y, row in zip(middles, table.fillna(0).itertuples(), strict=True):
        side = palette.TEAL if row.value > 0 else palette.ORANGE
        colour = side if row.is_clear else palette.GREY
        sketch.boxes.append((zero + scale * row.low, y - 1, scale * (row.high - row.low), 2, colour))
        sketch.dots.append((zero + scale * row.value, y, colour, row.is_clear))
    return sketch


def _places(highlight: Highlight) -> Sketch:
    table = highlight.table
    corner = np.array([WIDTH, HEIGHT]) / 2
    places = table[["x", "y"]].to_numpy(float)
    places = places - (places.max(axis=0) + places.min(axis=0)) / 2
    dots = 0.66 * corner * places / np.abs(places).max(axis=0).clip(min=1e-9)
    names = [_short(name) for name in table["label"]]
    centres = labels.place_labels(names, dots, corner)
    sketch = Sketch()
    for dot, centre, name, group in zip(dots + corner, centres + corner, names, table["group"], strict=True):
        sketch.dots.append((dot[0], dot[1], palette.GROUPS[group], True))
        sketch.texts.append((centre[0], centre[1], "middle", name))
    return sketch
