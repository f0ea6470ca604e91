"""How two things are described, such as two characters: the words that stand nearer the one than the other.

It only counts, so one novel is text enough. `docs/methods.md` has the test.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.concordance_results import Search, filter_in_a_title, found
from explorer.analysis.content_words import is_spelt_as_one
from explorer.analysis.contrasts import SIGNIFICANT, used
from explorer.analysis.intervals import FALSE_DISCOVERIES, MAYBE_CHANCE, discoveries
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Result
from explorer.analysis.use_vectors import WINDOW
from explorer.cache import cached
from explorer.corpus.halves import sampling_units
from explorer.corpus.uses import Uses
from explorer.errors import InputError
from explorer.phrasing import counted, joined, quoted
from explorer.vectors.model import Model

CLEAR = "clear"
_FEWEST_USES = 20
_FEWEST_MEETINGS = 5  # with the two together
_MOST_USES = 50_000
_SHOWN_FOR_EACH = 8
_NAMED_FOR_EACH = 3
_METHOD = (
    f"Words within {WINDOW} of each use, in its sentence, were counted. Their shares of the two companies were compared "
    "by a score test whose variance takes documents, or stretches of a long text, as the sample, with the false "
    f"discovery rate held at {FALSE_DISCOVERIES:.0%} (Benjamini and Hochberg 1995)."
)


@dataclass(frozen=True, kw_only=True, eq=False)
class TwoCompanies(Result):
    drawn: pd.DataFrame  # the rows of the chart, from the top
    names: tuple[str, str]


def compared(first: Uses, second: Uses, together: str | None = None) -> pd.DataFrame:
    """A row for each word, from that which is most surely nearer the first to that most surely nearer the second."""
    from scipy.special import ndtr

    corpus = first.corpus
    first = first.at_most(_MOST_USES)
    second = second.at_most(_MOST_USES)
    units = sampling_units(corpus, together)
    by_unit = _meetings_by_unit(first, units), _meetings_by_unit(second, units)
    near_first, near_second = by_unit[0].sum(axis=0)[:-1], by_unit[1].sum(axis=0)[:-1]

    is_tested = near_first + near_second >= _FEWEST_MEETINGS
    for uses in (first, second):  # one name beside the other describes neither
        is_tested[corpus.tokens[uses.starts]] = False
        is_tested[corpus.tokens[uses.ends - 1]] = False
    ids = np.array([id for id in np.flatnonzero(is_tested) if is_spelt_as_one(corpus.words[id])], int)

    z = _standard_scores(*by_unit, ids)
    table = pd.DataFrame(
        {
            "word": pd.Series([corpus.words[id] for id in ids], dtype="str"),
            "near_first": near_first[ids],
            "near_second": near_second[ids],
            "in_100_of_first": 100 * near_first[ids] / len(first),
            "in_100_of_second": 100 * near_second[ids] / len(second),
            "z": z,
            "p_value": 2 * ndtr(-np.abs(z)),
        }
    )
    table["verdict"] = np.where(discoveries(table["p_value"]), CLEAR, MAYBE_CHANCE)
    return table.sort_values("z", ascending=False, kind="stable", ignore_index=True)


def _meetings_by_unit(uses: Uses, units: np.ndarray) -> Any:
    """A sparse matrix with a row for each unit and a column for each word, and a last column that counts the uses."""
    from scipy.sparse import coo_array

    n_words = len(uses.corpus.words)
    columns = np.column_stack([uses.around(WINDOW), np.full(len(uses), n_words)])
    rows = np.broadcast_to(units[uses.sentences, None], columns.shape)
    is_there = columns >= 0
    ones = np.ones(is_there.sum(), int)
    return coo_array((ones, (rows[is_there], columns[is_there])), (units.max() + 1, n_words + 1)).tocsc()


def _standard_scores(first: Any, second: Any, ids: np.ndarray) -> np.ndarray:
    """The difference between a word's two rates, in standard errors."""
    n_first, n_second = first[:, [-1]].sum(), second[:, [-1]].sum()
    contributions = first / n_first - second / n_second
    of_words = contributions[:, ids]
    of_uses = contributions[:, [-1]].toarray().ravel()
    joint_rate = (first + second).sum(axis=0)[ids] / (n_first + n_second)

    # The sum over the units of (of_words - joint_rate × of_uses)², multiplied out so that it stays sparse.
    between_units = (
        of_words.power(2).sum(axis=0)
        - 2 * joint_rate * (of_uses @ of_words)
        + joint_rate**2 * (of_uses @ of_uses)
    )
    if_independent = joint_rate * (1 / n_first + 1 / n_second)
    return of_words.sum(axis=0) / np.sqrt(np.maximum(between_units, if_independent))


@repeatable("two companies")
@cached
def two_companies(model: Model, search: Search, other: str) -> TwoCompanies:
    """The search's filters apply to both."""
    names = search.query, other
    first, second = (_uses(model, replace(search, query=name)) for name in names)
    if np.array_equal(np.sort(first.starts), np.sort(second.starts)):
        raise InputError(f"{quoted(other)} has the very same uses. Type another word to set it beside.")
    table = compared(first, second, model.together)
    if table.empty:
        raise InputError("No word stands near these two often enough to compare them.")
    nearer_first = table[table["z"] > 0]
    nearer_second = table[table["z"] < 0][::-1]
    among = filter_in_a_title(first.corpus, search)
    sizes = f"{quoted(names[0])} has {counted(len(first), 'use')}, and {quoted(names[1])} {len(second):,}."
    return TwoCompanies(
        title=f"Words near {names[0]} and near {names[1]}{among}",
        table=table,
        drawn=pd.concat([nearer_first.head(_SHOWN_FOR_EACH), nearer_second.head(_SHOWN_FOR_EACH)[::-1]]),
        names=names,
        findings=(_finding(names, nearer_first, nearer_second),),
        notes=(
            f"{sizes} Near is within {WINDOW} words, in one sentence, so a word may describe something else there. "
            f"A star marks a difference beyond chance, allowing for the {counted(len(table), 'word')} tested.",
        ),
        method=(_METHOD,),
    )


def _uses(model: Model, search: Search) -> Uses:
    used(model, search.query)
    uses = found(model, search)
    if len(uses) < _FEWEST_USES:
        raise InputError(
            f"{quoted(search.query)} has {counted(len(uses), 'use')} here, and a comparison needs {_FEWEST_USES}. "
            "Try a commoner word, or a pattern with * for its other forms."
        )
    return uses


def _finding(names: tuple[str, str], *sides: pd.DataFrame) -> str:
    clear = _near_each(names, [side[side["verdict"] == CLEAR] for side in sides])
    if clear:
        return " ".join(f"Clearly more often {each}." for each in clear)
    standing_out = _near_each(names, [side[side["p_value"] < SIGNIFICANT] for side in sides])
    if not standing_out:
        return "No word is clearly nearer the one than the other, so these may all be chance."
    leads = " ".join(f"More often {each}." for each in standing_out)
    return f"{leads} But each may be chance, or come from a few scenes, so read its lines."


def _near_each(names: tuple[str, str], sides: list[pd.DataFrame]) -> list[str]:
    phrases = []
    for name, side in zip(names, sides, strict=True):
        words = [quoted(word) for word in side["word"]]
        if words:
            phrases.append(f"near {quoted(name)}: {joined(words, _NAMED_FOR_EACH)}")
    return phrases
