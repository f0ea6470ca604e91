"""Beginning from other vectors, so that a small corpus need only teach what it has to add."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.corpus.sufficiency import is_english
from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.training.engine import Engine
from explorer.training.record import StartRecord
from explorer.training.settings import Settings
from explorer.vectors import token_tables
from explorer.vectors.algebra import centred
from explorer.vectors.model import Model

LEAST_COVERAGE = 0.5
# Of each vector: longer ones are turned less by each step. A token table knows little of any language but English.
_LENGTH = 3
_LENGTH_IF_WEAK = 1.5


@dataclass(frozen=True, eq=False)
class Start:
    """Vectors to begin from, and what to call them."""

    model: Model
    name: str = ""
    source: str = ""
    length: float | None = None  # None for whatever suits it

    @staticmethod
    def of(trained: Model) -> "Start | None":
        """What a model began from, as far as it kept it. The original may be gone."""
        if trained.start_vectors is None or trained.start is None:
            return None
        return Start(trained.at_the_start, trained.start.name, trained.start.source, trained.start.length)


@dataclass(frozen=True, eq=False)
class FirstVectors:
    units: np.ndarray  # a centred unit vector for each word to be trained; zero if the start lacks it
    record: StartRecord

    @staticmethod
    def of(trained: Model) -> "FirstVectors | None":
        if trained.start_vectors is None or trained.start is None:
            return None
        return FirstVectors(trained.start_vectors, trained.start)


def first_vectors(start: Start, corpus: Corpus, settings: Settings) -> FirstVectors:
    """Refuses a start that knows too little of the corpus."""
    words = corpus.words[: corpus.vocabulary_size(settings.min_count)]
    rows, is_covered = _rows_for(start.model, words)
    check_coverage(start.name, _share_covered(words, is_covered))
    is_known = rows.any(axis=1) & np.isfinite(rows).all(axis=1)
    units = np.zeros(rows.shape, np.float32)
    units[is_known] = centred(rows[is_known])
    is_weak = start.model.splitter is not None and not is_english(corpus)
    length = start.length or (_LENGTH_IF_WEAK if is_weak else _LENGTH)
    record = StartRecord(name=start.name, source=start.source, words=int(is_known.sum()), length=length)
    return FirstVectors(units, record)


def coverage_of(model: Model, words: list[str]) -> float:
    _, is_covered = _rows_for(model, words)
    return _share_covered(words, is_covered)


def _share_covered(words: list[str], is_covered: np.ndarray) -> float:
    is_spelt = np.array([not word.isdigit() for word in words])  # every language has the numbers
    return float(is_covered[is_spelt].mean()) if is_spelt.any() else 0


def check_coverage(name: str, coverage: float) -> None:
    if coverage < LEAST_COVERAGE:
        subject = quoted(name) if name else "The start"
        raise InputError(
            f"{subject} knows only {coverage:.0%} of this corpus's words, and a start needs {LEAST_COVERAGE:.0%}. "
            "It may be for another language: choose a multilingual start, or none."
        )


def _rows_for(model: Model, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each word's vector or zeros, and whether it has one. No other row is read."""
    if model.splitter is not None:
        return token_tables.rows_for(model, words)
    spellings = [(word, word.lower(), word.title(), word.upper()) for word in words]
    wanted = {spelling for each in spellings for spelling in each}
    found = {word: row for row, word in enumerate(model.words) if word in wanted}
    rows = np.zeros((len(words), model.dimensions), np.float32)
    for place, each in enumerate(spellings):
        row = next((found[spelling] for spelling in each if spelling in found), None)
        if row is not None:
            rows[place] = model.vectors[row]
    return rows, np.count_nonzero(rows, axis=1) > 0


def begin(engine: Engine, first: FirstVectors | None) -> None:
    """A word that the start lacks keeps its random numbers, and is learnt from the text alone."""
    if first is None:
        return
    is_known = first.units.any(axis=1)
    engine.inputs()[is_known] = first.record.length * first.units[is_known]


def with_start(model: Model, first: FirstVectors) -> Model:
    record = replace(model.record_for("A start"), start=first.record)
    note = (
        f"Started from {first.record.in_words}, which had {first.record.words:,} of its {len(model.words):,} words. "
        "What it knows of those is partly inherited."
    )
    return replace(model, record=record, start_vectors=first.units, notes=[*model.notes, note])
