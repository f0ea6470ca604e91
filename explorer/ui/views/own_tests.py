"""The user's own test sets on the Evaluate page: uploaded, kept in the library, and edited."""

from pathlib import PurePosixPath

import pandas as pd
import streamlit as st

from explorer.analysis import scorecard
from explorer.analysis.question_sets import parse_test_set
from explorer.cache import cached
from explorer.corpus.reading import text_of
from explorer.library.manifests import QuestionsManifest
from explorer.library.shelf import Item
from explorer.phrasing import quoted
from explorer.ui import controls, pins, session, url, widgets
from explorer.ui.places import Address, Stored
from explorer.ui.views.evaluate_sets import show_taken
from explorer.vectors.model import Model

_FORMAT = "Analogies (four words a line) or rated pairs (two words and a number), as text or CSV"
_MOST_MEGABYTES = 10
_LONGEST_EDITED = 200_000  # characters; a text box is too slow beyond this


def own_test(current: session.Current) -> None:
    shelf = session.library().tests
    tests = {item.id: item for item in shelf.usable()}
    if not tests:
        if url.holds("test"):
            controls.say_gone("test")
        _uploader()
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {id: item.label for id, item in tests.items()}
        item = tests[controls.item("Test", Address("test", next(iter(tests))), labels, "test")]
        with st.popover("Edit"):
            _editor(item)
        with st.popover("Add another"):
            _uploader()
        widgets.item_actions(shelf, item)
    pins.cite(f"The test set {quoted(item.name)} is the author's own.")
    show_taken(current.model, item.name, _take(current.model, item.manifest.text))


def _uploader() -> None:
    # A new key after each upload empties the box.
    key = f"test_file_{st.session_state.get('tests_uploaded', 0)}"
    file = st.file_uploader(_FORMAT, max_upload_size=_MOST_MEGABYTES, key=key)
    if file is None:
        return
    with widgets.explaining():
        parse_test_set(file.getvalue())
        name = PurePosixPath(file.name).stem.strip() or "My test"
        url.write(test=session.library().tests.add(name, QuestionsManifest(text=text_of(file.getvalue()))))
        st.session_state["tests_uploaded"] = st.session_state.get("tests_uploaded", 0) + 1
        st.rerun()


def _editor(item: Item) -> None:
    shelf = session.library().tests
    if len(item.manifest.text) > _LONGEST_EDITED:
        st.caption("This test is too long to edit here. Change your file, and add it again.")
        return
    text = Stored(
        f"test_{item.id}",
        lambda: shelf.item(item.id).manifest.text,
        lambda edited: shelf.amend(item.id, text=edited),
    )
    controls.text_area("Questions", text, height=300, width=480, max_chars=_LONGEST_EDITED)


@cached
def _take(model: Model, text: str) -> pd.DataFrame:
    return scorecard.take_test(model, parse_test_set(text.encode("utf-8-sig", "replace")))
