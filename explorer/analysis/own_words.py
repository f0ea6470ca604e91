"""For a model that began from other vectors: the words, and the neighbours, that are its own text's."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Cell, Display, Result, Words, word
from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE
from explorer.corpus.uses import Uses, uses_of_the_commonest
from explorer.phrasing import counted, joined, listed, quoted
from explorer.vectors import phrases
from explorer.vectors.algebra import unit
from explorer.vectors.company import company_of
from explorer.vectors.expressions import Weights
from explorer.vectors.model import Model

NEAR_AT_THE_START = 50  # words
_SIMILAR_WORDS = 101  # nearest in frequency
_WORDS_SHOWN = 15
_IN_A_CELL = 3
_COMPANY = 5
_MOST_RANKED = 3000
_STRETCH = 200  # words
_MOST_LACKING_NAMED = 8


def are_new(model: Model, weights: Weights, neighbours: pd.Series) -> pd.Series:
    """For each neighbour, whether the start had it far from the query, or lacked either."""
    start = model.at_the_start
    if not all(each in start for each in weights):  # for a phrase, the start's view is the mean of its words
        return pd.Series(True, neighbours.index)
    reach = max(NEAR_AT_THE_START, len(neighbours))
    inherited = start.ranked(start.scores(weights), reach, without=weights)["word"]
    return ~neighbours.isin(inherited)


def company_in_words(model: Model, query: str) -> tuple[str, ...]:
    """What the text alone says of a word, since a short training leaves its vector much as it started."""
    text = model.find(query)
    if model.corpus is None or text is None or (model.count(text) or 0) < MEASURABLE:
        return ()
    near = joined([quoted(each) for each in phrases.company(model, text).closest(model, _COMPANY)], _COMPANY)
    return (f"In this text itself, {quoted(text)} stands most with {near}.",) if near else ()


@cached
def differing_words(model: Model) -> pd.DataFrame:
    """Words by how much worse their start's vector `fit`s their company here than is `usual` for their frequency."""
    corpus = model.corpus_for("Own words")
    counts = np.array([model.count(each) for each in model.at_the_start.words])
    start = replace(model.at_the_start, counts=counts, corpus=corpus)
    rows = []
    for text, uses in uses_of_the_commonest(corpus, min(_MOST_RANKED, corpus.vocabulary_size(MEASURABLE))):
        is_a_word = not any(map(str.isdigit, text)) and (len(text) > 2 or not text.isascii())
        if is_a_word and text in start.ids:
            fit = unit(company_of(start, text, uses).foretold(start)) @ start.vector(text)
            rows.append((text, len(uses), float(fit), _in_bursts(uses)))
    table = pd.DataFrame(rows, columns=["word", "count", "fit", "burstiness"]).astype({"fit": float})
    table["usual"] = table["fit"].rolling(_SIMILAR_WORDS, min_periods=1, center=True).median()
    table = table[table["burstiness"] >= table["burstiness"].median()]
    order = (table["fit"] - table["usual"]).sort_values().index
    return table.loc[order, ["word", "count", "fit", "usual"]].reset_index(drop=True)


def _in_bursts(uses: Uses) -> float:
    """Words with a subject come in bursts. Those like "however" are spread as if by chance, which gives 1."""
    stretches = uses.corpus.n_tokens / _STRETCH
    return stretches * -np.expm1(-len(uses) / stretches) / len(np.unique(uses.starts // _STRETCH))


@repeatable("own words")
def own_words(model: Model) -> Result:
    table = differing_words(model)
    name = model.start.in_words if model.start else "the start"
    title = "Words that this text uses most differently from the start"
    if table.empty:
        too_little = f"No word that the start has is used the {MEASURABLE} times that this needs."
        return Result(title=title, table=table, findings=(too_little,))
    rows = [_row(model, each.word, each.fit - each.usual) for each in table.head(_WORDS_SHOWN).itertuples()]
    return Result(
        title=title,
        table=table,
        display=Display.of(["Word", "Nearest at the start", "Its company here", "Misfit"], rows),
        findings=(f"This text uses these words most differently from {name}.",),
        notes=(
            "Misfit is how much worse the start foretells a word's company than it does for words used about as often. "
            "This is a ranking, not a test: read a word's passages to see its sense here.",
            *_lacking(model),
        ),
        method=(
            "A word's fit is the cosine between its start and a vector made from the starts of the words around its "
            f"uses. Words seen {MEASURABLE} times were ranked by it, less the median of the {_SIMILAR_WORDS} nearest in "
            "frequency. The half that is most evenly spread through the text was left out.",
        ),
    )


def _row(model: Model, text: str, excess: float) -> list[Cell]:
    before = model.at_the_start.nearest_words(text, _IN_A_CELL)
    here = phrases.company(model, text).closest(model, _IN_A_CELL)
    return [word(text), Words(tuple(before)), Words(tuple(here)), f"{-excess:.2f}"]


def _lacking(model: Model) -> tuple[str, ...]:
    lacking = [each for each in model.words if each not in model.at_the_start.ids]
    if not lacking:
        return ()
    named = listed([quoted(each) for each in lacking], _MOST_LACKING_NAMED)
    return (f"The start lacks {counted(len(lacking), 'word')}, learnt from this text alone: {named}.",)
