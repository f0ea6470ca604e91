"""What differs between two models. Their coordinates mean nothing to each other, so similarities are compared."""

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, axis_scores, known_pairs
from explorer.analysis.pca import principal_components
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.phrasing import counted, duration
from explorer.training.pooling import rotation_onto
from explorer.training.settings import SETTINGS
from explorer.vectors.model import Model

_MOST_WORDS = 5000
_FEWEST_WORDS = 20
_MOST_CANDIDATES = 50_000
_TRAINING_TIME = "Training time"


def differences(a: Model, b: Model) -> list[tuple[str, str, str]]:
    """A row for each known fact in which the two differ: its name, then its value in each."""
    first = _facts(a)
    second = _facts(b)
    rows = []
    for name in first:
        if name not in second:
            continue
        if first[name] != second[name] or name == _TRAINING_TIME:
            rows.append((name, first[name], second[name]))
    return rows


def _facts(model: Model) -> dict[str, str]:
    removals = model.derivation.removals if model.derivation else ()
    removed = [f"{each.name}, by {each.how}" for each in removals]
    facts = {
        "Words with a vector": f"{len(model.words):,}",
        "Dimensions": str(model.dimensions),
        "Directions removed here": "; ".join(removed) or "none",
    }
    record = model.original_record
    if record:
        facts["Words of text"] = f"{record.corpus_words:,}"
        facts[_TRAINING_TIME] = duration(record.seconds)
        for name, value in vars(record.settings).items():
            setting = SETTINGS[name]
            facts[setting.label] = setting.choices.get(value, str(value))
        facts["Started from"] = record.start.in_words if record.start else "nothing"
        facts["Documents kept together by"] = record.together or "their order"
    return facts


def shared_words(a: Model, b: Model, min_count: int = MEASURABLE) -> list[str]:
    """The most frequent words that both models have seen often enough."""

    def is_frequent(model: Model, word: str) -> bool:
        return word in model.ids and (model.counts is None or model.counts[model.ids[word]] >= min_count)

    candidates = a.words[:_MOST_CANDIDATES]
    words = [word for word in candidates if is_frequent(a, word) and is_frequent(b, word)]
    if len(words) < _FEWEST_WORDS:
        raise InputError(
            f"These models share only {counted(len(words), 'word')} that each has seen "
            f"{counted(min_count, 'time')}, too few to compare."
        )
    return words[:_MOST_WORDS]


def shared_pairs(a: Model, b: Model, pairs: Pairs) -> list[tuple[str, str]]:
    """Those of an axis's pairs that both models have."""
    shared = list(pairs)
    for which, model in (("first", a), ("second", b)):
        try:
            shared = list(known_pairs(model, shared)[0])
        except InputError as error:
            raise InputError(f"The {which} model: {error}") from None
    return shared


def axis_in_both(a: Model, b: Model, pairs: Pairs, words: list[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`axis_scores` from each, a row for each of the words that both have, in the same order."""
    shared = [word for word in words if word in a and word in b]
    shared = _one_spelling_each(b, _one_spelling_each(a, shared))
    in_first = axis_scores(a, pairs, shared).assign(word=shared)
    in_second = axis_scores(b, pairs, shared).assign(word=shared)
    return in_first, in_second


def _one_spelling_each(model: Model, words: list[str]) -> list[str]:
    """“King” and “king” may be two words to one model, and one to the other."""
    by_stored_form = {model.word(word): word for word in words}
    return list(by_stored_form.values())


def aligned_places(a: Model, b: Model, words: list[str]) -> np.ndarray:
    """The words from a, then from b, on one plane, after turning b to fit a as well as it can (Procrustes)."""
    if a.dimensions != b.dimensions:
        raise InputError(
            f"One map needs models of equal size, and these have {a.dimensions} and {b.dimensions} dimensions."
        )
    anchors = shared_words(a, b, min_count=1)
    rotation = rotation_onto(a.units(anchors), b.units(anchors))
    points = np.vstack([a.units(words), b.units(words) @ rotation])
    return principal_components(points).place(points, [0, 1])
