"""Watching a model learn: the loss curves, and a few words' neighbours as they change."""

import streamlit as st

from explorer.analysis import learning_curves
from explorer.analysis.result import Result
from explorer.training.record import History
from explorer.ui import components, safe, show
from explorer.ui.figures.learning import loss_figure


def learning(key: str, history: History, epochs: int, *, finished: bool) -> None:
    """Until training has finished, the tables cannot be saved."""
    if not history.losses:
        return
    losses = learning_curves.losses(history)
    by_sample: dict[str, list[float]] = dict(history.losses.items())
    drawing = loss_figure(by_sample, epochs)
    curves, words = st.columns(2, gap="medium")
    with curves:
        if finished:
            show.figure(f"loss_{key}", losses, drawing)
        else:
            show.picture("figure", f"loss_{key}", losses, {"figure": components.to_json(drawing)})
    if history.watched:
        with words:
            _watched_words(key, learning_curves.watched_words(history), finished)
    show.caveats(losses)


def _watched_words(key: str, result: Result, finished: bool) -> None:
    if finished:
        show.table(f"watched_{key}", result)
    elif result.display:
        st.html(safe.render("table", result.display.headings, result.display.rows))
