"""Choosing an axis or a word list: a preset, a saved one, or the user's own, typed or uploaded."""

from dataclasses import dataclass
from pathlib import PurePosixPath

import streamlit as st

from explorer.analysis.word_lists import parse_pairs, parse_words, presets, text_of_list
from explorer.ui import controls, session, url, widgets
from explorer.ui.places import Address

OWN = "own"


@dataclass(frozen=True)
class Chosen:
    name: str
    text: str
    source: str


def pick(kind: str, label: str, name: str, *, default: str | None = None) -> Chosen:
    """`kind` is "axes" or "lists". The choice is `name` in the URL, and typed text is `name`_text."""
    saved = {item.id: item for item in session.library().lists.usable() if item.manifest["kind"] == kind}
    options = {title: Chosen(title, preset.text, preset.source) for title, preset in presets(kind).items()}
    options |= {
        id: Chosen(item.name, item.manifest["text"], "From your teacher" if item.lent else "Saved by you")
        for id, item in saved.items()
    }
    first = next(iter(options))
    order = [OWN, *saved, *presets(kind)]
    labels = {key: "My own…" if key == OWN else options[key].name for key in order}
    key = controls.select(label, Address(name, first if default is None else OWN), labels)
    if key in saved and not saved[key].lent:
        with st.popover("", icon=":material/more_vert:", type="tertiary", help="Rename or delete"):
            widgets.item_actions(session.library().lists, saved[key])
    if key != OWN:
        return options[key]
    example = "he, she" if kind == "axes" else "doctor, nurse, teacher, engineer"
    text = url.read(f"{name}_text", example if default is None else default)
    return Chosen(" – ".join(parse_words(text)[:2]) if kind == "axes" else "My words", text, "")


def editor(kind: str, name: str, chosen: Chosen) -> None:
    """For the user's own: where to type, upload and save it."""
    if chosen.source:
        return

    def save(title: str, text: str) -> None:
        (parse_pairs if kind == "axes" else parse_words)(text)
        url.write(
            **{name: session.library().lists.add(title, {"kind": kind, "text": text}), f"{name}_text": None}
        )
        st.rerun()

    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = (
            "Pairs, one a line, such as: he, she" if kind == "axes" else "Words, separated by commas or lines"
        )
        controls.text_area(label, Address(f"{name}_text", chosen.text), height=68, max_chars=url.LONGEST)
        with st.popover("Save or upload"), widgets.explaining():
            with st.form(f"save_{name}", border=False):
                title = st.text_input("Name", max_chars=100)
                if st.form_submit_button("Save"):
                    save(title, chosen.text)
            if file := st.file_uploader(
                "Or upload it as text or CSV", key=f"upload_{name}", max_upload_size=1
            ):
                save(PurePosixPath(file.name).stem, text_of_list(file.getvalue()))
