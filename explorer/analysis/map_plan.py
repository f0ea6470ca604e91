"""From the map that was asked for to the nearest one that can be drawn.

A choice that cannot be followed costs only itself: the map is drawn without it, and a setback says so.
The steps are `outlined`, `sketch` and `planned`. Only `sketch` is costly, so a worker can do that one.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.analysis import content_words
from explorer.analysis.clusters import Clusters, clusters
from explorer.analysis.map_colours import MOST_GROUPS, ColourChoice, Colouring, coloured
from explorer.analysis.map_words import (
    USUAL_SIZE,
    Selection,
    WordChoice,
    left_out,
    most_frequent,
    selected,
)
from explorer.analysis.projection import (
    FEWEST_WORDS,
    METHODS,
    check_not_all_alike,
    project,
    there_are_known,
    time_lapse,
    words_to_map,
)
from explorer.analysis.word_lists import parse_words
from explorer.cache import cached
from explorer.errors import InputError
from explorer.phrasing import counted, joined
from explorer.vectors.missing import MissingWord
from explorer.vectors.model import Model

TIME_LAPSE = "lapse"
_FEWEST_WORDS_TO_OPEN_ON_TSNE = 100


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
class Outline:
    """Which words will be drawn, and how."""

    model: Model
    choice: WordChoice
    selection: Selection
    words: list[str]
    layout: Layout
    setbacks: tuple[Setback, ...]


@dataclass(frozen=True, eq=False)
class Plan(Outline):
    colours: ColourChoice
    colouring: Colouring

    @property
    def dimensions(self) -> int:
        return len(self.layout.components)

    def nearest_shown(self, word: str, k: int = 10) -> list[str]:
        """Its nearest among the words on the map. The word itself need not be one of them."""
        cosines = self.model.similarities(self.model.vector(word))
        cosines = np.where(self._is_shown, cosines, -np.inf)
        return [self.model.words[i] for i in self.model.best(cosines, k, without=[word])]

    @cached_property
    def _is_shown(self) -> np.ndarray:
        shown = np.zeros(len(self.model.words), bool)
        rows = [self.model.ids[word] for word in self.words if word in self.model.ids]
        shown[rows] = True
        return shown


@cached
def outlined(model: Model, choice: WordChoice, layout: Layout) -> Outline:
    """Raises only if the model has nothing to map."""
    setbacks: list[Setback] = []
    if layout.method == TIME_LAPSE:
        selection = most_frequent(model, time_lapse(model).shape[1])
    else:
        selection = _possible_words(model, choice, setbacks)
    words = _words_of(model, selection)
    layout = _possible_layout(model, len(words), layout, setbacks)
    return Outline(model, choice, selection, words, layout, tuple(setbacks))


def usual_method(model: Model) -> str:
    return "tsne" if len(model.words) >= _FEWEST_WORDS_TO_OPEN_ON_TSNE else "pca"


def sketch(model: Model, words: int | tuple[str, ...], components: tuple[int, ...]) -> pd.DataFrame:
    """The PCA map, which also stands in while another is worked out, with the number of each word's cluster."""
    table = project(model, "pca", words, components=components)
    chosen = table["word"].tolist()
    found = clusters(chosen, model.units(chosen), MOST_GROUPS, content_words.in_a_model(model))
    table["cluster"] = found.of_word
    table.attrs["clusters"] = found.names
    return table


def planned(outline: Outline, sketched: pd.DataFrame, colours: ColourChoice) -> Plan:
    # As bytes, since an array cannot be part of a cache's key.
    cluster_numbers = sketched["cluster"].to_numpy(np.int8).tobytes()
    return _planned(outline, colours, cluster_numbers, sketched.attrs["clusters"])


@cached
def _planned(outline: Outline, colours: ColourChoice, cluster_numbers: bytes, names: list[str]) -> Plan:
    found = Clusters(np.frombuffer(cluster_numbers, np.int8), names)
    setbacks = list(outline.setbacks)
    colouring = _possible_colouring(outline, colours, found, setbacks)
    return Plan(
        outline.model,
        outline.choice,
        outline.selection,
        outline.words,
        outline.layout,
        tuple(setbacks),
        colours,
        colouring,
    )


def _possible_words(model: Model, choice: WordChoice, setbacks: list[Setback]) -> Selection:
    if choice.kind == "list":
        warning = left_out(model, parse_words(choice.text))
        if warning:
            setbacks.append(Setback("words", warning))
    try:
        selection = selected(model, choice)
        _refuse_too_few(selection.n_words)
        _words_of(model, selection)
    except InputError as error:
        selection = most_frequent(model, USUAL_SIZE)
        setbacks.append(_setback("words", error, f"The map shows {selection.phrase} instead."))
    return selection


def _words_of(model: Model, selection: Selection) -> list[str]:
    """Raises an InputError if they cannot be mapped."""
    words = words_to_map(model, "pca", selection.words)
    check_not_all_alike(model, words)
    return words


def _refuse_too_few(n_words: int) -> None:
    if n_words < FEWEST_WORDS["pca"]:
        raise InputError(f"A map needs at least {FEWEST_WORDS['pca']} words, and {there_are_known(n_words)}.")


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
        give_way(f"{limit}, so components {numbered(first)} are shown.")
        components = first
    elif len(set(components)) < len(components):
        give_way(f"Each axis needs a different component, so {numbered(first)} are shown.")
        components = first
    return Layout(method, components, layout.seed)


def numbered(components: tuple[int, ...]) -> str:
    return joined([str(number) for number in components])


def _possible_colouring(
    outline: Outline, choice: ColourChoice, found: Clusters, setbacks: list[Setback]
) -> Colouring:
    try:
        colouring = coloured(outline.model, outline.words, choice, found)
    except InputError as error:
        setbacks.append(_setback("colours", error, "The colours show clusters instead."))
        return coloured(outline.model, outline.words, ColourChoice(), found)
    if colouring.warning:
        setbacks.append(Setback("colours", colouring.warning))
    return colouring


def _setback(about: str, error: InputError, outcome: str) -> Setback:
    if isinstance(error, MissingWord):
        return Setback(about, f"{error.cause} {outcome}", error.query, tuple(error.suggestions))
    reason = str(error).removesuffix(".")
    return Setback(about, f"{reason}. {outcome}")
