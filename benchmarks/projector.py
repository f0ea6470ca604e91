"""The map beside TensorBoard's Embedding Projector, on the same 10,000 vectors, which it loads from our export.

python benchmarks/projector.py VECTORS.bin TENSORBOARD PICTURES    # the program's path, and a folder for screenshots
"""

import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from harness import row, seconds_for
from playwright.sync_api import FrameLocator, Page
from serving import chromium, projector_page, serving, until_idle

import explorer
from explorer.library.library import Library

WORDS = 10_000
SOUGHT = [
    "music",
    "river",
    "doctor",
    "paris",
    "school",
]  # each is part of other words, so the Projector lists them
TSNE_ITERATIONS = 240  # as many as ours takes
MOST_TSNE_SECONDS = 45
CONFIG = 'embeddings { tensor_name: "Words" tensor_path: "tensors.tsv" metadata_path: "metadata.tsv" }'


def each_word(act: Callable[[str], None]) -> float:
    return median(seconds_for(act, word) for word in SOUGHT)


def ours(page: Page, host: str, pictures: Path) -> None:
    def load(method: str) -> None:
        page.goto(f"http://{host}/map?method={method}&size={WORDS}")
        page.get_by_text("map keeps").wait_for(timeout=40_000)
        page.wait_for_function("document.querySelector('.wx-map')?.wordMap.labels")

    def search(word: str) -> None:
        page.get_by_label("Find a word").fill(word)
        page.keyboard.press("Enter")
        page.locator(".wx-card h3", has_text=word).wait_for()

    def select(_: str) -> None:
        chip = page.locator(".wx-card .wx-chip").nth(3)
        word = chip.inner_text()
        chip.click()
        page.locator(".wx-card h3", has_text=word).wait_for()

    times = [seconds_for(load, "pca"), each_word(search), each_word(select), seconds_for(load, "tsne")]
    page.wait_for_timeout(1000)
    page.screenshot(path=pictures / "ours.png")
    row("Word2Vec Explorer", *times)


def inner_frame(page: Page) -> FrameLocator:
    return page.frame_locator("iframe").frame_locator("iframe")


def theirs(page: Page, host: str, pictures: Path) -> None:
    frame = inner_frame(page)
    nearest = frame.locator(".nn-list .neighbor-link")

    def load() -> None:
        page.goto(f"http://{host}/#projector")
        frame.get_by_text(f"Points: {WORDS}").wait_for(timeout=40_000)
        frame.get_by_text("Total variance described").wait_for(timeout=40_000)

    def search(word: str) -> None:
        frame.locator("#search-box input").fill(word)
        frame.locator(".matches-list .row").get_by_text(word, exact=True).click()
        frame.locator("vz-projector-metadata-card").get_by_text(word, exact=True).first.wait_for()

    def select(_: str) -> None:
        word = nearest.nth(3).locator(".label").inner_text()
        nearest.nth(3).click()
        frame.locator("vz-projector-metadata-card").get_by_text(word, exact=True).first.wait_for()

    row("Embedding Projector", seconds_for(load), each_word(search), each_word(select), their_tsne(page))
    page.screenshot(path=pictures / "projector.png")


def their_tsne(page: Page) -> str:
    frame = inner_frame(page)
    started = time.perf_counter()
    frame.locator("#tsne-tab").click(timeout=40_000)
    done = 0
    while done < TSNE_ITERATIONS and time.perf_counter() - started < MOST_TSNE_SECONDS:
        page.wait_for_timeout(1000)
        done = int(frame.locator(".run-tsne-iter").inner_text(timeout=40_000) or 0)
    return f"{done} iterations in {time.perf_counter() - started:.0f} s"


def main(vectors: str, tensorboard: str, pictures: str) -> None:
    model = explorer.read_vectors(vectors, limit=WORDS)
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        folder = Path(temporary)
        Library(folder / "home").add_model(model, "Words")
        explorer.write_vectors(model, folder / "export.zip")
        zipfile.ZipFile(folder / "export.zip").extractall(folder / "logs")
        (folder / "logs" / "projector_config.pbtxt").write_text(CONFIG)
        row("Seconds", "Load", "Search", "Select", "t-SNE")
        command = [tensorboard, "--logdir", str(folder / "logs"), "--port", "{}", "--host", "127.0.0.1"]
        for measure, server in ((ours, None), (theirs, command)):
            page = projector_page(browser)
            # TensorBoard's page asks for a web font.
            page.route(lambda url: "://127.0.0.1" not in url, lambda route: route.abort())
            with serving(folder / "home", command=server) as (host, process):
                until_idle(process)
                measure(page, host, Path(pictures))
            page.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
