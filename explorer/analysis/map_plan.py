"""From the map that was asked for to the nearest one that can be drawn, and what to say about it.

A choice that cannot be followed costs only itself: the map is drawn without it, and a setback says so.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.analysis.map_colours import ColourChoice, Colouring, coloured
from explorer.analysis.map_words import USUAL_SIZE, Selection, WordChoice, left_out, most_frequent, selected
from explorer.analysis.projection import FEWEST_WORDS, METHODS, project, time_lapse
from explorer.analysis.word_lists import parse_words
from explorer.cache import cached
from explorer.errors import InputError
from explorer.phrasing import counted
from explorer.vectors.missing import MissingWord
from explorer.vectors.model import Model

TIME_LAPSE = "lapse"
_SOFTWARE = {"tsne": "openTSNE (Poličar et al. 2024)", "umap": "UMAP (McInnes et al. 2018)"}
_VECTORS = {
    "input": "vectors",
    "output": "output vectors",
    "mean": "means of input and output vectors",
}


@dataclass(frozen=True)
class Layout:
    method: str  # one of METHODS, or TIME_LAPSE
    components: tuple[int, ...] = (1, 2)  # PCA's; for the other methods, only their number matters
    seed: int = 1


@dataclass(frozen=True)
class Setback:
    """A choice that could not be followed: why, and what is shown instead."""

    about: str  # "words", "colours" or "layout"
    text: str
    missing: str = ""  # the word at fault
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Plan:
    model: Model
    selection: Selection
    layout: Layout
    colouring: Colouring
    principal: pd.DataFrame  # the PCA map of its words, which also stands in while another is worked out
    setbacks: tuple[Setback, ...]

    @cached_property
    def words(self) -> list[str]:
        return self.principal["word"].tolist()

    @property
    def dimensions(self) -> int:
        return len(self.layout.components)

    @property
    def title(self) -> str:
        if self.layout.method == TIME_LAPSE:
            return "Time-lapse"
        return f"{METHODS[self.layout.method]} map"

    @property
    def summary(self) -> str:
        """Every option that is on."""
        parts = [f"Showing {self.selection.phrase}", f"coloured by {self.colouring.phrase}"]
        if self.dimensions == 3:
            parts.append("in 3-D")
        if self.layout.method == "pca":
            parts.append(f"on components {_joined(self.layout.components)}")
        elif self.layout.method in _SOFTWARE:
            parts.append(f"with seed {self.layout.seed}")
        return ", ".join(parts) + "."

    @property
    def method(self) -> str:
        """The sentences for a report's methods."""
        words = self.selection.full_phrase
        vectors = f"{_VECTORS[self.model.side]} scaled to length 1"
        if self.layout.method == TIME_LAPSE:
            return (
                f"The time-lapse shows {words} at the moment of training that is written under it, "
                f"from their {vectors}, on the first two principal components of the finished model. "
                f"Colours show, in the finished model, {self.colouring.method}."
            )
        if self.layout.method == "pca":
            how = f"on principal components {_joined(self.layout.components)}"
        else:
            how = f"by {_SOFTWARE[self.layout.method]} with seed {self.layout.seed}"
        return (
            f"The {self.dimensions}-D {self.title} shows {words}, from their {vectors}, {how}. "
            f"Colours show {self.colouring.method}."
        )

    def caption(self, finished: pd.DataFrame) -> str:
        kept = finished.attrs["kept"]
        sentences = [f"This {self.title} keeps {kept:.0%} of each word's true nearest neighbours beside it."]
        if self.layout.method != "pca":
            sentences.append("Gaps between clusters, and their sizes, mean little.")
            return " ".join(sentences)
        shares = tuple(f"{share:.0%}" for share in finished.attrs["variance"])
        sentences.append(f"Its axes hold {_joined(shares)} of the variance.")
        if self.model.dimensions == 2:
            sentences.append("It shows only directions, and in two dimensions those lie on a circle.")
        return " ".join(sentences)

    def table(self, places: pd.DataFrame) -> pd.DataFrame:
        """The places, with what the colours show."""
        return pd.concat([places, self.colouring.columns], axis=1)

    @property
    def moments(self) -> list[float]:
        """How much of the training was done at each frame of a time-lapse."""
        return self.model.record_for("A time-lapse").moments

    def time_lapse_table(self) -> pd.DataFrame:
        """A row for each word at each moment."""
        tables = []
        for moment, frame in zip(self.moments, time_lapse(self.model), strict=True):
            places = pd.DataFrame({"word": self.words, "trained": moment, "x": frame[:, 0], "y": frame[:, 1]})
            tables.append(self.table(places))
        return pd.concat(tables, ignore_index=True)

    def nearest_shown(self, word: str, k: int = 10) -> list[str]:
        """Its nearest among the words on the map. The word itself need not be one of them."""
        cosines = self.model.similarities(self.model.vector(word))
        cosines = np.where(self._is_shown, cosines, -np.inf)
        return [self.model.words[i] for i in self.model.best(cosines, k, without=[word])]

    @cached_property
    def _is_shown(self) -> np.ndarray:
        shown = np.zeros(len(self.model.words), bool)
        shown[[self.model.ids[word] for word in self.words if word in self.model.ids]] = True
        return shown


