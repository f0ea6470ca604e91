"""Typing that has not been sent yet, and clicks that come close together."""

import time

import pytest
from playwright.sync_api import expect

from explorer.jobs.board import JobBoard, Outcome
from explorer.jobs.kinds.training import Train
from explorer.library.shelf import new_id
from explorer.report.report import Report


@pytest.fixture
def report(server):
    Report(server.library).clear()  # other tests share this server
    yield Report(server.library)
    Report(server.library).clear()


def test_a_dialog_and_its_typing_outlast_a_job(user, kingdom_id, report):
    board, job = JobBoard(user.server.library.root), new_id()
    board.post(Train(corpus="", name="Other work", settings={}), job)
    user.open("bias", model=kingdom_id)
    user.press("Pin")
    user.page.get_by_label("Your note").press_sequentially("Before, ")
    board.finish(job, Outcome("done", "Finished"))
    expect(user.page.get_by_text("Other work")).to_have_count(0)
    user.settle()
    user.page.keyboard.type("and after.")
    user.page.get_by_role("button", name="Pin it").dblclick()
    user.sees("Pinned")
    assert [pin.note for pin in report.pins()] == ["Before, and after."]

    user.press("Pin")
    user.sees("Pin to the report")
    user.page.keyboard.press("Escape")
    user.pick("Words", "My own…")
    expect(user.page.get_by_role("dialog")).to_have_count(0)


def test_a_download_holds_what_was_typed_just_before(user, kingdom_id, report):
    user.open("neighbours", model=kingdom_id)
    user.page.get_by_role("textbox", name="Word").fill("paris")
    assert "paris" in user.download("CSV").suggested_filename
    user.press("Pin")
    user.press("Pin it")
    user.menu("Report")
    for label in ("Title", "Your name", "Note"):
        user.page.get_by_role("textbox", name=label, exact=True).fill(f"Fresh {label}")
        user.page.wait_for_timeout(450)  # or it would be the second half of a double click
        assert f"Fresh {label}" in user.download("Download the report").path().read_text("utf-8")


def test_a_double_click_trains_one_model(user, pets):
    library = user.server.library
    user.open("train", corpus=library.add_corpus(pets, "Twice"))
    box = user.page.get_by_role("button", name="Train", exact=True).bounding_box()
    mouse = user.page.context.new_cdp_session(user.page)
    click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
    began = time.time()
    for moment in (began, began + 0.15):  # stamped, since a busy machine delivers the second one late
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {**click, "type": kind, "timestamp": moment})
        time.sleep(0.15)
    user.sees("“Twice, Skip-gram” is ready", 90)
    assert sum(job.title.startswith("Twice") for job in JobBoard(library.root).jobs(Train)) == 1


def test_going_back_undoes_a_choice(user, kingdom_id):
    user.open("neighbours", model=kingdom_id, word="king")
    user.type("Word", "paris")
    user.page.go_back()
    expect(user.page.get_by_role("textbox", name="Word")).to_have_value("king")
    user.ranking("queen")
