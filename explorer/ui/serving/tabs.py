"""The browser tabs that are open on each workspace.

A tab shows its cookie only as it connects. So when a browser leaves a workspace, its other tabs would stay inside.
"""

import asyncio
from collections import defaultdict

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SECONDS_FOR_THE_NEW_COOKIE = 0.5


class Tabs:
    def __init__(self) -> None:
        self._open: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    async def serve(self, token: str, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        """Run one tab's websocket, until the tab closes or is hung up on."""
        hung_up = asyncio.Event()

        async def receive_until_hung_up() -> Message:
            message = asyncio.ensure_future(receive())
            hanging_up = asyncio.ensure_future(hung_up.wait())
            try:
                await asyncio.wait([message, hanging_up], return_when=asyncio.FIRST_COMPLETED)
                if message.done():
                    return message.result()
                return {"type": "websocket.disconnect", "code": 1001}
            finally:
                message.cancel()
                hanging_up.cancel()

        self._open[token].add(hung_up)
        try:
            await app(scope, receive_until_hung_up, send)
        finally:
            self._open[token].discard(hung_up)

    def hang_up(self, token: str) -> None:
        """Each tab connects again by itself, with whatever cookie its browser then has."""
        for hung_up in self._open[token]:
            asyncio.get_running_loop().call_later(_SECONDS_FOR_THE_NEW_COOKIE, hung_up.set)
