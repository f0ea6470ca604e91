"""From any statistic of a model to how far it can be trusted, by running it on the replicas.

`docs/methods.md` gives the formulas, and `benchmarks/calibration.py` checks them against placebos.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.vectors.model import Model

# Values by name; a model that lacks a word leaves it out.
Statistic = Callable[[Model], pd.Series | dict[str, float]]
Limits = tuple[float, float]  # the least and the most that a statistic can be
UNLIMITED = (-np.inf, np.inf)
COSINE = (-1.0, 1.0)
RANGE = ["score", "low", "high"]
FEWEST_REPLICAS = 5
FALSE_DISCOVERIES = 0.05
MAYBE_CHANCE = "may be chance"  # the verdict on a test that is not among the `discoveries`
_FEWEST_PAIRS = 3
_SIMILAR_WORDS = 301  # nearest in frequency, which lend a word their noise
_LENT_PAIRS = 3  # what they count for, beside a word's own pairs
_LENT_FREEDOM = 2  # less, since some of the noise is the axis's, and the same for every word
_LEAST_SHARE = 0.2  # of a pair's variance that is taken to come from the text, and not from training


@dataclass(frozen=True)
class Draws:
    """A row for each value of a statistic. A value may be a number or a vector."""

    estimates: np.ndarray
    deviations: np.ndarray  # a column for each pair or replica: how far another sample might be; else NaN
    counts: np.ndarray  # of deviations; 0 where there are too few to go by


def draws(model: Model, own: np.ndarray, values: np.ndarray) -> Draws:
    """`own` holds the model's values, and `values` a column for each replica.

    For pooled vectors the estimate is the replicas' mean, since that is what the pairs' differences are about.
    Any other model keeps its own value, and the replicas' distance from it gives a cautious range.
    """
    if len(model.replicas) < FEWEST_REPLICAS:
        return Draws(own, values, np.zeros(len(own), int))
    if not model.is_pooled:
        deviations = values - own[:, None]
        return Draws(own, deviations, _counts(deviations, FEWEST_REPLICAS))
    first, second = _halves(values)
    deviations = (first - second) / 2
    counts = _counts(deviations, min(_FEWEST_PAIRS, deviations.shape[1]))
    estimates = own.copy()
    estimates[counts > 0] = np.nanmean(values[counts > 0], axis=1)
    return Draws(estimates, deviations, counts)


def _halves(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An odd replica at the end has no partner."""
    return values[:, :-1:2], values[:, 1::2]


def _counts(deviations: np.ndarray, fewest: int) -> np.ndarray:
    is_known = np.isfinite(deviations).all(axis=tuple(range(2, deviations.ndim)))
    counts = is_known.sum(axis=1)
    return np.where(counts >= fewest, counts, 0)


def across_replicas(model: Model, statistic: Statistic, names: pd.Index) -> np.ndarray:
    """A row for each name and a column for each replica; NaN where that replica has no value."""
    wanted = names.tolist()
    values = np.full((len(names), len(model.replicas)), np.nan)
    for column, replica in enumerate(model.replicas):
        try:
            found = statistic(replica)
        except InputError:  # a word that it needs is too rare in this half
            continue
        if isinstance(found, dict):
            values[:, column] = [found.get(name, np.nan) for name in wanted]
        else:
            values[:, column] = found.reindex(names)
    return values


def estimate(model: Model, statistic: Statistic) -> pd.Series:
    """The `score` of `interval` alone."""
    own = pd.Series(statistic(model), dtype=float)
    if not model.is_pooled:
        return own
    values = across_replicas(model, statistic, own.index)
    return pd.Series(draws(model, own.to_numpy(), values).estimates, own.index)


