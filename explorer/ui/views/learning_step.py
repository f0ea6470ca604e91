"""One training step on the screen, with every number and the equation that it comes from."""

from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from explorer.analysis import toy_steps
from explorer.analysis.toy_steps import IN_WORDS, OneStep, Phase
from explorer.training.walkthrough import STEPS, Example, Toy, run
from explorer.ui import safe, session, show, url
from explorer.ui.figures.learning import noise_figure, tree_figure

_NEXT_ACTION = {
    Phase.READY: "Forward pass",
    Phase.GUESSED: "Apply the update",
    Phase.CORRECTED: "Next example",
}


class _OutputLine(NamedTuple):
    name: str
    row: int  # of W′
    at: int | None  # its place among those that the step scores, if it is one


def show_part(macro: str, *arguments: Any) -> None:
    st.html(safe.render(macro, *arguments, file="learning.html"))


def one_step(toy: Toy) -> None:
    clicks = url.read("clicks", 0, range(len(Phase) * STEPS))
    k = clicks // len(Phase)
    phase = Phase(clicks % len(Phase))
    current = session.current()
    own_counts = current.model.counts if current else None
    result = toy_steps.one_step(toy, k, own_counts)
    example = result.example

    with st.container(horizontal=True, vertical_alignment="center"):
        _buttons(clicks, phase)
        show.findings(result)
        show_part("sentence", toy.corpus.sentence(example.sentence), example.centre, toy.window)
    numbers, side = st.columns([7, 4])
    with numbers:
        _network(toy, k, phase, result)
        show.tools("step", result)
        show.caveats(result)
    with side:
        safe.text(IN_WORDS[phase], "caption")
        show_part("equations", result.equations[phase])
        _how_rows_are_chosen(toy, example)


def _buttons(clicks: int, phase: Phase) -> None:
    st.button(
        _NEXT_ACTION[phase],
        type="primary",
        key="repeatable_advance",
        on_click=url.write,
        kwargs={"clicks": clicks + 1},
        width=150,
    )
    st.button("Reset", disabled=clicks == 0, on_click=url.write, kwargs={"clicks": None})


def _network(toy: Toy, k: int, phase: Phase, result: OneStep) -> None:
    words = toy.corpus.words
    inputs = result.example.inputs
    x = np.bincount(inputs, minlength=len(words)) / len(inputs)
    outputs = _output_lines(toy, result.step.rows)
    history = run(toy)
    moment = k + 1 if phase is Phase.CORRECTED else k
    show_part("network", words, outputs, x, history.W[moment], history.W_out[moment], result.step, phase)


def _output_lines(toy: Toy, scored_rows: np.ndarray) -> list[_OutputLine]:
    """A negative that was drawn twice gets two lines."""
    lines = []
    for row, name in enumerate(toy_steps.output_names(toy)):
        places = np.flatnonzero(scored_rows == row).tolist()
        if places:
            lines += [_OutputLine(name, row, at) for at in places]
        else:
            lines.append(_OutputLine(name, row, None))
    return lines


def _how_rows_are_chosen(toy: Toy, example: Example) -> None:
    if toy.objective == "negative-sampling":
        show.figure("noise", toy_steps.noise(toy, example), noise_figure(toy, example))
    elif toy.objective == "hierarchical-softmax":
        show.figure("tree", toy_steps.tree(toy), tree_figure(toy, example.target))
