"""The Word Embedding Association Test (Caliskan, Bryson and Narayanan 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

import numpy as np
import pandas as pd

from explorer.analysis.axes import verdicts
from explorer.analysis.stability import interval
from explorer.corpus.sufficiency import MEASURABLE
from explorer.errors import InputError
from explorer.phrasing import listed, quoted
from explorer.vectors.model import Model

FEWEST_WORDS, SHUFFLES, _MOST_SPLITS, _MOST_WORDS = 5, 9999, 200_000, 500
_LEVEL = 0.98  # at 95%, placebos on few long documents were flagged a little more than one time in twenty
_GAPS = (-4.0, 4.0)  # a difference between two differences of cosines
ASSOCIATED, REVERSED = "associated", "associated the other way"


@dataclass(frozen=True)
class Weat:
    effect_size: float
    p_value: float
    gap: float  # the mean association of x, minus that of y
    low: float
    high: float
    verdict: str  # from the interval: on a placebo, p alone flags a quarter of topical lists
    words: pd.DataFrame  # word, list ("x" or "y"), association
    missing: list[str]


def weat(model: Model, x: Sequence[str], y: Sequence[str], a: Sequence[str], b: Sequence[str]) -> Weat:
    """Are the words of x nearer to a, and those of y nearer to b, than the other way round?"""
    given = (x, y, a, b)
    known = [model.known(words) for words in given]
    _check_lists(model, given, known)

    def gap(each: Model) -> dict[str, float]:
        lists = [each.known(words) for words in known]
        if not all(lists):
            return {}
        first, second = _associations(each, *lists)
        return {"gap": first.mean() - second.mean()}

    of_x, of_y = _associations(model, *known)
    both = np.concatenate([of_x, of_y])
    result = interval(model, gap, _LEVEL, limits=_GAPS)
    score, low, high = result.iloc[0]
    is_rare = any(_is_rare(model, words) for words in known)
    return Weat(
        effect_size=float(score / (both.std(ddof=1) or np.inf)),
        p_value=p_value(of_x, of_y),
        gap=score,
        low=low,
        high=high,
        verdict=str(verdicts(result, is_rare, bool(model.replicas), [ASSOCIATED, REVERSED])[0]),
        words=pd.DataFrame(
            {"word": known[0] + known[1], "list": ["x"] * len(of_x) + ["y"] * len(of_y), "association": both}
        ),
        missing=[word for word in dict.fromkeys([*x, *y, *a, *b]) if word not in model],
    )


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
    if shared := set(known[0]) & set(known[1]):
        raise InputError(f"{quoted(min(shared))} is in both of the first two lists. Keep it in one.")


def _is_rare(model: Model, words: list[str]) -> bool:
    if model.counts is None:
        return False
    return sum((model.count(word) or 0) >= MEASURABLE for word in words) < FEWEST_WORDS


def _associations(
    model: Model, x: list[str], y: list[str], a: list[str], b: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    towards = model.units(a).mean(axis=0, dtype=float) - model.units(b).mean(axis=0, dtype=float)
    return model.units(x) @ towards, model.units(y) @ towards


def p_value(x: np.ndarray, y: np.ndarray) -> float:
    """Two-sided, over the ways of splitting the words again: all of them, or if too many, seeded shuffles."""
    values, size = np.concatenate([x, y]), min(len(x), len(y))
    values = values - values.mean()  # now a split's gap is proportional to the sum of either half
    observed = abs(values[: len(x)].sum()) - 1e-12
    if comb(len(values), size) <= _MOST_SPLITS:
        sums = [np.zeros(1), *[np.empty(0)] * size]  # of every subset so far, by its size
        for value in values:
            sums[1:] = [
                np.concatenate([without, smaller + value])
                for without, smaller in zip(sums[1:], sums, strict=False)
            ]
        return float(np.mean(np.abs(sums[size]) >= observed))
    shuffled = np.random.default_rng(0).permuted(np.tile(values, (SHUFFLES, 1)), axis=1)
    return float((np.sum(np.abs(shuffled[:, :size].sum(axis=1)) >= observed) + 1) / (SHUFFLES + 1))
