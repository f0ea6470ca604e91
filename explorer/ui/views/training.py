"""Watching a model learn: the loss curves, and a few words' neighbours as they change."""

from typing import Any

import pandas as pd
import streamlit as st

from explorer.phrasing import quoted
from explorer.training.overfitting import overfitting_from
from explorer.ui import components, safe
from explorer.ui.figures.learning import loss_figure


def learning(key: str, record: dict[str, Any], epochs: int, *, finished: bool) -> None:
    """`record` is a model's `training`, or as much of it as there is so far."""
    if "losses" not in record:
        return
    losses = record["losses"]
    curves, words = st.columns(2, gap="medium")
    with curves:
        table = pd.DataFrame(losses).rename_axis("epoch").reset_index() if finished else None
        components.figure(f"loss_{key}", loss_figure(losses, epochs), "Loss in each epoch", table)
    with words:
        if watched := list(record["neighbours"][0]) if record["neighbours"] else []:
            shown = sorted({0, *range(len(record["moments"]) - 1, 0, -4)})
            rows = [
                [f"{record['moments'][i]:.0%}", *(record["neighbours"][i][w][:3] for w in watched)]
                for i in shown
            ]
            columns = ["Trained", *(f"Near {quoted(word)}" for word in watched)]
            if finished:
                components.table(f"watched_{key}", "Neighbours during training", columns, rows)
            else:
                st.html(safe.render("table", columns, rows))
    if (best := overfitting_from(losses)) is not None:
        safe.notice(
            f"Overfitting: the loss on held-out text has risen since epoch {best}, so the model is memorising "
            "its sentences. Use fewer epochs, or more text.",
            "warning",
        )
    elif "held_out" in losses:
        st.caption(
            "Loss is how wrong the model's guesses are. While it falls on text that was held out, the model is learning."
        )
    else:
        st.caption(
            "Loss is how wrong the model's guesses are. This corpus is too small to hold any text out."
        )
