"""Small pieces that several pages use."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pandas as pd
import streamlit as st

from explorer.errors import InputError
from explorer.library.shelf import Item, Shelf
from explorer.phrasing import counted, quoted
from explorer.ui import components, job_view, safe, session, url
from explorer.vectors.missing import MissingWord, why_missing
from explorer.vectors.model import Model


def heading(title: str, question: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(title, anchor=False, width="content")
        safe.text(question, "caption")
        if lesson := url.read("from_lesson", ""):
            session.link("lessons", "Back to the lesson", "arrow_back", lesson=lesson)


def require_model() -> session.Current:
    """The current model; without one, say so, offer the next step and end the page."""
    if current := session.current():
        return current
    if job_view.show_unfinished(*job_view.TRAINING):
        safe.text("This page will fill in as soon as a model is ready.", "caption")
    else:
        safe.notice("There is no model to explore yet.")
        session.link("corpus", "Bring some text or pick a sample", "arrow_forward")
    raise session.PageEnd


def choice(
    label: str,
    name: str,
    options: Mapping[Any, str],
    *,
    default: Any = None,
    clears: Iterable[str] = (),
    **more: Any,
) -> Any:
    """A row of buttons of which one is on, kept in the URL. The labels must be the app's own."""
    link = url.linked(name, next(iter(options)) if default is None else default, options, clears=list(clears))
    return st.segmented_control(
        label, options, format_func=options.__getitem__, required=True, **link, **more
    )


def tabs(name: str, labels: list[str]) -> str:
    """Tabs of which only the open one is drawn, by the caller, below them. The choice is kept in the URL."""
    return (
        st.pills(
            "View",
            labels,
            required=True,
            label_visibility="collapsed",
            wrap=True,
            **url.linked(name, labels[0], labels),
        )
        or labels[0]
    )


@contextmanager
def explaining(replace: Callable[[str, str], None] | None = None, key: str = "missing") -> Iterator[None]:
    """Show an InputError in place, and go on with the page. `replace(missing, suggestion)` takes up a near spelling."""
    try:
        yield
    except InputError as error:
        if isinstance(error, MissingWord) and error.suggestions and replace:
            query = error.query
            safe.notice(error.cause, "warning")
            components.clickable(
                key, "chips", error.suggestions, "Try", on_click=lambda word: replace(query, word)
            )
        else:
            safe.notice(str(error), "warning")


def ranking(
    key: str,
    table: pd.DataFrame,
    title: str,
    *,
    measure: str = "Similarity",
    on_click: components.OnClick = components.select_word,
) -> None:
    components.clickable(
        key, "ranking", table.to_dict("records"), measure, url.read("word", ""), on_click=on_click
    )
    components.toolbar(key, title, table)


def missing_words(model: Model, words: Iterable[str]) -> None:
    if missing := [word for word in dict.fromkeys(words) if word not in model]:
        with st.expander(f"{counted(len(missing), 'word')} left out"):
            bullets([why_missing(word, model) for word in missing[:200]])


def with_range(value: float, low: float, high: float, digits: int = 2) -> str:
    return f"{value:.{digits}f}" + ("" if pd.isna(low) else f" ({low:.{digits}f} to {high:.{digits}f})")


def bullets(lines: list[str]) -> None:
    if lines:
        st.html(safe.render("bullets", lines))


def key_numbers(**values: str) -> None:
    labels = (name.replace("_", " ").capitalize() if len(name) > 1 else name for name in values)
    st.html(safe.render("key_numbers", list(zip(labels, values.values(), strict=True))))


def item_actions(shelf: Shelf, item: Item, consequence: str = "", *, renaming: bool = True) -> None:
    if item.lent:
        st.badge("From your teacher", color="gray")
        return
    if (
        renaming
        and not item.problem
        and st.button("Rename", f"rename_{item.id}", type="tertiary", icon=":material/edit:")
    ):
        _rename(shelf, item)
    if st.button("Delete", f"delete_{item.id}", type="tertiary", icon=":material/delete:"):
        confirm(
            f"The {shelf.noun} {quoted(item.name)} will be deleted. {consequence}",
            lambda: _delete(shelf, item),
        )


@st.dialog("Rename")
def _rename(shelf: Shelf, item: Item) -> None:
    with st.form("rename", border=False), explaining():
        name = st.text_input("Name", item.name, max_chars=100)
        if st.form_submit_button("Save", type="primary"):
            shelf.rename(item.id, name)
            st.session_state.pop(f"url_{shelf.noun}", None)  # so that its select box shows the new name
            st.rerun()


def _delete(shelf: Shelf, item: Item) -> None:
    shelf.delete(item.id)
    if url.read(shelf.noun, "") == item.id:
        url.write(**{shelf.noun: None})


@st.dialog("Delete for good?")
def confirm(consequence: str, delete: Callable[[], None]) -> None:
    safe.text(f"{consequence} This cannot be undone.")
    with st.container(horizontal=True):
        if st.button("Delete for good", type="primary"):
            delete()
            st.rerun()
        if st.button("Keep it"):
            st.rerun()
