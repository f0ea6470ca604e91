"""What is kept inside a model's folder once it has been retrained: its replicas, and its pooled vectors."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from explorer.cache import cached
from explorer.library import storage
from explorer.library.manifests import ModelManifest, PooledManifest
from explorer.library.shelf import Shelf, id_for, settled_at
from explorer.training.pooling import assembled
from explorer.training.replicas import REPLICAS
from explorer.vectors.model import Model

# "unpaired" replicas, on halves that were drawn independently, give cautious ranges but cannot be pooled.
Stage = Literal["none", "unpaired", "paired", "pooled"]
_POOLED = id_for("pooled")


@dataclass(frozen=True)
class Retrainings:
    folder: Path  # the model's

    @property
    def stage(self) -> Stage:
        """Only a whole set counts, since intervals would jump about if the replicas came one at a time."""
        changed = settled_at(self.folder / "pairs"), settled_at(self.folder / "pooled")
        return self._stage() if None in changed else _stage_once(self.folder, changed)

    def _stage(self) -> Stage:
        if not self.missing():
            return "pooled" if self._pooled.get(_POOLED) else "paired"
        return "none" if self.missing(paired=False) else "unpaired"

    def missing(self, *, paired: bool = True) -> list[int]:
        shelf = self._replicas(paired)
        return [number for number in range(REPLICAS) if shelf.get(id_for(number)) is None]

    def add_all_of(self, model: Model) -> None:
        single = model.single or model
        for number, replica in enumerate(single.replicas):
            self.add_replica(number, replica, paired=single.is_paired)
        if model.single and len(model.replicas) == REPLICAS:
            self.add_pooled(model)

    def add_replica(self, number: int, replica: Model, *, paired: bool = True) -> None:
        self._pooled.delete(_POOLED)  # if a damaged replica is being replaced
        shelf = self._replicas(paired)
        shelf.delete(id_for(number))
        with shelf.adding(str(number), storage.model_manifest(replica), id_for(number)) as folder:
            storage.save_model(replica, folder)

    def add_pooled(self, model: Model) -> None:
        self._pooled.delete(_POOLED)
        with self._pooled.adding("Pooled", PooledManifest(), _POOLED) as folder:
            storage.save_pooled(model, folder)
        outdone = self._replicas(paired=False)
        for item in outdone.items():
            outdone.delete(item.id)

    def added_to(self, single: Model, stage: Stage) -> Model:
        """The single run with its replicas."""
        if stage == "none":
            return replace(single, is_paired=False)
        is_paired = stage != "unpaired"
        items = [self._replicas(is_paired).item(id_for(number)) for number in range(REPLICAS)]
        replicas = tuple(storage.load_model(item.folder, item.manifest, None) for item in items)
        return replace(single, replicas=replicas, is_paired=is_paired)

    def pooled(self, single: Model) -> Model:
        """`single` has its replicas."""
        vectors, *steadied = storage.load_pooled(self._pooled.item(_POOLED).folder, REPLICAS)
        return assembled(single, vectors, steadied)

    def _replicas(self, paired: bool) -> Shelf[ModelManifest]:
        return Shelf(
            self.folder / ("pairs" if paired else "replicas"), "retraining", ModelManifest, nested=True
        )

    @property
    def _pooled(self) -> Shelf[PooledManifest]:
        return Shelf(self.folder / "pooled", "set of pooled vectors", PooledManifest, nested=True)


@cached
def _stage_once(folder: Path, changed: tuple[int | None, ...]) -> Stage:
    """Every page asks several times."""
    return Retrainings(folder)._stage()
