"""What a user has typed or chosen and not yet used, such as an upload's options. It outlasts reloads and restarts."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from explorer.disk import read_json, write_json, writing
from explorer.library.shelf import is_id

_changing = threading.Lock()  # one library may be open in two tabs


class Choices:
    """A scope is the id of the item that the choices are about, or one of the app's own words."""

    def __init__(self, root: Path, *, nested: bool = False) -> None:
        """A `nested` root is never made again: it is the workspace of a class that has ended."""
        self._folder = root / "choices"
        self._nested = nested

    def of(self, scope: str) -> dict[str, Any]:
        try:
            return dict(read_json(self._path(scope)))
        except (OSError, ValueError, TypeError):
            return {}

    def keep(self, scope: str, name: str, value: Any) -> None:
        with _changing:
            self._write(scope, self.of(scope) | {name: value})

    def forget(self, scope: str, *names: str) -> None:
        with _changing:
            choices = self.of(scope)
            if choices.keys() & set(names):
                self._write(scope, {name: value for name, value in choices.items() if name not in names})

    def tidy(self, exists: Callable[[str], bool]) -> None:
        """Remove the choices about items that have gone."""
        for path in self._folder.glob("*.json"):
            if is_id(path.stem) and not exists(path.stem):
                with suppress(OSError):
                    path.unlink()

    def _write(self, scope: str, choices: dict[str, Any]) -> None:
        with writing(self._folder):
            self._folder.mkdir(parents=not self._nested, exist_ok=True)
        write_json(self._path(scope), choices)

    def _path(self, scope: str) -> Path:
        if not scope.replace("-", "").replace("_", "").isalnum():
            raise ValueError(f"{scope!r} is not a scope")
        return self._folder / f"{scope}.json"
