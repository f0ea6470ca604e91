"""What the toy model shows about its text: words as ids, the examples in a window, and what is skipped."""

import numpy as np
import pandas as pd

from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result
from explorer.phrasing import quoted
from explorer.training import textbook
from explorer.training.settings import SETTINGS
from explorer.training.walkthrough import STEPS, Toy, run
from explorer.vectors.algebra import unit

_REACH = 5
_THRESHOLD = 0.03  # for subsampling
_MOST_WORDS_SHOWN = 8


def one_hot_vectors(toy: Toy, one: str, other: str) -> Result:
    """A row for each word."""
    words = toy.corpus.words
    ids = np.eye(len(words), dtype=int)
    similarity = 1 if one == other else 0
    return Result(
        title="One-hot vectors",
        table=pd.DataFrame(ids, index=words, columns=words),
        findings=(f"As ids, {quoted(one)} and {quoted(other)} have a similarity of {similarity}.",),
        notes=("Each word is a 1 in its own column. Every pair of different words is equally unrelated.",),
    )


def learned_vectors(toy: Toy, one: str, other: str) -> Result:
    """A row for each word."""
    learned = run(toy).W[-1]
    units = unit(learned)
    similarity = units[toy.corpus.ids[one]] @ units[toy.corpus.ids[other]]
    return Result(
        title="Learned vectors",
        table=pd.DataFrame(learned, index=toy.corpus.words),
        findings=(f"Once learned, {similarity:.2f}.",),
        notes=(f"After {STEPS:,} steps, words that keep the same company have similar rows.",),
    )


@repeatable("examples", has_text=True)
def examples(toy: Toy, sentence: int, centre: int, architecture: str) -> Result:
    words = toy.corpus.words
    name = SETTINGS["architecture"].choices[architecture]
    rows = []
    for example in toy.examples_at(sentence, centre, architecture):
        given = ", ".join(words[id] for id in example.inputs)
        rows.append([given, words[example.target]])
    return _small_table(f"{name} examples", [f"{name} is given", "and predicts"], rows)


@repeatable("random window")
def random_window() -> Result:
    distances = range(1, _REACH + 1)
    headings = [str(distance) for distance in distances]
    shares = [f"{textbook.window_weight(_REACH, distance):.0%}" for distance in distances]
    note = f"How often a word at each distance is used as context, if the window is {_REACH}."
    return _small_table("The random window", ["Distance", *headings], [["Used", *shares]], note)


@repeatable("subsampling", has_text=True)
def subsampling(toy: Toy, sentence: int) -> Result:
    words = toy.corpus.sentence(sentence)[:_MOST_WORDS_SHOWN]
    dropped = 1 - textbook.keep_probability(toy.corpus.frequencies, _THRESHOLD)
    shares = [f"{dropped[toy.corpus.ids[word]]:.0%}" for word in words]
    note = f"The threshold is {_THRESHOLD}, to suit so few sentences."
    return _small_table("Subsampling", ["Word", *words], [["Dropped", *shares]], note)


def _small_table(title: str, headings: list[str], rows: list[list[str]], *notes: str) -> Result:
    table = pd.DataFrame(rows, columns=headings)
    return Result(title=title, table=table, display=Display.of(headings, rows), notes=notes)
