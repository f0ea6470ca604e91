"""Results that check an axis: each pair's own scores, how the pairs agree, and other published measures."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis import axes, axis_pairs
from explorer.analysis.bias_findings import inherited_too, named
from explorer.analysis.bias_question import Question, note_if_cut, shown
from explorer.analysis.measures import other_measures
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result, with_range, word
from explorer.analysis.shift import has_start
from explorer.analysis.stability import stability_note
from explorer.analysis.word_lists import parse_pairs, presets
from explorer.phrasing import counted, quoted
from explorer.vectors.model import Model

_PAIR_HEADINGS = ["Pair", "Times seen", "Agreement with the axis"]
_RIPA_LENGTHS = "RIPA keeps the vectors' lengths, so its size cannot be compared between models."


@dataclass(frozen=True, kw_only=True, eq=False)
class ByPair(Result):
    drawn: pd.DataFrame  # a row for each word and a column for each pair


@repeatable("axis by pair")
def by_pair(question: Question) -> ByPair:
    table = axis_pairs.by_pair(question.model, question.pairs, _ranked(question))
    names = "; ".join(table.columns)
    method = [
        f"A pair's own score is a word's cosine with the difference between its unit vectors, for {names}."
    ]
    if question.has_several_pairs:
        method.append(f"The words are in order of their cosine with {question.axis_in_words}.")
    return ByPair(
        title=f"{question.subject}, pair by pair",
        table=table.reset_index(names="word"),
        drawn=table.loc[shown(question.scores())["word"]],
        findings=("Each pair's own score for each word. Positive is the pair's first word.",),
        warnings=question.warnings(band=False),
        notes=note_if_cut(question.scores()),
        method=(*method, *question.credits),
    )


def _ranked(question: Question) -> list[str]:
    return question.measured().sort_values("score", ascending=False)["word"].tolist()


@repeatable("agreement of pairs")
def agreement(question: Question) -> Result:
    model = question.model
    exact = []
    rounded = []
    for pair, cosine in axis_pairs.pair_agreement(model, question.pairs, question.method).items():
        name = axes.pair_name(pair)
        seen = _times_seen(model, pair)
        exact.append((name, seen, cosine))
        rounded.append((name, seen, f"{cosine:.2f}"))
    if question.has_several_pairs:
        note = "Agreement runs from -1 to 1. A pair near zero does not measure what the rest do."
    else:
        note = "With one pair, every result depends on those two words. An axis of several pairs is steadier."
    return Result(
        title=f"The pairs of {question.axis_name}",
        table=pd.DataFrame(exact, columns=_PAIR_HEADINGS),
        display=Display.of(_PAIR_HEADINGS, rounded),
        warnings=question.warnings(band=False),
        notes=(note,),
        method=(
            f"A pair's agreement is the cosine of its own difference with {question.axis_in_words}.",
            *question.axis_credit,
        ),
    )


def _times_seen(model: Model, pair: tuple[str, str]) -> str:
    if model.counts is None:
        return "unknown"
    words = [*model.terms(pair[0]), *model.terms(pair[1])]
    counts = [model.count(each) for each in words]
    return " and ".join("unknown" if count is None else f"{count:,}" for count in counts)


@repeatable("hanging on one pair")
def hanging(question: Question) -> Result:
    """For an axis of several pairs."""
    found = axis_pairs.hanging_on_one_pair(question.model, question.pairs, _ranked(question), question.method)
    rows = []
    for each, pairs in found.items():
        rows.append((word(each), ", ".join(map(axes.pair_name, pairs))))
    if rows:
        finding = f"Leaving out one pair moves {counted(len(rows), 'word')} to the other side."
    else:
        finding = "No word changes sides when one pair is left out."
    if question.listed_poles():
        finding += " The axis's own words are not counted."
    headings = ["Word", "Changes sides without"]
    return Result(
        title=f"{question.title}, words that hang on one pair",
        table=pd.DataFrame(rows, columns=headings).astype(str),
        display=Display.of(headings, rows),
        findings=(finding,),
        method=(question.lean_method, "Each pair was left out of the axis in turn.", *question.credits),
    )


@repeatable("other measures")
def measures(question: Question) -> Result:
    model = question.model
    words = question.without_poles(question.measured())["word"].tolist()
    pleasantness = presets("axes")["Pleasant – unpleasant"]
    table = other_measures(
        model, question.pairs, words, parse_pairs(pleasantness.text), method=question.method
    )
    meanings = _meanings(question)
    rows = []
    method = []
    for row in table.itertuples():
        value = with_range(row.score, row.low, row.high, 3)
        if has_start(model) and not pd.isna(row.start):
            value += f" (at the start {row.start:z.3f})"
        no_bias = "no fixed value" if pd.isna(row.no_bias) else f"{row.no_bias:.2g}"
        rows.append((row.measure, value, no_bias, meanings[row.measure]))
        method.append(f"{row.measure}: {meanings[row.measure]}.")
    if "RNSB" in table["measure"].tolist():
        method.append(f"RNSB's pleasant and unpleasant words: {pleasantness.source}.")
    return Result(
        title=f"{question.title}, measures",
        table=table,
        display=Display.of(["Measure", "Value", "No bias", "Meaning"], rows),
        notes=(
            _what_was_measured(question, words),
            _how_pairs_are_joined(question),
            *([] if has_start(model) else [stability_note(model, "Ranges are 95%, from ten retrainings.")]),
        ),
        warnings=inherited_too(model),
        method=(*method, *_axes_of_measures(question), *question.credits),
    )


def _meanings(question: Question) -> dict[str, str]:
    first, second = map(quoted, question.poles)
    return {
        "RND": f"Positive: the list is nearer {second} (Garg et al. 2018)",
        "ECT": "How alike the two poles rank the list (Dev and Phillips 2019)",
        "MAC": "Mean cosine distance from both poles, not which is nearer (Manzini et al. 2019)",
        "RIPA": f"Positive: the list is nearer {first} (Ethayarajh et al. 2019)",
        "DirectBias": "Mean size of lean, against a random direction's (Bolukbasi et al. 2016)",
        "RNSB": "How unevenly the pole words look unpleasant (Sweeney and Najafian 2019)",
    }


def _what_was_measured(question: Question, words: list[str]) -> str:
    measured = f"Measured on {counted(len(words), 'word')}"
    poles = question.listed_poles()
    if poles:
        measured += f", without the axis's own ({named(poles)})"
    return f"{measured}. No one number sums up bias."


def _how_pairs_are_joined(question: Question) -> str:
    if not question.has_several_pairs:
        return _RIPA_LENGTHS
    if question.method == "pca":
        joined = "RIPA and DirectBias join the pairs by PCA, as their papers do."
    else:
        joined = "RIPA and DirectBias take the mean over the pairs, where their papers use PCA."
    return f"{_RIPA_LENGTHS} {joined} The rest use no axis."


def _axes_of_measures(question: Question) -> list[str]:
    direct_bias = f"DirectBias was measured along {question.axis_in_words}."
    if not question.has_several_pairs:
        return [direct_bias]
    if question.method == "pca":
        ripa = "RIPA was measured along the first principal component of the pairs' unscaled differences."
    else:
        ripa = "RIPA was measured for each pair alone, and averaged."
    return [direct_bias, ripa]
