"""For a model that began from other vectors: the words, and the neighbours, that are its own text's."""

import numpy as np
import pandas as pd

from explorer.analysis.result import Cell, Display, Result, Words, word
from explorer.cache import cached
from explorer.corpus.sufficiency import MEASURABLE
from explorer.phrasing import counted, listed, quoted
from explorer.vectors.algebra import centred
from explorer.vectors.expressions import Weights
from explorer.vectors.model import Model

NEAR_AT_THE_START = 50  # words
_SIMILAR_WORDS = 101  # nearest in frequency
_WORDS_SHOWN = 15
_NEIGHBOURS_IN_A_CELL = 3
_MOST_LACKING_NAMED = 8


def are_new(model: Model, weights: Weights, neighbours: pd.Series) -> pd.Series:
    """For each neighbour, whether the start had it far from the query, or lacked either."""
    start = model.at_the_start
    if not all(each in start for each in weights):  # for a phrase, the start's view is the mean of its words
        return pd.Series(True, neighbours.index)
    reach = max(NEAR_AT_THE_START, len(neighbours))
    inherited = start.ranked(start.scores(weights), reach, without=weights)["word"]
    return ~neighbours.isin(inherited)


@cached
def moved_words(model: Model) -> pd.DataFrame:
    """Words by how much further they have `moved` from the start than is `usual` for words used as often."""
    start = model.at_the_start
    counts = np.array([model.count(each) for each in start.words])
    cosines = np.sum(centred(start.vectors) * centred(model.rows(start.words)), axis=1)
    table = pd.DataFrame({"word": start.words, "count": counts, "moved": 1 - cosines.astype(float)})
    table["usual"] = table["moved"].rolling(_SIMILAR_WORDS, min_periods=1, center=True).median()
    is_a_word = table["word"].str.len().gt(1) | ~table["word"].map(str.isascii)
    is_a_word &= table["word"].map(lambda text: not any(letter.isdigit() for letter in text))
    table = table[is_a_word & (table["count"] >= MEASURABLE)]
    order = (table["moved"] - table["usual"]).sort_values(ascending=False).index
    return table.loc[order].reset_index(drop=True)


def own_words(model: Model) -> Result:
    table = moved_words(model)
    start = model.record_for("This view").start
    name = start.in_words if start else "the start"
    title = "Words that this text uses most differently from the start"
    if table.empty:
        too_little = f"No word that the start has is used the {MEASURABLE} times that this needs."
        return Result(title=title, table=table, findings=(too_little,))
    rows = [_row(model, each.word, each.moved, each.usual) for each in table.head(_WORDS_SHOWN).itertuples()]
    return Result(
        title=title,
        table=table,
        display=Display.of(["Word", "Nearest at the start", "Newly near", "Moved", "Usual"], rows),
        findings=(f"This text uses these words most differently from {name}.",),
        notes=(
            "Moved runs from 0 (as it started) to 1 (unrelated). Usual is the same for words that are used about as "
            "often. This is a ranking, not a test: read a word's passages to see its sense here.",
            *_lacking(model),
        ),
        method=(
            "A word's movement is 1 minus the cosine between its vector and its start. Words seen at least "
            f"{MEASURABLE} times were ranked by it, less the median of the {_SIMILAR_WORDS} words nearest in frequency.",
        ),
    )


def _row(model: Model, text: str, moved: float, usual: float) -> list[Cell]:
    before = model.at_the_start.nearest_words(text, _NEIGHBOURS_IN_A_CELL)
    now = model.neighbours(text, NEAR_AT_THE_START, min_count=MEASURABLE)["word"]
    new = now[are_new(model, {text: 1}, now)].head(_NEIGHBOURS_IN_A_CELL)
    return [word(text), Words(tuple(before)), Words(tuple(new)), f"{moved:.2f}", f"{usual:.2f}"]


def _lacking(model: Model) -> tuple[str, ...]:
    lacking = [each for each in model.words if each not in model.at_the_start.ids]
    if not lacking:
        return ()
    named = listed([quoted(each) for each in lacking], _MOST_LACKING_NAMED)
    return (f"The start lacks {counted(len(lacking), 'word')}, learnt from this text alone: {named}.",)
