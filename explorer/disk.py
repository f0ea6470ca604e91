"""Writing a file so that it is either whole or as it was."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from explorer.errors import InputError
from explorer.phrasing import quoted


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write beside the path and rename, so that a failure leaves what was there."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{quoted(str(path))} could not be written: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: Any) -> None:
    with replacing(path) as stream:
        stream.write(json.dumps(value).encode())
