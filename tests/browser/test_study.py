"""Passages, Change and Concepts, where they need a real browser: layout, scrolling and keys."""

import pandas as pd
import pytest
from playwright.sync_api import expect

import explorer
from tests import study


@pytest.fixture(scope="module")
def papers(server):
    return study.stocked(server.library)


def test_a_change_leads_to_lines_and_a_line_to_its_place(user, papers):
    user.open("change", model=papers, word="bank", toward="water, loan")
    assert [trace["name"] for trace in user.figure("curves")] == ["water", "loan"]
    user.press("1950–1959")
    user.sees("48 kept")
    marks = user.page.locator(".wx-line mark")
    expect(marks).to_have_count(48)
    boxes = [mark.bounding_box() for mark in marks.all()]
    centres = {round(box["x"] + box["width"] / 2) for box in boxes}
    assert len(centres) == 1
    user.page.locator(".wx-line").nth(3).click()
    expect(user.page.locator("[data-here]")).to_be_in_viewport()
    user.press("Documents like this")
    user.sees("Most like the document “Paper 121”")


def test_right_to_left_lines_begin_on_the_right(user, read):
    corpus = read("\n".join(["الولد يقرأ الكتاب في البيت الكبير."] * 5))
    library = user.server.library
    model = library.add_model(explorer.train(corpus), "Arabic", corpus=library.add_corpus(corpus, "Arabic"))
    user.open("passages", model=model, word="يقرأ الكتاب")
    before, match, after = (
        user.page.locator(part).first.bounding_box()["x"]
        for part in (".wx-before", ".wx-line mark", ".wx-after")
    )
    assert before > match > after


def test_a_list_is_grown_by_keyboard_and_its_scores_are_downloaded(user, papers):
    user.open("concepts", model=papers, list_text="loan, cash")
    user.page.locator(".wx-yes").first.focus()
    offered = user.page.locator(".wx-candidates .wx-word").all_inner_texts()
    user.page.keyboard.type("yn")  # the second comes before the next word does
    user.sees("has 3 words")
    user.settle()
    user.page.keyboard.press("ArrowDown")
    user.page.keyboard.press("n")
    user.sees("1 word rejected")
    assert user.server.library.lists.item(user.query["list"]).manifest.accepted == (offered[0],)

    user.press("2. Score the documents")
    table = pd.read_csv(user.download("Download every document's score").path())
    expected = explorer.score_documents(study.model(), ["loan", "cash", offered[0]])
    assert table["score"].tolist() == pytest.approx(expected["score"].tolist(), abs=1e-5)
