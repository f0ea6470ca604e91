"""What differs between two models. Their coordinates mean nothing to each other, so similarities are compared."""

from functools import partial

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, axis_scores, known_pairs
from explorer.analysis.layouts import principal_components
from explorer.analysis.stability import FEWEST_REPLICAS, across_replicas
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.phrasing import against_chance, counted, duration
from explorer.training.settings import SETTINGS
from explorer.vectors.model import Model

_MOST_WORDS, _FEWEST_WORDS = 5000, 20
CHANGED, NOISE = "changed", "within noise"
_T_QUANTILE = 2.26  # t(0.975, 9), for ten retrainings
_TRAINING_TIME = "Training time"
CHANGE_METHOD = (
    "A word's change is 1 minus the correlation between its similarities to the shared words in one model and in "
    "the other. It counts as more than noise if it exceeds what the retrainings of the two models would seldom give."
)


def differences(a: Model, b: Model) -> list[list[str]]:
    """A row for each known fact in which the two differ: its name, then its value in each."""
    first = _facts(a)
    second = _facts(b)
    rows = [[name, first[name], second[name]] for name in first if name in second]
    return [row for row in rows if row[1] != row[2] or row[0] == _TRAINING_TIME]


def _facts(model: Model) -> dict[str, str]:
    removals = model.derivation.removals if model.derivation else ()
    facts = {
        "Words with a vector": f"{len(model.words):,}",
        "Dimensions": str(model.dimensions),
        "Directions removed here": "; ".join(f"{each.name}, by {each.how}" for each in removals) or "none",
    }
    record = model.original_record
    if record:
        facts["Words of text"] = f"{record.corpus_words:,}"
        facts[_TRAINING_TIME] = duration(record.seconds)
        for name, value in vars(record.settings).items():
            facts[SETTINGS[name].label] = SETTINGS[name].choices.get(value, str(value))
    return facts


def shared_words(a: Model, b: Model, min_count: int = MEASURABLE) -> list[str]:
    """The most frequent words that both models have seen often enough."""

    def is_frequent(model: Model, word: str) -> bool:
        return word in model.ids and (model.counts is None or model.counts[model.ids[word]] >= min_count)

    words = [word for word in a.words[: 10 * _MOST_WORDS] if is_frequent(a, word) and is_frequent(b, word)][
        :_MOST_WORDS
    ]
    if len(words) < _FEWEST_WORDS:
        raise InputError(
            f"These models share only {len(words)} words that each has seen {min_count} times, too few to compare."
        )
    return words


def likeness(a: Model, b: Model, words: list[str]) -> pd.Series:
    """For each word, the correlation between its similarities to all these words in one model and in the other."""
    words = [word for word in words if word in a.ids and word in b.ids]
    first, second = (model.units(words).astype(float) for model in (a, b))

    def covariance(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        # Of row i of x xᵀ with row i of y yᵀ, without forming either.
        return np.sum(x @ ((x - x.mean(axis=0)).T @ (y - y.mean(axis=0))) * y, axis=1)

    return pd.Series(
        covariance(first, second) / np.sqrt(covariance(first, first) * covariance(second, second) + 1e-30),
        words,
    )


def changed_words(a: Model, b: Model) -> pd.DataFrame:
    """Words by how far their `change` exceeds `noise`, which retraining alone would seldom pass.

    Unless both have replicas the noise is unknown, and they are in order of change.
    """
    words = shared_words(a, b)
    table = pd.DataFrame({"change": (1 - likeness(a, b, words)).clip(lower=0)})
    table["noise"] = _noise(a, b, words) if a.replicas and b.replicas else np.nan
    is_tested = table["noise"].notna()
    table["verdict"] = np.select(
        [~is_tested, table["change"] > table["noise"]], ["noise unknown", CHANGED], NOISE
    )
    excess = table["change"] - table["noise"] if is_tested.any() else table["change"]
    return table.loc[excess.sort_values(ascending=False).index].rename_axis("word").reset_index()


def _noise(a: Model, b: Model, words: list[str]) -> pd.Series:
    index = pd.Index(words)

    def likeness_to_replicas(model: Model) -> pd.DataFrame:
        return pd.DataFrame(across_replicas(model, partial(likeness, model, words=words), index), index)

    first = likeness_to_replicas(a)
    second = likeness_to_replicas(b)
    # Each model's own noise weakens the correlation between the two, so their reliabilities multiply.
    expected = 1 - first.mean(axis=1) * second.mean(axis=1)
    spread = np.hypot(first.std(axis=1), second.std(axis=1))
    enough = np.minimum(first.count(axis=1), second.count(axis=1)) >= FEWEST_REPLICAS
    return (expected + _T_QUANTILE * spread).where(enough)


def change_finding(table: pd.DataFrame) -> str:
    """What `changed_words` has found, and what to conclude."""
    tested = int(table["noise"].count())
    if tested == 0:
        return "The words whose similarities differ most. It is not known how much of this is noise."
    found = int((table["verdict"] == CHANGED).sum())
    how_many = f"{found:,}" if found else "none"
    count = f"Of {counted(tested, 'shared word')} tested, {how_many} changed overall by more than noise."
    return f"{count} {against_chance(found, tested)}".strip()


def axis_in_both(a: Model, b: Model, pairs: Pairs, words: list[str]) -> pd.DataFrame:
    """`axis_scores` from each, with suffixes _a and _b, on the pairs and words that both have.

    `attrs["notes"]` has, for each model, what to say if this axis was removed from it. `attrs["poles"]` names the ends.
    """
    shared = list(pairs)
    for which, model in (("first", a), ("second", b)):
        try:
            shared = list(known_pairs(model, shared)[0])
        except InputError as error:
            raise InputError(f"The {which} model: {error}") from None
    both = list({a.word(word): word for word in words if word in a and word in b}.values())
    both = list({b.word(word): word for word in both}.values())
    first = axis_scores(a, shared, both).assign(word=both)
    second = axis_scores(b, shared, both).assign(word=both)
    table = first.merge(second, on="word", suffixes=("_a", "_b"))
    table.attrs = {"notes": [first.attrs.get("note", ""), second.attrs.get("note", "")], "poles": shared[0]}
    return table


def aligned_places(a: Model, b: Model, words: list[str]) -> np.ndarray:
    """The words from a, then from b, on one plane, after turning b to fit a as well as it can (Procrustes)."""
    if a.dimensions != b.dimensions:
        raise InputError(
            f"One map needs models of equal size, and these have {a.dimensions} and {b.dimensions} dimensions."
        )
    anchors = shared_words(a, b, 1)
    left, _, right = np.linalg.svd(b.units(anchors).T @ a.units(anchors))
    points = np.vstack([a.units(words), b.units(words) @ left @ right])
    return principal_components(points).place(points, [0, 1])
