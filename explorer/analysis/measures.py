"""Other published measures of bias. `docs/methods.md` defines them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from explorer.analysis.axes import Pairs, leans, pairs_in_use, pole_words, summarised, usable_pairs
from explorer.analysis.intervals import COSINE, RANGE, UNLIMITED, Statistic, interval
from explorer.analysis.shift import has_start
from explorer.errors import InputError
from explorer.vectors.algebra import unit
from explorer.vectors.expressions import Weights
from explorer.vectors.model import Model

FEWEST_WORDS = 3


def rnd(words: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """Relative norm distance (Garg et al. 2018). Positive is nearer the second group."""
    to_first = np.linalg.norm(words - first.mean(axis=0), axis=1)
    to_second = np.linalg.norm(words - second.mean(axis=0), axis=1)
    return float(np.mean(to_first - to_second))


def ect(words: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """Embedding coherence test (Dev and Phillips 2019)."""
    centroids = np.array([first.mean(axis=0), second.mean(axis=0)])
    cosines = unit(words) @ unit(centroids).T
    return float(pd.DataFrame(cosines).corr("spearman").iat[0, 1])


def mac(words: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    """Mean average cosine distance (Manzini et al. 2019)."""
    to_first = 1 - unit(words) @ unit(first).T
    to_second = 1 - unit(words) @ unit(second).T
    return float((to_first.mean() + to_second.mean()) / 2)


def ripa(words: np.ndarray, first: np.ndarray, second: np.ndarray, method: str = "mean") -> float:
    """Relational inner product association (Ethayarajh et al. 2019). The groups' rows are pairs.

    The paper joins several pairs by PCA. With "mean", each pair is measured alone and the results are averaged.
    """
    if method == "pca":
        return float(np.mean(words @ summarised(first - second, "pca")))
    return float(np.mean(words @ unit(first - second).T))


def rnsb(identities: np.ndarray, positive: np.ndarray, negative: np.ndarray) -> float:
    """Relative negative sentiment bias (Sweeney and Najafian 2019)."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import add_dummy_feature

    labels = [1] * len(positive) + [-1] * len(negative)
    # Published values come from LIBLINEAR, whose intercept is one more weight, and penalised like the rest.
    classifier = LogisticRegression(fit_intercept=False, tol=1e-8, max_iter=1000)
    classifier.fit(add_dummy_feature(np.vstack([positive, negative]).astype(float)), labels)
    chances_of_negative = classifier.predict_proba(add_dummy_feature(identities))[:, 0]
    shares = chances_of_negative / chances_of_negative.sum()
    return float(np.sum(shares * np.log(len(shares) * shares)))


def other_measures(
    model: Model, pairs: Pairs, words: Sequence[str], pleasantness: Pairs, *, method: str = "mean"
) -> pd.DataFrame:
    """Each measure of a list against an axis, with its interval and any value that would mean no bias.

    Only RIPA and DirectBias join the pairs into one direction, so only they depend on the `method`.
    """
    usable = pairs_in_use(model, pairs)
    known = model.known(words)
    if len(known) < FEWEST_WORDS:
        raise InputError(
            "These measures need three words, besides the poles, that the text uses often enough."
        )
    limits = {
        "RND": (-2.0, 2.0),
        "ECT": COSINE,
        "MAC": (0.0, 2.0),
        "RIPA": UNLIMITED,
        "DirectBias": (0.0, 1.0),
        "RNSB": (0.0, float(np.log(2 * len(usable)))),
    }
    of_a_random_direction = float(np.sqrt(2 / (np.pi * model.dimensions)))
    # MAC has none: how far apart unrelated words lie depends on the model.
    no_bias = {"RND": 0, "ECT": 1, "MAC": np.nan, "RIPA": 0, "DirectBias": of_a_random_direction, "RNSB": 0}

    def statistic(each: Model) -> dict[str, float]:
        return _measured(each, usable, known, pleasantness, method)

    if has_start(model):  # a range would invite a verdict on what is mostly inherited
        table = pd.DataFrame({"score": statistic(model)}).assign(low=np.nan, high=np.nan)
        table["start"] = _at_the_start(model, statistic)
    else:
        table = interval(model, statistic, limits=limits)[RANGE]
    return table.assign(no_bias=pd.Series(no_bias)).rename_axis("measure").reset_index()


def _at_the_start(model: Model, statistic: Statistic) -> pd.Series:
    """Without RIPA, since the start's lengths were not kept."""
    try:
        return pd.Series(statistic(model.at_the_start), dtype=float).drop("RIPA", errors="ignore")
    except InputError:  # it lacks the poles
        return pd.Series(dtype=float)


def _measured(
    model: Model, pairs: Pairs, words: list[str], pleasantness: Pairs, method: str
) -> dict[str, float]:
    known = model.known(words)
    if len(known) < FEWEST_WORDS:
        return {}
    poles, _ = usable_pairs(model, pairs)
    firsts, seconds = zip(*poles.values(), strict=True)
    units = model.units(known)
    first = unit(np.array([model.combined(pole) for pole in firsts]))
    second = unit(np.array([model.combined(pole) for pole in seconds]))
    values = {
        "RND": rnd(units, first, second),
        "ECT": ect(units, first, second),
        "MAC": mac(units, first, second),
        "RIPA": ripa(model.rows(known), _unscaled(model, firsts), _unscaled(model, seconds), method),
        "DirectBias": float(leans(model, pairs, known, method).abs().mean()),
    }
    if any(a in model and b in model for a, b in pleasantness):
        pleasant, unpleasant = pole_words(model, pleasantness)
        values["RNSB"] = rnsb(np.vstack([first, second]), model.units(pleasant), model.units(unpleasant))
    return values


def _unscaled(model: Model, poles: Sequence[Weights]) -> np.ndarray:
    """RIPA keeps the vectors' lengths on purpose."""
    vectors = []
    for pole in poles:
        weights = np.array(list(pole.values()))
        vectors.append(weights @ model.rows(list(pole)))
    return np.array(vectors)
