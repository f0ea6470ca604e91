"""The web server around the pages: start-up, static files, and whom it answers."""

import runpy
import socket
import threading
import time
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.metadata import distribution
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import anyio
import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from explorer.errors import InputError
from explorer.library.quotas import Quotas
from explorer.paths import APP_ROOT, ASSETS
from explorer.ui import safe
from explorer.ui.serving.gate import Gate, is_loopback
from explorer.ui.serving.launch import LAUNCH

_FIRST_PORT = 8501


def routes() -> list[BaseRoute]:
    plotly = str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js"))
    return [
        Route(
            "/explorer-assets/plotly.min.js",
            lambda _: FileResponse(plotly, headers={"Cache-Control": "max-age=3600"}),
        ),
        Mount("/explorer-assets", StaticFiles(directory=ASSETS)),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(Gate), Middleware(_uncompressed)]


def _uncompressed(app: ASGIApp) -> ASGIApp:
    """Vectors hardly shrink, and on one machine nothing gains by it: gzip would make an export ten times as slow."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (not LAUNCH.classroom or scope["path"].startswith("/media/")):
            scope["headers"] = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
        await app(scope, receive, send)

    return answer


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    def start() -> None:
        from explorer.ui.serving import services

        services.start()

    starting = threading.Thread(target=start, daemon=True)
    starting.start()
    yield
    await anyio.to_thread.run_sync(starting.join)
    from explorer.ui.serving import services

    services.runner().close()


def show_fault(error: Exception) -> bool:
    """In place of a traceback, which Streamlit has already written to the terminal."""
    if isinstance(error, InputError):  # from a widget's callback, which runs before the page can catch it
        safe.notice(str(error), "error")
        return True
    st.error(
        "Something went wrong in the app, and your work is safe. Reload the page; the details are in the app's terminal."
    )
    return True


def serve(
    *,
    host: str,
    port: int | None,
    browser: bool,
    quotas: Quotas | None = None,
    public_url: str | None = None,
    scheduler: str | None = None,
) -> None:
    """With `quotas`, for a class."""
    if not quotas and (public_url or not is_loopback(host)):
        raise InputError(
            "Serving beyond this machine without a class code would open your library, so it is refused. Add --classroom."
        )
    if public_url and (
        urlsplit(public_url).scheme not in ("http", "https") or not urlsplit(public_url).hostname
    ):
        raise InputError("The public address must start with https:// or http://.")
    port = _free_port(host, port)
    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    LAUNCH.address = (
        f"{public_url.rstrip('/')}/"
        if public_url
        else _address(_network_address() if here != host else host, port)
    )
    if scheduler:
        from explorer.library.workers import Cluster

        LAUNCH.workers = Cluster(scheduler)
    if quotas:
        from explorer.library.classroom import Classroom
        from explorer.library.library import default_home

        LAUNCH.classroom = classroom = Classroom(default_home(), quotas)
        address = LAUNCH.link("key", classroom.teacher_token)
        print(
            f"Students join at:       {LAUNCH.link('class', classroom.code)}\nYour own link (secret): {address}"
        )
    else:
        print(f"Word2Vec Explorer is at {(address := LAUNCH.address)}")
    print("Press Ctrl+C to stop it.", flush=True)
    if browser:
        threading.Thread(target=_open_when_ready, args=(here, port, address), daemon=True).start()
    config = dict(_flattened(tomllib.loads((APP_ROOT / ".streamlit" / "config.toml").read_text("utf-8"))))
    config |= {"server.address": host, "server.port": port, "server.headless": True}
    config |= {"logger.hideWelcomeMessage": True, "logger.level": "warning"}
    config["browser.serverAddress"] = urlsplit(LAUNCH.address).hostname
    # A browser may leave a download half read, and uvicorn would wait for it for ever. Streamlit has no option for this.
    with (
        suppress(KeyboardInterrupt),
        patch("uvicorn.Config", partial(uvicorn.Config, timeout_graceful_shutdown=2)),
    ):
        runpy.run_path(str(APP_ROOT / "app.py"))["app"].run(config=config)


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _network_address() -> str:
    """This machine's address on the local network, read from its interfaces. Docker's and VPNs' are seldom 192.168."""
    import psutil

    up = [name for name, state in psutil.net_if_stats().items() if state.isup]
    found = [
        a.address for name in up for a in psutil.net_if_addrs().get(name, []) if a.family == socket.AF_INET
    ]
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return min(
        usable,
        key=lambda address: (not address.startswith("192.168."), address.startswith("172.")),
        default="127.0.0.1",
    )


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from (
            _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )


def _free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(_FIRST_PORT, _FIRST_PORT + 100):
        with (
            suppress(OSError),
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET),
        ):
            return port
    raise InputError(f"Port {port} on {host} is in use or not allowed. Choose another with --port.")


def _open_when_ready(host: str, port: int, address: str) -> None:
    for _ in range(600):
        with suppress(OSError), socket.create_connection((host, port)):
            webbrowser.open(address)
            return
        time.sleep(0.1)
