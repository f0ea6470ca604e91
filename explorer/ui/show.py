"""Laying out a result. Its words, its CSV and its pin all come from the `Result`, so they cannot disagree."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from explorer.analysis.result import Cell, Result, Words
from explorer.spreadsheet import to_csv
from explorer.ui import components, pins, safe, url
from explorer.ui.figures.parts import Figure, to_json


def findings(result: Result, headline: safe.Style = "lead") -> None:
    for number, sentence in enumerate(result.findings):
        safe.text(sentence, headline if number == 0 else "plain")


def caveats(result: Result) -> None:
    for warning in result.warnings:
        safe.notice(warning, "warning")
    notes(result)


def notes(result: Result) -> None:
    """Without its warnings, for a page that shows those elsewhere."""
    for note in result.notes:
        safe.text(note, "caption")


def figure(
    key: str, result: Result, drawing: Figure, *, on_click: components.OnClick = components.select_word
) -> None:
    with st.container(gap=None):
        picture("figure", key, result, {"figure": to_json(drawing)}, clicked=on_click)
        tools(key, result, beside_a_picture=True)


def picture(
    module: str, key: str, result: Result, data: dict[str, Any], **handlers: Callable[[Any], None]
) -> None:
    """A component with PNG, SVG and Pin buttons of its own."""
    name = safe.file_name(pins.titled(result.title))
    events = components.mount(
        module,
        key,
        data | {"name": name, "title": pins.titled(result.title)},
        pinned=lambda _: None,
        **handlers,
    )
    svg = events.get("pinned")
    if isinstance(svg, str):
        pins.offer(result, svg)


def table(key: str, result: Result, *, on_click: components.OnClick = components.select_word) -> None:
    if result.display is None:
        raise ValueError("this result is not shown as a table")
    rows = [[_for_the_template(cell) for cell in row] for row in result.display.rows]
    with st.container(gap="xsmall"):
        components.clickable(key, "table", result.display.headings, rows, on_click=on_click)
        tools(key, result)


def ranking(key: str, result: Result) -> None:
    """A result of `analysis.ranking`, with a bar for each word."""
    measure = result.display.headings[1] if result.display else ""
    components.clickable(key, "ranking", result.table.to_dict("records"), measure, url.read("word", ""))
    tools(key, result)


def tools(
    key: str,
    result: Result,
    *,
    beside_a_picture: bool = False,
    whole: Callable[[], pd.DataFrame] | None = None,
) -> None:
    """The CSV button, and Pin unless a picture has its own. `whole` makes a table too large to be in the result."""
    name = f"toolbar_beside_{key}" if beside_a_picture else f"toolbar_{key}"
    with st.container(horizontal=True, gap="xxsmall", key=name, width="content"):
        wants_csv = st.button("CSV", f"csv_{key}")
        if not beside_a_picture and st.button("Pin", f"pin_{key}"):
            pins.offer(result)
        if wants_csv:
            components.save_file(
                to_csv(whole()) if whole else result.csv(),
                safe.file_name(pins.titled(result.title), ".csv"),
                "text/csv",
            )


def _for_the_template(cell: Cell) -> Any:
    return {"words": cell.words} if isinstance(cell, Words) else cell
