"""The web server around the pages: static files, whom it answers, and what starts and ends with it."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import distribution

import anyio
import streamlit as st
from starlette.middleware import Middleware
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from explorer.paths import ASSETS
from explorer.server.gate import Gate
from explorer.server.launch import LAUNCH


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
        from explorer.server import services

        services.start()

    starting = threading.Thread(target=start, daemon=True)
    starting.start()
    yield
    await anyio.to_thread.run_sync(starting.join)
    from explorer.server import services

    services.runner().close()
