"""The server's event loop on Windows, where asyncio's own takes a visitor who hangs up for a fault.

It prints a traceback for each. If one hangs up while being accepted, it stops listening for good.
Windows's other loop is no way out: it fails beyond 512 sockets, which a class can open.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

# ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT and WSAENOTCONN, which Python leaves as plain OSErrors.
_HANG_UPS = (59, 64, 121, 10057)


async def next_that_stays(accept: Callable[[], Awaitable[T]]) -> T:
    while True:
        try:
            return await accept()
        except OSError as error:
            if not _is_a_hang_up(error):
                raise


def report_only_faults(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not _is_a_hang_up(context.get("exception")):
        loop.default_exception_handler(context)


def _is_a_hang_up(error: BaseException | None) -> bool:
    if isinstance(error, ConnectionResetError | ConnectionAbortedError):
        return True
    return getattr(error, "winerror", None) in _HANG_UPS


if sys.platform == "win32":
    FOR_UVICORN = f"{__name__}:new_loop"

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.create_task(next_that_stays(partial(super().accept, listener)))

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(report_only_faults)
        return loop

else:
    FOR_UVICORN = "auto"
