"""Seconds for each thing that a user does, through Python, the command line and the page.

python benchmarks/interfaces.py TEXT.jsonl [python|command|page ...]    # at least 20M words, in a field "text"

For the command line, the figure in brackets is the longest time with nothing new on the terminal.
"""

import json
import os
import pty
import subprocess
import sys
import tempfile
import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path

from harness import row, seconds_for, timed
from playwright.sync_api import Page
from serving import COMMAND, chromium, projector_page, serving, until_idle

import explorer
from explorer.library.transfer import EXPORTS, read_model
from explorer.vectors.writer import write_as

Times = Iterator[tuple[str, float | str]]

SIZES = [int(size) for size in os.environ.get("SIZES", "20000 2000000 20000000").split()]
OTHER_CORPUS_BYTES = 900_000
DOCUMENT_LETTERS = 4000
LONG_WAIT_MS = 300_000
# Each view, and something that is there only once it has been drawn.
VIEWS = {
    "corpus?view=Vocabulary": ".scatterlayer path",
    "train": ".scatterlayer path",
    "models": ".wx-item",
    "neighbours": ".wx-ranking",
    "neighbours?view=Why close?": ".wx-sides",
    "analogies": ".wx-ranking",
    "map?method=pca": ".wx-map canvas[width]",
    "bias?list=own&list_text=one,first,year&axis=own&axis_text=his,their&word=first": ".ytick",
    "bias?view=scan&axis=own&axis_text=his,their": ".ytick",
    "evaluate": ".wx-findings",
    "evaluate?view=Google analogies": ".ytick, .wx-notice",
    "compare": ".wx-table",
    "compare?view=Changed words": ".wx-lead",
    "learn?view=3. One step": ".wx-network",
    "lessons": ".wx-lesson",
    "neighbours?word=united states": ".wx-ranking",
    "passages?word=the first": ".wx-line",
    "passages?word=the&sort=left": ".wx-line",
    "change?word=first&by=group": ".wx-lead",
    "change?word=first&by=year": ".wx-lead",
    "concepts?list_text=first,second": ".wx-candidates",
    "concepts?list_text=first,second&view=2. Score the documents": ".wx-lead",
    "concepts?view=Search by meaning": ".wx-passage",
    "report": ".wx-notice",
    "": ".wx-highlight",
}

# As a link within the app does: with no reload.
FOLLOW_LINK = """(address) => {
  history.pushState(0, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
}"""
IS_DRAWN = """(selector) => {
  const hasFinished = document.querySelector('[data-test-script-state=notRunning]');
  return hasFinished && [...document.querySelectorAll(selector)].some((found) => found.checkVisibility());
}"""
# Seconds from pressing R until the script has finished.
RERUN = """async () => {
  const isRunning = () => document.querySelector('[data-testid=stApp]').dataset.testScriptState !== 'notRunning';
  const moment = () => new Promise((resolve) => setTimeout(resolve));
  const key = { key: 'r', keyCode: 82, bubbles: true };
  const started = performance.now();
  for (const kind of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(kind, key));
  while (!isRunning() && performance.now() - started < 500) await moment();
  while (isRunning()) await moment();
  return (performance.now() - started) / 1000;
}"""


def in_python(text: Path) -> Times:
    seconds, corpus = timed(lambda: explorer.read_corpus(text))
    yield "read", seconds
    seconds, model = timed(lambda: explorer.train(corpus))
    yield "train", seconds
    yield "neighbours", seconds_for(model.neighbours, "first")
    yield "axis", seconds_for(explorer.axis_scores, model, [("his", "their")], model.words[50:100])
    yield "t-SNE of 2,000", seconds_for(explorer.project, model, "tsne", 2000)
    yield "evaluate", seconds_for(explorer.evaluate, model)
    yield "a phrase's neighbours", seconds_for(model.neighbours, "the first")
    yield "concordance", seconds_for(explorer.concordance, corpus, "the first")
    yield "contrast", seconds_for(explorer.contrast, model, ["first"], by="group", control="year")
    yield "trend", seconds_for(explorer.trend, model, "first", by="year", toward=["second"])
    yield "grow a list", seconds_for(explorer.grow_list, model, ["first", "second"])
    yield "score documents", seconds_for(explorer.score_documents, model, ["first", "second"])
    yield "from a start, for an epoch", seconds_for(explorer.train, corpus, start_from=model, epochs=1)
    yield "site", seconds_for(explorer.write_site, model, text.with_suffix(".html"))
    for name, format in EXPORTS.items():
        path = text.with_suffix(format.suffix)
        yield f"export {name}", seconds_for(write_as, model, path, EXPORTS)
        yield f"import {name}", seconds_for(read_model, path)


def on_a_terminal(home: Path, *arguments: object) -> str:
    our_end, their_end = pty.openpty()
    subprocess.run(["stty", "cols", "100", "rows", "30"], stdin=their_end, check=True)
    env = os.environ | {"WORD2VEC_EXPLORER_HOME": str(home)}
    started = time.perf_counter()
    process = subprocess.Popen([COMMAND, *map(str, arguments)], stdout=their_end, stderr=their_end, env=env)
    os.close(their_end)

    moments = [started]
    with suppress(OSError):  # how Linux says that the other end has closed
        while os.read(our_end, 65536):
            moments.append(time.perf_counter())
    os.close(our_end)
    if process.wait() != 0:
        raise RuntimeError(f"{arguments} failed")
    silence = max(after - before for before, after in pairwise(moments))
    return f"{time.perf_counter() - started:.1f} ({silence:.1f})"


