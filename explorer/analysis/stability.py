"""From any statistic of a model to how far it can be trusted, by running it on the replicas."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.training.replicas import has_enough_documents
from explorer.vectors.model import Model

# Values by name; a model that lacks a word leaves it out.
Statistic = Callable[[Model], pd.Series | dict[str, float]]
Limits = tuple[float, float]  # the least and the most that a statistic can be
UNLIMITED = (-np.inf, np.inf)
COSINE = (-1.0, 1.0)
FEWEST_REPLICAS = 5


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


def interval(
    model: Model,
    statistic: Statistic,
    level: float = 0.95,
    *,
    limits: Limits | Mapping[str, Limits] = UNLIMITED,
) -> pd.DataFrame:
    """Each value as `score`, with an interval: ± t × the root mean square of the replicas' distance from it.

    The spread is about the main score and not the replicas' own mean, which would be too narrow (docs/methods.md).
    The interval stops at the `limits`, which are the same for every value or given by its name.
    """
    score = pd.Series(statistic(model), dtype=float)
    distances = across_replicas(model, statistic, score.index) - score.to_numpy()[:, None]
    margin = _margins(distances, level)
    table = pd.DataFrame({"score": score, "low": score - margin, "high": score + margin})
    if not isinstance(limits, Mapping):
        return table.clip(*limits)
    for name in table.index:
        table.loc[name] = table.loc[name].clip(*limits[name])
    return table


def _margins(distances: np.ndarray, level: float) -> np.ndarray:
    """Half the interval for each row; NaN where too few replicas have a value."""
    squares = distances**2
    n_replicas = np.isfinite(squares).sum(axis=1)
    has_enough = n_replicas >= FEWEST_REPLICAS
    margins = np.full(len(squares), np.nan)
    if not has_enough.any():
        return margins
    from scipy.special import stdtrit

    t_by_replicas = stdtrit(np.arange(n_replicas.max() + 1), (1 + level) / 2)
    root_mean_square = np.sqrt(np.nanmean(squares[has_enough], axis=1))
    margins[has_enough] = t_by_replicas[n_replicas[has_enough]] * root_mean_square
    return margins


def ranked_with_stability(
    model: Model, scores: Callable[[Model], np.ndarray], k: int, without: Collection[str]
) -> pd.DataFrame:
    """The k words that score highest and, if enough replicas can be asked, how many of them agree (`found_in`, `out_of`)."""
    table = model.ranked(scores(model), k, without=without)
    lists = []
    for replica in model.replicas:
        if len(replica.words) <= 2 * k:  # it would list most of its words
            continue
        with suppress(InputError):  # the word asked about is too rare in this half
            ids = replica.best(scores(replica), k, without=without)
            lists.append({replica.words[i] for i in ids})
    if len(lists) < FEWEST_REPLICAS:
        return table
    found_in = [sum(word in found for found in lists) for word in table["word"]]
    return table.assign(found_in=found_in, out_of=len(lists))


def stability_note(model: Model, how_to_read: str) -> str:
    """For a result's notes: how to read its ranges or, if it has none, why not."""
    if not model.replicas:
        if model.derivation and model.original_record and model.corpus:
            return (
                "Stability is unknown: this model was made before its original had been retrained. "
                "Once it has been, remove the direction again."
            )
        if model.corpus is None or model.record is None:
            return "Stability is unknown: retraining needs the corpus and its settings."
        return "Stability is not known until the model has been retrained."
    if model.corpus is not None and not has_enough_documents(model.corpus):
        return f"{how_to_read} With few documents, or one long one, retrainings sample stretches of text."
    return how_to_read
