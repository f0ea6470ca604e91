"""Decides whom the server answers, before Streamlit sees a request."""

import html
import ipaddress
import time
from collections import defaultdict
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from explorer.errors import InputError
from explorer.ui.serving.launch import COOKIE, LAUNCH

if TYPE_CHECKING:
    from explorer.library.classroom import Classroom

GUESSES_A_MINUTE = 10
_DOOR = """<!doctype html><meta name="viewport" content="width=device-width">
<title>Join the class</title><link rel="icon" href="data:,">
<form action="./" style="font: 1.2rem system-ui; max-width: 22rem; margin: 20vh auto"><h1>Join the class</h1><p>{}</p>
<label>Class code <input name="class" autofocus autocomplete="off" size="10" style="font: inherit"></label>
<button style="font: inherit">Join</button></form>"""


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class Gate:
    """Never a page from another site. Then only this machine or, in a class, only those who have joined."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._wrong_guesses: defaultdict[str, list[float]] = defaultdict(list)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or (answer := self._answer(HTTPConnection(scope))) is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await answer(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """None lets the request through."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        client = request.client.host if request.client else ""
        try:
            is_foreign = origin is not None and urlsplit(origin).netloc not in {
                host,
                urlsplit(LAUNCH.address).netloc,
            } - {""}
            is_local = is_loopback(urlsplit(f"//{host}").hostname) and is_loopback(client)
        except ValueError:
            is_foreign, is_local = True, False
        if is_foreign or not (LAUNCH.classroom or is_local):
            return PlainTextResponse("This app does not answer other sites or machines.", 403)
        return self._answer_in_class(request, LAUNCH.classroom, client) if LAUNCH.classroom else None

    def _answer_in_class(
        self, request: HTTPConnection, classroom: "Classroom", client: str
    ) -> Response | None:
        library = classroom.library_for(token := request.cookies.get(COOKIE))
        code, key = request.query_params.get("class"), request.query_params.get("key")
        if request.scope["path"] == "/" and (code is not None or key is not None):
            self._wrong_guesses[client] = recent = [
                at for at in self._wrong_guesses[client] if time.monotonic() - at < 60
            ]
            if len(recent) >= GUESSES_A_MINUTE:
                return _door("Too many wrong codes. Wait a minute, then try again.", 429)
            if not (classroom.library_for(key) if code is None else classroom.is_code(code)):
                recent.append(time.monotonic())
                return _door("That code or link is not right. Ask your teacher for the current one.")
            try:
                return _welcome(
                    (key if code is None else token if library else None) or classroom.enrol(), classroom
                )
            except InputError as error:
                return _door(str(error))
        if library is None:
            return _door("Type the code that your teacher shows.")
        if library.quotas and request.scope.get("method") in ("PUT", "POST"):
            length = request.headers.get("content-length", "")
            # With room for the form around the file.
            if not length.isdecimal() or int(length) > 1.1e6 * library.quotas.upload_mb:
                return PlainTextResponse(f"Uploads are limited to {library.quotas.upload_mb} MB.", 413)
        return None


def _door(message: str, status: int = 403) -> Response:
    return HTMLResponse(_DOOR.format(html.escape(message)), status)


def _welcome(token: str, classroom: "Classroom") -> Response:
    """A relative address and no cookie path, so that both suit whatever prefix a proxy has put in front."""
    response = RedirectResponse(
        "./class" if classroom.is_teacher(token) else "./", 303, {"Cache-Control": "no-store"}
    )
    response.set_cookie(
        COOKIE,
        token,
        max_age=180 * 86_400,
        path=None,
        secure=LAUNCH.address.startswith("https"),
        httponly=True,
    )
    return response
