"""The passages that the Concepts page quotes: the highest and lowest scored, and the closest in meaning."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.analysis import document_scores
from explorer.analysis.document_scores import Unit, scores
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result
from explorer.analysis.score_results import VECTOR_METHOD, Dividing, Scoring, divided
from explorer.cache import cached
from explorer.corpus.passages import Passage, document_name, passages_from
from explorer.errors import InputError
from explorer.phrasing import listed, quoted
from explorer.vectors.model import Model

_AT_EACH_END = 3
_FOUND = 8
_MARGIN = 75  # letters around a marked word
_WORDS_IN_A_GOOD_SENTENCE = 8  # known ones; a shorter one is near anything by accident
_MOST_MARKED = 100  # of a list's words
_HEADINGS: dict[Unit, str] = {"sentence": "Closest passages", "document": "Closest documents"}


@dataclass(frozen=True)
class Quoted:
    """A document or a sentence, with the sentence to show for it."""

    sentence: int
    passage: Passage
    figures: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Quotations(Result):
    columns: dict[str, list[Quoted]]  # under their headings


def _quotations(
    title: str, columns: dict[str, list[Quoted]], notes: tuple[str, ...], method: tuple[str, ...]
) -> Quotations:
    headings = ["Which", "Document", "Figures", "Passage"]
    rows = [
        (name, each.passage.document, each.figures, each.passage)
        for name, found in columns.items()
        for each in found
    ]
    table = pd.DataFrame([(*row[:3], row[3].text) for row in rows], columns=headings)
    return Quotations(
        title=title,
        table=table,
        display=Display.of(headings, rows),
        columns=columns,
        notes=notes,
        method=method,
    )


def _ranked(model: Model, values: np.ndarray, of: Unit) -> np.ndarray:
    """The units that have a value, highest first. Very short sentences are left out, unless all are."""
    is_in = np.isfinite(values)
    is_long = is_in & (document_scores.sizes_of(model, of).known >= _WORDS_IN_A_GOOD_SENTENCE)
    units = np.flatnonzero(is_long if of == "sentence" and is_long.any() else is_in)
    return units[np.argsort(-values[units], kind="stable")]


@repeatable("highest and lowest")
def extremes(scoring: Scoring, dividing: Dividing | None = None, within: str | None = None) -> Quotations:
    """`within` is one of the division's names."""
    measure = scoring.measure
    values = scores(measure)
    if dividing and within:
        division = divided(measure.corpus, dividing)
        values = np.where(
            division.of_document[measure.documents] == division.names.index(within), values, np.nan
        )
    ranked = _ranked(scoring.model, values, scoring.of)
    highest = ranked[:_AT_EACH_END]
    lowest = ranked[len(highest) :][::-1][:_AT_EACH_END]
    marked = [*measure.words, *measure.against][:_MOST_MARKED]
    counts = [measure.counts(words) for words in (measure.words, measure.against) if words]

    def quote(unit: int, is_high: bool) -> Quoted:
        sentence = unit
        if scoring.of == "document":
            sentence = document_scores.driving_sentence(
                scoring.model, measure.direction * (1 if is_high else -1), unit
            )
        (passage,) = passages_from(measure.corpus, np.array([sentence]), marked, limit=1, margin=_MARGIN)
        counted_words = " against ".join(f"{each[unit]:,}" for each in counts)
        return Quoted(sentence, passage, f"score {values[unit]:z.2f} · count {counted_words}")

    where = f" in {within}" if within else ""
    columns = {
        f"Highest{where}": [quote(unit, True) for unit in highest],
        f"Lowest{where}": [quote(unit, False) for unit in lowest],
    }
    notes = ["The count is of the listed words themselves."]
    if scoring.of == "document":
        notes.append("Each document is shown by the sentence that drives its score most.")
    return _quotations(
        f"Highest and lowest on {scoring.name}{where}", columns, (" ".join(notes),), scoring.method
    )


def closest(model: Model, direction: np.ndarray, subject: str, *, without: int | None = None) -> Quotations:
    """The passages and the documents that point most in a direction, without one document's own."""
    corpus = model.corpus_for("Searching by meaning")
    columns = {}
    for of, heading in _HEADINGS.items():
        values = document_scores.cosines(model, direction, of)
        if without is not None:
            owners = corpus.sentence_documents() if of == "sentence" else np.arange(corpus.n_documents)
            values[owners == without] = np.nan
        found = _ranked(model, values, of)[:_FOUND]
        columns[heading] = [_closest(model, direction, unit, values[unit], of) for unit in found]
    method = f"{VECTOR_METHOD.format('text')} Texts were compared by the cosine of those vectors."
    return _quotations(
        f"Closest in meaning to {subject}",
        columns,
        ("Word order plays no part, so “not” changes little.",),
        (method,),
    )


def _closest(model: Model, direction: np.ndarray, unit: int, cosine: float, of: Unit) -> Quoted:
    corpus = model.corpus_for("Searching by meaning")
    sentence = unit if of == "sentence" else document_scores.driving_sentence(model, direction, unit)
    (passage,) = passages_from(corpus, np.array([sentence]), [], limit=1)
    return Quoted(sentence, passage, f"similarity {cosine:z.2f}")


@repeatable("like a text")
@cached
def like_a_text(model: Model, text: str) -> Quotations:
    result = closest(model, document_scores.direction_of_text(model, text), quoted(text))
    unknown = [quoted(word) for word in dict.fromkeys(model.tokeniser.words(text)) if word not in model.ids]
    return replace(result, warnings=(f"Left out, with no vector: {listed(unknown)}.",)) if unknown else result


@repeatable("like a document")
def like_a_document(model: Model, document: int) -> Quotations:
    name = document_name(model.corpus_for("Searching by meaning"), document)
    direction = document_scores.direction_of_document(model, document)
    if not direction.any():
        raise InputError(f"The model knows none of the words of {quoted(name)}.")
    return closest(model, direction, quoted(name), without=document)
