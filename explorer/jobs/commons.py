"""Results that a class shares, so that identical requests are worked out once.

Each is filed under a hash of its whole request, so it can be found only by someone who could have made it.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pandas as pd

from explorer.errors import InputError
from explorer.library import storage
from explorer.library.library import Library, table_in
from explorer.library.shelf import Shelf
from explorer.vectors.model import Model

_MOST_BYTES = 2_000_000_000


def shared_table(library: Library, key: str) -> pd.DataFrame | None:
    """A table that someone in the class has had worked out, which spares this student the queue."""
    item = Shelf(library.classroom / "commons", "result").find(key) if library.classroom else None
    return table_in(item.folder) if item and "table.parquet" in item.manifest.get("files", ()) else None


def once(library: Library, key: str, make: Callable[[], Any]) -> Any:
    """A model, without its corpus, or a table."""
    if library.classroom is None:
        return make()
    shelf = Shelf(library.classroom / "commons", "result")
    if (item := shelf.find(key)) and not item.problem:
        with suppress(OSError, InputError):  # it has just been cleared away
            if "table.parquet" in item.manifest["files"]:
                return table_in(item.folder)
            return storage.load_model(item.folder, item.manifest, None)
    made, manifest = make(), dict[str, Any]()
    with suppress(InputError), shelf.adding(key, manifest, key) as folder:
        if isinstance(made, Model):
            manifest |= storage.save_model(made, folder)
        else:
            made.to_parquet(folder / "table.parquet")
    used = 0
    for item in shelf.items():
        if (used := used + sum(item.manifest.get("files", {}).values())) > _MOST_BYTES:
            with suppress(OSError):  # another worker is doing the same
                shelf.delete(item.id)
    return made
