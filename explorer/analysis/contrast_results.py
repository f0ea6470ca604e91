"""What the Change page says of groups: whether they use a word differently, how, and which words differ most."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.analysis import contrasts, use_vectors
from explorer.analysis.contrasts import FEWEST_USES, SIGNIFICANT, Contrast, Grouped
from explorer.analysis.designs import (
    FEWEST_DOCUMENTS,
    Comparison,
    Design,
    design_for,
    goes_with,
    usual_column,
    usual_groups,
)
from explorer.analysis.intervals import FALSE_DISCOVERIES
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, Words, word
from explorer.analysis.suggestions import subjects
from explorer.cache import cached
from explorer.corpus.parts import left_out
from explorer.corpus.passages import Passage, passages_from
from explorer.corpus.uses import Uses
from explorer.errors import InputError
from explorer.phrasing import counted, joined, listed, quoted
from explorer.vectors.algebra import unit
from explorer.vectors.company import rows_of
from explorer.vectors.model import Model

_TELLING_WORDS = 8
_PASSAGES = 3
_FEWEST_DOCUMENTS_NEAR = 2  # for a word to tell of a group, and not of one document
_WORDS_SCANNED_SHOWN = 25
_AMPLE_DOCUMENTS = 25
_COMMONEST_SUBJECTS = 10
_SMALLEST_P = 0.001
_WORTH_SAYING = 0.5  # of the documents, that a control leaves out


@dataclass(frozen=True)
class Side:
    """One group's way with the word."""

    name: str
    uses: int
    documents: int
    words: tuple[str, ...]  # that tell it from the others
    passages: list[Passage]


@dataclass(frozen=True, kw_only=True, eq=False)
class BetweenGroups(Result):
    sides: list[Side]


@dataclass(frozen=True)
class Verdict:
    """What is said of any comparison of one word, whatever is then drawn."""

    headline: str
    differs: bool
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    method: tuple[str, ...]
    contrast: Contrast


@cached
def _grouped(model: Model, query: str, comparison: Comparison) -> Grouped:
    design = design_for(contrasts.corpus_of(model), comparison)
    return contrasts.grouped(model, contrasts.used(model, query), design)


@cached
def _tested(model: Model, query: str, comparison: Comparison) -> Contrast:
    return contrasts.tested(model, _grouped(model, query, comparison))


@cached
def example_word(model: Model) -> str:
    """A subject of the text that is used often on both sides of the comparison that the page opens on."""
    corpus = contrasts.corpus_of(model)
    column = corpus.readings(usual_column(corpus))[0]
    groups = () if column.is_scale else tuple(usual_groups(corpus, column.name))
    comparison = Comparison(by=column.name, by_reading=column.reading, groups=groups)
    with suppress(InputError):
        design = design_for(corpus, comparison)
        for subject in subjects(model):
            found = contrasts.grouped(model, contrasts.used(model, subject), design)
            if found.n_documents.min() >= _AMPLE_DOCUMENTS:
                return subject
    return subjects(model, _COMMONEST_SUBJECTS)[0]


def verdict(model: Model, query: str, comparison: Comparison) -> Verdict:
    found = _grouped(model, query, comparison)
    outcome = _tested(model, query, comparison)
    differs = outcome.p_value < SIGNIFICANT
    return Verdict(
        headline=_headline(model, query, comparison),
        differs=differs,
        warnings=confounders(model, comparison) if differs else (),
        notes=(*_too_small(found), *_lost_to_the_control(found, outcome), *_missing_values(found.design)),
        method=_method(found.design),
        contrast=outcome,
    )


def _headline(model: Model, query: str, comparison: Comparison) -> str:
    found = _grouped(model, query, comparison)
    if len(found.large_enough) < 2:
        return _why_too_little(query, found)
    plain = _tested(model, query, replace(comparison, control=None, control_reading=None))
    outcome = _tested(model, query, comparison)
    between = _between(found)
    differs = f"{quoted(query)} is used differently {between}"
    unclear = f"No clear difference in how {quoted(query)} is used {between}"
    if comparison.control is None:
        return f"{differs if plain.p_value < SIGNIFICANT else unclear} ({_p(plain)})."
    control = f"{quoted(comparison.control)} is taken into account"
    if np.isnan(outcome.p_value):
        return (
            f"{quoted(comparison.by)} and {quoted(comparison.control)} cannot be told apart here: of the documents "
            f"that use {quoted(query)}, too few are alike in one and differ in the other. Try a commoner word, or take "
            "nothing into account."
        )
    if outcome.p_value < SIGNIFICANT:
        when = "even when" if plain.p_value < SIGNIFICANT else "once"
        return f"{differs}, {when} {control} ({_p(outcome)})."
    if plain.p_value < SIGNIFICANT:
        return f"{differs} ({_p(plain)}), but not clearly once {control} ({_p(outcome)})."
    return f"{unclear}, whether or not {control} ({_p(outcome)})."


