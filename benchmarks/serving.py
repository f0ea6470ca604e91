"""Starting the real app on loopback, and a headless browser, for the benchmarks that need them."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users keep their bytecode
COMMAND = str(Path(sys.executable).with_name("word2vec-explorer"))
LOOPBACK = "127.0.0.1"
IDLE_CPU_SECONDS = 0.05  # in half a second


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def until_listening(port: int) -> None:
    for _ in range(1200):
        with suppress(OSError), socket.create_connection((LOOPBACK, port)):
            return
        time.sleep(0.025)
    raise TimeoutError("The server did not start within 30 seconds.")


@contextmanager
def serving(
    home: Path, *options: str, command: list[str] | None = None, **env: str
) -> Iterator[tuple[str, psutil.Popen]]:
    """`command` is another server's, with {} for its port."""
    if command is None:
        command = [COMMAND, "--port", "{}", "--no-browser", "--host", LOOPBACK, *options]
    port = free_port()
    process = psutil.Popen(
        [word.format(port) for word in command],
        env=os.environ | {"WORD2VEC_EXPLORER_HOME": str(home)} | env,
        stdout=subprocess.DEVNULL,
    )
    try:
        until_listening(port)
        yield f"{LOOPBACK}:{port}", process
    finally:
        process.terminate()
        process.wait()


def workers_cpu_seconds(server: psutil.Popen) -> float:
    return sum(child.cpu_times().user for child in server.children(recursive=True))


def until_idle(server: psutil.Popen) -> None:
    """Until the workers have finished warming up."""
    time.sleep(5)
    quiet_spells = 0
    while quiet_spells < 2:
        before = workers_cpu_seconds(server)
        time.sleep(0.5)
        used = workers_cpu_seconds(server) - before
        if used < IDLE_CPU_SECONDS:
            quiet_spells += 1
        else:
            quiet_spells = 0


@contextmanager
def chromium() -> Iterator[Browser]:
    program = (
        os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    )
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)


def projector_page(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1280, "height": 720})
