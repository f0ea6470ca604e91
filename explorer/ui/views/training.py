"""Watching a model learn: the loss curves, and a few words' neighbours as they change."""

import streamlit as st

from explorer.analysis import learning_curves
from explorer.analysis.result import Result
from explorer.training.record import History
from explorer.ui import safe, show
from explorer.ui.figures.learning import loss_figure
from explorer.ui.figures.parts import to_json
from explorer.vectors.model import Model


def learning(key: str, history: History, epochs: int, model: Model | None = None) -> None:
    """Until training has finished, and there is a model, the tables cannot be saved."""
    if not history.losses:
        return
    finished = model is not None
    results = learning_curves.of_a_model(model) if model else learning_curves.Learning.of(history)
    losses = results.losses
    by_sample: dict[str, list[float]] = dict(history.losses.items())
    drawing = loss_figure(by_sample, epochs)
    curves, words = st.columns(2, gap="medium")
    with curves:
        if finished:
            show.figure(f"loss_{key}", losses, drawing)
        else:
            show.picture("figure", f"loss_{key}", losses, {"figure": to_json(drawing)})
    if history.watched:
        with words:
            _watched_words(key, results.watched, finished)
    show.caveats(losses)


def _watched_words(key: str, result: Result, finished: bool) -> None:
    if finished:
        show.table(f"watched_{key}", result)
    elif result.display:
        st.html(safe.render("table", result.display.headings, result.display.rows))
