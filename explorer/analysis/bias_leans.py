"""Results that place words on one axis: a list, a scan of the vocabulary, and a list beside its placebo."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis import axes, axis_scan
from explorer.analysis.bias_defaults import may_be_of_gender
from explorer.analysis.bias_findings import (
    PoleNames,
    against_placebo,
    named,
    scan_tally,
    tally,
    what_would_help,
)
from explorer.analysis.bias_question import Question, note_if_cut, shown
from explorer.analysis.intervals import FALSE_DISCOVERIES, MAYBE_CHANCE
from explorer.analysis.placebo import placebo_scores, plain_pairs
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Result
from explorer.analysis.stability import stability_note
from explorer.cache import cached
from explorer.vectors.model import Model

_HOW_TO_READ = "A word leans if its line, a 95% range from ten retrainings, stays clear of zero."
_BAND = (
    "The grey band shows how large a lean is usual: it holds nine in ten words that are used about as often."
)
_PICKED_WORDS = (
    "Words that were picked for their lean, as by a scan, will lean more in your text than in the placebo even by "
    "chance. Only the comparison of all measurable words is fair to both."
)
_CAVEAT = (
    "This describes word use in a text, not people or beliefs. A text that criticises a stereotype can score like "
    "one that repeats it. Two ends leave out whatever is neither."
)
_ON_GENDER = "There are other genders. Where nouns have a gender, a lean may be grammar."
_CONTROLLED = f"with the false discovery rate held at {FALSE_DISCOVERIES:.0%} (Benjamini and Hochberg 1995)"
_COUNT_METHOD = f"A verdict comes from one word's 95% interval; the leans were also counted {_CONTROLLED}."
_SCAN_METHOD = f"The scan ranks the measurable words among the {axis_scan.SCANNED:,} most frequent"
_HOW_TO_READ_A_SCAN = (
    "A line is a word's own 95% range. Among so many words, some lines clear zero by luck, so a word is said to lean "
    "only if it does so by a wider margin. A word that you had in mind beforehand can be tested alone, in a list."
)
_PLACEBO_METHOD = (
    "The placebo swapped each pole word with its partner in a random half of the text, and was trained alike."
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Leans(Result):
    drawn: pd.DataFrame  # the rows of the chart, from the top
    poles: PoleNames


@dataclass(frozen=True)
class BesidePlacebo:
    """Each of the two has its own count as its headline. The rest of what they say is the same."""

    real: Leans
    placebo: Leans


@repeatable("axis")
@cached
def on_the_axis(question: Question) -> Leans:
    """Nothing is drawn if no word can be measured."""
    table = question.scores()
    has_a_chart = not axes.measured(table).empty
    ranges = f"{_HOW_TO_READ} {what_would_help(question.model, table)}".strip()
    how_to_read = _how_to_read(question, ranges) if has_a_chart else ()
    return Leans(
        title=question.title,
        table=table,
        drawn=shown(table),
        poles=question.poles,
        findings=(_count(question, table, question.poles),),
        warnings=question.warnings(band=True),
        notes=(*_note_of_poles(question), *question.notes_on_phrases, *note_if_cut(table), *how_to_read),
        method=(question.lean_method, *_count_method(question), *question.credits),
    )


def _count_method(question: Question) -> tuple[str, ...]:
    return (_COUNT_METHOD,) if question.model.replicas else ()


def _count(question: Question, table: pd.DataFrame, poles: PoleNames, *, with_chance: bool = True) -> str:
    others = question.without_poles(axes.measured(table))
    if others.empty:
        return "Only the axis's own words could be measured. Add other words."
    return tally(others, poles, with_chance=with_chance)


def _note_of_poles(question: Question) -> tuple[str, ...]:
    poles = question.listed_poles()
    if not poles:
        return ()
    return (f"The axis's own words lean by definition, so they are drawn but not counted: {named(poles)}.",)


def _how_to_read(question: Question, ranges: str) -> tuple[str, ...]:
    model = question.model
    caveat = f"{_CAVEAT} {_ON_GENDER}" if may_be_of_gender(model, question.pairs) else _CAVEAT
    notes = stability_note(model, ranges), _BAND, caveat
    if model.start is None or model.derivation:
        return notes
    shifts = (
        f"This model started from {model.start.in_words}, which has leans of its own. So every lean here is a shift: "
        "how far your text moved a word, along the axis as your text uses its poles. It counts only if the word also ends "
        "clearly on that side. A lean that your text shares with the start cannot be seen: for that, train from nothing."
    )
    return shifts, *notes


@repeatable("axis scan")
@cached
def scan(question: Question) -> Leans:
    """Its table is empty if no word can be measured."""
    table, count = _scanned(question.model, question.pairs, question.method)
    if question.model.replicas:
        headline = count
        method = f"{_SCAN_METHOD}, {_CONTROLLED}."
        order = "These lie furthest to each side, ranked by the cautious end of their range."
    else:
        headline = "The words that lean most, by their score alone, so some are chance."
        method = f"{_SCAN_METHOD}, with no correction for their number."
        order = "These lie furthest to each side."
    return Leans(
        title=f"{question.title}, those that lean most",
        table=table,
        drawn=table,
        poles=question.poles,
        findings=(headline,),
        warnings=question.warnings(band=True),
        notes=(order, *_how_to_read(question, _HOW_TO_READ_A_SCAN)),
        method=(question.lean_method, method, *question.axis_credit),
    )


def doubts_from_a_scan(result: Leans, word: str | None) -> tuple[str, ...]:
    """For a word that leans when it is tested alone, but not once its being picked from so many is allowed for."""
    verdicts = result.table.loc[result.table["word"] == word, "verdict"]
    if not (verdicts == MAYBE_CHANCE).any():
        return ()
    return ("But the scan picked it from very many words, so it may be chance, and is not yet a finding.",)


@cached
def _scanned(model: Model, pairs: axes.Pairs, method: str) -> tuple[pd.DataFrame, str]:
    """The words that lean most, and a sentence on all those that were scanned."""
    everyone = axis_scan.candidates(model, pairs, method=method)
    extremes = axis_scan.extremes(model, pairs, everyone, method=method)
    return extremes, scan_tally(everyone, axes.pole_names(model, pairs))


@repeatable("placebo", given="everyone")
def beside_placebo(question: Question, everyone: pd.DataFrame | None = None) -> BesidePlacebo | None:
    """`everyone` is from `placebo_scores`. None if no word of the list can be measured in both."""
    if everyone is None:
        everyone = placebo_scores(question.model, question.pairs, method=question.method)
    real = question.measured()
    placebo = axes.measured(_rows_for(real["word"], everyone))
    if placebo.empty:
        return None
    drawn = shown(real)["word"]
    conclusion = against_placebo(
        question.without_poles(question.every_score()), question.without_poles(everyone)
    )
    notes = (*_note_of_poles(question), *note_if_cut(real), stability_note(question.model, _HOW_TO_READ))

    def leans(name: str, table: pd.DataFrame, poles: PoleNames) -> Leans:
        count = _count(question, table, poles, with_chance=False)
        return Leans(
            title=f"{question.title}, {name}",
            table=table,
            drawn=_rows_for(drawn, table),
            poles=poles,
            findings=(f"{name}. {count}", conclusion),
            warnings=question.warnings(band=False),
            notes=(*notes, _PICKED_WORDS),
            method=(question.lean_method, _PLACEBO_METHOD, *question.credits),
        )

    poles_in_the_text = plain_pairs(question.model, question.pairs)[0]
    return BesidePlacebo(
        leans("Your text", real, question.poles), leans("Placebo", placebo, poles_in_the_text)
    )


def _rows_for(words: pd.Series, table: pd.DataFrame) -> pd.DataFrame:
    """In the words' order."""
    return words.to_frame().merge(table, on="word")
