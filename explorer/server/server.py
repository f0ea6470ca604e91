"""The web server around the pages: static files, whom it answers, and what starts and ends with it."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from explorer.paths import ASSETS, plotly_script
from explorer.processes import allow_many_open_files
from explorer.server.gate import Gate
from explorer.server.late_polls import ignore_late_polls
from explorer.server.launch import LAUNCH


class _Assets(StaticFiles):
    """The browser asks each time whether a file has changed, so that an upgrade cannot mix old and new modules."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def routes() -> list[BaseRoute]:
    return [
        Route("/explorer-assets/plotly.min.js", _plotly),
        Mount("/explorer-assets", _Assets(directory=ASSETS)),
    ]


def _plotly(_: Request) -> Response:
    return FileResponse(plotly_script(), headers={"Cache-Control": "max-age=3600"})


def middleware() -> list[Middleware]:
    return [Middleware(Gate), Middleware(_uncompressed)]


def _uncompressed(app: ASGIApp) -> ASGIApp:
    """Vectors hardly shrink, and on one machine nothing gains by it: gzip would make an export ten times as slow."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not _is_worth_compressing(scope["path"]):
            scope["headers"] = [
                (name, value) for name, value in scope["headers"] if name != b"accept-encoding"
            ]
        await app(scope, receive, send)

    return answer


def _is_worth_compressing(path: str) -> bool:
    is_download = path.startswith("/media/")
    return LAUNCH.classroom is not None and not is_download


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    def start() -> None:
        from explorer.server import services

        services.start()

    allow_many_open_files()
    ignore_late_polls()
    starting = threading.Thread(target=start, daemon=True)
    starting.start()
    yield
    await anyio.to_thread.run_sync(starting.join)
    from explorer.server import services

    services.runner().close()
