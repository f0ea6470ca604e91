"""Which words are used differently in two models. Their coordinates mean nothing to each other, so each word is
described by its *profile*: its similarities to the frequent words that both have.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.comparison import shared_words
from explorer.analysis.intervals import (
    FALSE_DISCOVERIES,
    Draws,
    among_similar_words,
    discoveries,
    draws,
    from_training,
    share_left,
)
from explorer.phrasing import counted
from explorer.vectors.algebra import unit
from explorer.vectors.model import Model

CHANGED = "changed"
NOISE = "within noise"
_UNTESTED = "noise unknown"
LANDMARKS = 300
_FEWEST_LANDMARKS = 10
_SELDOM = 0.05
_FEWEST_TO_SHOW_A_WAY = 5
_DIRECTIONS = 3
_NEARLY_ZERO = 1e-12


@dataclass(frozen=True)
class _Profiles:
    """A row for each word. A profile has mean 0 and length 1."""

    model: Model
    drawn: Draws
    of_replicas: np.ndarray


@dataclass(frozen=True)
class _Noise:
    """For each word; NaN where it is unknown."""

    size: np.ndarray  # the squared distance at which its profile may lie from the true one
    counts: np.ndarray  # of the deviations that this comes from
    # The mean squared cosine between the deviations: 1 over the number of ways in which it varies.
    overlaps: np.ndarray


def changed_words(a: Model, b: Model) -> pd.DataFrame:
    """Words by how far their `change` exceeds `noise`, which another sample of the same text would seldom pass.

    The verdict allows for the number of words tested. Without replicas, words are in order of change.
    """
    words = shared_words(a, b)
    landmarks = _landmarks(a, b, words)
    first = _profiles(a, words, landmarks)
    second = _profiles(b, words, landmarks)
    differences = first.drawn.estimates - second.drawn.estimates
    change = np.sum(differences**2, axis=1, dtype=float) / 2  # 1 minus their correlation
    table = pd.DataFrame({"word": words, "change": change, "noise": np.nan, "p_value": np.nan})
    if first.drawn.counts.any() and second.drawn.counts.any():
        times_noise, table["p_value"] = _against_noise(differences, first, second)
        table["noise"] = change / times_noise.clip(min=_NEARLY_ZERO)

    is_tested = table["p_value"].notna()
    table["verdict"] = np.select([discoveries(table["p_value"]), is_tested], [CHANGED, NOISE], _UNTESTED)
    excess = table["change"] - table["noise"] if is_tested.any() else table["change"]
    ranks = pd.DataFrame({"found": table["verdict"] == CHANGED, "excess": excess})
    order = ranks.sort_values(["found", "excess"], ascending=False).index
    return table.loc[order].reset_index(drop=True)


def _landmarks(a: Model, b: Model, words: list[str]) -> list[str]:
    """The most frequent that every replica has too, unless that leaves hardly any."""
    replicas = (*a.replicas, *b.replicas)
    everywhere = [word for word in words if all(word in replica.ids for replica in replicas)]
    if len(everywhere) < _FEWEST_LANDMARKS:
        return words[:LANDMARKS]
    return everywhere[:LANDMARKS]


def _profile_of_each(model: Model, words: list[str], landmarks: list[str]) -> np.ndarray:
    """NaN for a word that the model lacks."""
    profiles = np.full((len(words), len(landmarks)), np.nan, np.float32)
    if not all(word in model.ids for word in landmarks):
        return profiles
    rows = [row for row, word in enumerate(words) if word in model.ids]
    marks = model.units(landmarks)
    profiles[rows] = unit(model.units([words[row] for row in rows]) @ (marks - marks.mean(axis=0)).T)
    return profiles


def _profiles(model: Model, words: list[str], landmarks: list[str]) -> _Profiles:
    values = np.empty((len(words), len(model.replicas), len(landmarks)), np.float32)
    for column, replica in enumerate(model.replicas):
        values[:, column] = _profile_of_each(replica, words, landmarks)
    drawn = draws(model, _profile_of_each(model, words, landmarks), values)
    # A mean of profiles is shorter than each. It is stretched to length 1, and its noise with it.
    stretch = 1 / np.linalg.norm(drawn.estimates, axis=1).clip(min=_NEARLY_ZERO)[:, None, None]
    deviations = np.nan_to_num(drawn.deviations * stretch)
    return _Profiles(model, Draws(unit(drawn.estimates), deviations, drawn.counts), values * stretch)


def _against_noise(
    differences: np.ndarray, first: _Profiles, second: _Profiles
) -> tuple[np.ndarray, np.ndarray]:
    """Each difference as a multiple of what chance would seldom pass, and its p-value.

    A shift in one direction, as from he to she, is easily drowned by noise in all the others. So once some words
    have clearly changed, every word is also tested along the directions in which those did.
    """
    everywhere = np.eye(differences.shape[1], dtype=np.float32)
    times_noise, p_values = _f_test(differences, first, second, everywhere)
    is_clear = discoveries(pd.Series(p_values)).to_numpy()
    if is_clear.sum() < _FEWEST_TO_SHOW_A_WAY:
        return times_noise, p_values
    directions = np.linalg.svd(differences[is_clear], full_matrices=False).Vh[:_DIRECTIONS].T
    times_noise_along, p_values_along = _f_test(differences, first, second, directions)
    best_of_two = np.minimum(1, 2 * np.minimum(p_values, p_values_along))
    return np.maximum(times_noise, times_noise_along), np.where(is_clear, p_values, best_of_two)


def _f_test(
    differences: np.ndarray, first: _Profiles, second: _Profiles, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    from scipy.special import fdtrc, fdtri

    one = _noise_of(first, weights)
    other = _noise_of(second, weights)
    ratios = np.sum((differences @ weights) ** 2, axis=1) / (one.size + other.size).clip(min=_NEARLY_ZERO)
    overlaps = (one.overlaps + other.overlaps) / 2
    ways = 1 / np.maximum(overlaps, among_similar_words(overlaps))
    freedom = ways * np.minimum(one.counts, other.counts)
    return ratios / fdtri(ways, freedom, 1 - _SELDOM), fdtrc(ways, freedom, ratios)


def _noise_of(profiles: _Profiles, weights: np.ndarray) -> _Noise:
    is_tested = profiles.drawn.counts > 0
    counts = np.where(is_tested, profiles.drawn.counts, np.nan)
    deviations = _weighted(profiles.drawn.deviations, weights)
    products = (deviations @ deviations.transpose(0, 2, 1)).astype(float)
    squares = np.einsum("wkk->wk", products)
    size = squares.sum(axis=1) / counts
    if profiles.model.is_pooled:
        luck = from_training(_weighted(profiles.of_replicas[is_tested], weights)).sum(axis=1)
        own_share = share_left(size[is_tested], luck, counts[is_tested])
        size[is_tested] *= np.maximum(own_share, among_similar_words(own_share))

    # Over every two different deviations.
    cross_products = np.sum(products**2, axis=(1, 2)) - np.sum(squares**2, axis=1)
    cross_squares = squares.sum(axis=1) ** 2 - np.sum(squares**2, axis=1)
    overlaps = np.divide(cross_products, cross_squares, out=np.ones(len(size)), where=cross_squares > 0)
    return _Noise(size, counts, np.where(is_tested, overlaps, np.nan))


def _weighted(stack: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """As one product of matrices, which is many times quicker than one for each word."""
    return (stack.reshape(-1, len(weights)) @ weights).reshape(*stack.shape[:2], -1)


def change_finding(table: pd.DataFrame) -> str:
    """What `changed_words` has found, and what to conclude."""
    tested = int(table["noise"].count())
    if tested == 0:
        return "The words whose similarities differ most. It is not known how much of this is noise."
    found = int((table["verdict"] == CHANGED).sum())
    words = counted(tested, "shared word")
    if found == 0:
        return f"No word changed by more than chance would give, of {words} tested."
    return (
        f"Of {words} tested, {found:,} changed by more than chance would give. That allows for testing so many: "
        f"on average, at most {FALSE_DISCOVERIES:.0%} of such finds are false."
    )
