"""What a comparison sets against what: each document's group or place in time, and what is held level."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.cache import cached
from explorer.corpus.corpus import Corpus
from explorer.corpus.metadata import Column, Kind
from explorer.corpus.parts import looks_like_years
from explorer.corpus.splitting import POSITION
from explorer.errors import InputError
from explorer.phrasing import listed, quoted

FEWEST_DOCUMENTS = 5  # in a group
MOST_GROUPS = 30
_BANDS = 10  # into which a scale is cut, to see what goes with it
_CLOSELY = 0.3  # Cramér's V
_SELDOM = 0.01
_LEAST_MIXED = 0.3  # of the documents, in strata that hold more than one group
_MOST_COLUMNS = 30


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """As it is asked. A reading says how a column's dates or numbers are written, if that is in doubt."""

    by: str
    groups: tuple[str, ...] = ()  # none for every group that is large enough
    control: str | None = None
    by_reading: str | None = None
    control_reading: str | None = None


@dataclass(frozen=True, eq=False)
class Design:
    """A number for each document, or NaN if it takes no part: a group's place in `names`, or a value on a scale."""

    column: Column
    names: tuple[str, ...]
    values: np.ndarray
    control: Column | None
    control_values: np.ndarray
    is_scale: bool

    @cached_property
    def takes_part(self) -> np.ndarray:
        return ~np.isnan(self.values + self.control_values)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.values.tobytes() + self.control_values.tobytes()).hexdigest()


def is_time(column: Column) -> bool:
    return column.kind is Kind.DATES or column.name == POSITION or looks_like_years(column)


def as_numbers(column: Column) -> np.ndarray:
    """Dates become days."""
    if column.kind is Kind.DATES:
        return ((column.values - pd.Timestamp(0)) / pd.Timedelta(days=1)).to_numpy(float)
    return column.values.to_numpy(float)


@cached
def group_sizes(corpus: Corpus, column: str) -> pd.Series:
    """Of the groups with enough documents, largest first."""
    sizes = corpus.labels(column).value_counts()
    return sizes[sizes >= FEWEST_DOCUMENTS]


@cached
def design_for(corpus: Corpus, comparison: Comparison) -> Design:
    if comparison.control == comparison.by:
        raise InputError(f"{quoted(comparison.by)} cannot take itself into account. Choose another column.")
    column = corpus.column(comparison.by, comparison.by_reading)
    is_scale = column.is_scale and not comparison.groups
    if is_scale:
        names, values = _halves_of(column), as_numbers(column)
    else:
        names = _groups_of(corpus, comparison.by, comparison.groups)
        values = _codes(corpus.labels(comparison.by), names)
    if comparison.control is None:
        return Design(column, names, values, None, np.zeros(corpus.n_documents), is_scale)
    control = corpus.column(comparison.control, comparison.control_reading)
    return Design(column, names, values, control, _keys(corpus, control), is_scale)


def _halves_of(column: Column) -> tuple[str, ...]:
    return ("earlier", "later") if is_time(column) else ("lower", "higher")


def _groups_of(corpus: Corpus, column: str, wanted: Sequence[str]) -> tuple[str, ...]:
    if wanted:
        unknown = set(wanted) - set(corpus.labels(column).unique())
        if unknown:
            raise InputError(
                f"No document's {quoted(column)} is {listed([quoted(each) for each in sorted(unknown)])}."
            )
    names = tuple(dict.fromkeys(wanted)) or tuple(group_sizes(corpus, column).index)
    if len(names) < 2 and wanted:
        raise InputError("Choose at least two groups.")
    if len(names) < 2:
        raise InputError(
            f"A comparison needs two groups of at least {FEWEST_DOCUMENTS} documents, and {quoted(column)} has "
            f"{'only one' if names else 'none'}. Choose another column, or split long texts into parts on Corpus."
        )
    return names[:MOST_GROUPS]


def _codes(labels: pd.Series, names: Sequence[str]) -> np.ndarray:
    codes = pd.Index(names).get_indexer(labels)
    return np.where(codes < 0, np.nan, codes)


def _keys(corpus: Corpus, column: Column) -> np.ndarray:
    if column.is_scale:
        return as_numbers(column)
    labels = corpus.labels(column.name)
    return _codes(labels, labels.dropna().unique())


def _bands(values: np.ndarray, count: int = _BANDS) -> np.ndarray:
    return np.ceil(pd.Series(values).rank(pct=True).to_numpy() * count)


@cached
def goes_with(corpus: Corpus, comparison: Comparison) -> list[str]:
    """The other columns that go closely with the compared one, closest first, if they leave anything to compare."""
    design = design_for(corpus, comparison)
    own = _bands(design.values, 2) if design.is_scale else design.values
    strengths = {}
    for name in corpus.columns[:_MOST_COLUMNS]:
        if name not in (comparison.by, comparison.control):
            column = corpus.readings(name)[0]
            keys = _keys(corpus, column)
            strengths[name] = _association(own, _bands(keys) if column.is_scale else keys)
    return sorted(
        (name for name in strengths if strengths[name] >= _CLOSELY), key=lambda name: -strengths[name]
    )


def _association(groups: np.ndarray, strata: np.ndarray) -> float:
    """Cramér's V, less what chance gives. Zero if it may be chance, or the strata seldom hold two groups."""
    from scipy.special import chdtrc

    is_known = ~np.isnan(groups + strata)
    rows, _ = pd.factorize(strata[is_known])
    columns, _ = pd.factorize(groups[is_known])
    if not is_known.any() or min(rows.max(), columns.max()) == 0:
        return 0
    counts = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(counts, (rows, columns), 1)
    total = counts.sum()
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / total
    chi_squared = np.sum((counts - expected) ** 2 / expected)
    freedom = rows.max() * columns.max()
    is_mixed = np.count_nonzero(counts, axis=1) > 1
    if chdtrc(freedom, chi_squared) > _SELDOM or counts[is_mixed].sum() < _LEAST_MIXED * total:
        return 0
    return float(np.sqrt((chi_squared - freedom) / total / min(rows.max(), columns.max())))


@cached
def usual_column(corpus: Corpus) -> str:
    return max(corpus.columns[:_MOST_COLUMNS], key=lambda name: _promise(corpus, name))


def is_comparable(corpus: Corpus, column: str) -> bool:
    return _promise(corpus, column) > 0


def _promise(corpus: Corpus, name: str) -> int:
    """Dates or years come first, then a column with a few groups, then any scale."""
    column = corpus.readings(name)[0]
    if column.is_scale:
        return 3 if is_time(column) else 1
    return 2 if 2 <= len(group_sizes(corpus, name)) <= MOST_GROUPS else 0


def usual_groups(corpus: Corpus, column: str) -> list[str]:
    """The two largest."""
    return group_sizes(corpus, column).index[:2].tolist()
