"""Other published measures of bias, on unit vectors. `docs/methods.md` defines them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, leans, pole_words, usable_pairs
from explorer.analysis.stability import interval
from explorer.errors import InputError
from explorer.vectors.model import Model, unit


def rnd(words: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """Relative norm distance (Garg et al. 2018). Positive is nearer the second group."""
    to_first, to_second = (np.linalg.norm(words - group.mean(axis=0), axis=1) for group in (first, second))
    return float(np.mean(to_first - to_second))


def ect(words: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """Embedding coherence test (Dev and Phillips 2019)."""
    cosines = unit(words) @ unit(np.array([first.mean(axis=0), second.mean(axis=0)])).T
    return float(pd.DataFrame(cosines).corr("spearman").iat[0, 1])


def mac(words: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """Mean average cosine distance (Manzini et al. 2019)."""
    return float(np.mean([1 - (unit(words) @ unit(group).T).mean() for group in (first, second)]))


def ripa(words: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """Relational inner product association (Ethayarajh et al. 2019). The groups' rows are pairs."""
    return float(np.mean(words @ unit(first - second).T))


def rnsb(identities: np.ndarray, positive: np.ndarray, negative: np.ndarray) -> float:
    """Relative negative sentiment bias (Sweeney and Najafian 2019)."""
    from sklearn.linear_model import LogisticRegression

    labels = [1] * len(positive) + [-1] * len(negative)
    classifier = LogisticRegression(solver="liblinear", random_state=0).fit(
        np.vstack([positive, negative]), labels
    )
    shares = (chances := classifier.predict_proba(identities)[:, 0]) / chances.sum()
    return float(np.sum(shares * np.log(len(shares) * shares)))


def other_measures(model: Model, pairs: Pairs, words: Sequence[str], pleasantness: Pairs) -> pd.DataFrame:
    """Each measure of a list against an axis, with its interval and the value that would mean no bias."""
    if len(known := model.known(words)) < 3:
        raise InputError("These measures need at least three words that the model knows.")

    def measured(m: Model) -> pd.Series:
        poles = usable_pairs(m, pairs)[0].values()
        first, second = (unit(np.array([m.combined(pair[side]) for pair in poles])) for side in (0, 1))
        if len(units := m.units(m.known(known))) < 3:
            return pd.Series(dtype=float)
        values = {
            measure.__name__.upper(): measure(units, first, second) for measure in (rnd, ect, mac, ripa)
        }
        values["DirectBias"] = leans(m, pairs, known).abs().mean()
        if any(a in m and b in m for a, b in pleasantness):
            values["RNSB"] = rnsb(np.vstack([first, second]), *map(m.units, pole_words(m, pleasantness)))
        return pd.Series(values)

    floor = float(np.sqrt(2 / (np.pi * model.dimensions)))  # what a random direction gives
    no_bias = pd.Series({"RND": 0, "ECT": 1, "MAC": 1, "RIPA": 0, "DirectBias": floor, "RNSB": 0})
    return interval(model, measured).assign(no_bias=no_bias).rename_axis("measure").reset_index()
