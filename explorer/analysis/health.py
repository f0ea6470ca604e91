"""The health check: is anything wrong with this model, and what should be done about it?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.nearest import nearest
from explorer.analysis.stability import across_replicas
from explorer.analysis.suggestions import example_words, usual_neighbours
from explorer.cache import cached
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.missing import reason
from explorer.vectors.model import Model, unit

GOOD, WARNING, BROKEN, UNKNOWN = "good", "warning", "broken", "unknown"
ANALOGIES = [
    ("man", "king", "woman", "queen"),
    ("france", "paris", "japan", "tokyo"),
    ("walking", "walked", "swimming", "swam"),
]
_BANDS = {"500 or more": (500, np.inf), "100 to 499": (100, 500), "20 to 99": (20, 100), "under 20": (0, 20)}
_WORDS_PER_BAND = 40


@dataclass(frozen=True)
class Finding:
    check: str
    status: str
    text: str
    advice: str = ""


@dataclass(frozen=True)
class Health:
    findings: list[Finding]
    analogies: list[dict[str, Any]]  # question, expected, answer, cosine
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
        if advice := [finding.advice for finding in self.findings if finding.status == WARNING]:
            return " ".join(["Nothing is broken, but take care.", *advice])
        return "Nothing is broken. Whether the model is useful depends on your task."

    def to_dict(self) -> dict[str, Any]:
        return {"broken": self.broken, "summary": self.summary, **asdict(self)}


def evaluate(model: Model, words: Sequence[str] | None = None) -> Health:
    with np.errstate(invalid="ignore", over="ignore"):
        findings, stability = _checks(model)
        if not (finite := np.isfinite(model.lengths)).all():
            model = replace(model, vectors=np.where(finite[:, None], model.vectors, np.float32(0)))
        neighbours: dict[str, list[str] | str] = {
            word: usual_neighbours(model, found, 5) if (found := model.find(word)) else reason(word, model)
            for word in words or example_words(model)
        }
        return Health(findings, [_analogy(model, *question) for question in ANALOGIES], neighbours, stability)


@cached
def _checks(model: Model) -> tuple[list[Finding], dict[str, float]]:
    stability = neighbour_stability(model)
    return [
        _lengths(model),
        _collapse(model),
        _symmetry(model),
        _overfitting(model),
        _stability(stability),
    ], stability


def _analogy(model: Model, a: str, b: str, c: str, expected: str) -> dict[str, Any]:
    found: dict[str, Any] = {
        "question": f"{a} is to {b} as {c} is to",
        "expected": expected,
        "answer": None,
        "cosine": None,
    }
    known = [model.find(word) or model.find(word.title()) for word in (a, b, c)]
    if None not in known and len(best := model.analogy(*known, k=1)):  # type: ignore[arg-type, misc]
        found |= {"answer": best["word"][0], "cosine": round(float(best["similarity"][0]), 4)}
    return found


def _lengths(model: Model) -> Finding:
    odd = np.flatnonzero(~((model.lengths >= 0.01) & (model.lengths <= 100)))
    if not len(odd):
        return Finding(
            "Vectors",
            GOOD,
            f"All are finite, with lengths from {model.lengths.min():.2f} to {model.lengths.max():.1f}.",
        )
    words = listed([quoted(model.words[i]) for i in odd])
    text = f"{counted(len(odd), 'vector is', 'vectors are')} not finite, or under 0.01 or over 100 in length: {words}."
    return Finding(
        "Vectors", BROKEN, text, "Train again with the suggested settings, or export the file again."
    )


def _collapse(model: Model) -> Finding:
    units = np.nan_to_num(unit(np.asarray(model.vectors[:: len(model.words) // 20_000 + 1], float)))
    n = len(units)
    mean = float((np.sum(units.sum(axis=0) ** 2) - np.sum(units**2)) / max(1, n * (n - 1)))
    text = f"The mean similarity between all words is {mean:.2f}."
    if mean < 0.7:
        return Finding("Collapse", GOOD, f"{text} Near 1 would mean that they have not moved apart.")
    advice = "Train for more epochs or at a higher learning rate; the suggested settings do both."
    return Finding(
        "Collapse", BROKEN if mean > 0.9 else WARNING, f"{text} The words have hardly moved apart.", advice
    )


def _symmetry(model: Model) -> Finding:
    ids = np.unique(np.linspace(0, len(model.words) - 1, 8).astype(int))
    both_ways = np.array([model.similarities(model.vectors[i])[ids] for i in ids])
    if (gap := float(np.nan_to_num(np.abs(both_ways - both_ways.T), nan=np.inf).max())) < 1e-4:
        return Finding("Symmetry", GOOD, "A is as similar to B as B is to A.")
    return Finding(
        "Symmetry",
        BROKEN,
        f"Similarity differs by {gap:.2g} with the order of the words.",
        "The vectors are damaged. Train or import again.",
    )


def _overfitting(model: Model) -> Finding:
    record = model.original_record
    if record is None or not record.held_out_losses:
        return Finding(
            "Overfitting", UNKNOWN, "No text is known to have been held out from this model's training."
        )
    losses = record.held_out_losses
    best = record.overfitting_from
    if best is None:
        return Finding(
            "Overfitting", GOOD, f"The loss on held-out text went from {losses[0]:.2f} to {losses[-1]:.2f}."
        )
    return Finding(
        "Overfitting",
        WARNING,
        f"The loss on held-out text has risen since epoch {best}.",
        "Use fewer epochs, or more text.",
    )


def neighbour_stability(model: Model) -> dict[str, float]:
    if not model.replicas or model.counts is None or len(model.words) < 30:
        return {}
    members = {
        name: np.flatnonzero((model.counts >= low) & (model.counts < high))
        for name, (low, high) in _BANDS.items()
    }
    bands = pd.Series(
        {
            model.words[i]: name
            for name, ids in members.items()
            for i in ids[:: len(ids) // _WORDS_PER_BAND + 1]
        }
    )
    ours = neighbour_sets(model, list(bands.index))

    def shared(replica: Model) -> pd.Series:
        return pd.Series(
            {word: len(found & ours[word]) for word, found in neighbour_sets(replica, list(ours)).items()},
            dtype=float,
        )

    kept = pd.DataFrame(across_replicas(model, shared, bands.index), bands.index).mean(axis=1)
    return {
        name: round(float(mean), 1) for name, mean in kept.groupby(bands, sort=False).mean().dropna().items()
    }


def neighbour_sets(model: Model, words: list[str], k: int = 10) -> dict[str, set[str]]:
    known = [word for word in words if word in model.ids]
    if not known or len(model.words) <= k:
        return {}
    ids = nearest(unit(np.asarray(model.vectors)), k, np.array([model.ids[word] for word in known]))[0]
    return {word: {model.words[i] for i in row} for word, row in zip(known, ids.tolist(), strict=True)}


def _stability(kept: dict[str, float]) -> Finding:
    if not kept:
        return Finding(
            "Stability",
            UNKNOWN,
            "It takes finished retrainings, with enough text, to tell.",
        )
    text = (
        "Of a word's ten neighbours, a retraining on half the corpus keeps "
        + "; ".join(f"{n} if it is seen {band} times" for band, n in kept.items())
        + "."
    )
    if max(kept.values()) < 3:
        return Finding(
            "Stability",
            WARNING,
            text,
            "Most single neighbours change on retraining: look at what a list has in common, or bring more text.",
        )
    return Finding("Stability", GOOD, text, "Trust frequent words more than rare ones.")
