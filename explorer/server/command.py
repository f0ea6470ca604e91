"""Starting the server from the command line: its sockets, its links and the browser."""

import os
import runpy
import socket
import threading
import time
import tomllib
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import psutil
import uvicorn
from streamlit.web.bootstrap import load_config_options

from explorer.classroom.quotas import MB, Quotas
from explorer.errors import InputError
from explorer.paths import APP_ROOT, default_home
from explorer.server import event_loop
from explorer.server.addresses import is_loopback
from explorer.server.launch import LAUNCH, LOOPBACK, Endpoint

_FIRST_PORT = 8501
_PORTS_TO_TRY = 100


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
    LAUNCH.host = host
    LAUNCH.public_url = _checked_url(public_url) if public_url else ""
    sockets = _bind(port)
    if scheduler:
        from explorer.jobs.workers import Cluster

        LAUNCH.workers = Cluster(scheduler)
    if quotas:
        own_link = _open_class(quotas)
    else:
        own_link = LAUNCH.address
        print(f"Word2Vec Explorer is at {own_link}")
    print("Press Ctrl+C to stop it.", flush=True)
    with suppress(KeyboardInterrupt):
        _run(sockets, link_to_open=own_link if browser else None)


def _run(sockets: list[socket.socket], link_to_open: str | None) -> None:
    server = _web_server()
    if link_to_open:
        threading.Thread(target=_open_when_ready, args=(server, link_to_open), daemon=True).start()
    _start_listening(sockets)
    server.run(sockets)
    if not server.started:
        raise InputError("The server could not start. The lines above say why.")


def _checked_url(public_url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(public_url)
        if parts.scheme in ("http", "https") and parts.hostname:
            return f"{public_url.rstrip('/')}/"
    raise InputError("The public address must start with https:// or http://.")


def _bind(wanted: int | None) -> list[socket.socket]:
    """Settle the launch's ports, and bind each of its endpoints."""
    ports = [wanted] if wanted else range(_FIRST_PORT, _FIRST_PORT + _PORTS_TO_TRY)
    for port in ports:
        LAUNCH.port = port
        if LAUNCH.public_url and not LAUNCH.is_encrypted:
            LAUNCH.private_port = _free_port_after(port)
        with suppress(OSError):
            _check_unshared(port)
            return [_bound(endpoint) for endpoint in LAUNCH.endpoints()]
    raise InputError(f"Port {port} on {LAUNCH.host} is in use or not allowed. Choose another with --port.")


def _check_unshared(port: int) -> None:
    """Windows and macOS let one server have a port on loopback while another has it on every address.

    A link to this machine would then lead to the wrong one.
    """
    if not psutil.LINUX:
        for host in ("0.0.0.0", LOOPBACK):
            _bound(Endpoint(host, port)).close()


def _free_port_after(taken: int) -> int:
    for port in range(taken + 1, taken + _PORTS_TO_TRY):
        with suppress(OSError, OverflowError), _bound(Endpoint(LOOPBACK, port)):
            return port
    raise InputError(f"The teacher's link needs a free port just after {taken}. Choose another with --port.")


def _bound(endpoint: Endpoint) -> socket.socket:
    """Not yet listening, so that whatever waits for the port to open finds the links printed."""
    family = socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET
    bound = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # there, it would let two servers share a port
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        bound.bind((endpoint.host, endpoint.port))
    except (OSError, OverflowError):
        bound.close()
        raise
    return bound


def _start_listening(sockets: list[socket.socket]) -> None:
    try:
        for each in sockets:
            each.listen()
    except OSError:
        raise InputError(f"Another program has just taken port {LAUNCH.port}. Start the app again.") from None


def _open_class(quotas: Quotas) -> str:
    """Print the class's two links, and return the teacher's."""
    from explorer.classroom.classroom import Classroom

    classroom = Classroom(default_home(), quotas)
    LAUNCH.classroom = classroom
    teachers_link = LAUNCH.teachers_link(classroom.teacher_token)
    print(f"Students join at:       {LAUNCH.link('class', classroom.code)}")
    print(f"Your own link (secret): {teachers_link}")
    if not LAUNCH.is_encrypted:
        print("Your own link works on this computer only.")
    if len(LAUNCH.choices()) > 1:
        print("If students cannot connect, choose another address on the Class page.")
    return teachers_link


def _web_server() -> uvicorn.Server:
    """Our own, since Streamlit's listens on one address only, and waits for ever for a half-read download."""
    config_file = APP_ROOT / ".streamlit" / "config.toml"
    options = dict(_flattened(tomllib.loads(config_file.read_text("utf-8"))))
    options |= {
        "server.address": LAUNCH.host,
        "server.port": LAUNCH.port,
        "server.headless": True,
        "browser.serverAddress": urlsplit(LAUNCH.address).hostname,
        "logger.level": "warning",
        "logger.enableRich": False,  # it prints past the filter in ui/faults.py
    }
    load_config_options(options)
    app = runpy.run_path(str(APP_ROOT / "app.py"))["app"]
    config = uvicorn.Config(
        app,
        loop=event_loop.FOR_UVICORN,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=2,
        # As Streamlit sets them.
        ws_max_size=200 * MB,
        ws_ping_interval=30,
        ws_ping_timeout=30,
        ws_per_message_deflate=False,
    )
    return uvicorn.Server(config)


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _open_when_ready(server: uvicorn.Server, address: str) -> None:
    while not server.started:
        time.sleep(0.05)
    webbrowser.open(address)