def _p(outcome: Contrast) -> str:
    if outcome.p_value < _SMALLEST_P:
        return f"p under {_SMALLEST_P}"
    digits = 3 if outcome.p_value < 0.1 else 2
    return f"p\u00a0=\u00a0{outcome.p_value:.{digits}f}"


def _between(found: Grouped) -> str:
    design = found.design
    if design.is_scale:
        return (
            f"in its {design.names[0]} and its {design.names[1]} documents, by {quoted(design.column.name)}"
        )
    return f"between {joined([quoted(design.names[group]) for group in found.large_enough])}"


def _why_too_little(query: str, found: Grouped) -> str:
    have = [
        f"{quoted(name)} has {counted(int(uses), 'use')} in {counted(int(documents), 'document')}"
        for name, uses, documents in zip(found.design.names, found.n_uses, found.n_documents, strict=True)
    ]
    return (
        f"There is too little to compare {quoted(query)} by: each side needs {FEWEST_USES} uses in {FEWEST_DOCUMENTS} "
        f"documents, and {listed(have, 3)}. Try a commoner word, or a pattern with * for its other forms."
    )


def _too_small(found: Grouped) -> tuple[str, ...]:
    small = [quoted(name) for group, name in enumerate(found.design.names) if group not in found.large_enough]
    if not small or len(found.large_enough) < 2:
        return ()
    return (f"Left out, with under {FEWEST_USES} uses or {FEWEST_DOCUMENTS} documents: {listed(small)}.",)


def _lost_to_the_control(found: Grouped, outcome: Contrast) -> tuple[str, ...]:
    looked_at = len(np.unique(found.units[found.sample()]))
    if not 0 < outcome.documents < _WORTH_SAYING * looked_at:
        return ()
    return (
        f"This rests on {outcome.documents:,} of {looked_at:,} documents: the rest have no match on the other side.",
    )


def _missing_values(design: Design) -> tuple[str, ...]:
    columns = [column for column in (design.column, design.control) if column and column.n_missing]
    return tuple(left_out(column, "left out") for column in columns)


def confounders(model: Model, comparison: Comparison) -> tuple[str, ...]:
    others = goes_with(contrasts.corpus_of(model), comparison)
    if not others or comparison.control:
        return ()
    return (
        f"{quoted(comparison.by)} goes closely with {quoted(others[0])} in this corpus, so a difference may be due to "
        "that.",
    )


def _method(design: Design) -> tuple[str, ...]:
    sides = f"the groups of {quoted(design.column.name)}"
    if design.is_scale:
        sides = f"the two halves, by {quoted(design.column.name)}, of the documents that use a word"
    shuffled = "shuffling whole documents"
    if design.control:
        shuffled += (
            f" among those {'near' if design.control.is_scale else 'alike'} in {quoted(design.control.name)}"
        )
    test = (
        f"Up to {contrasts.MOST_USES:,} uses were averaged within each document. The distance between {sides} leaves "
        f"out each document's product with itself, and its p-value comes from {shuffled}."
    )
    readings = [column.method for column in (design.column, design.control) if column and column.method]
    return use_vectors.METHOD, test, *readings


@repeatable("groups")
def between_groups(model: Model, query: str, comparison: Comparison) -> BetweenGroups:
    said = verdict(model, query, comparison)
    sides = _sides(model, query, comparison)
    rows = [
        (side.name, Words(side.words), passage, passage.document)
        for side in sides
        for passage in side.passages
    ]
    how_to_read = "Each group's words and passages are those that most set it apart from the others."
    if not said.differs:
        how_to_read += " With no clear difference, they may be chance."
    elif comparison.control:
        how_to_read += f" They do not take {quoted(comparison.control)} into account."
    title = f"{query}, by {comparison.by}"
    if comparison.control:
        title += f", taking {comparison.control} into account"
    return BetweenGroups(
        title=title,
        table=_table_of(sides, said.contrast),
        display=Display.of(["Group", "Its words", "Typical passage", "Document"], rows),
        sides=sides,
        findings=(said.headline,),
        warnings=said.warnings,
        notes=(how_to_read, *said.notes) if sides else said.notes,
        method=said.method,
    )


def _table_of(sides: list[Side], outcome: Contrast) -> pd.DataFrame:
    rows = []
    for side in sides:
        about = side.name, side.uses, side.documents, ", ".join(side.words)
        rows += [(*about, passage.text, passage.document) for passage in side.passages]
    table = pd.DataFrame(rows, columns=["group", "uses", "documents", "words", "passage", "document"])
    return table.assign(distance=outcome.distance, p_value=outcome.p_value)


