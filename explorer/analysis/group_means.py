"""The mean score in each group or period, and how well a score agrees with a label or a rating."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis.document_scores import Measure, retrained_scores, scores
from explorer.corpus.halves import clusters

FEWEST_FOR_A_RANGE = 3  # documents


def means_by_group(measure: Measure, of_document: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    """A row for each name. `of_document` holds each one's place among the names, or -1.

    The interval adds two variances: between the documents, and between the retrainings' means.
    """
    from scipy.special import stdtrit

    groups = np.where(np.isfinite(scores(measure)), of_document[measure.documents], -1)
    is_in = groups >= 0
    units = pd.DataFrame({"group": groups, "score": scores(measure), "words": measure.n_words})
    units["count"] = measure.rates * measure.n_words
    units["cluster"] = clusters(measure.corpus, measure.model.together)[measure.documents]
    units = units[is_in]

    by_group = units.groupby("group")
    table = pd.DataFrame({"score": by_group["score"].mean(), "documents": by_group["cluster"].nunique()})
    residuals = (
        (units["score"] - by_group["score"].transform("mean"))
        .groupby([units["group"], units["cluster"]])
        .sum()
    )
    n = table["documents"].where(table["documents"] >= FEWEST_FOR_A_RANGE)
    variance = (residuals**2).groupby("group").sum() * n / (n - 1) / by_group.size() ** 2
    table["error"] = np.sqrt(variance + _between_retrainings(measure, is_in, groups[is_in]))
    margin = stdtrit(n - 1, 0.975) * table["error"]
    table = table.assign(low=table["score"] - margin, high=table["score"] + margin)
    table["count_per_1000"] = by_group["count"].sum() / by_group["words"].sum()

    table = (
        table.reindex(range(len(names)))
        .assign(group=list(names))
        .fillna({"documents": 0})
        .astype({"documents": int})
    )
    return table[["group", "score", "low", "high", "error", "documents", "count_per_1000"]]


def _between_retrainings(measure: Measure, is_in: np.ndarray, groups: np.ndarray) -> pd.Series | float:
    retrained = retrained_scores(measure)
    if retrained.shape[1] < 2:
        return 0.0
    means = pd.DataFrame(retrained[is_in]).groupby(groups).mean()
    if not measure.model.is_paired:
        return means.var(axis="columns")
    halves = means.to_numpy()
    return pd.Series(np.mean((halves[:, :-1:2] - halves[:, 1::2]) ** 2, axis=1) / 4, means.index)


def level_with_the_highest(table: pd.DataFrame) -> list[str]:
    """The groups that the highest does not beat by the 95% margin of their difference, nearest first."""
    ranked = table.dropna(subset="low").sort_values("score", ascending=False)
    margins = ranked["high"] - ranked["score"]
    gaps = ranked["score"].iloc[0] - ranked["score"]
    is_level = gaps <= np.hypot(margins.iloc[0], margins)
    return ranked.loc[is_level, "group"].tolist()[1:]


def p_of_equal_means(table: pd.DataFrame) -> float:
    """Welch's test, over the groups that have a range. NaN if there are not two."""
    from scipy.special import fdtrc

    ranged = table[table["error"] > 0]
    k = len(ranged)
    if k < 2:
        return np.nan
    weights = 1 / ranged["error"] ** 2
    shares = weights / weights.sum()
    unevenness = np.sum((1 - shares) ** 2 / (ranged["documents"] - 1))
    spread = np.sum(weights * (ranged["score"] - np.sum(shares * ranged["score"])) ** 2) / (k - 1)
    statistic = spread / (1 + 2 * (k - 2) / (k**2 - 1) * unevenness)
    freedom = (k**2 - 1) / (3 * unevenness)
    return float(fdtrc(k - 1, freedom, statistic))


@dataclass(frozen=True)
class Agreement:
    of_the_score: float
    of_the_count: float


def with_a_label(measure: Measure, has_it: np.ndarray, takes_part: np.ndarray) -> Agreement:
    """The AUC: how often one that has the label outscores one that has not. Both arrays are of the documents."""
    is_in = takes_part[measure.documents] & np.isfinite(scores(measure))
    labelled = has_it[measure.documents][is_in]
    return Agreement(*(auc(values[is_in], labelled) for values in (scores(measure), measure.rates)))


def auc(values: np.ndarray, is_positive: np.ndarray) -> float:
    positives = int(is_positive.sum())
    pairs = positives * (len(values) - positives)
    ranks = pd.Series(values).rank().to_numpy()
    return float((ranks[is_positive].sum() - positives * (positives + 1) / 2) / pairs) if pairs else np.nan


def with_a_rating(measure: Measure, ratings: np.ndarray) -> Agreement:
    """Spearman's correlation."""
    both = pd.DataFrame(
        {"score": scores(measure), "count": measure.rates, "rating": ratings[measure.documents]}
    )
    correlations = both.dropna().corr("spearman")["rating"]
    return Agreement(correlations["score"], correlations["count"])


def with_length(measure: Measure) -> float:
    both = pd.DataFrame({"score": scores(measure), "words": measure.n_words})
    return float(both.dropna().corr("spearman").loc["score", "words"])
