"""The one place where users' text is made safe to show: in pages, charts, CSV and file names.

Streamlit's labels and messages are Markdown, which would restyle a word or fetch an image that it names.
So anything that may hold a user's text is shown through these functions, or as a select box's option.
"""

import html
import re
from functools import cache
from pathlib import Path
from typing import Any, Literal

import streamlit as st
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from explorer.paths import is_a_device

Style = Literal["plain", "caption", "heading", "lead"]
Kind = Literal["info", "warning", "error", "success"]
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)


@cache
def _macros(file: str) -> Any:
    return _TEMPLATES.get_template(file).module


def render(macro: str, *arguments: Any, file: str = "parts.html", **named: Any) -> str:
    """HTML from a macro in `templates/`, with every value escaped."""
    return str(getattr(_macros(file), macro)(*arguments, **named))


def text(words: str, style: Style = "plain") -> None:
    st.html(render("text", words, style))


def notice(words: str, kind: Kind = "info") -> None:
    st.html(render("notice", words, kind))


def label(words: str) -> str:
    """For the few widgets that must be labelled with a user's text. Word joiners break up :emoji: and -> arrows."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda found: f"\\{found[0]}\u2060", " ".join(words.split()))


def lesson_text(source: str) -> None:
    """A teacher's Markdown, without raw HTML or images, which would be fetched from wherever they name."""
    from markdown_it import MarkdownIt

    st.html(f"<div class='wx-lesson'>{MarkdownIt('js-default').disable('image').render(source)}</div>")


def chart_text(words: str) -> str:
    """Plotly reads some HTML, and mathematics between dollar signs."""
    return html.escape(words, quote=False).replace("$", "&#36;")


def file_name(name: str, suffix: str = "", gap: str = "-") -> str:
    """`gap` stands in for spaces and for whatever a file name may not hold."""
    stem = re.sub(r"[\s<>:\"/\\|?*.%\x00-\x1f\u202a-\u202e\u2066-\u2069]+", gap, name).strip("- ")
    if len(stem) > 80:  # the end is kept, since it may say which vectors these are
        stem = f"{stem[:50]}-{stem[-29:]}"
    if is_a_device(stem):
        stem += "_"
    return (stem or "export") + suffix