@cached
def _sides(model: Model, query: str, comparison: Comparison) -> list[Side]:
    found = _grouped(model, query, comparison)
    if len(found.large_enough) < 2:
        return []
    sample = found.sample()
    uses, groups = found.uses[sample], found.groups[sample]
    vectors = use_vectors.use_vectors(model, uses)
    by_document, firsts = use_vectors.means_by(vectors, found.units[sample])
    sides = []
    for group in found.large_enough:
        is_own = groups[firsts] == group
        away = unit(by_document[is_own].mean(axis=0) - by_document[~is_own].mean(axis=0))
        own = uses[groups == group]
        words = _telling_words(model, query, own, uses[groups != group], away)
        typical = _typical(own, vectors[groups == group] @ away, query)
        sides.append(
            Side(
                found.design.names[group],
                int(found.n_uses[group]),
                int(found.n_documents[group]),
                words,
                typical,
            )
        )
    return sides


def _telling_words(model: Model, query: str, own: Uses, others: Uses, away: np.ndarray) -> tuple[str, ...]:
    """Only such as really stand near it more often there, so that each leads to passages."""
    corpus = own.corpus
    around = own.around(use_vectors.WINDOW)
    meetings = np.unique((own.documents[:, None] * len(corpus.words) + around)[around >= 0])
    documents = np.bincount(meetings % len(corpus.words), minlength=len(corpus.words))
    rates = [each.context_counts(use_vectors.WINDOW) / len(each) for each in (own, others)]
    rows = rows_of(model, corpus)[:-1][(documents >= _FEWEST_DOCUMENTS_NEAR) & (rates[0] > 2 * rates[1])]
    rows = rows[rows >= 0]
    scores = np.full(len(model.words), -np.inf)
    scores[rows] = (model.similarities(away) * use_vectors.rarity_weights(model))[rows]
    return tuple(model.words[id] for id in model.best(scores, _TELLING_WORDS, without=[query]))


def _typical(uses: Uses, scores: np.ndarray, query: str) -> list[Passage]:
    """From different documents."""
    best_first = uses[np.argsort(-scores)]
    places = np.sort(np.unique(best_first.documents, return_index=True)[1])[:_PASSAGES]
    return [
        passages_from(uses.corpus, best_first.sentences[[place]], [query], limit=1)[0] for place in places
    ]


@repeatable("words that differ", given="table")
def scan_result(model: Model, comparison: Comparison, table: pd.DataFrame | None = None) -> Result:
    if table is None:
        table = contrasts.scan(model, comparison)
    design = design_for(contrasts.corpus_of(model), comparison)
    found = table[table["verdict"] == contrasts.DIFFERS]
    rows = [
        (word(row.word), f"{row.distance:.2f}", f"{row.uses:,}", f"{row.documents:,}")
        for row in found.head(_WORDS_SCANNED_SHOWN).itertuples()
    ]
    how_to_read = (
        "Distance is how far apart the sides' typical uses are, on a scale where one use has length 1."
    )
    if design.is_scale:
        how_to_read += f" Each word's {design.names[0]} documents are set against its {design.names[1]} ones."
    controlled = f"the false discovery rate held at {FALSE_DISCOVERIES:.0%} (Benjamini and Hochberg 1995)"
    return Result(
        title=f"Words that differ most by {comparison.by}",
        table=table,
        display=Display.of(["Word", "Distance", "Uses", "Documents"], rows),
        findings=(_scan_finding(comparison, design, len(table), len(found)),),
        warnings=confounders(model, comparison) if rows else (),
        notes=(*([how_to_read] if rows else []), *_missing_values(design)),
        method=(
            *_method(design),
            f"The scan tested up to {contrasts.SCANNED:,} frequent words, with {controlled}.",
        ),
    )


def _scan_finding(comparison: Comparison, design: Design, tested: int, found: int) -> str:
    if tested == 0:
        return "No word is used often enough on both sides to be compared. That needs more text, or larger groups."
    how = (
        f"by {quoted(comparison.by)}"
        if design.is_scale
        else f"between {joined([quoted(name) for name in design.names])}"
    )
    if comparison.control:
        how += f", once {quoted(comparison.control)} is taken into account"
    if found == 0:
        return f"Of {counted(tested, 'word')} tested, none clearly differs {how}. That allows for testing so many."
    return (
        f"Of {counted(tested, 'word')} tested, {found:,} {'differs' if found == 1 else 'differ'} {how}. That allows for "
        f"testing so many: on average, at most {FALSE_DISCOVERIES:.0%} of such finds are false. The largest come first."
    )
