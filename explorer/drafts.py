"""Files and folders that are still being written. A draft's name says whose it is, so a dead process's can go."""

import os
import re
import secrets
import shutil
import socket
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from explorer.processes import Identity, is_alive, this_process

DELETED = "deleted"  # a file in a folder that is gone, but could not be removed yet
_NAME = re.compile(r"\.draft-(?P<machine>[0-9a-f]{8})-(?P<pid>\d+)-(?P<birth>[0-9a-f]+)-[0-9a-f]+")


def new_draft(folder: Path) -> Path:
    """A path in the folder that nothing else will use."""
    writer = this_process()
    return folder / f".draft-{_this_machine()}-{writer.pid}-{int(writer.birth):x}-{secrets.token_hex(4)}"


def writer_of(name: str) -> Identity | None:
    """None unless it is the name of a draft that was begun on this machine."""
    match = _NAME.fullmatch(name)
    if match is None or match["machine"] != _this_machine():
        return None
    return Identity(int(match["pid"]), int(match["birth"], 16))


def remove_abandoned(root: Path) -> None:
    """Every draft in this folder, at any depth, whose writer has ended."""
    for place, folders, files in os.walk(root):
        for name in [*folders, *files]:
            writer = writer_of(name)
            if writer is not None and not is_alive(writer):
                remove(Path(place, name))


def remove(path: Path) -> None:
    """A file or a folder, as far as the disk allows."""
    with suppress(OSError):
        if path.is_dir():
            # Moved first, so that no half of it is ever found under its own name.
            shutil.rmtree(path.rename(new_draft(path.parent)))
        else:
            path.unlink()


@cache
def _this_machine() -> str:
    """A cluster's workers share the library, and their processes cannot be seen from here."""
    return f"{zlib.crc32(socket.gethostname().encode(errors='replace')):08x}"
