"""The report as a file: its pinned results, methods and references."""

import base64
import time
from dataclasses import dataclass

from explorer.paths import ASSETS
from explorer.report.references import references_in
from explorer.report.report import Outline, Pin, Report, methods_of
from explorer.ui import safe

STYLE = "".join((ASSETS / name).read_text("utf-8") for name in ("parts.css", "document.css"))


@dataclass(frozen=True)
class Paper:
    title: str
    author: str
    date: str
    pins: list[tuple[Pin, str]]  # each with its picture's address
    methods: list[str]
    references: list[str]

    @staticmethod
    def of(outline: Outline, pins: list[Pin], methods: list[str]) -> "Paper":
        with_pictures = [(pin, picture_address(pin)) for pin in pins]
        references = references_in(" ".join(methods))
        return Paper(
            outline.title, outline.author, time.strftime("%d %B %Y"), with_pictures, methods, references
        )


def picture_address(pin: Pin) -> str:
    """As an image, an SVG can run no script and fetch nothing."""
    return f"data:image/svg+xml;base64,{base64.b64encode(pin.svg).decode()}" if pin.svg else ""


def as_html(report: Report) -> str:
    pins = report.pins()
    return safe.render(
        "report", Paper.of(report.outline(), pins, methods_of(pins)), STYLE, file="report.html"
    )
