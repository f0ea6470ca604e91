"""Small pieces that several pages use."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from explorer.errors import InputError
from explorer.library.shelf import Item, Shelf
from explorer.phrasing import counted, quoted
from explorer.ui import components, controls, dialogs, job_view, revisit, safe, session, url
from explorer.vectors.missing import MissingWord, why_missing
from explorer.vectors.model import Model

_MOST_EXPLAINED = 200
ON_PHRASES = (
    "A word, a phrase such as `civil rights`, or a pattern such as `immigra*`, where `*` is any letters."
)


def heading(title: str, question: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(title, anchor=False, width="content")
        safe.text(question, "caption")
        lesson = url.read("from_lesson", "")
        if lesson:
            session.link("lessons", "Back to the lesson", "arrow_back", lesson=lesson)


def require_model() -> session.Current:
    """The current model; without one, say so, offer the next step and end the page."""
    current = session.current()
    if current is not None:
        return current
    if job_view.show_unfinished(*job_view.TRAINING):
        safe.text("This page will fill in as soon as a model is ready.", "caption")
    else:
        safe.notice("There is no model to explore yet.")
        session.link("corpus", "Bring some text or pick a sample", "arrow_forward")
    raise session.PageEnd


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


def missing_words(model: Model, words: Iterable[str]) -> None:
    missing = [word for word in dict.fromkeys(words) if word not in model]
    if missing:
        with st.expander(f"{counted(len(missing), 'word')} left out"):
            bullets([why_missing(word, model) for word in missing[:_MOST_EXPLAINED]])


def step(label: str, is_possible: bool, **address: int) -> None:
    """A button that leads on through pages of something."""
    st.button(label, disabled=not is_possible, on_click=url.choose, kwargs=address)


def bullets(lines: list[str]) -> None:
    if lines:
        st.html(safe.render("bullets", lines))


def key_numbers(**values: str) -> None:
    labelled = [(_as_label(name), value) for name, value in values.items()]
    st.html(safe.render("key_numbers", labelled))


def _as_label(name: str) -> str:
    is_symbol = len(name) == 1  # such as p
    return name if is_symbol else name.replace("_", " ").capitalize()


def item_actions(shelf: Shelf, item: Item, consequence: str = "", *, renaming: bool = True) -> None:
    if item.lent:
        st.badge("From your teacher", color="gray")
        return
    can_rename = renaming and not item.problem
    if can_rename and st.button("Rename", f"rename_{item.id}", type="tertiary", icon=":material/edit:"):
        ask_to_rename("Name", item.name, lambda name: shelf.rename(item.id, name))
    if st.button("Delete", f"delete_{item.id}", type="tertiary", icon=":material/delete:"):
        warning = f"The {shelf.noun} {quoted(item.name)} will be deleted. {consequence}"
        dialogs.confirm(warning, lambda: _delete(shelf, item))


def ask_to_rename(label: str, old: str, save: Callable[[str], None], longest: int = 100) -> None:
    def draw() -> None:
        with st.form("rename", border=False):
            new = controls.text(label, dialogs.field("name", old), max_chars=longest)
            if st.form_submit_button("Save", type="primary"):
                save(new)
                dialogs.close()

    dialogs.ask("Rename", draw)


def _delete(shelf: Shelf, item: Item) -> None:
    shelf.delete(item.id)
    revisit.forget(item.id)
    url.write(**{name: None for name, value in st.query_params.items() if value == item.id})
