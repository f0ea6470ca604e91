"""Whether groups of vectors lie further apart than shuffling their labels would put them."""

from dataclasses import dataclass

import numpy as np

_FIRST_SHUFFLES = 100
_FEWEST_SHUFFLES = 400
_MOST_SHUFFLES = 2000
_LABELS_SHUFFLED = 200_000  # in all, which sets the number between those two
_PLAINLY_CHANCE = 15  # of the first shuffles, as far apart as the groups
_PLAINLY_NOT = 12  # standard deviations
_LEAST_SKEW = 1.5  # assumed in the tail, on the side of caution


@dataclass(frozen=True)
class Separation:
    distance: float  # between a group's mean and the others', beyond what shuffling gives
    p_value: float


def separation(vectors: np.ndarray, groups: np.ndarray, strata: np.ndarray) -> Separation:
    """The rows are in order of stratum, and labels are shuffled only within one. Groups are numbered from 0."""
    _, starts, sizes = np.unique(strata, return_index=True, return_counts=True)
    members = np.eye(groups.max() + 1, dtype=np.float32)[groups]
    test = _Test(
        _centred_within(vectors, starts, sizes), _centred_within(members, starts, sizes), starts, sizes
    )
    (observed,) = test.statistics(np.arange(len(groups))[None])
    random = np.random.default_rng(0)
    shuffled = test.statistics(test.orders(_FIRST_SHUFFLES, random))
    is_plain = np.sum(shuffled >= observed) >= _PLAINLY_CHANCE
    if not is_plain and observed < shuffled.mean() + _PLAINLY_NOT * shuffled.std():
        wanted = np.clip(_LABELS_SHUFFLED // len(groups), _FEWEST_SHUFFLES, _MOST_SHUFFLES)
        shuffled = np.append(shuffled, test.statistics(test.orders(wanted - _FIRST_SHUFFLES, random)))
    p_value = max(_p_value(observed, shuffled), _least_possible(members, starts, sizes))
    return Separation(float(np.sqrt(max(0, observed - shuffled.mean()))), p_value)


def _centred_within(rows: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    means = np.add.reduceat(rows, starts) / sizes[:, None].astype(np.float32)
    return rows - np.repeat(means, sizes, axis=0)


@dataclass(frozen=True)
class _Test:
    vectors: np.ndarray
    memberships: np.ndarray  # a column for each group
    starts: np.ndarray  # of the strata
    sizes: np.ndarray

    def orders(self, count: int, random: np.random.Generator) -> np.ndarray:
        orders = np.tile(np.arange(len(self.vectors)), (count, 1))
        for start, size in zip(self.starts, self.sizes, strict=True):
            stratum = orders[:, start : start + size]
            random.permuted(stratum, axis=1, out=stratum)
        return orders

    def statistics(self, orders: np.ndarray) -> np.ndarray:
        """Squared distances. A row's product with itself is left out, or small groups would look far apart."""
        own_products = np.einsum("ij,ij->i", self.vectors, self.vectors)
        are_two = self.memberships.shape[1] == 2  # and so each is the other's mirror
        columns = self.memberships.T[: 1 if are_two else None]
        spreads = np.sum(columns**2, axis=1)
        total = np.zeros(len(orders))
        for column, spread in zip(columns, spreads, strict=True):
            weights = column[orders]
            total += (np.sum((weights @ self.vectors) ** 2, axis=1) - weights**2 @ own_products) / spread
        return total / spreads.sum()


def _p_value(observed: float, shuffled: np.ndarray) -> float:
    """Raised by its standard error, since shuffles are few. Past the last, it is read from a fitted gamma curve."""
    from scipy.special import gammaincc

    as_far = np.sum(shuffled >= observed - 1e-6 * abs(observed) - 1e-12)  # a tie may differ by rounding
    counted = min(1.0, float(as_far + np.sqrt(as_far) + 1) / (len(shuffled) + 1))
    if as_far > 0 or shuffled.std() == 0:
        return counted
    deviations = (shuffled - shuffled.mean()) / shuffled.std()
    shape = 4 / max(_LEAST_SKEW, np.mean(deviations**3)) ** 2
    beyond = (observed - shuffled.mean()) / shuffled.std()
    return min(counted, float(gammaincc(shape, shape + beyond * np.sqrt(shape))))


def _least_possible(members: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> float:
    """One over the number of ways to deal the labels."""
    from scipy.special import gammaln

    counts = np.add.reduceat(members, starts).astype(float)
    return float(np.exp(gammaln(counts + 1).sum() - gammaln(sizes + 1).sum()))
