"""One training step on the screen, with every number and the equation that it comes from."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from explorer.phrasing import quoted
from explorer.training import textbook
from explorer.training.settings import SETTINGS
from explorer.training.walkthrough import NEGATIVES, STEPS, Example, Toy, rate_at, run
from explorer.ui import components, safe, session, url
from explorer.ui.figures.learning import noise_figure, tree_figure

_NOT_USED: list[Any] = [None]
_IN_WORDS = (
    "W has a row of numbers for each word as a clue, and W′ a row for each as an answer. They start at random.",
    "The clue's row is h. Each answer scores by how well its row matches h. The error is the guess minus the truth.",
    "Each row moves a small step, η, in the direction that makes the error smaller.",
)
_ACTIONS = ("Forward pass", "Apply the update", "Next example")


def show_part(macro: str, *arguments: Any) -> None:
    st.html(safe.render(macro, *arguments, file="learning.html"))


def one_step(toy: Toy) -> None:
    history, words = run(toy), toy.corpus.words
    k, phase = divmod(clicks := url.read("clicks", 0, range(3 * STEPS)), 3)
    example = history.examples[k]
    step = toy.step(history.W[k], history.W_out[k], example, rate_at(k))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            _ACTIONS[phase],
            type="primary",
            key="repeatable_advance",
            on_click=url.write,
            kwargs={"clicks": clicks + 1},
            width=150,
        )
        st.button("Reset", disabled=clicks == 0, on_click=url.write, kwargs={"clicks": None})
        safe.text(
            (
                f"Step {k + 1}: from {', '.join(quoted(words[i]) for i in example.inputs)}, "
                f"predict {quoted(words[example.target])}."
            ),
            "lead",
        )
        show_part("sentence", toy.corpus.sentence(example.sentence), example.centre, toy.window)

    names = [f"node {i}" for i in range(len(words) - 1)] if toy.objective == "hierarchical-softmax" else words
    # A negative that was drawn twice gets two lines.
    outputs = [
        (name, row, at)
        for row, name in enumerate(names)
        for at in [*np.flatnonzero(step.rows == row)] or _NOT_USED
    ]
    x, shown = np.bincount(example.inputs, minlength=len(words)) / len(example.inputs), k + (phase == 2)
    numbers, side = st.columns([7, 4])
    with numbers:
        show_part("network", words, outputs, x, history.W[shown], history.W_out[shown], step, phase)
        table = pd.DataFrame(
            {"output": [names[i] for i in step.rows], "score": step.scores, "guess": step.prediction}
        )
        components.toolbar("step", f"Training step {k + 1}", table.assign(truth=step.truth, error=step.error))
    with side:
        after = toy.step(history.W[k + 1], history.W_out[k + 1], example).loss
        safe.text(_IN_WORDS[phase], "caption")
        show_part("equations", _equations(toy, step, rate_at(k), after)[phase])
        if toy.objective == "negative-sampling":
            components.figure("noise", noise_figure(toy, example), "The noise distribution")
        elif toy.objective == "hierarchical-softmax":
            components.figure("tree", tree_figure(toy, example.target), "The Huffman tree")
    _rows_touched(toy, example)


def _equations(
    toy: Toy, step: textbook.Step, rate: float, loss_after: float
) -> list[list[tuple[str, str, str]]]:
    def vector(values: np.ndarray) -> str:
        return f"({', '.join(f'{value:.2f}' for value in values)})"

    softmax, cbow = toy.objective == "softmax", toy.architecture == "cbow"
    ready = [
        (
            "The input",
            "x",
            "each context word's share" if cbow else "one-hot: a 1 for the word, 0 for the rest",
        )
    ]
    forward = [
        ("Average the rows" if cbow else "Pick the row", "h = Wᵀx", vector(step.hidden)),
        ("Score", "u = W′h", f"{len(step.rows)} rows"),
        (
            "Guess",
            "y = softmax(u)" if softmax else "y = σ(u)",
            "sums to 1" if softmax else "each a yes or no",
        ),
        ("Error", "e = y − t", ""),
        ("Loss", "−log y[true]" if softmax else "−Σ log P(t)", f"{step.loss:.3f}"),
    ]
    update = [
        ("Rate", "η", f"{rate:.3f}"),
        ("Outputs", "W′ ← W′ − η e hᵀ", f"{len(set(step.rows))} rows move"),
        ("Blame", "g = W′ᵀe", vector(step.hidden_gradient)),
        ("Inputs", "row ← row − η g", vector(-rate * step.hidden_gradient)),
        ("Loss", "before → after", f"{step.loss:.3f} → {loss_after:.3f}"),
    ]
    return [ready, forward, update]


def _rows_touched(toy: Toy, example: Example) -> None:
    labels = SETTINGS["objective"].choices
    here = {
        "softmax": len(toy.corpus.words),
        "negative-sampling": 1 + NEGATIVES,
        "hierarchical-softmax": len(toy.paths.of(example.target)[0]),
    }
    text = (
        "Rows of W′ that this step touches: "
        + ", ".join(f"{labels[name].lower()} {n}" for name, n in here.items())
        + "."
    )
    if (current := session.current()) and (counts := current.model.counts) is not None:
        shares = counts[counts > 0] / counts.sum()
        text += (
            f" With your model's vocabulary: {len(counts):,}, "
            f"still {1 + NEGATIVES}, and about {-shares @ np.log2(shares):.0f}."
        )
    st.caption(text)