def interval(
    model: Model,
    statistic: Statistic,
    level: float = 0.95,
    *,
    limits: Limits | Mapping[str, Limits] = UNLIMITED,
    of_every_word: bool = False,
) -> pd.DataFrame:
    """For each value: its `score`, `low` and `high`, and the `p_value` of its being zero.

    With `of_every_word`, the statistic has a value for each of the model's words, which makes for sharper ranges.
    The interval stops at the `limits`, which are the same for every value or given by its name.
    """
    own = pd.Series(statistic(model), dtype=float)
    values = across_replicas(model, statistic, own.index)
    drawn = draws(model, own.to_numpy(), values)
    table = pd.DataFrame({"score": drawn.estimates}, own.index).assign(
        low=np.nan, high=np.nan, p_value=np.nan
    )
    is_tested = drawn.counts > 0
    if is_tested.any():
        variances = np.nanmean(drawn.deviations[is_tested] ** 2, axis=1)
        freedom = drawn.counts[is_tested]
        if of_every_word and model.is_pooled:
            variances = _moderated(variances, freedom, values[is_tested])
            freedom = freedom + _lent_freedom(model)
        tests = _t_tests(drawn.estimates[is_tested], np.sqrt(variances), freedom, level)
        table.loc[is_tested, ["low", "high", "p_value"]] = tests
    return _within(table, limits)


def _lent_freedom(model: Model) -> int:
    """CBOW's axes are noisier still, and with more it gave too many false alarms."""
    record = model.original_record
    return 0 if record and record.settings.architecture == "cbow" else _LENT_FREEDOM


def _moderated(variances: np.ndarray, pairs: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Steadied by words of like frequency, and without the training noise that the mean has averaged away."""
    usual = among_similar_words(variances)
    share = share_left(usual, among_similar_words(from_training(values)), pairs)
    return share * (pairs * variances + _LENT_PAIRS * usual) / (pairs + _LENT_PAIRS)


def from_training(values: np.ndarray) -> np.ndarray:
    """The variance between the pairs' means. Every pair saw the same text, so it is all luck."""
    first, second = _halves(values)
    return np.nanvar((first + second) / 2, axis=1, ddof=1)


def share_left(within_pairs: np.ndarray, between_pairs: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """How much of the variance within pairs is still in the mean of them all."""
    left = within_pairs - between_pairs * (1 - 1 / pairs)
    share = np.divide(left, within_pairs, out=np.ones(len(left)), where=within_pairs > 0)
    return share.clip(_LEAST_SHARE, 1)


def among_similar_words(values: np.ndarray) -> np.ndarray:
    """Each word's value, as the mean of its neighbours' in a list that is in order of frequency."""
    return pd.Series(values).rolling(_SIMILAR_WORDS, min_periods=1, center=True).mean().to_numpy()


def _t_tests(scores: np.ndarray, errors: np.ndarray, freedom: np.ndarray, level: float) -> np.ndarray:
    """Three columns: low, high and the two-sided p-value."""
    from scipy.special import stdtr, stdtrit

    t_by_freedom = stdtrit(np.arange(freedom.max() + 1), (1 + level) / 2)
    margins = t_by_freedom[freedom] * errors
    t = np.abs(scores) / errors.clip(min=np.finfo(np.float32).tiny)
    return np.column_stack([scores - margins, scores + margins, 2 * stdtr(freedom, -t)])


def _within(table: pd.DataFrame, limits: Limits | Mapping[str, Limits]) -> pd.DataFrame:
    if not isinstance(limits, Mapping):
        table[RANGE] = table[RANGE].clip(*limits)
        return table
    for name in table.index:
        table.loc[name, RANGE] = table.loc[name, RANGE].clip(*limits[name])
    return table


def discoveries(p_values: pd.Series) -> pd.Series:
    """Which tests to report, so that FALSE_DISCOVERIES of them at most are chance (Benjamini and Hochberg 1995)."""
    ordered = np.sort(p_values.dropna().to_numpy())
    allowed = FALSE_DISCOVERIES * np.arange(1, len(ordered) + 1) / max(1, len(ordered))
    largest = ordered[ordered <= allowed].max(initial=-1)
    return p_values <= largest


def most_by_chance(tested: int, rate: float = 0.05) -> int:
    """The number of false alarms that independent tests exceed only one time in twenty."""
    from scipy.special import bdtr

    for alarms in range(int(rate * tested), tested):
        chance_of_no_more = bdtr(alarms, tested, rate)
        if chance_of_no_more >= 0.95 - 1e-9:  # allowing for rounding
            return alarms
    return tested
