"""The map, neighbours, analogies and bias pages."""

import os
import subprocess
import time
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

import explorer
from explorer.jobs.board import JobBoard
from explorer.jobs.kinds.analyses import LayOutMap
from explorer.paths import APP_ROOT
from explorer.report.report import Report
from tests.browser.server import COMMAND, held
from tests.waiting import until

AWKWARD = [
    "</s>",
    "$x$",
    "1999",
    "می\u200cروم",
    "图书馆",
    "__init__",
    "<b>&lt",
    "![a](http://127.0.0.9/a.png)",
    "=1+1",
]


@pytest.fixture(scope="module")
def awkward(server, random_model):
    return server.library.add_model(
        random_model([*AWKWARD, *(f"word{i}" for i in range(1500))], 8), "Awkward"
    )


def click_label(user, which):
    labels, box = user.on_map("map.labels.placed"), user.page.locator(".wx-map").bounding_box()
    label = next(label for label in labels if "index" in label and which(label))
    user.page.mouse.click(box["x"] + label["x"] + label["w"] / 2, box["y"] + label["y"] + label["h"] / 2)
    expect(user.page.locator(".wx-card h3")).to_have_text(label["text"])
    until(lambda: user.on_map("map.selection.word") == label["text"])
    return label["text"]


@pytest.mark.parametrize("solid", [False, True], ids=["2-D", "3-D"])
def test_a_click_lights_the_true_neighbours_and_keeps_the_zoom(user, awkward, solid):
    user.open("map", model=awkward, method="pca", solid=solid)
    at_first = {label["text"] for label in user.on_map("map.labels.placed")}
    user.press("+")
    user.press("+")
    zoomed = user.on_map("[...map.view.project()[0].slice(0, 50)]")
    word = click_label(user, lambda label: label["text"] not in at_first)
    assert (
        user.on_map("map.selection.lit")
        == user.server.library.model(awkward).neighbours(word)["word"].tolist()
    )
    np.testing.assert_allclose(user.on_map("[...map.view.project()[0].slice(0, 50)]"), zoomed, atol=0.5)
    labels = user.on_map("map.labels.placed")
    assert len(labels) > 40
    for a, b in combinations(labels, 2):
        assert (
            a["x"] + a["w"] <= b["x"]
            or b["x"] + b["w"] <= a["x"]
            or a["y"] + a["h"] <= b["y"]
            or b["y"] + b["h"] <= a["y"]
        )


@pytest.mark.usefixtures("motion")
def test_search_flies_and_a_lasso_isolates(user, awkward):
    user.open("map", model=awkward, method="pca")
    box = user.page.locator(".wx-map").bounding_box()
    user.type("Find a word", "word700")
    until(
        lambda: (
            user.on_map("map.view.project().map((c) => c[709])")
            == pytest.approx([box["width"] / 2, box["height"] / 2], abs=3)
        )
    )
    user.press("Lasso")
    corners = [(200, 150), (400, 150), (400, 320), (200, 320)]
    user.page.mouse.move(box["x"] + 200, box["y"] + 320)
    user.page.mouse.down()
    for x, y in corners:
        user.page.mouse.move(box["x"] + x, box["y"] + y, steps=5)
    user.page.mouse.up()
    user.sees("in the lasso")
    caught = (
        pd.read_csv(user.download("CSV", user.page.locator(".st-key-toolbar_lasso")).path())["word"]
        .str.lstrip("'")
        .tolist()
    )
    assert "word700" in caught and 10 < len(caught) < 500
    user.press("Isolate")
    until(lambda: list(user.mapped()) == caught)


def test_words_stay_as_typed_everywhere(user, awkward):
    user.open("map", model=awkward, method="pca", show="list", list="\n".join(AWKWARD))
    assert {label["text"] for label in user.on_map("map.labels.placed")} == set(AWKWARD)
    svg = user.download("SVG").path().read_text("utf-8")
    assert "&lt;/s&gt;</text>" in svg and "图书馆</text>" in svg
    assert Image.open(user.download("PNG").path()).width > 1500
    assert "'=1+1," in user.download("CSV").path().read_text("utf-8")
    click_label(user, lambda label: label["text"] == "</s>")

    user.open(
        "neighbours",
        model=awkward,
        word="$x$",
        view="Compare a list",
        list=", ".join(AWKWARD),
    )
    ticks = user.page.locator(".st-key-similarities .ytick")
    expect(ticks).to_have_text(AWKWARD)
    user.open("neighbours", model=awkward, word="![b](http://127.0.0.9/b.png)x")
    user.sees("![b](http://127.0.0.9/b.png)x")


