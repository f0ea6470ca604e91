"""The tabs that are open in a class.

A tab shows its cookie only as it connects. So when its browser leaves a workspace, or its class ends, it is told
to reload, which brings it before the gate again.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

_SECONDS_FOR_THE_NEW_COOKIE = 0.5


@dataclass(frozen=True)
class Browser:
    token: str
    address: str  # tells it from the same student's other devices


@dataclass(frozen=True)
class Tab:
    browser: Browser
    send: Send

    async def reload(self) -> None:
        message = ForwardMsg()
        message.auth_redirect.SetInParent()  # to the empty address, which is the page itself
        with suppress(OSError, RuntimeError):  # it has just closed
            await self.send({"type": "websocket.send", "bytes": message.SerializeToString()})


class Tabs:
    def __init__(self, app: ASGIApp, has_ended: Callable[[str], bool]) -> None:
        self._app = app
        self._has_ended = has_ended
        self._open: list[Tab] = []

    async def serve(self, browser: Browser, scope: Scope, receive: Receive, send: Send) -> None:
        """Run one tab's websocket."""
        tab = Tab(browser, send)

        async def receive_and_check() -> Message:
            message = await receive()
            # Here, since a dialog or a poll runs without the page around it.
            if message["type"] == "websocket.receive" and self._has_ended(browser.token):
                await tab.reload()
            return message

        self._open.append(tab)
        try:
            await self._app(scope, receive_and_check, send)
        finally:
            self._open.remove(tab)

    def of(self, browser: Browser) -> list[Tab]:
        return [tab for tab in self._open if tab.browser == browser]


async def reload_soon(tabs: list[Tab]) -> None:
    if tabs:
        await asyncio.sleep(_SECONDS_FOR_THE_NEW_COOKIE)
    for tab in tabs:
        await tab.reload()
