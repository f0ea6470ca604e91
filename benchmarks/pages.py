"""Start-up, first launch, and click to repaint in a real browser, beside an empty Streamlit page.

python benchmarks/pages.py VECTORS.bin    # 50,000 words; deletes the compiled training code, to time its compiling
python benchmarks/pages.py models         # only the Models page, with a full library
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from harness import row, seconds_for
from playwright.sync_api import Page
from serving import COMMAND, chromium, projector_page, serving, until_idle

import explorer
from explorer.library.library import Library
from explorer.paths import APP_ROOT

CLICKS = 12
WARM_UP_CLICKS = 2
MODELS = 200
IDLE_SECONDS = 45
CARDS_AT_ONCE = 20
MODEL_CARDS = "[class*=st-key-model_] .wx-item"

EMPTY_APP = """import streamlit as st
st.button("Go")
st.session_state.n = st.session_state.get("n", 0) + 1
st.text(st.session_state.n)
"""
EMPTY_APP_OPTIONS = [
    "--server.port={}",
    "--server.headless=true",
    "--runner.postScriptGC=false",
    "--logger.hideWelcomeMessage=true",
    "--server.address=127.0.0.1",
    "--browser.gatherUsageStats=false",
    "--server.fileWatcherType=none",
]

# Milliseconds from running `click` to the first frame in which the watched text has changed.
UNTIL_REPAINT = """async ([click, watched, n]) => {
  const read = () => document.querySelector(watched)?.textContent;
  const before = read();
  const started = performance.now();
  eval(click);
  do {
    await new Promise(requestAnimationFrame);
    if (performance.now() - started > 10000) throw new Error('nothing changed');
  } while (read() === before || !read());
  return performance.now() - started;
}"""
# Clicks for it to run. `n` says which word or option.
ON_BUTTON = "document.querySelector('.stButton button').click()"
IN_LIST = "document.querySelectorAll('.wx-ranking .wx-word')[n].click()"
ON_OPTION = (
    "[...document.querySelectorAll('[role=option]')].find((option) => option.textContent === n).click()"
)
ON_MAP = """{
  const frame = document.querySelector('.wx-map');
  const box = frame.getBoundingClientRect();
  const label = frame.wordMap.labels.placed.filter((placed) => placed.style === 'plain')[n];
  const clientX = box.x + label.x + label.w / 2;
  const clientY = box.y + label.y + label.h / 2;
  for (const kind of ['pointerdown', 'pointerup']) {
    frame.dispatchEvent(new PointerEvent(kind, { clientX, clientY, bubbles: true }));
  }
}"""

# Milliseconds from clicking the link to the first frame with all the cards and no script running.
UNTIL_CARDS = """async (link, [cards, count]) => {
  const areDrawn = () => document.querySelectorAll(cards).length >= count;
  const hasFinished = () => document.querySelector('[data-test-script-state=notRunning]');
  const started = performance.now();
  link.click();
  do {
    await new Promise(requestAnimationFrame);
    if (performance.now() - started > 60000) throw new Error('the cards were not drawn');
  } while (!areDrawn() || !hasFinished());
  return performance.now() - started;
}"""


def in_milliseconds(times: list[float]) -> str:
    return f"{median(times):.0f} ms"


def clicks(page: Page, click: str, watched: str) -> str:
    times = []
    for turn in range(CLICKS):
        page.wait_for_timeout(250)
        which_word = 2 + turn % 5  # never the one that is already chosen
        times.append(page.evaluate(UNTIL_REPAINT, [click, watched, which_word]))
    return in_milliseconds(times[WARM_UP_CLICKS:])


def first_paint(page: Page, home: Path, command: list[str] | None, text: str, **env: str) -> float:
    page.goto("about:blank")
    started = time.perf_counter()
    with serving(home, command=command, **env) as (host, _):
        page.goto(f"http://{host}", wait_until="commit")
        page.wait_for_function("(text) => document.body?.innerText.includes(text)", arg=text, polling=30)
        return time.perf_counter() - started


def first_paints(page: Page, folder: Path, name: str, command: list[str] | None, text: str) -> None:
    times = [first_paint(page, folder / f"new{i}", command, text) for i in range(5)]
    empty_cache = str(folder / name)
    no_bytecode = first_paint(page, folder / "new", command, text, PYTHONPYCACHEPREFIX=empty_cache)
    row(f"{name}: first paint, s: median, worst, with no bytecode", median(times), max(times), no_bytecode)


def beside_an_empty_page(page: Page, folder: Path) -> None:
    script = folder / "empty.py"
    script.write_text(EMPTY_APP)
    empty_app = [sys.executable, "-m", "streamlit", "run", str(script), *EMPTY_APP_OPTIONS]
    first_paints(page, folder, "Empty Streamlit page", empty_app, "Go")
    first_paints(page, folder, "Start", None, "See how your text")
    with serving(folder, command=empty_app) as (host, _):
        page.goto(f"http://{host}")
        page.get_by_text("Go").wait_for()
        row("Empty Streamlit page: rerun", clicks(page, ON_BUTTON, ".stText"))


def word_clicks(page: Page, name: str, address: str, click: str, settling_ms: int) -> None:
    page.goto(address)
    page.locator(".wx-ranking, .wx-map canvas[width]").first.wait_for()
    page.wait_for_timeout(settling_ms)
    row(f"{name}: click to repaint", clicks(page, click, ".wx-card h3"))


def bias_lists(page: Page, address: str) -> None:
    page.goto(address)
    page.locator(".ytick").first.wait_for()
    times = []
    for name in ["Traits", "Occupations"] * 4:
        page.get_by_role("combobox", name="Words").click()
        page.get_by_role("option", name=name, exact=True).wait_for()
        times.append(page.evaluate(UNTIL_REPAINT, [ON_OPTION, ".yaxislayer-above", name]))
        page.wait_for_timeout(300)
    row("Bias: another list", in_milliseconds(times))


def at_rest(server: psutil.Popen) -> None:
    """With the page left open."""
    for waited in (5, IDLE_SECONDS):
        time.sleep(waited)
        processes = [server, *server.children(recursive=True)]
        megabytes = sum(each.memory_full_info().pss for each in processes) / 1e6
        row(f"After {waited} s more: processes, and their MB", len(processes), round(megabytes))
    before = sum(server.cpu_times()[:2])
    time.sleep(10)
    row("Share of a core, at rest", (sum(server.cpu_times()[:2]) - before) / 10)


def from_first_launch(page: Page, library: Library, vectors: str) -> None:
    for compiled in (APP_ROOT / "explorer").rglob("*.nb[ic]"):
        compiled.unlink()
    started = time.perf_counter()
    with serving(library.root) as (host, server):
        site = f"http://{host}"
        page.goto(site)
        page.get_by_text("Used most like").wait_for(timeout=120_000)
        row("First launch to neighbours, compiling included, s", time.perf_counter() - started)
        page.get_by_text("came back in").wait_for(timeout=120_000)
        row("And to pooled vectors, s", time.perf_counter() - started)
        at_rest(server)

        sample = library.models.items()[0].id
        large = library.add_model(explorer.read_vectors(vectors), "Large")
        until_idle(server)
        word_clicks(page, "Neighbours", f"{site}/neighbours?model={large}", IN_LIST, settling_ms=2500)
        word_clicks(page, "Analogies", f"{site}/analogies?model={large}", IN_LIST, settling_ms=2500)
        whole_map = f"{site}/map?method=pca&size=50000&model={large}"
        word_clicks(page, "Map of 50,000", whole_map, ON_MAP, settling_ms=6000)
        bias_lists(page, f"{site}/bias?model={sample}")


def fill_with_models(library: Library) -> None:
    """Trained ones, whose manifests are longer than those of imported vectors."""
    corpus = explorer.read_sample("kingdom")
    corpus_id = library.add_corpus(corpus, "Kingdom")
    model = explorer.train(corpus, preset="quick")
    for number in range(1, MODELS + 1):
        library.add_model(model, f"Model {number}", corpus=corpus_id)


def opening_models(page: Page, library: Library) -> None:
    fill_with_models(library)
    with serving(library.root) as (host, server):
        until_idle(server)
        page.goto(f"http://{host}/report")
        menu = page.locator(".st-key-menu")
        times = []
        for _ in range(CLICKS):
            page.locator("h1", has_text="Report").wait_for()
            page.locator(MODEL_CARDS).first.wait_for(state="detached")
            page.locator("[data-test-script-state=notRunning]").wait_for()
            page.wait_for_timeout(250)
            link = menu.get_by_role("link", name="Models")
            times.append(link.evaluate(UNTIL_CARDS, [MODEL_CARDS, CARDS_AT_ONCE]))
            menu.get_by_role("link", name="Report").click()
    row(f"Models, with {MODELS} in the library", in_milliseconds(times[WARM_UP_CLICKS:]))


def main(argument: str) -> None:
    is_everything = argument != "models"
    if is_everything:
        row("--help, s", min(seconds_for(subprocess.check_output, [COMMAND, "--help"]) for _ in range(3)))
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        folder = Path(temporary)
        page = projector_page(browser)
        if is_everything:
            beside_an_empty_page(page, folder)
            from_first_launch(page, Library(folder / "home"), vectors=argument)
        opening_models(page, Library(folder / "full"))


if __name__ == "__main__":
    main(*sys.argv[1:])
