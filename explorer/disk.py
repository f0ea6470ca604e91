"""Writing a file so that it is either whole or as it was, and saying why when the disk refuses."""

import errno
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from explorer.drafts import new_draft
from explorer.errors import InputError
from explorer.in_use import patiently
from explorer.paths import default_home
from explorer.phrasing import quoted

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
NOT_ALLOWED = (errno.EROFS, errno.EACCES, errno.EPERM)
_IN_THE_LIBRARY = "This could not be saved in the library"


class WriteError(InputError):
    """The disk refused a change."""


@contextmanager
def writing(folder: Path, failure: str = _IN_THE_LIBRARY) -> Iterator[None]:
    """Around any change to what is in a folder. `failure` begins the message if the cause is an unusual one."""
    try:
        yield
    except OSError as error:
        unusual = f"{failure}: {error.strerror or 'the disk refused it'}."
        raise WriteError(_refusal(error, folder) or unusual) from error


def check_writable(folder: Path) -> None:
    """Before work whose result would be lost. The folder is made if it is missing."""
    draft = new_draft(folder)
    with writing(folder, f"The folder {folder} cannot be used"):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(b"room for a little")
        finally:
            _remove_file(draft)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write beside the path and rename, so that a failure leaves what was there."""
    with _drafting(path, failure=f"{quoted(path.name)} could not be written") as stream:
        yield stream


def read_json(path: Path) -> Any:
    return json.loads(patiently(path.read_bytes))


def write_json(path: Path, value: Any) -> None:
    """For the library's own files, whose names would mean nothing to a user."""
    with _drafting(path, failure=_IN_THE_LIBRARY) as stream:
        stream.write(json.dumps(value).encode())


def message_for(error: BaseException) -> str | None:
    """What to tell the user of an error that nothing has caught. None if it is a fault in the app."""
    if isinstance(error, InputError):
        return str(error)
    if not isinstance(error, OSError) or error.errno not in (*NO_ROOM, errno.EROFS):
        return None
    if isinstance(error.filename, str | Path):
        return _refusal(error, Path(error.filename).parent)
    return _refusal(error, Path(tempfile.gettempdir()))  # every other write goes through `writing`


@contextmanager
def _drafting(path: Path, failure: str) -> Iterator[IO[bytes]]:
    draft = new_draft(path.parent)
    try:
        with writing(path.parent, failure):
            with draft.open("wb") as stream:
                yield stream
            patiently(lambda: draft.replace(path))
    finally:
        _remove_file(draft)


def _remove_file(path: Path) -> None:
    with suppress(OSError):  # a read-only disk refuses even to remove what is not there
        path.unlink()


def _refusal(error: OSError, folder: Path) -> str | None:
    """One sentence, if the disk is full or the folder may not be changed."""
    folder = folder.absolute()
    named = _folder_to_name(folder, error)
    is_locked = not os.access(named, os.W_OK)
    is_missing = error.errno == errno.ENOENT  # it could not be made
    is_read_only = error.errno == errno.EROFS or (is_locked and (is_missing or error.errno in NOT_ALLOWED))

    if folder.is_relative_to(default_home() / "classroom" / "students"):
        place = "your workspace"  # students are not to learn the server's folders
        subject = "Your workspace"
    else:
        place = f"the folder {named}"
        subject = f"The folder {named}"

    if error.errno == errno.ENOSPC:
        return f"The disk that holds {place} is full, so nothing more can be saved there."
    if error.errno == errno.EDQUOT:
        return f"The quota on the disk that holds {place} is used up, so nothing more can be saved there."
    if is_read_only:
        return f"{subject} is read-only, so nothing can be saved or deleted there."
    if error.errno in NOT_ALLOWED:  # as when, on Windows, another program has the file open
        return f"The system refused to change a file in {place}, which may be locked or in use."
    return None


def _folder_to_name(folder: Path, error: OSError) -> Path:
    """The library's own, if the trouble is with the whole of it."""
    if folder.is_relative_to(default_home()):
        library = _nearest_existing(default_home())
        if error.errno in NO_ROOM or not os.access(library, os.W_OK):
            return library
    return _nearest_existing(folder)


def _nearest_existing(folder: Path) -> Path:
    for candidate in (folder, *folder.parents):
        if os.path.isdir(candidate):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            return candidate
    return folder
