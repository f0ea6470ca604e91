"""The one control that pins a figure or a table to the report."""

from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.analysis.result import Result
from explorer.phrasing import quoted, told_apart
from explorer.report.methods import describe, vectors_used
from explorer.report.remaking import remake_of
from explorer.report.report import LONGEST_NOTE, LONGEST_TITLE, Report
from explorer.ui import controls, dialogs, news, session
from explorer.ui.places import Stored
from explorer.vectors.model import SIDES


def start_page(uses_model: bool) -> None:
    """A result is known to rest on the current model, and on any other that its page cites."""
    st.session_state["cited"] = {}
    item = session.library().models.find(st.session_state.get("model"))
    if uses_model and item:
        cite_model(item.id, session.side_of(item))


def cite_model(id: str, side: str = "single") -> None:
    """`side` says which of its vectors the page has used."""
    _cited()[id] = side


def titled(title: str) -> str:
    """For a pin or a file, whose reader cannot see the page: it names the vectors, unless they are the usual ones."""
    unusual = [side for id, side in _cited().items() if _is_unusual(id, side)]
    return f"{title}, {SIDES[unusual[0]].lower()}" if unusual else title


def _is_unusual(id: str, side: str) -> bool:
    if side == "single":
        return session.library().retrainings(id).stage == "pooled"
    return side != "pooled"


def offer(result: Result, svg: str | None = None) -> None:
    """Pin a result: as its picture if one is given, and otherwise as its table."""
    sides = _cited()
    remake = remake_of(result.recipe, session.library(), sides)

    def draw() -> None:
        if any(map(session.is_awaiting_pooling, sides)):
            st.caption("This is from a single run. It may move once the model's retrainings are done.")
        with st.form("pin", border=False):
            title = controls.text("Title", dialogs.field("title", suggested_title), max_chars=LONGEST_TITLE)
            hint = "What does this show?"
            note = controls.text_area(
                "Your note", dialogs.field("note", ""), max_chars=LONGEST_NOTE, placeholder=hint
            )
            if not st.form_submit_button("Pin it", type="primary"):
                return
        report = Report(session.library())
        with_sides = replace(result, method=result.method + _vectors_used(sides))
        report.pin(
            with_sides,
            _described(sides),
            title=title,
            note=note,
            svg=svg,
            remake=remake,
            id=dialogs.current_id(),
        )
        news.toast("Pinned. It is on the Report page.")
        dialogs.close()

    suggested_title = titled(result.title)[:LONGEST_TITLE]
    dialogs.ask("Pin to the report", draw)


def outline_field(name: str, label: str, **look: Any) -> str:
    """A box for the report's title or author, which is saved as it changes."""
    report = Report(session.library())

    def keep_mine(theirs: str, mine: str) -> str:
        news.notice(f"Another device or tab had changed this to {quoted(theirs)}. It is now {quoted(mine)}.")
        return mine

    place = Stored(
        f"report_{name}",
        lambda: getattr(report.outline(), name),
        lambda text: report.change(**{name: text}),
        merge=keep_mine,
    )
    return controls.text(label, place, max_chars=200, **look)


def _cited() -> dict[str, str]:
    """Which vectors the page has used, by each model's id."""
    return st.session_state["cited"]


def _described(sides: dict[str, str]) -> dict[str, str]:
    library = session.library()
    names = told_apart([library.models.item(id).label for id in sides])
    return {name: describe(library, id) for name, id in zip(names, sides, strict=True)}


def _vectors_used(sides: dict[str, str]) -> tuple[str, ...]:
    models = session.library().models
    return tuple(line for id, side in sides.items() for line in vectors_used(models.item(id), side))
