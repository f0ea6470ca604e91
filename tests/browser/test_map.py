"""What only a browser shows of the Map page: the view, fingers, and controls that are first drawn late."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.server import held
from tests.browser.visitor import Visitor
from tests.waiting import until


@pytest.fixture(scope="module")
def scattered(server, random_model):
    return server.library.add_model(random_model(2100, 8), "Scattered")


@pytest.fixture
def tablet(browser, server):
    context = browser.new_context(viewport={"width": 1024, "height": 768}, has_touch=True)
    yield Visitor(context.new_page(), server)
    context.close()


def pixel_of(user, word):
    return user.on_map(f"map.view.project().map((column) => column[map.indexOf.get('{word}')])")


def is_centred(user, word):
    box = user.page.locator(".wx-map").bounding_box()
    return pixel_of(user, word) == pytest.approx([box["width"] / 2, box["height"] / 2], abs=3)


def span(user):
    return user.on_map("map.view.ranges[0][1] - map.view.ranges[0][0]")


@contextmanager
def opened(user, pop_over):
    user.press(pop_over)
    yield user.page.get_by_test_id("stPopoverBody")
    user.press(pop_over)


@pytest.mark.usefixtures("motion")
def test_the_end_of_a_layout_keeps_the_word_the_zoom_the_pop_over_and_the_typing(user, scattered):
    user.open("map", model=scattered, method="pca", size=1000, colour="similarity")
    user.type("Find a word", "w700")
    until(lambda: is_centred(user, "w700"))
    pin = user.page.locator(".st-key-map").get_by_role("button", name="Pin")
    field = user.page.get_by_role("textbox", name="Similarity to")

    with held(*user.server.workers):
        user.press("t-SNE")
        user.sees("PCA stands in")
        expect(pin).to_be_disabled()
        until(lambda: is_centred(user, "w700"))
        user.press("+")
        zoom, stand_in = span(user), user.mapped()["w700"]
        user.press("Colour")
        field.fill("half a wor")

    user.sees("This t-SNE map keeps", 90)
    expect(pin).to_be_enabled()
    assert user.mapped()["w700"] != pytest.approx(stand_in, abs=0.01)
    assert is_centred(user, "w700")
    assert span(user) == pytest.approx(zoom)
    expect(field).to_have_value("half a wor")
    expect(field).to_be_focused()


def test_pop_overs_that_are_first_opened_late_hold_their_values(user, scattered):
    user.open("map", model=scattered, method="pca")
    user.type("Find a word", "w1")
    with opened(user, "Words") as inside:
        expect(inside.get_by_role("combobox", name="How many")).to_have_value("2,000")
    user.type("Find a word", "w2")
    assert len(user.mapped()) == 2000

    with opened(user, "Layout") as inside:
        inside.get_by_text("3-D").click()
        user.sees("in 3-D, on components 1, 2 and 3")
        for axis, component in zip("xyz", "123", strict=True):
            expect(inside.get_by_label(f"Component on {axis}")).to_have_value(component)


def test_a_region_a_list_and_a_seed_outlast_their_pop_overs(user, scattered):
    def look_between_two_searches(*pop_overs):
        user.type("Find a word", "w1")
        for pop_over in pop_overs:
            with opened(user, pop_over) as inside:
                expect(inside.locator("input").first).to_be_attached()
        user.type("Find a word", "w2")
        expect(user.page.locator(".wx-card h3")).to_have_text("w2")

    words = [f"w{i}" for i in range(5)]
    user.open("map", model=scattered, method="tsne", seed=7, show="list", list=",".join(words))
    look_between_two_searches("Words", "Layout")
    assert list(user.mapped()) == words
    assert (user.query["list"], user.query["seed"]) == (",".join(words), "7")

    user.open("map", model=scattered, method="pca", find="w3")
    user.on_map(f"map.report('lassoed', {words})")
    user.press("Isolate")
    until(lambda: list(user.mapped()) == words)
    user.settle()
    assert user.on_map("map.view.isWhole")  # the search was cleared, so nothing is centred
    look_between_two_searches("Words")
    assert list(user.mapped()) == words


def test_fingers_pinch_and_pan_and_a_tap_shows_the_card(tablet, kingdom_id):
    tablet.open("map", model=kingdom_id, method="pca")
    x, y = pixel_of(tablet, "king")
    whole = span(tablet)
    box = tablet.page.locator(".wx-map").bounding_box()
    screen = tablet.page.context.new_cdp_session(tablet.page)

    def gesture(*moments):
        """Each moment gives each finger's distance to the right of the word."""
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, offsets in zip(kinds, [*moments, []], strict=True):
            fingers = [{"id": i, "x": box["x"] + x + dx, "y": box["y"] + y} for i, dx in enumerate(offsets)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        tablet.settle()

    gesture([0, 20], [0, 40], [0, 60])
    assert span(tablet) == pytest.approx(whole / 3, rel=0.02)
    assert pixel_of(tablet, "king") == pytest.approx([x, y], abs=3)
    gesture([0], [20], [40])
    assert pixel_of(tablet, "king") == pytest.approx([x + 40, y], abs=3)
    assert "word" not in tablet.query

    tablet.page.touchscreen.tap(box["x"] + x + 40, box["y"] + y)
    expect(tablet.page.locator(".st-key-card:has(.wx-card)")).to_be_in_viewport(ratio=0.9)


def test_a_browser_without_webgl_draws_the_map(tablet, scattered):
    tablet.page.add_init_script("""
        const getContext = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...more) {
            return kind.includes("webgl") ? null : getContext.call(this, kind, ...more);
        };
    """)
    tablet.open("map", model=scattered, method="pca")
    expect(tablet.page.locator(".wx-map .scatterlayer .point")).to_have_count(2000, timeout=30_000)