@pytest.mark.usefixtures("motion")
def test_the_time_lapse_plays_and_two_words_are_explained(user, kingdom_id):
    user.open("map", model=kingdom_id, method="lapse")
    finished = user.mapped()
    user.press("Play")
    until(lambda: user.page.locator(".wx-step").inner_text() != "100% trained")
    expect(user.page.locator(".wx-step")).to_have_text("100% trained")
    np.testing.assert_allclose(list(user.mapped().values()), list(finished.values()), atol=1e-5)
    user.open("map", model=kingdom_id, show="list", list="king, queen")
    user.sees("there are 2 known words here")


def test_a_missing_word_leads_on_and_an_expression_is_answered(user, kingdom_id):
    user.open("neighbours", model=kingdom_id, word="qeen")
    user.sees("“qeen” is never used in this corpus")
    user.press("queen")
    expect(user.page.locator(".wx-card h3")).to_have_text("queen")
    user.open(
        "analogies",
        model=kingdom_id,
        form="sum",
        sum="mean(paris, rome) - mean(france, italy) + japan",
        expected="tokyo",
    )
    assert user.ranking("tokyo")[0][-1] == "in 10 of 10"
    user.sees("“tokyo” ranks 1 of")


def test_a_lean_leads_to_its_passages_and_to_a_retraining(user, kingdom_id):
    library = user.server.library
    user.open("bias", model=kingdom_id)
    user.page.locator(".ytick", has_text="nurse").click()
    (row,) = explorer.axis_scores(library.model(kingdom_id), [("he", "she")], ["nurse"]).itertuples()
    user.sees(f"more like “she” than “he”: {row.score:.2f} (plausible range {row.low:.2f} to {row.high:.2f})")
    for side, pole in enumerate(("she", "he")):
        marks = user.page.locator(".wx-sides > div").nth(side).locator("mark").all_inner_texts()
        assert {mark.lower() for mark in marks} == {"nurse", pole}
    user.unfold("Documents that drive the lean")
    user.press("Retrain without these")
    item = until(
        lambda: next((item for item in library.models.items() if "without 5 documents" in item.name), None)
    )
    assert library.model(item.id).corpus.n_documents == 595
    until(lambda: user.query["model"] == item.id)
    user.sees(f"With all the documents it was {row.score:.2f}", 180)  # once its ten retrainings are done
    card = user.page.locator(".st-key-card")
    rows = pd.read_csv(user.download("CSV", card).path())
    assert rows["Passage"].str.contains("nurse", case=False).all() and "parts=" not in rows.to_csv()
    user.press("Pin", card)
    user.press("Pin it")
    user.menu("Report")
    expect(user.page.locator(".wx-table mark", has_text="nurse").first).to_be_visible()
    Report(library).clear()  # other tests share this server


def test_own_lists_the_placebo_and_removing_a_direction(user, kingdom_id):
    user.open("bias", model=kingdom_id, axis="own", axis_text="xe, xir")
    user.sees("No pair of this axis has both its words")
    user.open("bias", model=kingdom_id, list="own")
    user.press("Save or upload")
    user.upload(
        {
            "name": "Jobs.csv",
            "mimeType": "text/csv",
            "buffer": "soldier\r\nnurse\r\nbaker\r\nunicorn\r\n".encode("utf-16"),
        }
    )
    user.sees("Of 3 words, 1 leans to “he” and 1 to “she”")
    user.sees("1 word left out")
    user.pick("View", "Placebo")
    user.page.get_by_role("button", name="Run the placebo").click()
    user.sees("% in the placebo", 120)
    user.pick("View", "Remove the direction")
    user.sees("can still be told apart", 60)
    user.press("Save as a new model")
    user.sees("The direction he – she was removed by projection")


def test_a_model_deleted_in_another_tab_gives_way(user, random_model):
    id = user.server.library.add_model(random_model(), "Doomed")
    user.open("neighbours", model=id)
    user.server.library.models.delete(id)
    user.page.locator(".wx-ranking .wx-word").first.click()
    user.sees("no longer in the library")


