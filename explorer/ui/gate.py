"""Decides whom the server answers, before Streamlit sees a request."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class Gate:
    """Only this machine, under its own name, and no page from another site."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_local(HTTPConnection(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("This app answers only its own machine.", 403)(scope, receive, send)


def _is_local(request: HTTPConnection) -> bool:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    try:
        same_site = origin is None or urlsplit(origin).netloc == host
        return (
            same_site
            and is_loopback(urlsplit(f"//{host}").hostname)
            and is_loopback(request.client and request.client.host)
        )
    except ValueError:
        return False
