"""The Word Embedding Association Test (Caliskan, Bryson and Narayanan 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
import pandas as pd

from explorer.analysis import removed
from explorer.analysis.axes import is_frequent, verdicts
from explorer.analysis.intervals import RANGE, estimate, interval
from explorer.analysis.shift import WEAKENED, of_the_text, only_weakens
from explorer.errors import InputError
from explorer.phrasing import listed, quoted
from explorer.vectors.model import Model

FEWEST_WORDS = 5
SHUFFLES = 9999
_MOST_WORDS = 500
_MOST_SPLITS = 200_000
_GAPS = (-4.0, 4.0)  # a difference between two differences of cosines
_ROUNDING = 1e-6  # of an association, since vectors hold about seven digits
_TIE = 1e-12  # sums that differ by less are equal
ASSOCIATED = "associated"
REVERSED = "associated the other way"
ALL_ZERO = "zero by construction"


@dataclass(frozen=True)
class Weat:
    effect_size: float  # NaN, like the p-value, if the verdict is ALL_ZERO
    p_value: float
    gap: float  # the mean association of x, minus that of y
    low: float
    high: float
    verdict: str  # from the interval: on a placebo, p alone flags a quarter of topical lists
    words: pd.DataFrame  # word, list ("x" or "y"), association
    missing: list[str]


def weat(model: Model, x: Sequence[str], y: Sequence[str], a: Sequence[str], b: Sequence[str]) -> Weat:
    """Are the words of x nearer to a, and those of y nearer to b, than the other way round?

    For a model that had a start, the question is whether the text has moved them so.
    """
    ended = of_the_text(model, "end")
    model = of_the_text(model)
    given = (x, y, a, b)
    known = [model.known(words) for words in given]
    _check_lists(model, given, known)

    associations = estimate(model, lambda each: _association_of_each(each, known)).to_numpy()
    of_x, of_y = np.split(associations, [len(known[0])])
    lists = ["x"] * len(of_x) + ["y"] * len(of_y)
    table = pd.DataFrame({"word": known[0] + known[1], "list": lists, "association": associations})
    missing = [word for word in dict.fromkeys([*x, *y, *a, *b]) if word not in model]

    # An effect size has no scale, so it would make a finding of mere rounding.
    if not associations.any() or removed.was_projected_out(overlaps_of_qualities(model, a, b)):
        return Weat(
            effect_size=np.nan,
            p_value=np.nan,
            gap=0.0,
            low=np.nan,
            high=np.nan,
            verdict=ALL_ZERO,
            words=table.assign(association=0.0),
            missing=missing,
        )

    gaps = interval(model, lambda each: _gap(each, known), limits=_GAPS)
    gap, low, high = gaps[RANGE].iloc[0]
    is_rare = any(is_too_rare(model, words) for words in known)
    (verdict,) = verdicts(gaps, is_rare, bool(model.replicas), [ASSOCIATED, REVERSED])
    if ended is not model and verdict in (ASSOCIATED, REVERSED):
        ends = interval(ended, lambda each: _gap(each, known), limits=_GAPS)
        verdict = WEAKENED if only_weakens(gaps, ends).all() else verdict
    spread = associations.std(ddof=1)
    return Weat(
        effect_size=float((of_x.mean() - of_y.mean()) / spread) if spread else 0.0,
        p_value=p_value(of_x, of_y),
        gap=gap,
        low=low,
        high=high,
        verdict=str(verdict),
        words=table,
        missing=missing,
    )


def _association_of_each(model: Model, lists: list[list[str]]) -> dict[str, float]:
    x, y, a, b = [model.known(words) for words in lists]
    if not all((x, y, a, b)):
        return {}
    associations = np.concatenate(_associations(model, x, y, a, b))
    return dict(zip(x + y, associations, strict=True))


def _gap(model: Model, lists: list[list[str]]) -> dict[str, float]:
    known = [model.known(words) for words in lists]
    if not all(known):
        return {}
    of_x, of_y = _associations(model, *known)
    return {"gap": of_x.mean() - of_y.mean()}


def overlaps_of_qualities(model: Model, a: Sequence[str], b: Sequence[str]) -> list[removed.Overlap]:
    """How far the difference between the two qualities lay along each direction removed from the model."""
    first = model.known(a)
    second = model.known(b)
    means = dict.fromkeys(first, 1 / len(first)), dict.fromkeys(second, 1 / len(second))
    return removed.overlaps(model, {("a", "b"): means})


def _check_lists(model: Model, given: Sequence[Sequence[str]], known: list[list[str]]) -> None:
    faults = []
    for name, typed, words in zip(("first", "second", "third", "fourth"), given, known, strict=True):
        if FEWEST_WORDS <= len(words) <= _MOST_WORDS:
            continue
        lacking = [quoted(word) for word in typed if word not in model]
        ending = f", lacking {listed(lacking)}." if lacking else "."
        faults.append(f"The {name} has {len(words)}{ending}")
    if faults:
        rule = f"Each list needs from {FEWEST_WORDS} to {_MOST_WORDS} words that the model knows."
        raise InputError(" ".join([rule, *faults, "Use words that your text has."]))
    shared = set(known[0]) & set(known[1])
    if shared:
        raise InputError(f"{quoted(min(shared))} is in both of the first two lists. Keep it in one.")


def is_too_rare(model: Model, words: Sequence[str]) -> bool:
    frequent = [word for word in model.known(words) if is_frequent(model, word)]
    return len(frequent) < FEWEST_WORDS


def _associations(
    model: Model, x: list[str], y: list[str], a: list[str], b: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    towards = model.combined(dict.fromkeys(a, 1 / len(a))) - model.combined(dict.fromkeys(b, 1 / len(b)))
    return _without_rounding(model.units(x) @ towards), _without_rounding(model.units(y) @ towards)


def _without_rounding(associations: np.ndarray) -> np.ndarray:
    return np.where(np.abs(associations) < _ROUNDING, 0.0, associations)


def p_value(x: np.ndarray, y: np.ndarray) -> float:
    """Two-sided, over the ways of splitting the words again: all of them, or if too many, seeded shuffles."""
    values = np.concatenate([x, y])
    values = values - values.mean()  # now a split's gap is proportional to the sum of either half
    observed = abs(values[: len(x)].sum()) - _TIE
    size = min(len(x), len(y))
    if comb(len(values), size) <= _MOST_SPLITS:
        sums = _sums_of_subsets(values, size)
        return float(np.mean(np.abs(sums) >= observed))
    shuffled = np.random.default_rng(0).permuted(np.tile(values, (SHUFFLES, 1)), axis=1)
    sums = shuffled[:, :size].sum(axis=1)
    as_large = np.sum(np.abs(sums) >= observed)
    return float((as_large + 1) / (SHUFFLES + 1))


def _sums_of_subsets(values: np.ndarray, size: int) -> np.ndarray:
    """Of every subset of that size. Each value in turn joins the subsets that are one smaller."""
    by_size = [np.zeros(1)] + [np.empty(0)] * size
    for value in values:
        for members in range(size, 0, -1):
            with_value = by_size[members - 1] + value
            by_size[members] = np.concatenate([by_size[members], with_value])
    return by_size[size]