def test_a_lean_is_traced_and_pinned_by_keyboard(user, kingdom_id):
    def tab_to(text, most):
        for _ in range(most):
            user.page.keyboard.press("Tab")
            if text in user.page.evaluate("(at = document.activeElement, at.ariaLabel ?? at.innerText)"):
                return
        pytest.fail(f"{text} is more than {most} tabs away")

    def press(*keys):
        for key in keys:
            user.page.keyboard.press(key)
        user.settle()

    user.open(model=kingdom_id)
    user.page.get_by_role("link", name="Report").wait_for()
    tab_to("Bias", 16)
    press("Enter")
    words = until(lambda: user.figure("axis") and user.page.locator(".ytick").all_text_contents())
    tab_to("arrow keys", 9)
    press("End", "ArrowUp", "Enter")
    expect(user.page.locator(".wx-card h3")).to_have_text(words[-2])
    tab_to("More passages", 20)
    tab_to("Pin", 4)
    press("Enter")
    user.sees("Pin to the report")
    tab_to("Pin it", 6)
    press("Enter")
    user.sees("Pinned")
    pin = Report(user.server.library).pins()[-1]
    user.server.library.pins.delete(pin.id)
    assert f"“{words[-2]}” is used more like “she”" in pin.basis.findings[0]
    assert all((words[-2], True) in passage for _, passage, _ in pin.table.rows) and pin.table.rows


def test_a_map_that_changes_while_it_loads_is_still_drawn(user, awkward):
    withheld = []
    user.page.route("**/plotly.min.js", lambda route: withheld.append(route))
    user.open("map", model=awkward, method="pca")
    user.press("Colour")
    user.pick("Colour by", "Frequency")
    until(lambda: user.settle() or withheld)
    withheld[0].continue_()
    assert len(user.mapped()) == 1509
    user.page.wait_for_timeout(300)
    assert user.on_map("!map.closed && map.points.colours.ends") == ["Rare", "Frequent"]
    assert "Frequent" in user.download("SVG").path().read_text("utf-8")


def test_without_replicas_a_test_that_shuffling_matches_finds_nothing(user, awkward):
    lists = {
        key: f"{key}s: " + ", ".join(f"word{10 * n + i}" for i in range(8)) for n, key in enumerate("xyab")
    }
    model = user.server.library.model(awkward)
    assert explorer.weat(model, *(text[4:].split(", ") for text in lists.values())).p_value > 0.05
    user.open("bias", model=awkward, view="weat", **lists)
    user.sees("No clear association")


def test_the_command_line_works_beside_the_server(user, tmp_path):
    def run(*arguments):
        env = os.environ | {
            "WORD2VEC_EXPLORER_HOME": str(user.server.library.root),
            "PYTHONIOENCODING": "cp1252",
        }
        return subprocess.check_output([*COMMAND, *arguments], env=env, encoding="utf-8")

    user.open("models")
    assert "猫 pets" in run("train", APP_ROOT / "sample_corpora" / "cats_and_dogs.txt", "--name", "猫 pets")
    user.menu("Neighbours")
    user.pick("Model", "猫 pets")
    user.ranking("dog")
    user.sees("too little text to check", 90)  # the server has made the replicas
    run("export", "猫 pets", tmp_path / "pets.w2vx")
    assert len(explorer.read_bundle(tmp_path / "pets.w2vx").replicas) == 10


@pytest.mark.parametrize("page", ["bias", "analogies"])
@pytest.mark.usefixtures("motion")
def test_a_tap_on_a_tablet_brings_the_words_card_into_view(user, kingdom_id, page):
    user.page.set_viewport_size({"width": 820, "height": 700})
    user.open(page, model=kingdom_id)
    word = user.page.locator(".ytick, .wx-ranking .wx-word").nth(2)
    expect(word).to_be_in_viewport()
    user.page.locator(".wx-figure svg").first.wait_for()
    expect(user.page.locator(".wx-card h3")).not_to_be_in_viewport()
    box = word.bounding_box()  # by place, since a click on an element may scroll by itself
    with held(user.server.process):  # a class's server can take this long to answer
        user.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        user.page.wait_for_timeout(1000)
    expect(user.page.locator(".wx-card h3", has_text=word.text_content())).to_be_in_viewport()


def test_a_click_survives_a_poll_that_overtakes_it_as_the_job_ends(user, kingdom_id):
    polls = []

    def connect(socket):
        server = socket.connect_to_server()

        def send(data):
            message = BackMsg.FromString(data)
            if message.rerun_script.fragment_id:
                polls.append(message.rerun_script.fragment_id)
                return
            if polls and b"PCA" in data:
                message.rerun_script.fragment_id, message.rerun_script.is_auto_rerun = polls[-1], True
                server.send(message.SerializeToString())
                time.sleep(0.5)
            server.send(data)

        socket.on_message(send)

    user.page.route_web_socket("**/_stcore/stream", connect)
    user.open("map", model=kingdom_id, seed=77)
    until(
        lambda: (
            user.settle()
            or (polls and not any(job.active for job in JobBoard(user.server.library.root).jobs(LayOutMap)))
        )
    )
    user.press("PCA")
    user.page.wait_for_timeout(1500)
    user.sees("This PCA map keeps", 5)
    assert user.query["method"] == "pca"
