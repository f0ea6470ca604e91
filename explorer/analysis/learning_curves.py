"""What the measurements made during training say: the losses, and a few words' neighbours as they changed."""

from dataclasses import dataclass

import pandas as pd

from explorer.analysis.recipes import repeatable
from explorer.analysis.result import Display, Result
from explorer.phrasing import quoted
from explorer.training.record import History
from explorer.vectors.model import Model

_EVERY_NTH_MOMENT = 4
_NEIGHBOURS_SHOWN = 3


def losses(history: History) -> Result:
    by_sample = {sample: pd.Series(values) for sample, values in history.losses.items()}
    table = pd.DataFrame(by_sample).rename_axis("epoch").reset_index()
    title = "Loss in each epoch"
    if history.overfitting_from is not None:
        warning = (
            f"Overfitting: the loss on held-out text has risen since epoch {history.overfitting_from}, "
            "so the model is memorising its sentences. Use fewer epochs, or more text."
        )
        return Result(title=title, table=table, warnings=(warning,))
    if history.held_out_losses:
        held_out = "While it falls on text that was held out, the model is learning."
    else:
        held_out = "This corpus is too small to hold any text out."
    return Result(title=title, table=table, notes=(f"Loss is how wrong the model's guesses are. {held_out}",))


def watched_words(history: History) -> Result:
    """The table has every moment. The display has the first, the latest and a few between."""
    headings = ["Trained", *(f"Near {quoted(word)}" for word in history.watched)]
    rows = []
    for done, neighbours in zip(history.moments, history.neighbours, strict=True):
        cells = [", ".join(near[:_NEIGHBOURS_SHOWN]) for near in neighbours.values()]
        rows.append([f"{done:.0%}", *cells])
    latest = len(rows) - 1
    shown = sorted({0, *range(latest, 0, -_EVERY_NTH_MOMENT)})
    return Result(
        title="Neighbours during training",
        table=pd.DataFrame(rows, columns=headings),
        display=Display.of(headings, [rows[moment] for moment in shown]),
    )


@dataclass(frozen=True)
class Learning:
    losses: Result
    watched: Result

    @staticmethod
    def of(history: History) -> "Learning":
        return Learning(losses(history), watched_words(history))


@repeatable("training")
def of_a_model(model: Model) -> Learning:
    return Learning.of(model.record_for("A loss curve"))
