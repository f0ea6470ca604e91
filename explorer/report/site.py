"""What a site holds of a model: every word's neighbours, the map and, if they are asked for, passages."""

import json
from dataclasses import replace

import pandas as pd

from explorer.analysis.every_neighbourhood import every_neighbourhood
from explorer.analysis.map_colours import ColourChoice
from explorer.analysis.map_plan import Layout, usual_method
from explorer.analysis.map_results import word_map
from explorer.analysis.map_words import USUAL_SIZE, WordChoice
from explorer.corpus.passages import passages
from explorer.errors import InputError
from explorer.phrasing import counted, joined
from explorer.progress import Progress, part, silent
from explorer.report.report import Pin, PinnedTable
from explorer.vectors.model import Model

USUAL_WORDS = 20_000
MOST_WORDS = 50_000
PASSAGES = 2  # for each word
_WORDS_IN_A_REPORT = 500


def site_table(
    model: Model, n_words: int, *, with_passages: bool, progress: Progress = silent
) -> pd.DataFrame:
    """`every_neighbourhood`, with x, y and cluster for the words on the map. `attrs` hold what the map says."""
    if not 1 <= n_words <= MOST_WORDS:
        raise InputError(f"A site holds from 1 to {MOST_WORDS:,} words, not {n_words:,}.")
    if with_passages:
        model.corpus_for("A site with passages")
    progress(0, "Drawing the map")
    drawn = word_map(
        model, WordChoice(size=min(USUAL_SIZE, n_words)), Layout(usual_method(model)), ColourChoice()
    )
    end = 0.5 if with_passages else 1
    table = every_neighbourhood(model, n_words, part(progress, 0.1, end)).merge(
        drawn.table, "left", on="word"
    )
    if with_passages:
        table["passages"] = _passages(model, table["word"].tolist(), part(progress, end, 1))
    table.attrs = {"sentences": drawn.sentences, "method": list(drawn.method)}
    return table


def _passages(model: Model, words: list[str], progress: Progress) -> list[str]:
    """As JSON."""
    corpus = model.corpus_for("A site with passages")
    cells = []
    for number, word in enumerate(words):
        if number % _WORDS_IN_A_REPORT == 0:
            progress(number / len(words), "Finding passages")
        cells.append(json.dumps([vars(each) for each in passages(corpus, word, limit=PASSAGES)]))
    return cells


def contents(model: Model, pins: list[Pin], *, with_passages: bool) -> list[str]:
    """What the file will hold, in sentences."""
    n_words = min(USUAL_WORDS, len(model.words))
    facts = "its count and its nearest words" if model.counts is not None else "its nearest words"
    if model.replicas:
        facts += ", with their stability"
    sentences = [
        f"{counted(n_words, 'word')}, each with {facts}. Any names in your text are among them.",
        f"A map of {counted(min(USUAL_SIZE, n_words), 'word')}, and the methods, which name the model and its corpus.",
    ]
    shown = pins if with_passages else without_text(pins)
    if shown:
        sentences.append(
            f"{counted(len(shown), 'pinned result')} with your notes, and the report's title and author."
        )
    if with_passages:
        return [
            *sentences,
            f"Up to {PASSAGES} passages for each word, with their documents' names. That may be much of your text.",
        ]
    sentences.append("No passage of your text, in the pinned results or anywhere else.")
    left_out = [str(number) for number, pin in enumerate(pins, 1) if pin.has_text]
    if left_out:
        sentences.append(f"So result {joined(left_out, len(left_out))}, which may quote it, is left out.")
    return sentences


def without_text(pins: list[Pin]) -> list[Pin]:
    return [
        replace(pin, table=pin.table and _without_passages(pin.table)) for pin in pins if not pin.has_text
    ]


def _without_passages(table: PinnedTable) -> PinnedTable:
    """Rows that differed only in their passages become one."""
    places = range(len(table.columns))
    kept = [at for at in places if all(isinstance(row[at], str) for row in table.rows)]
    if len(kept) == len(places):
        return table
    rows = dict.fromkeys(tuple(row[at] for at in kept) for row in table.rows)
    return PinnedTable([table.columns[at] for at in kept], [list(row) for row in rows], table.more)
