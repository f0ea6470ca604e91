"""Two models to be compared: under different names, and through the same kind of vectors wherever that can be done."""

from dataclasses import dataclass

from explorer.analysis.stability import stability_note
from explorer.corpus.parts import short_names
from explorer.phrasing import quoted
from explorer.vectors.model import Model

_LONGEST_HEADING = 30
_VECTORS = {
    "input": "input vectors",
    "output": "output vectors",
    "mean": "the means of input and output vectors",
}


@dataclass(frozen=True)
class Named:
    name: str
    model: Model


@dataclass(frozen=True)
class ModelPair:
    a: Named
    b: Named
    # On which vectors are used. Every result that reads the vectors carries these.
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def both(self) -> tuple[Named, Named]:
        return self.a, self.b

    @property
    def headings(self) -> tuple[str, str]:
        """Short enough for a column, and never equal."""
        return short_names(self.a.name, self.b.name, _LONGEST_HEADING)

    @property
    def stability_notes(self) -> tuple[str, ...]:
        """Why there are no ranges, if a model has no retrainings."""
        names_by_reason: dict[str, list[str]] = {}
        for each in self.both:
            if not each.model.replicas:
                names_by_reason.setdefault(stability_note(each.model, ""), []).append(quoted(each.name))
        return tuple(f"{' and '.join(names)}: {reason}" for reason, names in names_by_reason.items())

    def both_have(self, word: str) -> bool:
        return word in self.a.model and word in self.b.model


@dataclass(frozen=True)
class SharedSide:
    side: str  # for each model that has a choice
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def shared_side(chosen: str, without_a_choice: list[Named]) -> SharedSide:
    """A model without output vectors has no choice, so the other follows it."""
    sides = [_only_side(each.model) for each in without_a_choice]
    limits = [
        f"{quoted(each.name)} has only {_VECTORS[side]}"
        for each, side in zip(without_a_choice, sides, strict=True)
    ]
    if len(set(sides)) > 1:
        warning = f"{limits[0]}, and {limits[1]}. Much of what differs may come from that alone."
        return SharedSide(sides[0], warnings=(warning,))
    if sides and sides[0] != chosen:
        return SharedSide(sides[0], warnings=(f"{limits[0]}, so those are used for both models here.",))
    if chosen != "input":
        return SharedSide(chosen, notes=(f"Both models are shown through {_VECTORS[chosen]}.",))
    return SharedSide(chosen)


def _only_side(model: Model) -> str:
    """A debiased model may have been made from another's output vectors."""
    return model.derivation.side if model.derivation else model.side
