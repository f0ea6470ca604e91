"""The health check: is anything wrong with this model, and what should be done about it?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, TypedDict

import numpy as np
import pandas as pd

from explorer.analysis.intervals import across_replicas
from explorer.analysis.nearest import nearest
from explorer.analysis.suggestions import example_words, usual_neighbours
from explorer.cache import cached
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.algebra import unit
from explorer.vectors.missing import reason
from explorer.vectors.model import Model

GOOD = "good"
WARNING = "warning"
BROKEN = "broken"
UNKNOWN = "unknown"
ANALOGIES = [
    ("man", "king", "woman", "queen"),
    ("france", "paris", "japan", "tokyo"),
    ("walking", "walked", "swimming", "swam"),
]
_NEIGHBOURS_SHOWN = 5

_SHORTEST_VECTOR = 0.01
_LONGEST_VECTOR = 100

_WORDS_FOR_COLLAPSE = 20_000
_CROWDED = 0.7  # mean similarity between all words
_COLLAPSED = 0.9

_WORDS_FOR_SYMMETRY = 8
_ROUNDING_ERROR = 1e-4

_BANDS = {"500 or more": (500, np.inf), "100 to 499": (100, 500), "20 to 99": (20, 100), "under 20": (0, 20)}
_WORDS_PER_BAND = 40
_FEWEST_WORDS_FOR_STABILITY = 30
_FEWEST_KEPT = 3  # of ten neighbours


@dataclass(frozen=True)
class Finding:
    check: str
    status: str
    text: str
    advice: str = ""


class AnalogyAnswer(TypedDict):
    """A dictionary, as callers of `explorer.evaluate` get it."""

    question: str
    expected: str
    answer: str | None
    cosine: float | None


@dataclass(frozen=True)
class Health:
    findings: list[Finding]
    analogies: list[AnalogyAnswer]
    neighbours: dict[str, list[str] | str]  # or why the word is missing
    # By how often a word is seen: how many of its ten neighbours a retraining keeps.
    stability: dict[str, float]

    @property
    def broken(self) -> bool:
        return any(finding.status == BROKEN for finding in self.findings)

    @property
    def summary(self) -> str:
        if self.broken:
            return "This model is broken. Do not use its results."
        advice = [finding.advice for finding in self.findings if finding.status == WARNING]
        if advice:
            return " ".join(["Nothing is broken, but take care.", *advice])
        return "Nothing is broken. Whether the model is useful depends on your task."

    def to_dict(self) -> dict[str, Any]:
        return {"broken": self.broken, "summary": self.summary, **asdict(self)}


def evaluate(model: Model, words: Sequence[str] | None = None) -> Health:
    with np.errstate(invalid="ignore", over="ignore"):
        findings, stability = _checks(model)
        usable = _with_finite_vectors(model)
        analogies = [_analogy(usable, *question) for question in ANALOGIES]
        neighbours = {word: _neighbours_or_reason(usable, word) for word in words or example_words(usable)}
    return Health(findings, analogies, neighbours, stability)


@cached
def _checks(model: Model) -> tuple[list[Finding], dict[str, float]]:
    stability = neighbour_stability(model)
    trained = model.single or model  # pooling centres the vectors, which would hide a collapse
    findings = [
        _lengths(trained),
        _collapse(trained),
        _symmetry(model),
        _overfitting(model),
        _stability(stability),
    ]
    return findings, stability


def _with_finite_vectors(model: Model) -> Model:
    is_finite = np.isfinite(model.lengths)
    if is_finite.all():
        return model
    return replace(model, vectors=np.where(is_finite[:, None], model.vectors, np.float32(0)))


def _neighbours_or_reason(model: Model, query: str) -> list[str] | str:
    word = model.find(query)
    if word is None:
        return reason(query, model)
    return usual_neighbours(model, word, _NEIGHBOURS_SHOWN)


def _analogy(model: Model, a: str, b: str, c: str, expected: str) -> AnalogyAnswer:
    question = f"{a} is to {b} as {c} is to"
    unanswered = AnalogyAnswer(question=question, expected=expected, answer=None, cosine=None)
    stored = []
    for query in (a, b, c):
        word = model.find(query) or model.find(query.title())
        if word is None:
            return unanswered
        stored.append(word)
    best = model.analogy(stored[0], stored[1], stored[2], k=1)
    if best.empty:
        return unanswered
    cosine = round(float(best["similarity"][0]), 4)
    return AnalogyAnswer(question=question, expected=expected, answer=best["word"][0], cosine=cosine)


def _lengths(model: Model) -> Finding:
    lengths = model.lengths
    is_sound = (lengths >= _SHORTEST_VECTOR) & (lengths <= _LONGEST_VECTOR)
    if is_sound.all():
        text = f"All are finite, with lengths from {lengths.min():.2f} to {lengths.max():.1f}."
        return Finding("Vectors", GOOD, text)
    odd = [quoted(model.words[i]) for i in np.flatnonzero(~is_sound)]
    text = (
        f"{counted(len(odd), 'vector is', 'vectors are')} not finite, "
        f"or under {_SHORTEST_VECTOR} or over {_LONGEST_VECTOR} in length: {listed(odd)}."
    )
    advice = "Train again with the suggested settings, or export the file again."
    return Finding("Vectors", BROKEN, text, advice)


def _collapse(model: Model) -> Finding:
    mean = _mean_similarity(model)
    text = f"The mean similarity between all words is {mean:.2f}."
    if mean < _CROWDED:
        return Finding("Collapse", GOOD, f"{text} Near 1 would mean that they have not moved apart.")
    status = BROKEN if mean > _COLLAPSED else WARNING
    advice = "Train for more epochs or at a higher learning rate; the suggested settings do both."
    return Finding("Collapse", status, f"{text} The words have hardly moved apart.", advice)


def _mean_similarity(model: Model) -> float:
    step = len(model.words) // _WORDS_FOR_COLLAPSE + 1
    units = np.nan_to_num(unit(np.asarray(model.vectors[::step], float)))
    # The square of a sum holds every product, so no table of pairs is needed.
    all_products = np.sum(units.sum(axis=0) ** 2)
    own_products = np.sum(units**2)
    pairs = len(units) * (len(units) - 1)
    return float((all_products - own_products) / max(1, pairs))


def _symmetry(model: Model) -> Finding:
    ids = np.unique(np.linspace(0, len(model.words) - 1, _WORDS_FOR_SYMMETRY).astype(int))
    both_ways = np.array([model.similarities(model.vectors[i])[ids] for i in ids])
    gaps = np.nan_to_num(np.abs(both_ways - both_ways.T), nan=np.inf)
    gap = float(gaps.max())
    if gap < _ROUNDING_ERROR:
        return Finding("Symmetry", GOOD, "A is as similar to B as B is to A.")
    text = f"Similarity differs by {gap:.2g} with the order of the words."
    return Finding("Symmetry", BROKEN, text, "The vectors are damaged. Train or import again.")


def _overfitting(model: Model) -> Finding:
    record = model.original_record
    if record is None or not record.held_out_losses:
        text = "No text is known to have been held out from this model's training."
        return Finding("Overfitting", UNKNOWN, text)
    if record.overfitting_from is None:
        losses = record.held_out_losses
        text = f"The loss on held-out text went from {losses[0]:.2f} to {losses[-1]:.2f}."
        return Finding("Overfitting", GOOD, text)
    text = f"The loss on held-out text has risen since epoch {record.overfitting_from}."
    return Finding("Overfitting", WARNING, text, "Use fewer epochs, or more text.")


def neighbour_stability(model: Model) -> dict[str, float]:
    if not model.replicas or model.counts is None or len(model.words) < _FEWEST_WORDS_FOR_STABILITY:
        return {}
    bands = _band_of_sampled_words(model.words, model.counts)
    words = list(bands.index)
    ours = neighbour_sets(model, words)

    def shared(replica: Model) -> dict[str, float]:
        theirs = neighbour_sets(replica, words)
        return {word: len(theirs[word] & ours[word]) for word in theirs}

    by_replica = pd.DataFrame(across_replicas(model, shared, bands.index), bands.index)
    by_word = by_replica.mean(axis=1)
    by_band = by_word.groupby(bands, sort=False).mean().dropna()
    return {band: round(float(kept), 1) for band, kept in by_band.items()}


def _band_of_sampled_words(words: list[str], counts: np.ndarray) -> pd.Series:
    bands = {}
    for band, (low, high) in _BANDS.items():
        members = np.flatnonzero((counts >= low) & (counts < high))
        step = len(members) // _WORDS_PER_BAND + 1
        for i in members[::step]:
            bands[words[i]] = band
    return pd.Series(bands)


def neighbour_sets(model: Model, words: list[str], k: int = 10) -> dict[str, set[str]]:
    known = [word for word in words if word in model.ids]
    if not known or len(model.words) <= k:
        return {}
    ids = np.array([model.ids[word] for word in known])
    rows = nearest(unit(np.asarray(model.vectors)), k, ids)[0]
    sets = {}
    for word, row in zip(known, rows.tolist(), strict=True):
        sets[word] = {model.words[i] for i in row}
    return sets


def _stability(kept: dict[str, float]) -> Finding:
    if not kept:
        return Finding("Stability", UNKNOWN, "It takes finished retrainings, with enough text, to tell.")
    by_band = "; ".join(f"{n} if it is seen {band} times" for band, n in kept.items())
    text = f"Of a word's ten neighbours, a retraining on half the corpus keeps {by_band}."
    if max(kept.values()) < _FEWEST_KEPT:
        advice = "Most single neighbours change on retraining: look at what a list has in common, or bring more text."
        return Finding("Stability", WARNING, text, advice)
    return Finding("Stability", GOOD, text, "Trust frequent words more than rare ones.")
