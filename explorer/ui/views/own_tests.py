"""The user's own test sets on the Evaluate page: uploaded, kept in the library, and edited."""

from pathlib import PurePosixPath

import streamlit as st

from explorer.analysis import question_results
from explorer.corpus.reading import text_of
from explorer.jobs.kinds.own_tests import TakeOwnTest
from explorer.library.manifests import QuestionsManifest
from explorer.library.shelf import Item
from explorer.ui import controls, results, session, url, widgets
from explorer.ui.places import Address, Stored
from explorer.ui.upload_box import UploadBox
from explorer.ui.views.evaluate_sets import show_taken

_FORMAT = "Analogies (four words a line) or rated pairs (two words and a number), as text or CSV"
_BOX = UploadBox("test_file", megabytes=10)
_LONGEST_EDITED = 200_000  # characters; a text box is too slow beyond this


def own_test(current: session.Current) -> None:
    tests = session.library().tests.usable()
    if not tests:
        if url.holds("test"):
            controls.say_gone("test")
        _uploader()
        return
    item = _chosen(tests)
    answers = results.table(TakeOwnTest.of(item, current.id, current.side))
    if answers is not None:
        show_taken(question_results.own_test(current.model, item.name, item.manifest.text, answers))


def _chosen(tests: list[Item[QuestionsManifest]]) -> Item[QuestionsManifest]:
    shelf = session.library().tests
    labels = {item.id: item.label for item in tests}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        item = shelf.item(controls.item("Test", Address("test", tests[0].id), labels, "test"))
        with st.popover("Edit"):
            _editor(item)
        with st.popover("Add another"):
            _uploader()
        widgets.item_actions(shelf, item)
    return item


def _uploader() -> None:
    file = _BOX.one(_FORMAT)
    if file is None:
        return
    with widgets.explaining():
        # It is kept unparsed. A worker finds any mistake in it, which can then be mended under Edit.
        manifest = QuestionsManifest(text=text_of(file.getvalue()))
        name = PurePosixPath(file.name).stem.strip() or "My test"
        url.write(test=session.library().tests.add(name, manifest))
        _BOX.empty()
        st.rerun()


def _editor(item: Item[QuestionsManifest]) -> None:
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