def as_commands(text: Path) -> Times:
    home = text.with_name("commands")
    yield "read and train", on_a_terminal(home, "train", text, "--name", "Model")
    yield "probe", on_a_terminal(home, "probe", "Model")
    yield "site", on_a_terminal(home, "site", "Model", text.with_suffix(".html"))
    for name, format in EXPORTS.items():
        path = text.with_suffix(format.suffix)
        yield f"export {name}", on_a_terminal(home, "export", "Model", path)
        yield f"import {name}", on_a_terminal(home, "import", path, "--name", name)


def press_until(page: Page, button: str, text: str) -> float:
    started = time.perf_counter()
    page.get_by_role("button", name=button).first.click()
    page.get_by_text(text).first.wait_for(timeout=LONG_WAIT_MS)
    return time.perf_counter() - started


def from_text_to_model(page: Page, host: str, text: Path) -> Times:
    page.goto(f"http://{host}/corpus")
    uploader = page.locator("input[type=file]").first
    uploader.wait_for(state="attached")
    started = time.perf_counter()
    uploader.set_input_files(text)
    page.get_by_role("button", name="Save corpus").wait_for()
    yield "upload and preview", time.perf_counter() - started

    yield "read", press_until(page, "Save corpus", "Train on it")
    press_until(page, "Train on it", "This will take")
    yield "train", press_until(page, "Train", "is ready")

    press_until(page, "Explore it", "Similarity")
    page.wait_for_timeout(1000)  # for the button that a corpus of over 20M words gets
    retrain = page.get_by_role("button", name="Retrain")
    if retrain.count():
        retrain.click()
    yield "replicas", seconds_for(page.get_by_text("Retrainings counts").wait_for, timeout=LONG_WAIT_MS)


def every_view(page: Page) -> Times:
    for address, sign in VIEWS.items():
        started = time.perf_counter()
        page.evaluate(FOLLOW_LINK, f"/{address}")
        page.wait_for_timeout(60)
        page.wait_for_function(IS_DRAWN, arg=sign)
        first_view = time.perf_counter() - started
        page.wait_for_timeout(700)
        rerun = page.evaluate(RERUN)
        yield f"/{address[:45]}: first view, rerun", f"{first_view:.2f}, {rerun:.2f}"


def export_from_models(page: Page, format_label: str, path: Path) -> float:
    card = page.locator("[class*=st-key-model_]", has_text="text, Skip-gram")
    card.get_by_role("button", name="Export").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_text(format_label).click()
    page.wait_for_timeout(500)

    started = time.perf_counter()
    with page.expect_download() as download:
        dialog.get_by_role("button", name="Download").click()
    download.value.save_as(path)
    seconds = time.perf_counter() - started

    dialog.get_by_role("button", name="Close").click()
    dialog.wait_for(state="hidden")
    page.wait_for_timeout(250)  # closing it runs the script
    page.wait_for_function(IS_DRAWN, arg=".wx-item")
    return seconds


def import_into_models(page: Page, name: str, path: Path) -> float:
    started = time.perf_counter()
    page.locator("input[type=file]").first.set_input_files(path)
    page.get_by_role("button", name="Import", exact=True).click()
    page.locator(".wx-item strong").get_by_text(name, exact=True).wait_for()
    return time.perf_counter() - started


def add_model_to_compare_with(home: Path, text: Path) -> None:
    opening = text.read_bytes()[:OTHER_CORPUS_BYTES]
    whole_lines, _, _ = opening.rpartition(b"\n")
    other = text.with_name("other.jsonl")
    other.write_bytes(whole_lines)
    on_a_terminal(home, "train", other, "--name", "Other", "--replicas")


def in_the_browser(text: Path) -> Times:
    home = text.with_name("served")
    add_model_to_compare_with(home, text)
    with chromium() as browser, serving(home) as (host, server):
        page = projector_page(browser)
        until_idle(server)
        yield from from_text_to_model(page, host, text)
        yield from every_view(page)
        page.goto(f"http://{host}/report")
        press_until(page, "Publish a site", "it will hold")
        yield "site", press_until(page, "Make the site", "The site is ready")
        for name, format in EXPORTS.items():
            path = text.with_name(f"{name}{format.suffix}")
            page.goto(f"http://{host}/models?adding=True")
            yield f"export {name}", export_from_models(page, format.label, path)
            yield f"import {name}", import_into_models(page, name, path)


INTERFACES = {"python": in_python, "command": as_commands, "page": in_the_browser}


def with_columns(lines: list[str]) -> Iterator[str]:
    """In short documents with made-up metadata, for Change and Concepts."""
    texts = (json.loads(line)["text"] for line in lines)
    pieces = (
        text[start : start + DOCUMENT_LETTERS]
        for text in texts
        for start in range(0, len(text), DOCUMENT_LETTERS)
    )
    for number, piece in enumerate(pieces):
        yield json.dumps({"text": piece, "year": 1900 + number % 97, "group": "ab"[number % 2]})


def main(source: str, *interfaces: str) -> None:
    lines = list(with_columns(Path(source).read_text("utf-8").split("\n")[:-1]))
    lengths = [len(json.loads(line)["text"].split()) for line in lines]
    words_so_far = list(accumulate(lengths))
    for name in interfaces or INTERFACES:
        times = defaultdict(list)
        for size in SIZES:
            lines_that_fit = bisect_right(words_so_far, size)
            with tempfile.TemporaryDirectory() as folder:
                text = Path(folder, "text.jsonl")
                text.write_text("\n".join(lines[:lines_that_fit]), "utf-8")
                for work, seconds in INTERFACES[name](text):
                    print(size, work, seconds, file=sys.stderr)
                    times[work].append(seconds)
        row(name, *SIZES)
        for work, at_each_size in times.items():
            row(work, *at_each_size)


if __name__ == "__main__":
    main(*sys.argv[1:])
