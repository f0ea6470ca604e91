"""Choosing documents by their metadata."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.corpus.corpus import NAME, Corpus
from explorer.errors import InputError
from explorer.phrasing import listed, quoted

# One of {"column", "values"}, {"column", "from", "below"} (either end may be left out) or {"without": ids}.
Rule = dict[str, Any]


def numbers_in(corpus: Corpus, column: str) -> pd.Series | None:
    """A column's numbers, if it is a scale such as a year rather than a few labels."""
    cells = corpus.documents[column]
    numbers = pd.to_numeric(
        cells.str.replace(r"^(\d{4})-\d\d-\d\d.*", r"\1", regex=True).str.replace(",", "."), errors="coerce"
    )
    numbers = numbers.where(np.isfinite(numbers))
    return numbers if numbers.nunique() > 10 and numbers.count() >= 0.9 * (cells != "").sum() else None


def labels_in(corpus: Corpus, column: str) -> pd.Series:
    """How many documents have each value, commonest first."""
    return corpus.documents[column].loc[lambda cells: cells != ""].value_counts()


def matching(corpus: Corpus, rule: Rule) -> np.ndarray:
    if "without" in rule:
        return ~np.isin(np.arange(corpus.n_documents), rule["without"])
    if (column := rule["column"]) not in corpus.documents:
        raise InputError(f"This corpus has no column {quoted(column)}.")
    if "values" in rule:
        return corpus.documents[column].isin(rule["values"]).to_numpy()
    if (numbers := numbers_in(corpus, column)) is None:
        raise InputError(
            f"The column {quoted(column)} does not hold a range of numbers. Choose values instead."
        )
    return numbers.between(rule.get("from", -np.inf), rule.get("below", np.inf), inclusive="left").to_numpy()


def selection(corpus: Corpus, name: str, rule: Rule) -> tuple[Corpus, str]:
    """The documents that match, and a sentence for the methods that says which they are."""
    keep = matching(corpus, rule)
    if "values" in rule:
        which = f"whose {rule['column']} is {listed([quoted(value) for value in rule['values']])}"
    elif "column" in rule:
        which = f"whose {rule['column']} is " + " and ".join(
            f"{end} {rule[end]:g}" for end in ("from", "below") if end in rule
        )
    else:
        named = keep if keep.mean() < 0.5 else ~keep
        which = f"{'namely' if named is keep else 'without'} {listed([quoted(n) for n in corpus.documents[NAME][named]])}"
    sentence = f"The corpus is {keep.sum():,} of the {len(keep):,} documents of {quoted(name)}, {which}."
    return corpus.select(keep), sentence
