"""Watching a model learn: the loss curves, and a few words' neighbours as they change."""

import pandas as pd
import streamlit as st

from explorer.phrasing import quoted
from explorer.training.record import History
from explorer.ui import components, safe
from explorer.ui.figures.learning import loss_figure

_EVERY_NTH_MOMENT = 4


def learning(key: str, history: History, epochs: int, *, finished: bool) -> None:
    if not history.losses:
        return
    losses: dict[str, list[float]] = dict(history.losses.items())
    curves, words = st.columns(2, gap="medium")
    with curves:
        table = pd.DataFrame(history.losses).rename_axis("epoch").reset_index() if finished else None
        components.figure(f"loss_{key}", loss_figure(losses, epochs), "Loss in each epoch", table)
    if history.watched:
        with words:
            _watched_words(key, history, finished)
    _how_to_read(history)


def _watched_words(key: str, history: History, finished: bool) -> None:
    columns = ["Trained", *(f"Near {quoted(word)}" for word in history.watched)]
    latest = len(history.moments) - 1
    rows = []
    for i in sorted({0, *range(latest, 0, -_EVERY_NTH_MOMENT)}):
        nearest = [near[:3] for near in history.neighbours[i].values()]
        rows.append([f"{history.moments[i]:.0%}", *nearest])
    if finished:
        components.table(f"watched_{key}", "Neighbours during training", columns, rows)
    else:
        st.html(safe.render("table", columns, rows))


def _how_to_read(history: History) -> None:
    if history.overfitting_from is not None:
        safe.notice(
            f"Overfitting: the loss on held-out text has risen since epoch {history.overfitting_from}, "
            "so the model is memorising its sentences. Use fewer epochs, or more text.",
            "warning",
        )
    elif history.held_out_losses:
        st.caption(
            "Loss is how wrong the model's guesses are. While it falls on text that was held out, the model is learning."
        )
    else:
        st.caption(
            "Loss is how wrong the model's guesses are. This corpus is too small to hold any text out."
        )
