"""How many of the replicas agree with a list of words, and what a result says of its own stability."""

from collections.abc import Callable, Collection
from contextlib import suppress

import numpy as np
import pandas as pd

from explorer.analysis.intervals import FEWEST_REPLICAS
from explorer.corpus.halves import has_enough_documents
from explorer.errors import InputError
from explorer.vectors.model import Model


def can_be_asked(replica: Model, k: int) -> bool:
    """Otherwise it would list most of its words."""
    return len(replica.words) > 2 * k


def ranked_with_stability(
    model: Model, scores: Callable[[Model], np.ndarray], k: int, without: Collection[str]
) -> pd.DataFrame:
    """The k words that score highest and, if enough replicas can be asked, how many of them agree (`found_in`, `out_of`)."""
    table = model.ranked(scores(model), k, without=without)
    lists = []
    for replica in model.replicas:
        if not can_be_asked(replica, k):
            continue
        with suppress(InputError):  # the word asked about is too rare in this half
            ids = replica.best(scores(replica), k, without=without).tolist()
            lists.append({replica.words[i] for i in ids})
    if len(lists) < FEWEST_REPLICAS:
        return table
    found_in = [sum(word in found for found in lists) for word in table["word"].tolist()]
    table["found_in"] = found_in
    table["out_of"] = len(lists)
    return table


def stability_note(model: Model, how_to_read: str) -> str:
    """For a result's notes: how to read its ranges or, if it has none, why not."""
    if not model.replicas:
        if model.derivation and model.start:
            return "This model has no ranges or verdicts, since it mixes what the text says with what was inherited."
        if model.derivation and model.original_record and model.corpus:
            return (
                "Stability is unknown: this model was made before its original had been retrained. "
                "Once it has been, remove the direction again."
            )
        if model.corpus is None or model.record is None:
            return "Stability is unknown: retraining needs the corpus and its settings."
        return "Stability is not known until the model has been retrained."
    if model.corpus is not None and model.together is None and not has_enough_documents(model.corpus):
        return f"{how_to_read} With few documents, or one long one, retrainings sample stretches of text."
    return how_to_read
