"""The map, neighbours, analogies and bias pages."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import explorer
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
    user.sees(
        f"more like “she” than “he”: {-row.score:.2f} (plausible range {-row.high:.2f} to {-row.low:.2f})"
    )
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
    user.sees("Of 3 words, 1 leans “he” and 1 “she”")
    user.sees("1 word left out")
    user.pick("View", "Placebo")
    user.page.get_by_role("button", name="Run the placebo").click()
    user.sees("the placebo flags", 120)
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
