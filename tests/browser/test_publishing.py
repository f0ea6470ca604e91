"""A site, a figure for a paper and a printed report, as their readers get them."""

import io
import re
import zipfile
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import explorer
from explorer.report.report import Report

HOSTILE = ["</script><script>window.broken=1</script>", "<img src=x onerror=window.broken=1>", "<!--"]


@pytest.fixture
def open_file(browser):
    """On a phone, with no network."""
    context = browser.new_context(
        viewport={"width": 390, "height": 800}, offline=True, reduced_motion="reduce"
    )
    requests, errors = [], []
    context.on("request", lambda request: requests.append(request.url))

    def open_file(path):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        return page

    yield open_file
    context.close()
    assert [url for url in requests if not url.startswith(("file:", "data:", "blob:"))] == []
    assert errors == []


def rows_of(page):
    rows = page.locator("#neighbours tr").all()
    return [[cell for cell in row.locator("td").all_inner_texts() if cell] for row in rows]


def test_a_site_opens_offline_with_the_apps_figures(
    user, kingdom_id, kingdom_model, open_file, tmp_path, request
):
    request.addfinalizer(Report(user.server.library).clear)
    user.open("neighbours", model=kingdom_id, word="paris")
    in_the_app = user.ranking(kingdom_model.nearest_words("paris", 1)[0])
    user.press("Pin")
    user.press("Pin it")
    user.open("map", model=kingdom_id)
    user.sees("This t-SNE map keeps", 90)
    places = user.mapped()
    user.open("report", model=kingdom_id)
    user.press("Publish a site")
    user.sees("No passage of your text")
    user.press("Make the site")
    user.sees("The site is ready, without passages", 90)
    user.download("Download the site").save_as(tmp_path / "site.html")

    page = open_file(tmp_path / "site.html")
    page.get_by_label("Find a word").fill("Pari")
    page.locator("#offered").get_by_text("paris").click()
    assert rows_of(page) == [[word, similarity, stability] for word, similarity, _, stability in in_the_app]
    expect(page.get_by_role("heading", name="Neighbours of paris")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.wait_for_function("document.querySelector('.wx-map')?.wordMap.labels")
    frame = page.locator(".wx-map")
    script = "async ({wordMap: map}) => (await map.queue, [map.points.words, [...map.view.columns[0]], map.labels.placed])"
    words, across, labels = frame.evaluate(script)
    assert across == pytest.approx([places[word][0] for word in words], abs=1e-4)
    label = next(each for each in labels if each["style"] == "plain")
    frame.click(position={"x": label["x"] + label["w"] / 2, "y": label["y"] + label["h"] / 2})
    expect(page.locator("#word")).to_have_text(label["text"])

    user.press("Replication pack")
    pack = zipfile.ZipFile(io.BytesIO(user.download("Download the pack").path().read_bytes()))
    assert any(name.endswith("neighbours-of-paris.csv") for name in pack.namelist())


def test_words_stay_text_in_a_site(open_file, random_model, tmp_path):
    explorer.write_site(random_model([*HOSTILE, "plain"]), tmp_path / "site.html", title=HOSTILE[0])
    page = open_file(tmp_path / "site.html")
    page.get_by_label("Find a word").fill("plain")
    page.keyboard.press("Enter")
    expect(page.locator("#word")).to_have_text("plain")
    assert {row[0] for row in rows_of(page)} == set(HOSTILE)
    assert page.locator("h1").inner_text() == HOSTILE[0]
    assert page.evaluate("window.broken") is None


@pytest.mark.parametrize(("name", "query"), [("bias", {}), ("map", {"method": "pca"})])
def test_a_figure_for_a_paper(user, kingdom_id, name, query):
    user.page.emulate_media(color_scheme="dark")
    user.open(name, model=kingdom_id, **query)
    user.page.get_by_role("button", name="For a paper").click()
    user.page.get_by_label("Title", exact=True).fill("Jobs & <b>gender</b>")
    if name == "bias":
        user.page.get_by_label("Label across").fill("Lean, in $ <i>")
    user.page.get_by_label("Width").select_option("One column (8.5 cm)")
    user.page.get_by_label("Greyscale").check()
    source = user.download("Save as SVG").path().read_text("utf-8")

    svg = ElementTree.fromstring(source)
    texts = ["".join(node.itertext()) for node in svg.findall(".//{*}text")]
    assert svg.get("width") == "8.5cm"
    assert "Jobs & <b>gender</b>" in texts
    assert len(texts) > 10
    if name == "bias":
        assert "nurse" in texts
        assert any(re.match(r"Lean, in \$ <i>←.*she.*he.*→", text) for text in texts)
    colours = set(re.findall(r"rgba?\((\d+), ?(\d+), ?(\d+)", source))
    assert len(colours) > 2 and all(red == green == blue for red, green, blue in colours)
    assert "rgb(255, 255, 255)" in svg.find("{*}rect").get("style")
