"""A user's own test set is read and scored by a worker."""

import pytest

from explorer.analysis import question_sets, scorecard
from tests.ui.pages import Page


def test_the_server_neither_parses_nor_scores_and_a_mistake_can_be_mended(library, random_model, monkeypatch):
    library.add_model(random_model(), "Random")
    monkeypatch.setattr(question_sets, "_rows", lambda *_: pytest.fail("parsed in the server"))
    monkeypatch.setattr(scorecard, "rate_pairs", lambda *_: pytest.fail("scored in the server"))
    pairs = "".join(f"w0,w{i},{i}\n" for i in range(1, 9))

    page = Page(library, "evaluate", view="My own test")
    page.app.file_uploader[0].set_value(("pairs.csv", f"{pairs}w0,zebra,high".encode(), "text/csv"))
    page.run().finish_jobs()
    assert "The line “w0 zebra high” should be two words and a number." in page.errors[0]

    page.set("Questions", f"{pairs}w0,zebra,9").finish_jobs()
    assert page.errors == []
    assert page.rows("skipped")[1:] == [["w0 – zebra", "“zebra” is not in this model."]]
    assert "Click a word" not in page.text
    assert any("Left out: “w0 – zebra”." in sentence for sentence in page.pin("ratings").basis.findings)
