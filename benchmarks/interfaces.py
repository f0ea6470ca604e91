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
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise, takewhile
from pathlib import Path

from harness import row, timed
from playwright.sync_api import Page
from serving import COMMAND, chromium, serving, until_idle

import explorer
from explorer.library.transfer import EXPORTS, read_model
from explorer.vectors.writer import write_as

SIZES = [int(size) for size in os.environ.get("SIZES", "20000 2000000 20000000").split()]
Times = Iterator[tuple[str, float | str]]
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
    "compare?view=Changed words": ".wx-table",
    "learn?view=3. One step": ".wx-network",
    "lessons": ".wx-lesson",
    "report": ".wx-notice",
    "": ".wx-chip",
}
LONG = 300_000  # ms
DRAWN = """(selector) => document.querySelector('[data-test-script-state=notRunning]')
  && [...document.querySelectorAll(selector)].some((found) => found.checkVisibility())"""
RERUN = """async () => {
  const state = () => document.querySelector('[data-testid=stApp]').dataset.testScriptState, started = performance.now();
  const key = { key: 'r', keyCode: 82, bubbles: true };
  for (const kind of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(kind, key));
  while (state() === 'notRunning' && performance.now() - started < 500) await new Promise((go) => setTimeout(go));
  while (state() !== 'notRunning') await new Promise((go) => setTimeout(go));
  return (performance.now() - started) / 1000;
}"""


def in_python(text: Path) -> Times:
    seconds, corpus = timed(lambda: explorer.read_corpus(text))
    yield "read", seconds
    seconds, model = timed(lambda: explorer.train(corpus))
    yield "train", seconds
    yield "neighbours", timed(lambda: model.neighbours("first"))[0]
    yield "axis", timed(lambda: explorer.axis_scores(model, [("his", "their")], model.words[50:100]))[0]
    yield "t-SNE of 2,000", timed(lambda: explorer.project(model, "tsne", 2000))[0]
    yield "evaluate", timed(lambda: explorer.evaluate(model))[0]
    for name, known in EXPORTS.items():
        path = text.with_suffix(known.suffix)
        yield f"export {name}", timed(partial(write_as, model, path, EXPORTS))[0]
        yield f"import {name}", timed(partial(read_model, path))[0]


def on_a_terminal(home: Path, *arguments: object) -> str:
    ours, theirs = pty.openpty()
    subprocess.run(["stty", "cols", "100", "rows", "30"], stdin=theirs, check=True)
    moments, env = [time.perf_counter()], os.environ | {"WORD2VEC_EXPLORER_HOME": str(home)}
    process = subprocess.Popen([COMMAND, *map(str, arguments)], stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    with suppress(OSError):  # how Linux says that the other end has closed
        while os.read(ours, 65536):
            moments.append(time.perf_counter())
    os.close(ours)
    if process.wait():
        raise RuntimeError(f"{arguments} failed")
    silence = max(after - before for before, after in pairwise(moments))
    return f"{time.perf_counter() - moments[0]:.1f} ({silence:.1f})"


def as_commands(text: Path) -> Times:
    run = partial(on_a_terminal, text.with_name("commands"))
    yield "read and train", run("train", text, "--name", "Model")
    yield "probe", run("probe", "Model")
    for name, known in EXPORTS.items():
        yield f"export {name}", run("export", "Model", path := text.with_suffix(known.suffix))
        yield f"import {name}", run("import", path, "--name", name)


def until(page: Page, button: str, text: str) -> float:
    started = time.perf_counter()
    page.get_by_role("button", name=button).first.click()
    page.get_by_text(text).first.wait_for(timeout=LONG)
    return time.perf_counter() - started


def in_the_browser(text: Path) -> Times:
    home = text.with_name("served")
    (text.with_name("other.jsonl")).write_bytes(text.read_bytes()[:900_000].rpartition(b"\n")[0])
    on_a_terminal(home, "train", text.with_name("other.jsonl"), "--name", "Other", "--replicas")
    with chromium() as browser, serving(home) as (host, server):
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        until_idle(server)
        page.goto(f"http://{host}/corpus")
        page.locator("input[type=file]").first.wait_for(state="attached")
        started = time.perf_counter()
        page.locator("input[type=file]").first.set_input_files(text)
        page.get_by_role("button", name="Save corpus").wait_for()
        yield "upload and preview", time.perf_counter() - started
        yield "read", until(page, "Save corpus", "Train on it")
        until(page, "Train on it", "This will take")
        yield "train", until(page, "Train", "is ready")
        until(page, "Explore it", "Similarity")
        page.wait_for_timeout(1000)  # for the button that a corpus of over 20M words gets
        if page.get_by_role("button", name="Retrain").count():
            page.get_by_role("button", name="Retrain").click()
        yield "replicas", timed(partial(page.get_by_text("Faded words").wait_for, timeout=LONG))[0]
        for address, drawn in VIEWS.items():
            # As a link within the app does: with no reload.
            started = time.perf_counter()
            page.evaluate(
                "(to) => (history.pushState(0, '', to), dispatchEvent(new PopStateEvent('popstate')))",
                f"/{address}",
            )
            page.wait_for_timeout(60)
            page.wait_for_function(DRAWN, arg=drawn)
            first = time.perf_counter() - started
            page.wait_for_timeout(700)
            yield f"/{address[:30]}: first view, rerun", f"{first:.2f}, {page.evaluate(RERUN):.2f}"
        for name, known in EXPORTS.items():
            page.goto(f"http://{host}/models?adding=True")
            page.locator("[class*=st-key-model_]", has_text="text, Skip-gram").get_by_role(
                "button", name="Export"
            ).click()
            page.get_by_role("dialog").get_by_text(known.label).click()
            page.wait_for_timeout(500)
            started = time.perf_counter()
            with page.expect_download() as download:
                page.get_by_role("dialog").get_by_role("button", name="Download").click()
            download.value.save_as(path := text.with_name(f"{name}{known.suffix}"))
            yield f"export {name}", time.perf_counter() - started
            page.keyboard.press("Escape")
            started = time.perf_counter()
            page.locator("input[type=file]").first.set_input_files(path)
            page.get_by_role("button", name="Import", exact=True).click()
            page.locator(".wx-item strong").get_by_text(name, exact=True).wait_for()
            yield f"import {name}", time.perf_counter() - started


def main(source: str, *interfaces: str) -> None:
    lines = Path(source).read_text("utf-8").split("\n")[:-1]
    totals = list(accumulate(len(json.loads(line)["text"].split()) for line in lines))
    ways = {"python": in_python, "command": as_commands, "page": in_the_browser}
    for name in interfaces or ways:
        times = defaultdict(list)
        for size in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                count = len(list(takewhile(lambda total, size=size: total <= size, totals)))
                (text := Path(folder, "text.jsonl")).write_text("\n".join(lines[:count]), "utf-8")
                for work, seconds in ways[name](text):
                    print(size, work, seconds, file=sys.stderr)
                    times[work].append(seconds)
        row(name, *SIZES)
        for work, each in times.items():
            row(work, *each)


if __name__ == "__main__":
    main(*sys.argv[1:])