@cached
def planned(model: Model, words: WordChoice, layout: Layout, colours: ColourChoice) -> Plan:
    """Raises only if the model has nothing to map."""
    setbacks: list[Setback] = []
    if layout.method == TIME_LAPSE:
        selection = most_frequent(model, time_lapse(model).shape[1])
    else:
        selection = _possible_words(model, words, setbacks)
    chosen = _principal(model, selection.words, (1, 2))["word"].tolist()
    layout = _possible_layout(model, len(chosen), layout, setbacks)
    colouring = _possible_colouring(model, chosen, colours, setbacks)
    principal = _principal(model, selection.words, layout.components)
    return Plan(model, selection, layout, colouring, principal, tuple(setbacks))


@cached
def _principal(model: Model, words: int | tuple[str, ...], components: tuple[int, ...]) -> pd.DataFrame:
    return project(model, "pca", words, components=components)


def _possible_words(model: Model, choice: WordChoice, setbacks: list[Setback]) -> Selection:
    if choice.kind == "list":
        warning = left_out(model, parse_words(choice.text))
        if warning:
            setbacks.append(Setback("words", warning))
    try:
        selection = selected(model, choice)
        _refuse_too_few(selection)
        _principal(model, selection.words, (1, 2))
    except InputError as error:
        selection = most_frequent(model, USUAL_SIZE)
        setbacks.append(_setback("words", error, f"The map shows {selection.phrase} instead."))
    return selection


def _refuse_too_few(selection: Selection) -> None:
    n = selection.words if isinstance(selection.words, int) else len(selection.words)
    if n < FEWEST_WORDS["pca"]:
        verb = "is" if n == 1 else "are"
        raise InputError(
            f"A map needs at least {FEWEST_WORDS['pca']} words, and there {verb} {counted(n, 'known word')} here."
        )


def _possible_layout(model: Model, n_words: int, layout: Layout, setbacks: list[Setback]) -> Layout:
    def give_way(text: str) -> None:
        setbacks.append(Setback("layout", text))

    method = layout.method
    if method in FEWEST_WORDS and n_words < FEWEST_WORDS[method]:
        give_way(
            f"{METHODS[method]} needs at least {FEWEST_WORDS[method]} words, so these {n_words} are shown by PCA."
        )
        method = "pca"

    # Beyond this, a component is only rounding error.
    available = max(2, min(model.dimensions, n_words - 1))
    if model.dimensions < n_words:
        limit = f"This model has only {counted(model.dimensions, 'dimension')}"
    else:
        limit = f"{n_words} words fill only {counted(n_words - 1, 'dimension')}"

    components = layout.components
    if len(components) > available:
        give_way(f"{limit}, so the map is in 2-D.")
        components = components[:2]
    first = tuple(range(1, len(components) + 1))
    if max(components) > available:
        give_way(f"{limit}, so components {_joined(first)} are shown.")
        components = first
    elif len(set(components)) < len(components):
        give_way(f"Each axis needs a different component, so {_joined(first)} are shown.")
        components = first
    return Layout(method, components, layout.seed)


def _possible_colouring(
    model: Model, words: list[str], choice: ColourChoice, setbacks: list[Setback]
) -> Colouring:
    try:
        colouring = coloured(model, words, choice)
    except InputError as error:
        setbacks.append(_setback("colours", error, "The colours show clusters instead."))
        return coloured(model, words, ColourChoice())
    if colouring.warning:
        setbacks.append(Setback("colours", colouring.warning))
    return colouring


def _setback(about: str, error: InputError, outcome: str) -> Setback:
    if isinstance(error, MissingWord):
        return Setback(about, f"{error.cause} {outcome}", error.query, tuple(error.suggestions))
    reason = str(error).removesuffix(".")
    return Setback(about, f"{reason}. {outcome}")


def _joined(items: tuple[object, ...]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}"
