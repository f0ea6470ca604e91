"""Results that a class shares, so that identical requests are worked out once.

Each is filed under a hash of its whole request, so it can be found only by someone who could have made it.
A read-only library has a commons of its own, so that its maps can still be drawn.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pandas as pd

from explorer.errors import InputError
from explorer.library import storage
from explorer.library.library import Library, table_in
from explorer.library.manifests import M, ModelManifest, ResultManifest
from explorer.library.shelf import Shelf
from explorer.paths import stand_in_for
from explorer.vectors.model import Model

_MOST_BYTES = 2_000_000_000


def shared_table(library: Library, key: str) -> pd.DataFrame | None:
    """A table that someone in the class has had worked out, which spares this student the queue."""
    place = _place_for_tables(library)
    if place is None:
        return None
    item = shelf_of(place, ResultManifest).get(key)
    if item is None or storage.TABLE not in item.stamp.files:
        return None
    with suppress(InputError):  # it has just been cleared away
        return table_in(item.folder)
    return None


def table(library: Library, key: str, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    found = shared_table(library, key)
    if found is not None:
        return found
    made = make()
    place = _place_for_tables(library)
    if place is not None:
        _share(place, key, ResultManifest(), partial(_save_table, made))
    return made


def model(library: Library, key: str, make: Callable[[], Model]) -> Model:
    """One that comes from the commons has no corpus."""
    if library.classroom is None:
        return make()
    item = shelf_of(library.classroom, ModelManifest).get(key)
    if item is not None:
        with suppress(OSError):  # it has just been cleared away
            return storage.load_model(item.folder, item.manifest, None)
    made = make()
    _share(library.classroom, key, storage.model_manifest(made), partial(storage.save_model, made))
    return made


def shelf_of(classroom: Path, kind: type[M]) -> Shelf[M]:
    """Tables and models lie together. `ResultManifest` has no fields, so it opens both."""
    return Shelf(classroom / "commons", "result", kind)


def _place_for_tables(library: Library) -> Path | None:
    return stand_in_for(library.root) or library.classroom


def _save_table(table: pd.DataFrame, folder: Path) -> None:
    table.to_parquet(folder / storage.TABLE)


def _share(classroom: Path, key: str, manifest: object, save: Callable[[Path], object]) -> None:
    shelf = shelf_of(classroom, type(manifest))
    # If there is no room, the next student works it out again.
    with suppress(InputError), shelf.adding(key, manifest, key) as folder:
        save(folder)
    _drop_the_oldest(shelf_of(classroom, ResultManifest))


def _drop_the_oldest(shelf: Shelf[ResultManifest]) -> None:
    used = 0
    for item in shelf.items():
        used += sum(item.stamp.files.values())
        if used > _MOST_BYTES:
            with suppress(OSError, InputError):  # another worker is doing the same
                shelf.delete(item.id)
