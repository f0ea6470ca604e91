"""What each comparison of two models says."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.analysis import changes, comparison
from explorer.analysis.axes import TOO_LITTLE, Pairs
from explorer.analysis.intervals import FALSE_DISCOVERIES
from explorer.analysis.model_pair import ModelPair
from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Cell, Display, Result, Words, with_range, word
from explorer.analysis.scorecard import scorecard
from explorer.analysis.scoring import Score
from explorer.analysis.shift import has_start
from explorer.analysis.suggestions import example_word
from explorer.cache import cached
from explorer.phrasing import listed, quoted, told_apart
from explorer.vectors.model import Model

_LISTED_NEIGHBOURS = 15
_CHANGED_WORDS_SHOWN = 10
_NEIGHBOURS_IN_A_CELL = 3
_MOST_SLOPES = 12
_MAP_CANDIDATES = 40
_MAPPED_NEIGHBOURS = 8  # from each model
_HOW_TO_READ_CHANGES = (
    "Change is 0 if a word's similarities to frequent words agree in both models, and 1 if they are "
    "unrelated. Another sample of the same text would seldom give more than Noise."
)
_IF_NOTHING_CHANGED = (
    "That does not show that the two are alike: a small change, or one in a rare word, is lost in the noise. "
    "Axis can show a shift in one direction that you name, such as he – she. The CSV has every word's figures."
)
_CHANGE_METHOD = (
    f"A word's change is 1 minus the correlation between its similarities to up to {changes.LANDMARKS} frequent "
    "shared words in one model and in the other."
)
_CHANGE_TEST = (
    "It was set against the variation among each model's retrainings by an F-test, with the false discovery rate "
    f"held at {FALSE_DISCOVERIES:.0%} (Benjamini and Hochberg 1995)."
)

_changed_words = cached(changes.changed_words)


@dataclass(frozen=True, kw_only=True, eq=False)
class TwoLists(Result):
    first: list[str]
    second: list[str]


@dataclass(frozen=True, kw_only=True, eq=False)
class Slopes(Result):
    moved: pd.DataFrame  # the words to draw, with columns that end in _a and _b
    poles: tuple[str, str]


@dataclass(frozen=True, kw_only=True, eq=False)
class SharedMap(Result):
    words: list[str]  # the one that was asked about is first
    places: np.ndarray  # of each word in the first model, then of each in the second


def shared_example(pair: ModelPair) -> str:
    """A word that both models have, to open on."""
    example = example_word(pair.a.model)
    if example in pair.b.model:
        return example
    return comparison.shared_words(pair.a.model, pair.b.model, min_count=1)[-1]


@repeatable("differences in settings")
def differences(pair: ModelPair) -> Result:
    headings = told_apart(["What differs", pair.a.name, pair.b.name])
    rows = comparison.differences(pair.a.model, pair.b.model)
    table = pd.DataFrame(rows, columns=headings)
    if not rows:
        alike = "The two have the same number of words and dimensions. Their training cannot be compared."
        return Result(title="What differs", table=table, findings=(alike,))
    return Result(title="What differs", table=table, display=Display.of(headings, rows))


@repeatable("scores of two models")
def scores(pair: ModelPair) -> Result | None:
    """None if no test covers either model."""
    first = scorecard(pair.a.model)
    second = scorecard(pair.b.model)
    if not first and not second:
        return None
    rows = [(test, _shown_score(first.get(test)), _shown_score(second.get(test))) for test in first | second]
    how_to_read = (
        "Each score has its 95% range, and the number of questions that the model could be asked. "
        "Different questions make scores harder to compare."
    )
    return Result(
        title="Scores",
        table=_score_table({pair.a.name: first, pair.b.name: second}),
        display=Display.of(told_apart(["Test", pair.a.name, pair.b.name]), rows),
        warnings=pair.warnings,
        notes=(*pair.notes, how_to_read),
    )


def _shown_score(score: Score | None) -> str:
    if score is None:
        return "not covered"
    return f"{with_range(score.value, score.low, score.high)}, on {score.answered:,}"


def _score_table(cards: dict[str, dict[str, Score]]) -> pd.DataFrame:
    rows = []
    for model, card in cards.items():
        for test, score in card.items():
            rows.append((test, model, score.value, score.low, score.high, score.answered, score.asked))
    return pd.DataFrame(rows, columns=["test", "model", "score", "low", "high", "answered", "asked"])


@repeatable("neighbours in two models")
def neighbours_in_both(pair: ModelPair, query: str) -> TwoLists:
    first = _nearest(pair.a.model, query, _LISTED_NEIGHBOURS)
    second = _nearest(pair.b.model, query, _LISTED_NEIGHBOURS)
    shared = set(first) & set(second)
    caution = (
        "Even two retrainings of one model differ. Changed words sets the difference against that noise."
    )
    return TwoLists(
        title=f"Neighbours of {query} in two models",
        table=pd.DataFrame({pair.a.name: pd.Series(first), pair.b.name: pd.Series(second)}),
        findings=(f"They share {len(shared)} of {len(first)} neighbours of {quoted(query)}.",),
        warnings=pair.warnings,
        notes=(*pair.notes, caution),
        first=first,
        second=second,
    )


def _nearest(model: Model, query: str, k: int) -> list[str]:
    return model.neighbours(query, k)["word"].tolist()


@repeatable("changed words")
def changed_words(pair: ModelPair) -> Result:
    table = _changed_words(pair.a.model, pair.b.model)
    is_tested = table["noise"].notna().any()
    found = table[table["verdict"] == changes.CHANGED] if is_tested else table
    shown = found.head(_CHANGED_WORDS_SHOWN)
    rows = [_changed_row(pair, row.word, row.change, row.noise) for row in shown.itertuples()]
    headings = told_apart(["Word", *pair.headings, "Change", "Noise"])
    how_to_read = _HOW_TO_READ_CHANGES
    if not rows:
        how_to_read = _IF_NOTHING_CHANGED
    elif is_tested:
        how_to_read += " Words are in order of Change minus Noise."
    if is_tested and len(found) > len(shown):
        how_to_read += f" The first {len(shown)} are shown; the CSV has all."
    method = _CHANGE_METHOD
    if is_tested:
        method += f" {_CHANGE_TEST}"
    return Result(
        title="Changed words",
        table=table,
        display=Display.of(headings, rows) if rows else None,
        findings=(changes.change_finding(table),),
        warnings=pair.warnings,
        notes=(*pair.notes, how_to_read, *pair.stability_notes),
        method=(method,),
    )


def _changed_row(pair: ModelPair, text: str, change: float, noise: float) -> list[Cell]:
    in_first = pair.a.model.nearest_words(text, _NEIGHBOURS_IN_A_CELL)
    in_second = pair.b.model.nearest_words(text, _NEIGHBOURS_IN_A_CELL)
    shown_noise = "?" if np.isnan(noise) else f"{noise:.2f}"
    return [word(text), Words(tuple(in_first)), Words(tuple(in_second)), f"{change:.2f}", shown_noise]


@repeatable("axis in two models")
def slopes(pair: ModelPair, pairs: Pairs, words: list[str], title: str) -> Slopes:
    """How words move along one axis from the first model to the second."""
    shared_pairs = comparison.shared_pairs(pair.a.model, pair.b.model, pairs)
    first, second = comparison.axis_in_both(pair.a.model, pair.b.model, shared_pairs, words)
    table = first.merge(second, on="word", suffixes=("_a", "_b"))
    is_measured = (table["verdict_a"] != TOO_LITTLE) & (table["verdict_b"] != TOO_LITTLE)
    measured = table[is_measured].dropna(subset=["score_a", "score_b"])
    movement = (measured["score_a"] - measured["score_b"]).abs()

    warnings = list(pair.warnings)
    for each, scored in zip(pair.both, (first, second), strict=True):
        why_it_is_flat = scored.attrs.get("note")  # the axis was removed from this model
        if why_it_is_flat:
            warnings.append(f"{quoted(each.name)}: {why_it_is_flat}")
        if has_start(each.model):
            warnings.append(
                f"{quoted(each.name)} had a start, so its scores are shifts from that, not places."
            )
    if not is_measured.any():
        warnings.append("There is too little data: none of these words is frequent enough in both models.")

    notes = list(pair.notes)
    if not measured.empty:
        notes.append(
            "The words that move most, up to twelve. An orange line joins two "
            "95% ranges that do not overlap; a grey one may be noise."
        )
    ends = listed([f"{quoted(one)} – {quoted(other)}" for one, other in shared_pairs])
    return Slopes(
        title=title,
        table=_with_names(measured, pair),
        warnings=tuple(warnings),
        notes=(*notes, *pair.stability_notes),
        method=(f"In each of the two models, a word's score is its cosine with the axis of {ends}.",),
        moved=measured.loc[movement.nlargest(_MOST_SLOPES).index],
        poles=shared_pairs[0],
    )


def _with_names(table: pd.DataFrame, pair: ModelPair) -> pd.DataFrame:
    """A file is read without its page, so score_a becomes score (Kingdom)."""
    headings = {}
    for suffix, name in (("_a", pair.a.name), ("_b", pair.b.name)):
        for column in table.columns:
            if column.endswith(suffix):
                headings[column] = f"{column.removesuffix(suffix)} ({name})"
    return table.rename(columns=headings)


@repeatable("map of two models")
def shared_map(pair: ModelPair, query: str) -> SharedMap:
    """A word and its neighbours in each model, all on one plane."""
    words = [pair.a.model.word(query)]
    for each in pair.both:
        shared = [near for near in _nearest(each.model, query, _MAP_CANDIDATES) if pair.both_have(near)]
        words += shared[:_MAPPED_NEIGHBOURS]
    words = list(dict.fromkeys(words))
    places = comparison.aligned_places(pair.a.model, pair.b.model, words)
    models = np.repeat([pair.a.name, pair.b.name], len(words))
    how_to_read = "The second model is rotated to fit the first. A line joins each word's two places."
    method = (
        "To map two models together, the second was rotated to fit the first on their shared frequent words "
        "(Procrustes alignment), and the mapped words were placed on their two principal components."
    )
    return SharedMap(
        title=f"{query} in two models",
        table=pd.DataFrame({"word": words * 2, "model": models, "x": places[:, 0], "y": places[:, 1]}),
        warnings=pair.warnings,
        notes=(*pair.notes, how_to_read),
        method=(method,),
        words=words,
        places=places,
    )
