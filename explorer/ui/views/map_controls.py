"""The Map page's choices: which words, and how to colour them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from explorer.analysis.axes import direction, pole_names
from explorer.analysis.clusters import Clusters, clusters, heart
from explorer.analysis.projection import MAX_WORDS, matching_words
from explorer.analysis.suggestions import example_word
from explorer.analysis.word_lists import parse_groups, parse_pairs, parse_words
from explorer.errors import InputError
from explorer.ui import controls, session, url, widgets
from explorer.ui.figures import palette
from explorer.ui.places import Address, Typed
from explorer.ui.word_map import categories, ramp
from explorer.vectors.model import Model, unit

_SIZES = (50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, MAX_WORDS)
_SELECTIONS = {
    "frequent": "The most frequent",
    "range": "A range of ranks",
    "list": "My list",
    "pattern": "A pattern",
    "around": "Around a word",
    "region": "A lassoed region",
}
_COLOURINGS = {
    "cluster": "Cluster",
    "frequency": "Frequency",
    "similarity": "Similarity to a word",
    "axis": "An axis",
    "groups": "My groups",
}


def choose_words(current: session.Current) -> int | tuple[str, ...]:
    """A number of the most frequent, or the words themselves."""
    model, isolated = current.model, region(current, url.read("region", ""))
    options = {key: label for key, label in _SELECTIONS.items() if key != "region" or isolated}
    show = controls.select("Show", Address("show", "frequent"), options)
    if show == "region":
        return tuple(isolated)
    if show == "list":
        example = ", ".join([example_word(model), *model.neighbours(example_word(model), 14)["word"]])
        words = parse_words(controls.text_area("Words", Typed("list", example), max_chars=url.LONGEST))
        widgets.missing_words(model, words)
        return tuple(model.known(words))
    if show == "pattern":
        tip = "A star stands for any letters, and a question mark for one."
        return tuple(matching_words(model, controls.text("Pattern", Address("pattern", "*ing"), help=tip)))
    centre = (
        controls.text("Word", Address("around", url.read("word", "") or example_word(model)))
        if show == "around"
        else ""
    )
    first = controls.number("From rank", Address("rank", 101), 1) if show == "range" else 1
    sizes = sorted({min(size, len(model.words)) for size in _SIZES})
    place = Address("size", min(200 if centre else 2000, len(model.words)))
    size = controls.select("How many", place, {size: f"{size:,}" for size in sizes})
    if show == "around":
        return _around(model, centre, size)
    return size if first == 1 else tuple(model.words[first - 1 : first - 1 + size])


@lru_cache(maxsize=8)
def _around(model: Model, query: str, size: int) -> tuple[str, ...]:
    return (*model.terms(query), *model.neighbours(query, size)["word"])[:size]


def region(current: session.Current, id: str) -> list[str]:
    table = session.library().result(current.id, id)
    return [] if table is None or list(table) != ["word"] else table["word"].tolist()


def choose_colouring(model: Model) -> tuple[str, str]:
    """The kind of colouring, and the text that it needs."""
    kind = controls.select("Colour by", Address("colour", "cluster"), _COLOURINGS)
    if kind == "similarity":
        return kind, controls.text(
            "Similarity to", Address("like", url.read("word", "") or example_word(model))
        )
    if kind == "axis":
        return kind, controls.text_area("Pairs, one a line", Typed("pairs", "he, she"), max_chars=url.LONGEST)
    if kind == "groups":
        word = example_word(model)
        example = f"near {word}: {', '.join(model.neighbours(word, 8)['word'])}"
        return kind, controls.text_area(
            "Groups, one a line, as name: words", Typed("groups", example), max_chars=url.LONGEST
        )
    return kind, ""


def colouring(model: Model, words: Sequence[str], places: np.ndarray, kind: str, text: str) -> dict[str, Any]:
    """The word map's `colours`, and for clusters their names."""
    if kind == "cluster":
        found = _clusters(model, tuple(words))
        hearts = (
            heart(places, np.flatnonzero(found.of_word == number)) for number in range(len(found.names))
        )
        names = [
            {"name": n, "at": at, "colour": c}
            for n, at, c in zip(found.names, hearts, palette.GROUPS, strict=False)
        ]
        return {
            "colours": categories(found.of_word, palette.GROUPS),
            "clusters": names if len(words) > 60 else [],
        }
    if kind == "groups":
        groups = parse_groups(text)
        if not 0 < len(groups) <= len(palette.GROUPS):
            raise InputError(
                f"Give from 1 to {len(palette.GROUPS)} groups, one a line, such as: animals: cat, dog"
            )
        number = {word: i for i, members in enumerate(groups.values(), 1) for word in model.known(members)}
        colours = categories(
            np.array([number.get(word, 0) for word in words]), [palette.FAINT, *palette.GROUPS]
        )
        legend = [(name, colour) for name, colour in zip(groups, palette.GROUPS, strict=False)]
        return {
            "colours": colours | {"legend": legend},
            "first": [i for i, word in enumerate(words) if word in number],
        }
    if kind == "frequency":
        rarity = np.log([model.ids.get(word, len(model.words)) + 10 for word in words])
        return {"colours": ramp(-rarity, palette.SEQUENTIAL, ("Rare", "Frequent"))}
    if kind == "similarity":
        similarity = model.units(words) @ unit(model.combined(model.terms(text)))
        return {"colours": ramp(similarity, palette.SEQUENTIAL, (f"Unlike {text}", f"Like {text}"))}
    scores, (a, b) = (
        model.units(words) @ direction(model, pairs := parse_pairs(text)),
        pole_names(model, pairs),
    )
    reach = float(np.quantile(np.abs(scores), 0.97)) or 1
    return {"colours": ramp(scores, palette.DIVERGING, (b, a)) | {"range": [-reach, reach]}}


@lru_cache(maxsize=8)
def _clusters(model: Model, words: tuple[str, ...]) -> Clusters:
    return clusters(list(words), model.units(words))
