"""What a ranked list of words says of itself: how it is shown, and how far to trust it."""

from collections.abc import Collection

import pandas as pd

from explorer.analysis.own_words import NEAR_AT_THE_START
from explorer.analysis.result import Cell, Display, Result, word
from explorer.analysis.stability import stability_note
from explorer.vectors import phrases
from explorer.vectors.model import Model

_HOW_TO_READ = (
    "Retrainings counts how many of the retrainings, each on a random half of the corpus, list the word too. "
    "A word that 8 of 10 list is among the ten nearest in another sample of text about three times in four; "
    "one that 5 to 7 list, one time in three; any other, seldom."
)
_AFTER_A_START = (
    "Retrainings counts how many of the retrainings, each on a random half of the corpus, list the word too. "
    "They all had the same start, so they agree on what is inherited."
)
_TOO_LITTLE = (
    "There is too little text to check this list by retraining on half of it, so take it as a guess."
)


def ranking(
    model: Model,
    table: pd.DataFrame,
    title: str,
    *,
    asked: Collection[str],
    measure: str = "Similarity",
    findings: tuple[str, ...] = (),
    notes: tuple[str, ...] = (),
    method: tuple[str, ...] = (),
) -> Result:
    """`table` is from `ranked_with_stability`, for a question about the words that were `asked`."""
    notes = (*phrases.notes_on(model, asked), *notes)
    is_a_guess = bool(model.replicas) and "found_in" not in table
    if "out_of" in table and (table["out_of"] < len(model.replicas)).any():
        notes = (*notes, "The other retrainings saw too little of what was asked to have a list.")
    if model.start:
        notes = (*notes, _on_the_start(model.start.in_words, "is_new" in table))
    return Result(
        title=title,
        table=table,
        display=_display(table, measure),
        findings=findings,
        warnings=(_TOO_LITTLE,) if is_a_guess else (),
        notes=notes if is_a_guess else (*notes, on_stability(model)),
        method=(*method, *phrases.method_for(model, asked)),
    )


def on_stability(model: Model) -> str:
    return stability_note(model, _AFTER_A_START if model.start else _HOW_TO_READ)


def _on_the_start(name: str, marks_the_new: bool) -> str:
    if not marks_the_new:
        return f"This model started from {name}, so these answers may be inherited."
    return f"A word marked new was not among the {NEAR_AT_THE_START} nearest in {name}. The rest may be inherited."


def _display(table: pd.DataFrame, measure: str) -> Display:
    values = table.to_dict("list")
    columns: dict[str, list[Cell]] = {
        "Word": [word(each) for each in values["word"]],
        measure: [f"{each:.2f}" for each in values["similarity"]],
    }
    if "count" in values:
        columns["Times seen"] = [f"{each:,}" for each in values["count"]]
    if "found_in" in values:
        columns["Retrainings"] = [f"in {each} of {values['out_of'][0]}" for each in values["found_in"]]
    if "is_new" in values:
        columns["Since the start"] = ["new" if each else "" for each in values["is_new"]]
    return Display.of(columns, zip(*columns.values(), strict=True))
