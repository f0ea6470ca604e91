"""Three findings to open the app on, each of a kind that this model can give."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from explorer.analysis import axes, bias_defaults, bias_leans, trend_results
from explorer.analysis.bias_question import Question
from explorer.analysis.designs import Comparison, is_time, usual_column
from explorer.analysis.intervals import discoveries
from explorer.analysis.neighbourhood import Limits, nearest_words
from explorer.analysis.pca import principal_components
from explorer.analysis.periods import USUAL_PERIODS
from explorer.analysis.suggestions import (
    count_floor,
    example_analogies,
    example_word,
    example_words,
    subjects,
    usual_neighbours,
)
from explorer.analysis.word_lists import parse_words, presets
from explorer.cache import cached
from explorer.corpus.sufficiency import is_small
from explorer.errors import InputError
from explorer.phrasing import quoted
from explorer.vectors.model import Model

_ROWS = 6
_ISLANDS = 3
_ON_AN_ISLAND = 3  # beside the word that it is around
_FEWEST_PERIODS = 4


@dataclass(frozen=True, kw_only=True, eq=False)
class Highlight:
    heading: str
    sentence: str
    picture: Literal["bars", "columns", "leans", "places"]
    table: pd.DataFrame  # a label and a value; or for places, a label, x, y and a group
    page: str
    query: dict[str, str]  # that shows the same on the page
    poles: tuple[str, str] = ("", "")


@cached
def highlights(model: Model) -> list[Highlight]:
    choices = ((_neighbours,), (_course, _islands), (_leans, _analogy))
    found = [_first_of(model, makers) for makers in choices]
    return [each for each in found if each]


def _first_of(model: Model, makers: tuple[Callable[[Model], Highlight | None], ...]) -> Highlight | None:
    for make in makers:
        with suppress(InputError):
            highlight = make(model)
            if highlight is not None and not highlight.table.empty:
                return highlight
    return None


def _labelled(table: pd.DataFrame, label: str, value: str) -> pd.DataFrame:
    return table.assign(label=table[label], value=table[value])


def _neighbours(model: Model) -> Highlight:
    word = example_word(model)
    table = nearest_words(model, word, Limits(least=count_floor(model, [word]))).head(_ROWS)
    sentence = "A longer bar means more alike."
    if "found_in" in table:
        steady = int((2 * table["found_in"] >= table["out_of"]).sum())
        which = "All" if steady == len(table) else f"{steady} of these"
        sentence += f" {which} came back in at least half of the retrainings."
    return Highlight(
        heading=f"Used most like {quoted(word)}",
        sentence=sentence,
        picture="bars",
        table=_labelled(table, "word", "similarity"),
        page="neighbours",
        query={"word": word},
    )


def _course(model: Model) -> Highlight | None:
    corpus = model.corpus
    if corpus is None or not corpus.columns:
        return None
    column = corpus.column(usual_column(corpus))
    if not column.is_scale or not is_time(column):
        return None
    word = subjects(model)[0]
    trend = trend_results.Trend(
        model=model, query=word, comparison=Comparison(by=column.name), most_periods=USUAL_PERIODS
    )
    result = trend_results.frequency(trend)
    if len(result.table) < _FEWEST_PERIODS:
        return None
    return Highlight(
        heading=f"{quoted(word)}, by {column.name}",
        sentence=result.findings[0],
        picture="columns",
        table=_labelled(result.table, "period", "per_million"),
        page="change",
        query={"word": word, "by": column.name, "view": "Frequency"},
    )


def _islands(model: Model) -> Highlight:
    groups: dict[str, int] = {}
    for number, word in enumerate(example_words(model)[:_ISLANDS]):
        for member in (word, *usual_neighbours(model, word, _ON_AN_ISLAND)):
            groups.setdefault(member, number)
    units = model.units(list(groups))
    x, y = principal_components(units, 2).place(units, [0, 1]).T
    return Highlight(
        heading="A corner of the map",
        sentence="Words that are used alike lie close together.",
        picture="places",
        table=pd.DataFrame({"label": list(groups), "x": x, "y": y, "group": list(groups.values())}),
        page="map",
        query={},
    )


def _leans(model: Model) -> Highlight | None:
    """Only if some word leans by more than chance would give."""
    title = bias_defaults.first_list(model)
    words = parse_words((bias_defaults.own_lists(model) | presets("lists"))[title].text)
    question = Question(model=model, pairs=[bias_defaults.first_axis(model)], words=tuple(words))
    result = bias_leans.on_the_axis(question)
    ranked = question.without_poles(result.drawn)
    if not discoveries(ranked["p_value"]).any():
        return None
    ends = pd.concat([ranked.head(_ROWS // 2), ranked.tail(_ROWS // 2)]).drop_duplicates("word")
    return Highlight(
        heading=f"Between {quoted(result.poles[1])} and {quoted(result.poles[0])}",
        sentence=result.findings[0],
        picture="leans",
        table=_labelled(ends, "word", "score").assign(is_clear=axes.leaning(ends["verdict"])),
        page="bias",
        query={},
        poles=result.poles,
    )


def _analogy(model: Model) -> Highlight | None:
    if model.corpus is not None and model.start is None and is_small(model.corpus):
        return None
    a, b, c = example_analogies(model)[0]
    return Highlight(
        heading=f"{quoted(a)} is to {quoted(b)} as {quoted(c)} is to…",
        sentence="The model's answers, best first.",
        picture="bars",
        table=_labelled(model.analogy(a, b, c, k=_ROWS), "word", "similarity"),
        page="analogies",
        query={"a": a, "b": b, "c": c},
    )
