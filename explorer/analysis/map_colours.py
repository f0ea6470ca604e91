"""What a map's colours stand for: a value for each word, as it is drawn, saved and described."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.axes import direction, usable_pairs
from explorer.analysis.clusters import Clusters
from explorer.analysis.map_words import left_out
from explorer.analysis.word_lists import parse_groups, parse_pairs
from explorer.errors import InputError
from explorer.phrasing import counted, first_sentences, listed, quoted, told_apart
from explorer.vectors.algebra import unit
from explorer.vectors.model import Model

COLOURINGS = {
    "cluster": "Cluster",
    "frequency": "Frequency",
    "similarity": "Similarity to a word",
    "axis": "An axis",
    "groups": "My groups",
}
MOST_GROUPS = 10  # more colours than this cannot be told apart
_RANK_OFFSET = 10  # keeps the first few words from taking most of a logarithmic scale
_BLOCK_WORDS = 500


@dataclass(frozen=True)
class ColourChoice:
    kind: str = "cluster"  # one of COLOURINGS
    text: str = ""  # the word, the pairs or the groups


@dataclass(frozen=True, eq=False)
class Colouring:
    kind: str
    values: np.ndarray  # a score for each word, or the number of its group; -1 is no group
    names: list[str]  # of the groups, or of the scale's low and high ends
    columns: pd.DataFrame  # the same, for a table with a row for each word
    phrase: str  # follows "coloured by"
    method: str  # follows "Colours show"
    warning: str = ""


def coloured(model: Model, words: list[str], choice: ColourChoice, clusters: Clusters) -> Colouring:
    if choice.kind == "cluster":
        return _by_cluster(clusters)
    if choice.kind == "frequency":
        return _by_frequency(model, words)
    if choice.kind == "similarity":
        return _by_similarity(model, words, choice.text)
    if choice.kind == "axis":
        return _by_axis(model, words, choice.text)
    return _by_group(model, words, choice.text)


def _by_cluster(found: Clusters) -> Colouring:
    return Colouring(
        "cluster",
        found.of_word,
        found.names,
        pd.DataFrame({"cluster": [found.names[number] for number in found.of_word]}),
        phrase="cluster",
        method=f"{counted(len(found.names), 'cluster')}, by spherical k-means on the centred vectors",
    )


def _by_frequency(model: Model, words: list[str]) -> Colouring:
    # A word that is built from its spelling has no rank, and is coloured as the rarest.
    places = np.array([model.ids.get(word, len(model.words)) for word in words])
    ranks = pd.Series(places + 1, dtype="Int64").where(places < len(model.words))
    columns = pd.DataFrame({"rank": ranks})
    if model.counts is None:
        phrase = "frequency (going by the order of the model's words)"
    else:
        columns["count"] = [model.count(word) for word in words]
        phrase = "frequency"
    method = f"each word's rank by {phrase}, on a logarithmic scale"
    commonness = -np.log(places + _RANK_OFFSET)
    return Colouring("frequency", commonness, ["Rare", "Frequent"], columns, phrase, method)


def _by_similarity(model: Model, words: list[str], query: str) -> Colouring:
    weights = model.terms(query)
    if not any(weights.values()):
        raise InputError(f"The words in {quoted(query)} cancel out.")
    cosines = _along(unit(model.combined(weights)), model, words)
    return Colouring(
        "similarity",
        cosines,
        [f"Unlike {query}", f"Like {query}"],
        pd.DataFrame({f"similarity to {query}": cosines}),
        phrase=f"similarity to {quoted(query)}",
        method=f"each word's cosine with {quoted(query)}",
    )


def _by_axis(model: Model, words: list[str], text: str) -> Colouring:
    poles, dropped = usable_pairs(model, parse_pairs(text))
    pairs = list(poles)
    scores = _along(direction(model, pairs), model, words)
    first, second = pairs[0]
    names = [" – ".join(pair) for pair in pairs]
    warning = ""
    if dropped:
        warning = f"The axis leaves out {counted(len(dropped), 'pair')}. {first_sentences(dropped)}"
    return Colouring(
        "axis",
        scores,
        [second, first],
        pd.DataFrame({f"score on {names[0]}": scores}),
        phrase=f"the axis {listed(names, 2)}",
        method=f"each word's cosine with the mean of the differences between unit vectors for {'; '.join(names)}",
        warning=warning,
    )


def _along(axis: np.ndarray, model: Model, words: list[str]) -> np.ndarray:
    """A block at a time, so that a large map's vectors are never all copied."""
    blocks = [words[start : start + _BLOCK_WORDS] for start in range(0, len(words), _BLOCK_WORDS)]
    return np.concatenate([model.units(block) @ axis for block in blocks])


def _by_group(model: Model, words: list[str], text: str) -> Colouring:
    groups = typed_groups(text)
    if not 0 < len(groups) <= MOST_GROUPS:
        raise InputError(f"Give from 1 to {MOST_GROUPS} groups, one a line, such as: animals: cat, dog.")
    names = list(groups)
    known = {name: model.known(members) for name, members in groups.items()}
    number_of: dict[str, int] = {}
    for number, members in enumerate(known.values()):
        for word in members:
            number_of.setdefault(word, number)
    numbers = np.array([number_of.get(word, -1) for word in words])
    in_full = "; ".join(f"{name}: {', '.join(members)}" for name, members in known.items())
    return Colouring(
        "groups",
        numbers,
        names,
        pd.DataFrame({"group": [names[number] if number >= 0 else "" for number in numbers]}),
        phrase="your groups",
        method=f"the first of these groups that holds each word ({in_full})",
        warning=left_out(model, words_in(groups)),
    )


def typed_groups(text: str) -> dict[str, list[str]]:
    """Two lines with one name stay two groups."""
    names = []
    lists = []
    for line in text.splitlines():
        for name, members in parse_groups(line).items():
            names.append(name)
            lists.append(members)
    return dict(zip(told_apart(names), lists, strict=True))


def words_in(groups: dict[str, list[str]]) -> list[str]:
    return [word for members in groups.values() for word in members]
