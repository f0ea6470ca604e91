import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from explorer.library.library import Library
from tests.waiting import until

NO_WARM_UPS = {"WORD2VEC_EXPLORER_WARM_UPS": "off"}  # each server would spend a minute on UMAP
COMMAND = [Path(sys.executable).with_name("word2vec-explorer")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def held(*processes):
    """As if they were very slow."""
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


class Server:
    """The real command in a process of its own, on loopback. `port` is for a command that names its own."""

    DOCS = Path(__file__).parents[2] / "docs"

    def __init__(self, home, *options, command=COMMAND, port=None, at=None, cwd=None, env=None):
        self.library, self.port = Library(home), port or at or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = command if port else [*command, "--port", str(self.port), "--no-browser", *options]
        self._cwd, self._env = cwd or tempfile.gettempdir(), env or {}
        self._log = home.with_name(f"{home.name}.log")

    def __enter__(self):
        env = os.environ | {"WORD2VEC_EXPLORER_HOME": str(self.library.root)} | NO_WARM_UPS | self._env
        env.pop("PYTHONPATH", None)
        with self._log.open("a") as log:
            self.process = psutil.Popen(
                self._command, env=env, cwd=self._cwd, stdout=log, stderr=subprocess.STDOUT
            )
        until(lambda: is_listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        return self

    @property
    def workers(self):
        return self.process.children(recursive=True)

    @property
    def output(self):
        return self._log.read_text("utf-8")

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.terminate()
            self.process.wait(60)
        assert "Traceback" not in self.output, self.output
