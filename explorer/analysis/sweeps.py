"""Models that differ in one setting: how good each is, against how long it took."""

from typing import Any

import pandas as pd

from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Result
from explorer.analysis.scorecard import scorecard
from explorer.corpus.metadata import written
from explorer.errors import InputError
from explorer.training.settings import SETTINGS
from explorer.vectors.model import SIDES, Model

Runs = dict[str, Model]  # by the value of the setting that is varied, as it is shown


def shown_value(setting: str, value: Any) -> str:
    return SETTINGS[setting].choices.get(value) or written(value)


def shared_tests(runs: Runs) -> list[str]:
    """Those that cover every model well enough."""
    cards = [scorecard(model) for model in runs.values()]
    tests = [test for test in cards[0] if all(test in card for card in cards)]
    if not tests:
        raise InputError("This corpus is too small for any test to score these models.")
    return tests


@repeatable("sweep")
def sweep_result(runs: Runs, test: str, title: str, chosen_side: str) -> Result:
    """All the models are seen through one side, which is `chosen_side` unless one of them lacks that."""
    rows = []
    for value, model in runs.items():
        seconds = model.record_for("A sweep").seconds
        score = scorecard(model)[test]
        rows.append((value, seconds, score.value, score.low, score.high, score.answered, score.asked))
    side = next(iter(runs.values())).side
    warnings: tuple[str, ...] = ()
    if side != chosen_side:
        warnings = (
            "Not all of these models have output vectors, so all these scores use the input vectors.",
        )
    how_to_read = (
        f"Each dot is a model, with its 95% range. Scored on: {SIDES[side].lower()}. "
        "Times also depend on what else the computer was doing."
    )
    return Result(
        title=title,
        table=pd.DataFrame(rows, columns=["value", "seconds", "score", "low", "high", "answered", "asked"]),
        warnings=warnings,
        notes=(how_to_read,),
    )
