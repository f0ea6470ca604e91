"""Start-up, first launch, and click to repaint in a real browser, beside an empty Streamlit page.

python benchmarks/pages.py VECTORS.bin    # 50,000 words
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from harness import row, timed
from playwright.sync_api import Page
from serving import COMMAND, chromium, serving, until_idle

import explorer
from explorer.library.library import Library
from explorer.paths import APP_ROOT

EMPTY = "import streamlit as st\nst.button('Go')\nn = st.session_state.n = st.session_state.get('n', 0) + 1\nst.text(n)"
# From the click to the first frame in which the watched text has changed.
CLICK = """async ([click, watched]) => {
  const read = () => document.querySelector(watched)?.textContent, before = read(), started = performance.now();
  eval(click);
  do {
    await new Promise(requestAnimationFrame);
    if (performance.now() - started > 10000) throw new Error('nothing changed');
  } while (read() === before || !read());
  return performance.now() - started;
}"""
ON_MAP = """{ const frame = document.querySelector('.wx-map'), box = frame.getBoundingClientRect();
  const label = frame.wordMap.labels.placed.filter((l) => l.style === 'plain')[N];
  const at = { clientX: box.x + label.x + label.w / 2, clientY: box.y + label.y + label.h / 2, bubbles: true };
  for (const kind of ['pointerdown', 'pointerup']) frame.dispatchEvent(new PointerEvent(kind, at)); }"""


def clicks(page: Page, click: str, watched: str) -> str:
    times = []
    for n in range(12):
        page.wait_for_timeout(250)
        times.append(page.evaluate(CLICK, [click.replace("N", str(n % 5 + 2)), watched]))
    return f"{median(times[2:]):.0f} ms"


def first_paint(page: Page, home: Path, command: list[str] | None, text: str, **env: str) -> float:
    page.goto("about:blank")
    started = time.perf_counter()
    with serving(home, command=command, **env) as (host, _):
        page.goto(f"http://{host}", wait_until="commit")
        page.wait_for_function("(text) => document.body?.innerText.includes(text)", arg=text, polling=30)
        return time.perf_counter() - started


def main(vectors: str) -> None:
    row("--help, s", min(timed(lambda: subprocess.check_output([COMMAND, "--help"]))[0] for _ in range(3)))
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        folder, page = Path(temporary), browser.new_page(viewport={"width": 1280, "height": 720})
        (folder / "empty.py").write_text(EMPTY)
        options = [
            "--server.port={}",
            "--server.headless=true",
            "--runner.postScriptGC=false",
            "--logger.hideWelcomeMessage=true",
        ]
        options += [
            "--server.address=127.0.0.1",
            "--browser.gatherUsageStats=false",
            "--server.fileWatcherType=none",
        ]
        empty = [sys.executable, "-m", "streamlit", "run", str(folder / "empty.py"), *options]
        for name, command, text in (
            ("Empty Streamlit page", empty, "Go"),
            ("Start", None, "See how your text"),
        ):
            times = [first_paint(page, folder / f"new{i}", command, text) for i in range(5)]
            no_bytecode = first_paint(
                page, folder / "new", command, text, PYTHONPYCACHEPREFIX=str(folder / name)
            )
            row(
                f"{name}: first paint, s: median, worst, with no bytecode",
                median(times),
                max(times),
                no_bytecode,
            )
        with serving(folder, command=empty) as (host, _):
            page.goto(f"http://{host}")
            page.get_by_text("Go").wait_for()
            row(
                "Empty Streamlit page: rerun",
                clicks(page, "document.querySelector('.stButton button').click()", ".stText"),
            )

        for compiled in (APP_ROOT / "explorer").rglob("*.nb[ic]"):
            compiled.unlink()
        started, library = time.perf_counter(), Library(folder / "home")
        with serving(library.root) as (host, server):
            page.goto(f"http://{host}")
            page.get_by_role("button", name="silver", exact=True).wait_for(timeout=120_000)
            row("First launch to neighbours, compiling included, s", time.perf_counter() - started)
            sample, large = (
                library.models.items()[0].id,
                library.add_model(explorer.read_vectors(vectors), "Large"),
            )
            until_idle(server)
            in_list = "document.querySelectorAll('.wx-ranking .wx-word')[N].click()"
            for name, address, click in (
                ("Neighbours", "neighbours?", in_list),
                ("Analogies", "analogies?", in_list),
                ("Map of 50,000", "map?method=pca&size=50000&", ON_MAP),
            ):
                page.goto(f"http://{host}/{address}model={large}")
                page.wait_for_timeout(6000 if click == ON_MAP else 2500)
                row(f"{name}: click to repaint", clicks(page, click, ".wx-card h3"))

            page.goto(f"http://{host}/bias?model={sample}")
            page.locator(".ytick").first.wait_for()
            times = []
            for words in ["Traits", "Occupations"] * 4:
                page.get_by_role("combobox", name="Words").click()
                page.get_by_role("option", name=words, exact=True).wait_for()
                choose = f"[...document.querySelectorAll('[role=option]')].find((o) => o.textContent === '{words}').click()"
                times.append(page.evaluate(CLICK, [choose, ".yaxislayer-above"]))
                page.wait_for_timeout(300)
            row("Bias: another list", f"{median(times):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
