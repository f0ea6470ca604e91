"""Whether a word is used differently between groups of documents, or at the two ends of a scale such as time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from explorer.analysis.designs import FEWEST_DOCUMENTS, Comparison, Design, design_for
from explorer.analysis.intervals import discoveries
from explorer.analysis.shuffling import separation
from explorer.analysis.use_vectors import means_by, use_vectors
from explorer.corpus.corpus import Corpus
from explorer.corpus.halves import clusters
from explorer.corpus.metadata import halfway
from explorer.corpus.uses import Uses, uses_of, uses_of_the_commonest
from explorer.errors import InputError
from explorer.progress import Progress, silent
from explorer.vectors.missing import MissingWord
from explorer.vectors.model import Model

DIFFERS = "differs"
UNCLEAR = "no clear difference"
TOO_LITTLE = "too little data"
FEWEST_USES = 10  # in a group
MOST_USES = 2000  # shared among the groups; beyond that an even sample will do
SCANNED = 5000
SIGNIFICANT = 0.05
_FEWEST_TO_SCAN = 50  # uses
_IN_A_STRATUM = 8  # documents, at least, where the control is a scale
_MOST_STRATA = 20
_WORDS_IN_A_REPORT = 50
_COLUMNS = ["word", "distance", "p_value", "uses", "documents"]


@dataclass(frozen=True, eq=False)
class Grouped:
    """A word's uses in the documents that take part, and the group of each."""

    design: Design
    uses: Uses
    groups: np.ndarray
    units: np.ndarray  # what is shuffled whole: a document, with any that it is not independent of
    cut: float  # on a scale, the least value of the second group

    @property
    def n_uses(self) -> np.ndarray:
        return np.bincount(self.groups, minlength=len(self.design.names))

    @property
    def n_documents(self) -> np.ndarray:
        return np.bincount(np.unique(self.units) % len(self.design.names), minlength=len(self.design.names))

    @property
    def large_enough(self) -> np.ndarray:
        """The groups that are."""
        return np.flatnonzero((self.n_uses >= FEWEST_USES) & (self.n_documents >= FEWEST_DOCUMENTS))

    def sample(self) -> np.ndarray:
        """The places of the uses that are looked at."""
        groups = self.large_enough
        chosen = [np.empty(0, int)]
        for group in groups:
            members = np.flatnonzero(self.groups == group)
            count = min(len(members), MOST_USES // len(groups))
            chosen.append(members[np.arange(count) * len(members) // count])
        return np.concatenate(chosen)


@dataclass(frozen=True)
class Contrast:
    """NaN where there is too little to compare."""

    distance: float = np.nan
    p_value: float = np.nan
    documents: int = 0  # that could be compared


def grouped(model: Model, uses: Uses, design: Design) -> Grouped:
    """On a scale, the documents that use the word are cut in half, so that a late word is compared with itself."""
    takes_part = design.takes_part[uses.documents]
    documents = uses.documents[takes_part]
    values = design.values[documents]
    cut = _middle(design.values[np.unique(documents)]) if design.is_scale else np.nan
    groups = (values >= cut if design.is_scale else values).astype(int)
    units = clusters(uses.corpus, model.together)[documents].astype(np.int64) * len(design.names) + groups
    return Grouped(design, uses[takes_part], groups, units, cut)


def _middle(values: np.ndarray) -> float:
    """The value with most nearly half of them below it."""
    distinct, counts = np.unique(values, return_counts=True)
    return float(distinct[halfway(counts)]) if len(distinct) > 1 else np.inf


def tested(model: Model, found: Grouped) -> Contrast:
    if len(found.large_enough) < 2:
        return Contrast()
    sample = found.sample()
    uses = found.uses[sample]
    vectors, firsts = means_by(use_vectors(model, uses), found.units[sample])
    groups = found.groups[sample][firsts]
    strata = _strata(found.design, uses.documents[firsts])
    kept = _comparable(groups, strata)
    if len(kept) == 0:
        return Contrast()
    _, renumbered = np.unique(groups[kept], return_inverse=True)
    apart = separation(vectors[kept], renumbered, strata[kept])
    return Contrast(apart.distance, apart.p_value, len(kept))


def _strata(design: Design, documents: np.ndarray) -> np.ndarray:
    """On a scale, runs of documents that are next to one another. Equal values stay together."""
    keys = design.control_values[documents]
    if design.control is None or not design.control.is_scale:
        return keys.astype(int)
    count = np.clip(len(keys) // _IN_A_STRATUM, 1, _MOST_STRATA)
    return np.searchsorted(np.sort(keys), keys) * count // len(keys)


def _comparable(groups: np.ndarray, strata: np.ndarray) -> np.ndarray:
    """The places, in order of stratum, of those whose stratum has another group too. None if they are too few."""
    width = groups.max() + 1
    groups_in_stratum = np.bincount(np.unique(strata * width + groups) // width)
    kept = np.flatnonzero(groups_in_stratum[strata] > 1)
    if np.count_nonzero(np.bincount(groups[kept]) >= FEWEST_DOCUMENTS) < 2:
        return kept[:0]
    return kept[np.argsort(strata[kept], kind="stable")]


def corpus_of(model: Model) -> Corpus:
    corpus = model.corpus_for("Comparing uses")
    if not corpus.columns:
        raise InputError(
            "This corpus says nothing about its documents, such as a date or an author, so there is nothing to compare "
            "them by. On Corpus, add columns from a table or from the file names, or split a long text into parts."
        )
    return corpus


def used(model: Model, query: str) -> Uses:
    """Says why, if there are none."""
    uses = uses_of(model.corpus_for("Finding uses"), query)
    if not len(uses):
        raise MissingWord(query, model)
    return uses


def contrast(
    model: Model,
    words: Sequence[str] | None = None,
    *,
    by: str,
    control: str | None = None,
    groups: Sequence[str] = (),
    readings: dict[str, str] | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """A row for each word or phrase: how far apart its uses are between the groups of the column `by`.

    With `control`, only documents that are alike in that column are compared. With no words, the most frequent are
    scanned, and those that differ come first, by `distance`. The verdict allows for the number of words tested.
    """
    if isinstance(words, str) or isinstance(groups, str):
        raise InputError('Give words and groups as lists, such as ["energy"].')
    readings = readings or {}
    comparison = Comparison(
        by=by,
        groups=tuple(map(str, groups)),
        control=control,
        by_reading=readings.get(by),
        control_reading=readings.get(control or ""),
    )
    if words is None:
        return scan(model, comparison, progress)
    corpus = corpus_of(model)
    return _table(model, ((word, uses_of(corpus, word)) for word in words), design_for(corpus, comparison))


def scan(model: Model, comparison: Comparison, progress: Progress = silent) -> pd.DataFrame:
    corpus = corpus_of(model)
    design = design_for(corpus, comparison)
    with threadpool_limits(1, "blas"):  # the matrices are small
        table = _table(model, _frequent_words(corpus, progress), design)
    table = table[table["verdict"] != TOO_LITTLE]
    ranks = pd.DataFrame({"found": table["verdict"] == DIFFERS, "size": table["distance"]})
    return table.loc[ranks.sort_values(["found", "size"], ascending=False).index].reset_index(drop=True)


def _frequent_words(corpus: Corpus, progress: Progress) -> Iterator[tuple[str, Uses]]:
    count = min(SCANNED, corpus.vocabulary_size(_FEWEST_TO_SCAN))
    progress(0, "Finding every use")
    for number, (word, uses) in enumerate(uses_of_the_commonest(corpus, count)):
        if number % _WORDS_IN_A_REPORT == 0:
            progress(number / count, "Comparing the words")
        if not any(letter.isdigit() for letter in word):  # a year differs by date, and tells nothing
            yield word, uses


def _table(model: Model, words: Iterator[tuple[str, Uses]], design: Design) -> pd.DataFrame:
    rows = []
    for word, uses in words:
        found = grouped(model, uses, design)
        outcome = tested(model, found)
        rows.append((word, outcome.distance, outcome.p_value, len(found.uses), int(found.n_documents.sum())))
    table = pd.DataFrame(rows, columns=_COLUMNS).astype({"p_value": float})
    cases = [discoveries(table["p_value"]), table["p_value"].notna()]
    table.insert(3, "verdict", np.select(cases, [DIFFERS, UNCLEAR], TOO_LITTLE))
    return table
