"""Two models to be compared: under different names, and through the same kind of vectors wherever that can be done."""

from dataclasses import dataclass

from explorer.analysis.stability import stability_note
from explorer.corpus.parts import short_names
from explorer.phrasing import quoted
from explorer.vectors.model import SIDES, SIDES_IN_WORDS, Model

_LONGEST_HEADING = 30
_WANTED = {
    "pooled": "pooled vectors",
    "single": "a single run's input vectors",
    "output": "output vectors",
    "mean": "the mean of input and output vectors",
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
class Offer:
    """Which of SIDES a model can be seen through, the usual one first."""

    name: str
    sides: tuple[str, ...]
    is_imported: bool = False  # such vectors are what they are, and go with pooled ones or a single run's

    @staticmethod
    def of(name: str, model: Model) -> "Offer":
        if model.original_record is None and not model.replicas:
            return Offer(name, ("pooled", "single"), is_imported=True)
        sides = [model.original_side]
        single = model.single or model
        if model.single:
            sides.append("single")
        if single.output_vectors is not None:
            sides += ["output", "mean"]
        return Offer(name, tuple(sides))

    def in_words(self, side: str) -> str:
        return "the vectors that were imported" if self.is_imported else SIDES_IN_WORDS[side]


@dataclass(frozen=True)
class SharedSide:
    sides: tuple[str, str]  # for each model
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def shared_side(chosen: str, first: Offer, second: Offer) -> SharedSide:
    """The chosen side if both have it, and otherwise one that they share."""
    shared = [side for side in (chosen, *SIDES) if side in first.sides and side in second.sides]
    if not shared:
        sides = _own_choice(chosen, first), _own_choice(chosen, second)
        warning = (
            f"{quoted(first.name)} is shown through {first.in_words(sides[0])}, and {quoted(second.name)} through "
            f"{second.in_words(sides[1])}. Much of what differs may come from that alone."
        )
        return SharedSide(sides, warnings=(warning,))
    side = shared[0]
    trained = [quoted(offer.name) for offer in (first, second) if not offer.is_imported]
    if side == chosen == "pooled" or not trained:
        return SharedSide((side, side))
    subject = "Both models are" if len(trained) == 2 else f"{trained[0]} is"
    shown = f"{subject} shown through {SIDES_IN_WORDS[side]}"
    if side == chosen:
        return SharedSide((side, side), notes=(f"{shown}.",))
    lacking = " and ".join(quoted(offer.name) for offer in (first, second) if chosen not in offer.sides)
    sentence = f"{shown}, for want of {_WANTED[chosen]} in {lacking}."
    if (chosen, side) == ("pooled", "single"):  # nobody has asked for anything unusual
        return SharedSide((side, side), notes=(sentence,))
    return SharedSide((side, side), warnings=(sentence,))


def _own_choice(chosen: str, offer: Offer) -> str:
    return chosen if chosen in offer.sides else offer.sides[0]
