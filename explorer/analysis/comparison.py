"""What differs between two models. Their coordinates mean nothing to each other, so similarities are compared."""

from functools import partial

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, axis_scores, known_pairs
from explorer.analysis.pca import principal_components
from explorer.analysis.stability import FEWEST_REPLICAS, across_replicas
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.phrasing import against_chance, counted, duration
from explorer.training.settings import SETTINGS
from explorer.vectors.model import Model

CHANGED = "changed"
NOISE = "within noise"
_UNTESTED = "noise unknown"
_MOST_WORDS = 5000
_FEWEST_WORDS = 20
_MOST_CANDIDATES = 50_000
_T_QUANTILE = 2.26  # t(0.975, 9), for ten retrainings
_NEARLY_ZERO = 1e-30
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
    return facts


def shared_words(a: Model, b: Model, min_count: int = MEASURABLE) -> list[str]:
    """The most frequent words that both models have seen often enough."""

    def is_frequent(model: Model, word: str) -> bool:
        if word not in model.ids:
            return False
        return model.counts is None or model.counts[model.ids[word]] >= min_count

    candidates = a.words[:_MOST_CANDIDATES]
    words = [word for word in candidates if is_frequent(a, word) and is_frequent(b, word)]
    if len(words) < _FEWEST_WORDS:
        raise InputError(
            f"These models share only {counted(len(words), 'word')} that each has seen "
            f"{counted(min_count, 'time')}, too few to compare."
        )
    return words[:_MOST_WORDS]


def likeness(a: Model, b: Model, words: list[str]) -> pd.Series:
    """For each word, the correlation between its similarities to all these words in one model and in the other."""
    words = [word for word in words if word in a.ids and word in b.ids]
    first = a.units(words).astype(float)
    second = b.units(words).astype(float)
    variances = _covariances(first, first) * _covariances(second, second)
    return pd.Series(_covariances(first, second) / np.sqrt(variances + _NEARLY_ZERO), words)


def _covariances(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Of each row of x xᵀ with the same row of y yᵀ, without forming either."""
    centred_x = x - x.mean(axis=0)
    centred_y = y - y.mean(axis=0)
    return np.sum(x @ (centred_x.T @ centred_y) * y, axis=1)


def changed_words(a: Model, b: Model) -> pd.DataFrame:
    """Words by how far their `change` exceeds `noise`, which retraining alone would seldom pass.

    Unless both have replicas the noise is unknown, and they are in order of change.
    """
    words = shared_words(a, b)
    change = (1 - likeness(a, b, words)).clip(lower=0)
    table = pd.DataFrame({"change": change, "noise": np.nan, "verdict": _UNTESTED})
    if a.replicas and b.replicas:
        table["noise"] = _noise(a, b, words)
    is_tested = table["noise"].notna()
    table.loc[is_tested, "verdict"] = NOISE
    table.loc[change > table["noise"], "verdict"] = CHANGED

    excess = change - table["noise"] if is_tested.any() else change
    order = excess.sort_values(ascending=False).index
    return table.loc[order].rename_axis("word").reset_index()


def _noise(a: Model, b: Model, words: list[str]) -> pd.Series:
    first = _likeness_to_replicas(a, words)
    second = _likeness_to_replicas(b, words)
    # Each model's own noise weakens the correlation between the two, so their reliabilities multiply.
    expected = 1 - first.mean(axis=1) * second.mean(axis=1)
    spread = np.hypot(first.std(axis=1), second.std(axis=1))
    enough = np.minimum(first.count(axis=1), second.count(axis=1)) >= FEWEST_REPLICAS
    return (expected + _T_QUANTILE * spread).where(enough)


def _likeness_to_replicas(model: Model, words: list[str]) -> pd.DataFrame:
    index = pd.Index(words)
    likeness_to = partial(likeness, model, words=words)
    return pd.DataFrame(across_replicas(model, likeness_to, index), index)


def change_finding(table: pd.DataFrame) -> str:
    """What `changed_words` has found, and what to conclude."""
    tested = int(table["noise"].count())
    if tested == 0:
        return "The words whose similarities differ most. It is not known how much of this is noise."
    found = int((table["verdict"] == CHANGED).sum())
    how_many = f"{found:,}" if found else "none"
    count = f"Of {counted(tested, 'shared word')} tested, {how_many} changed overall by more than noise."
    return f"{count} {against_chance(found, tested)}".strip()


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
    return axis_scores(a, pairs, shared).assign(word=shared), axis_scores(b, pairs, shared).assign(
        word=shared
    )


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
    left, _, right = np.linalg.svd(b.units(anchors).T @ a.units(anchors))
    rotation = left @ right
    points = np.vstack([a.units(words), b.units(words) @ rotation])
    return principal_components(points).place(points, [0, 1])
