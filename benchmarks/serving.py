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
from playwright.sync_api import Browser, sync_playwright

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users keep their bytecode
COMMAND = str(Path(sys.executable).with_name("word2vec-explorer"))


@contextmanager
def serving(
    home: Path, *options: str, command: list[str] | None = None, **env: str
) -> Iterator[tuple[str, psutil.Popen]]:
    """`command` is another server's, with {} for its port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = [
        word.format(port)
        for word in command or [COMMAND, "--port", "{}", "--no-browser", "--host", "127.0.0.1", *options]
    ]
    process = psutil.Popen(
        words, env=os.environ | {"WORD2VEC_EXPLORER_HOME": str(home)} | env, stdout=subprocess.DEVNULL
    )
    try:
        for _ in range(1200):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.025)
        yield f"127.0.0.1:{port}", process
    finally:
        process.terminate()
        process.wait()


def until_idle(server: psutil.Popen) -> None:
    """Until the workers have finished warming up."""
    quiet = 0
    time.sleep(5)
    while quiet < 2:
        before = sum(child.cpu_times().user for child in server.children(recursive=True))
        time.sleep(0.5)
        quiet = (
            quiet + 1
            if sum(child.cpu_times().user for child in server.children(recursive=True)) - before < 0.05
            and before
            else 0
        )


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"), args=quiet
        )
