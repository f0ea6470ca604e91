"""Writing a file so that it is either whole or as it was."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from explorer.errors import InputError
from explorer.phrasing import quoted


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write beside the path and rename, so that a failure leaves what was there."""
    # Messages reach students, who are not to learn the server's folders.
    with _drafting(path, failure=f"{quoted(path.name)} could not be written") as stream:
        yield stream


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: Any) -> None:
    """For the library's own files, whose names would mean nothing to a user."""
    with _drafting(path, failure="This could not be saved in the library") as stream:
        stream.write(json.dumps(value).encode())


@contextmanager
def _drafting(path: Path, failure: str) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{failure}: {error.strerror or 'the disk refused it'}.") from error
    finally:
        with suppress(OSError):  # a read-only disk refuses even to remove what is not there
            draft.unlink()
