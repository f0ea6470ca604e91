"""Decides whom the server answers, before Streamlit sees a request."""

import time
from collections import defaultdict
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from starlette.background import BackgroundTask
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from explorer.classroom.quotas import MB
from explorer.errors import InputError
from explorer.library.limits import Limits
from explorer.server import door
from explorer.server.addresses import is_loopback
from explorer.server.launch import COOKIE, LAUNCH
from explorer.server.tabs import Browser, Tabs, reload_soon

if TYPE_CHECKING:
    from explorer.classroom.classroom import Classroom

GUESSES_A_MINUTE = 10
_MINUTE = 60
_POLICY_VIOLATION = 1008  # a websocket's 403
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_ROOM_FOR_THE_FORM = 1.1  # an upload is a little larger than its file


class Gate:
    """Never a page from another site. Then only this machine or, in a class, only those who have joined."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._wrong_guesses: defaultdict[str, list[float]] = defaultdict(list)
        self._tabs = Tabs(app, _has_ended)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        answer = self._answer(request)
        is_websocket = scope["type"] == "websocket"
        if answer is not None and is_websocket:
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        elif answer is not None:
            await answer(scope, receive, send)
        elif is_websocket and LAUNCH.classroom:
            await self._tabs.serve(_browser_of(request), scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """None lets the request through."""
        is_welcome_machine = LAUNCH.classroom is not None or _seems_local(request)
        if _is_from_another_site(request) or not is_welcome_machine:
            return PlainTextResponse("This app does not answer other sites or machines.", 403)
        if LAUNCH.classroom is None:
            return None
        return self._answer_in_class(request, LAUNCH.classroom)

    def _answer_in_class(self, request: HTTPConnection, classroom: "Classroom") -> Response | None:
        token = request.cookies.get(COOKIE, "")
        if classroom.is_teacher(token) and not _may_be_the_teacher(request):
            return door.forgetting(door.teachers_key_refused())

        library = classroom.library_for(token)
        is_at_the_door = request.scope["type"] == "http" and request.scope["path"] == "/"
        brings_a_secret = "class" in request.query_params or "key" in request.query_params
        if is_at_the_door and brings_a_secret:
            current = token if library else None
            return self._admit(request, classroom, current)
        if library is None and classroom.has_ended_for(token):
            return door.class_ended()
        if library is None:
            return door.code_form("Type the code that your teacher shows.")
        if is_at_the_door and "leave" in request.query_params:
            return self._leave(request, classroom, token)
        if library.quotas:
            return _refusal_of_upload(request, library.quotas)
        return None

    def _admit(self, request: HTTPConnection, classroom: "Classroom", current: str | None) -> Response:
        """Answer the class's code or someone's key. `current` is the token that the browser has already."""
        code = request.query_params.get("class")
        key = request.query_params.get("key", "") if code is None else None
        refusal = self._refusal_of_guess(request, classroom, code, key)
        if refusal:
            return refusal
        if key and classroom.is_teacher(key) and not _may_be_the_teacher(request):
            return door.teachers_key_refused()

        replaced = current if current != key else None
        if replaced and not _is_confirmed(request):
            return _ask_before_replacing(classroom, replaced, has_key=bool(key))
        try:
            token = key or classroom.enrol()
        except InputError as error:
            return door.code_form(str(error))
        page = "class" if classroom.is_teacher(token) else ""
        response = door.welcome(token, page, secure=LAUNCH.is_encrypted)
        if replaced:
            response.background = self._reloading_other_tabs(request)
        return response

    def _refusal_of_guess(
        self, request: HTTPConnection, classroom: "Classroom", code: str | None, key: str | None
    ) -> Response | None:
        client = _client_of(request)
        recent = [at for at in self._wrong_guesses[client] if time.monotonic() - at < _MINUTE]
        self._wrong_guesses[client] = recent
        if len(recent) >= GUESSES_A_MINUTE:
            return door.code_form("Too many wrong codes. Wait a minute, then try again.", 429)
        if classroom.is_code(code or "") or classroom.library_for(key):
            return None
        if classroom.has_ended_for(key):
            return door.class_ended()
        recent.append(time.monotonic())
        return door.code_form("That code or link is not right. Ask your teacher for the current one.")

    def _leave(self, request: HTTPConnection, classroom: "Classroom", token: str) -> Response:
        if not _is_confirmed(request):
            return door.ask_before_leaving(classroom, token, "Leave this workspace?", "Leave")
        response = door.farewell()
        response.background = self._reloading_other_tabs(request)
        return response

    def _reloading_other_tabs(self, request: HTTPConnection) -> BackgroundTask:
        return BackgroundTask(reload_soon, self._tabs.of(_browser_of(request)))


def _ask_before_replacing(classroom: "Classroom", token: str, *, has_key: bool) -> Response:
    if has_key:
        return door.ask_before_leaving(classroom, token, "Open another workspace?", "Open the other one")
    return door.ask_before_leaving(classroom, token, "Already in the class", "Start a new workspace")


def _has_ended(token: str) -> bool:
    return LAUNCH.classroom is not None and LAUNCH.classroom.has_ended_for(token)


def _browser_of(request: HTTPConnection) -> Browser:
    return Browser(request.cookies.get(COOKIE, ""), _client_of(request))


def _is_confirmed(request: HTTPConnection) -> bool:
    """A link can only GET. A POST is the button on one of the door's own questions."""
    return request.scope.get("method") == "POST"


def _client_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def _is_from_another_site(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    if origin is None:
        return False
    try:
        site = urlsplit(origin).netloc
    except ValueError:
        return True
    own_sites = (request.headers.get("host"), urlsplit(LAUNCH.public_url).netloc)
    return not site or site not in own_sites


def _seems_local(request: HTTPConnection) -> bool:
    try:
        host = urlsplit(f"//{request.headers.get('host', '')}").hostname
    except ValueError:
        return False
    return is_loopback(host) and is_loopback(_client_of(request))


def _may_be_the_teacher(request: HTTPConnection) -> bool:
    """Only if the request came inside HTTPS, or never left this machine."""
    is_proxied = any(header in request.headers for header in _PROXY_HEADERS)
    if LAUNCH.is_encrypted:
        # A proxy may serve plain HTTP as well, and --host may have opened a way around it.
        came_by_the_proxy = is_proxied or is_loopback(_client_of(request))
        scheme = request.headers.get("x-forwarded-proto", "https")
        return came_by_the_proxy and scheme in ("https", "wss")
    _, port = request.scope.get("server") or (None, None)
    if LAUNCH.private_port and port != LAUNCH.private_port:
        return False
    return _seems_local(request) and not is_proxied


def _refusal_of_upload(request: HTTPConnection, quotas: Limits) -> Response | None:
    if request.scope.get("method") not in ("PUT", "POST"):
        return None
    length = request.headers.get("content-length", "")
    if length.isdecimal() and int(length) <= _ROOM_FOR_THE_FORM * quotas.upload_mb * MB:
        return None
    return PlainTextResponse(f"Uploads are limited to {quotas.upload_mb} MB.", 413)
