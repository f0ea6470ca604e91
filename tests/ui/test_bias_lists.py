"""Users' axes, lists and association tests are kept, told apart and can be edited."""

import itertools

import numpy as np
import pytest

from explorer.analysis.word_lists import parse_named_list, weat_lines
from explorer.errors import InputError
from explorer.library.manifests import ListManifest
from explorer.ui.figures import labels
from tests.ui.pages import Page
from tests.ui.test_bias_results import dots

WORDS = "Words, separated by commas or lines"
ROLES = ["First group", "Second group", "First quality", "Second quality"]
FOUR = [f"{name}: " + ", ".join(f"w{10 * n + i}" for i in range(5)) for n, name in enumerate("pqrs")]


@pytest.fixture
def page(library, random_model):
    library.add_model(random_model(["he", "she", "doctor", *(f"w{i}" for i in range(60))]), "Small")
    return Page(library, "bias")


def save_as(page, name):
    page.press("Save or upload").control("Name").set_value(name)
    return page.press("Save")


def upload(page, name, text):
    page.press("Save or upload").app.file_uploader[0].set_value((name, text.encode(), "text/csv"))
    return page.run()


def test_a_list_named_like_a_preset_is_its_own_and_can_be_edited(page):
    save_as(page.set("Words", "My own…").set(WORDS, "w1, w2"), "Occupations")
    (item,) = page.library.lists.items()
    assert set(dots(page.set("Words", "Occupations").figure("axis"))) == {"doctor"}
    assert set(dots(page.set("Words", "Occupations (yours)").figure("axis"))) == {"w1", "w2"}
    page.set(f"{WORDS} (changes are saved)", "w1, w2, w3")
    assert page.query["list"] == item.id
    assert set(dots(page.reloaded().figure("axis"))) == {"w1", "w2", "w3"}


def test_a_saved_axis_can_be_edited_and_used_twice(page):
    id = page.library.lists.add("Mine", ListManifest(kind="axes", text="w1, w2"))
    page.open("bias", view="two", axis=id, second=id)
    page.set("Pairs, one a line, such as: he, she (changes are saved)", "w3, w4")
    assert page.rows("both_scores")[0] == ["Word", "Across: w3 – w4", "Up: w3 – w4"]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"list": "0" * 16}, "list"),
        ({"axis": "0" * 16}, "axis"),
        ({"view": "weat", "test": "0" * 16}, "test"),
    ],
)
def test_a_bookmark_to_a_deleted_one_says_so(page, query, said):
    assert "no longer" not in page.text
    assert f"The {said} in this link is no longer in the library" in page.open("bias", **query).text


def test_a_list_too_long_for_an_address_is_kept_saved_and_uploaded_whole(page):
    long = ", ".join([*(f"absent{i}" for i in range(900)), "w7"])
    page.set("Words", "My own…").set(WORDS, long)
    assert "list_text" not in page.query
    page = page.reloaded()
    assert set(dots(page.figure("axis"))) == {"w7"}
    save_as(page, "Long")
    upload(page.set("Words", "My own…"), "Longer.csv", f"{long}, w8")
    assert set(dots(page.figure("axis"))) == {"w7", "w8"}
    assert {item.name: item.manifest.text for item in page.library.lists.items()} == {
        "Long": long,
        "Longer": f"{long}, w8",
    }


@pytest.mark.parametrize(
    ("view", "said"),
    [
        ("two", "Second axis: No pair of this axis has both its words"),
        ("weat", "“male” has 1: the model lacks “him”"),
    ],
)
def test_a_model_without_the_words_is_told_which_list_lacks_what(page, view, said):
    page.open("bias", view=view)
    assert said in page.text and not page.errors


def test_an_empty_list_is_not_saved(page):
    assert "This list has no words" in save_as(page.set("Words", "My own…").set(WORDS, " , "), "Empty").text
    assert page.library.lists.items() == []


def test_the_lists_of_an_association_test_are_kept_saved_and_edited(page):
    page.open("bias", view="weat")
    for role, text in zip(ROLES, FOUR, strict=True):
        page.set(role, text)
    drawn = dots(page.figure("weat"))
    page.open("report").open("bias", view="weat")
    assert [page.control(role).value for role in ROLES] == FOUR
    save_as(page, "Mine").set("Test", "My own…").set("Test", "Mine (yours)")
    assert dots(page.figure("weat")) == drawn and len(drawn) == 10
    page.set("Second group", f"{FOUR[1]}, w50")
    assert set(dots(page.reloaded().figure("weat"))) == {*drawn, "w50"}


def test_an_association_test_can_be_uploaded(page):
    upload(page.open("bias", view="weat"), "Theirs.txt", "\n".join(FOUR))
    assert page.control("Test").value == "Theirs (yours)"
    assert [page.control(role).value for role in ROLES] == FOUR


@pytest.mark.parametrize("mark", ",;\t")
def test_a_test_may_have_a_column_for_each_list(mark):
    rows = [["p", "q", "r", "s"], *(["a b", "c", "d", "e"],) * 4, ["f", "", "", ""], ["g"]]
    lists = [parse_named_list(line, "") for line in weat_lines("\r\n".join(map(mark.join, rows)))]
    assert [(each.name, each.words) for each in lists[:2]] == [("p", ["a b", "f", "g"]), ("q", ["c"])]


@pytest.mark.parametrize("text", ["", "one, two", "a\nb\nc\nd\ne", "x" * 150_000], ids=len)
def test_anything_else_is_not_a_test(text):
    with pytest.raises(InputError, match="A test is four lists"):
        weat_lines(text)


def test_the_names_of_crowded_dots_do_not_overlap():
    words = [f"occupation{i}" for i in range(24)]
    places = np.random.default_rng(0).normal(size=(24, 2)) * 15
    centres = labels.place_labels(words, places, np.array([190, 185]))
    for a, b in itertools.combinations(centres, 2):
        assert abs(a[0] - b[0]) >= 70 or abs(a[1] - b[1]) >= 13
